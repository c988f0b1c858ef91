"""Imports play logs: BG Stats exports, BoardGameGeek's XML, Tableside's own CSV and JSON, and plain sheets.

Every file is read and checked before anything is written, and none is held in memory.
"""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import count
from pathlib import Path

from companion.rules.text.message import Message, msg
from companion.store import History, Scope
from companion.store.file_names import as_text
from companion.store.folder import cause_of
from companion.store.importing import Imported, add_plays
from companion.store.spool import IN_DOUBT, Spool

from ..over_time import over_time
from .errors import BadLog
from .reading import read_log
from .summary import summary

__all__ = ["UNCLEAR_DATES", "read_logs", "store_logs", "summary"]

UNCLEAR_DATES = IN_DOUBT  # the code of a Refusal that goes away once it is said whether the day comes first

Progress = Callable[[Message, int, int], object]  # what is being done, how much of it is, and of how much


@contextmanager
def read_logs(
    paths: Sequence[Path],
    *,
    within: Path | None = None,
    day_first: bool | None = None,
    progress: Progress = lambda *_: None,
) -> Iterator[Spool]:
    """The files' plays, ready for `store_logs`. Messages name them from the folder `within`. Raises Refusal."""
    with closing(Spool()) as spool:
        for path in paths:
            log = spool.begin(as_text(path.relative_to(within) if within else path))
            doing = msg("Reading {file}", file=as_text(path.name))
            try:
                read_log(path, log, day_first=day_first, progress=partial(progress, doing))
            except (BadLog, OSError, sqlite3.Error) as error:
                raise log.refusal(error.reason if isinstance(error, BadLog) else cause_of(error)) from None
        yield spool


def store_logs(history: History, spool: Spool, progress: Progress = lambda *_: None) -> Imported:
    """All of them or none. The standings are brought up to date, so that they open at once. Raises Refusal."""
    progress(msg("Saving…"), 0, 0)
    done = add_plays(history, spool)
    if done.added:
        doing, total, counted = msg("Working out the ratings"), history.count(), count(1)
        over_time(history, Scope(), lambda: progress(doing, next(counted), total))
    return done
