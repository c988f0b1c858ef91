"""Imports play logs from a USB stick, or from the host's phone."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import cast

from companion.history.wording import joined
from companion.menus import Outcome, Page, Slow, Upload, Visit, Who, command, page, path, run
from companion.rules.text.message import Message, Refusal, msg, plain
from companion.rules.view import Choice, Note
from companion.store import History
from companion.store.file_names import as_text

from .brought import LOOK_AGAIN, PHONE, STICK, chosen, readable, searched

_KINDS = (".json", ".bgsplay", ".xml", ".csv", ".tsv", ".txt")
_TITLE = msg("Import plays")
_SOURCES = msg("From BG Stats, BoardGameGeek, Tableside or a spreadsheet")


def _choices(files: Sequence[Path]) -> list[Choice]:
    """BoardGameGeek gives a log a page at a time, so its files can be taken together."""
    choices = [
        run(
            plain(as_text(file.name)),
            path("importing.take", STICK, "", number),
            "log",
            plain(as_text(file.parent)) if file.parent.name else None,
        )
        for number, file in enumerate(files)
    ]
    pages = [number for number, file in enumerate(files) if file.suffix.lower() == ".xml"]
    together = run(msg("All XML files"), path("importing.take", STICK, "", *pages), "log", msg("The pages of one log"))
    return [together, *choices] if len(pages) > 1 else choices


def _which_first(here: str, why: Message, place: str, numbers: Sequence[str]) -> Page:
    choices = (
        run(msg("The day"), path("importing.take", place, "day", *numbers), "", plain("31/12/2024")),
        run(msg("The month"), path("importing.take", place, "month", *numbers), "", plain("12/31/2024")),
    )
    return Page(here, msg("Which comes first in its dates?"), choices=choices, note=why, note_is_bad=True)


def _summary(here: str, place: str, lines: Sequence[Message]) -> Page:
    more = [*lines[1:], msg("The stick can be pulled out.") if place == STICK else None]
    return Page(
        here, _TITLE, notes=(Note(lines[0], joined(more, " ")),), action=replace(LOOK_AGAIN, label=msg("Another file"))
    )


@page(Who.HOST)
def importing(visit: Visit) -> Page | Slow:
    def listing(files: Sequence[Path]) -> Page:
        nothing = None if files else msg("The stick has no JSON, XML or CSV file.")
        return Page(visit.path, _TITLE, _SOURCES, choices=tuple(_choices(files)), action=LOOK_AGAIN, note=nothing)

    if shown := visit.memory.get("instead"):
        return cast(Page, shown)
    if visit.courier:
        from companion.history.imports.log_file import LARGEST

        template = path("importing.take", PHONE, "") + " {}"
        return Page(visit.path, _TITLE, _SOURCES, upload=Upload(msg("Choose files"), template, _KINDS, LARGEST, 20))
    return searched(visit, _TITLE, lambda: visit.equipment.files.on_stick(_KINDS), listing)


@command(Who.HOST)
def announce(visit: Visit) -> None:
    """The import had a connection of its own, so the table has yet to hear of its players, and to back it up."""
    visit.change(bool)
    visit.table.room.database.on_result()


@command(Who.HOST)
def take(visit: Visit, place: str, first: str, *numbers: str) -> Slow:
    """`first` is "day" or "month" once that has been asked, for a sheet's dates."""
    files = chosen(visit, place, numbers)

    def work(history: History) -> Outcome:
        from companion.history import imports

        day_first = first == "day" if first else None
        try:
            with ExitStack() as stack:
                with readable(visit, place, files) as (top, paths):
                    spool = stack.enter_context(imports.read_logs(paths, within=top, day_first=day_first))
                lines = imports.summary(imports.store_logs(history, spool))
        except Refusal as refusal:
            if refusal.code != imports.UNCLEAR_DATES:
                raise
            visit.memory["instead"] = _which_first(visit.path, refusal.reason, place, numbers)
            return Outcome() if visit.is_open else Outcome(refusal.reason, is_bad=True)
        visit.memory["instead"] = _summary(visit.path, place, lines)
        return Outcome(then="importing.announce") if visit.is_open else Outcome(lines[0])

    return Slow(msg("Importing… Leave the stick in.") if place == STICK else msg("Importing…"), work)
