"""Builds a new database from older or damaged ones. An upgrade, a restore and a repair are all this."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing, nullcontext, suppress
from pathlib import Path

from companion.rules.text import fold

from . import format_1, stored_json
from .checks import format_of, is_sound, keep_checksums, know_checksums
from .folder import StoreError, connect, open_to_read
from .plays import PLAYER_NAMED, is_guest
from .salvage import Reading, Row, open_copy
from .schema import Layout, create, kept_layouts

_DELETED_FROM = ("players", "seats", "tags", "preferences", "rolls", "lessons")
# What must follow where rows have been lost. On a whole database none of it changes anything.
_TIDYING = (
    "DELETE FROM entries WHERE game NOT IN (SELECT id FROM games) OR base NOT IN (SELECT id FROM entries)",
    "DELETE FROM games WHERE id NOT IN (SELECT game FROM entries WHERE step IS NOT NULL)",
    *(
        f"DELETE FROM {table} WHERE game NOT IN (SELECT id FROM games)"
        for table in ("entries", "positions", "game_players")
    ),
    """INSERT INTO positions (game, clock, last_entry) SELECT game, clock, max(id) FROM entries WHERE true GROUP BY game
        ON CONFLICT DO UPDATE SET last_entry = excluded.last_entry, clock = max(clock, excluded.clock)
        WHERE last_entry != excluded.last_entry""",
    "DELETE FROM seats WHERE play NOT IN (SELECT id FROM plays)",
    """INSERT INTO players (id, name, folded, colour) SELECT player, name, folded(name), 'grey' FROM
        (SELECT player, name, max(play) FROM seats WHERE player NOT IN (SELECT id FROM players UNION SELECT '')
        GROUP BY player)""",
    "DELETE FROM aliases WHERE player NOT IN (SELECT id FROM players UNION SELECT '')",
    "DELETE FROM game_players WHERE player NOT IN (SELECT id FROM players UNION SELECT '')",
    """INSERT INTO nights (id, date, is_ended) SELECT night, substr(min(date), 1, 10), 1 FROM plays
        WHERE night NOT IN (SELECT id FROM nights UNION SELECT 0) GROUP BY night""",
)


def _put(new: sqlite3.Connection, table: str, columns: str, rows: Iterable[Row]) -> None:
    sql = f"INSERT OR REPLACE INTO {table} ({columns}) VALUES (?{', ?' * columns.count(',')})"
    for row in rows:
        with suppress(sqlite3.IntegrityError):  # a damaged row of format 1, which had no checksum to fail
            new.execute(sql, row)


def _reading(old: sqlite3.Connection, table: Layout) -> Reading:
    return Reading(old, table.name, table.key[0], table.listed(), f"checksum IS checksum_of({table.listed()})")


def _lacks_nothing(old: sqlite3.Connection, table: Layout) -> bool:
    with suppress(sqlite3.Error, UnicodeDecodeError):
        reading = _reading(old, table)
        return is_sound(old, table.name) and all(reading) and reading.is_complete
    return False


def _merge(new: sqlite3.Connection, old: sqlite3.Connection, old_format: int) -> None:
    """Where a table of `old` is complete, what it lacks has been removed on purpose."""
    for table in kept_layouts():
        if old_format == 1:
            _put(new, table.name, *format_1.rows(table.name, old, new))
            continue
        may_have_shrunk = table.name in _DELETED_FROM and new.execute(f"SELECT 1 FROM {table.name}").fetchone()
        if may_have_shrunk and _lacks_nothing(old, table):
            new.execute(f"DELETE FROM {table.name}")
        _put(new, table.name, table.listed(), _reading(old, table))


def _seat_by_name(new: sqlite3.Connection) -> None:
    """Format 1 knew the players of a game by their names alone."""
    sql = f"INSERT OR IGNORE INTO game_players (game, seat, player) VALUES (?, ?, ({PLAYER_NAMED}))"
    for game, setup in new.execute("SELECT id, setup FROM games").fetchall():
        with suppress(StoreError):
            names = stored_json.load(setup).names
            new.executemany(
                sql, [(game, seat, None if is_guest(name) else fold(name)) for seat, name in enumerate(names)]
            )


def fill(
    new: sqlite3.Connection, whole: sqlite3.Connection | None, damaged: Sequence[Path] = (), scratch: Path = Path()
) -> int:
    """Fills an empty database from a whole one, and then from each damaged one in turn, the newest last.

    Says how many games and plays the damaged ones added.
    """
    create(new)
    keep_checksums(new)
    new.create_function("folded", 1, fold)
    count = "SELECT count(*) FROM (SELECT uuid FROM games UNION SELECT uuid FROM plays WHERE status = 'kept')"
    with new:
        new.execute("BEGIN")
        if whole:
            _merge(new, know_checksums(whole), format_of(whole, ""))
        before = new.execute(count).fetchone()[0]
        for number, path in enumerate(damaged):
            old, old_format = open_copy(path, scratch / f"damaged-{number}")
            with closing(old):
                _merge(new, old, old_format)
        for statement in _TIDYING:
            new.execute(statement)
        _seat_by_name(new)
        return max(0, int(new.execute(count).fetchone()[0] - before))


def rebuild(target: Path, whole: Path | None, damaged: Sequence[Path] = ()) -> int:
    """As `fill`, into a new file, beside which it leaves scratch files."""
    with closing(connect(target)) as new, closing(open_to_read(whole)) if whole else nullcontext() as old:
        new.execute("PRAGMA journal_mode = OFF")  # it is of no use until it is finished
        return fill(new, old, damaged, target.parent)
