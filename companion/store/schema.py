"""The tables. docs/storage.md says what each one holds."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from typing import Any

FILE_NAME = "tableside.sqlite3"
FORMAT = 2
PAGE_SIZE = 2048  # an action writes three or four pages, however little it changes in them

Statement = tuple[str, tuple[Any, ...]]

# Every table begins with a whole-number key, by which its rows can be reached on both sides of a damaged page.
_JOURNAL = {
    "games": "id INTEGER PRIMARY KEY, uuid TEXT NOT NULL UNIQUE, started TEXT NOT NULL, setup TEXT NOT NULL",
    # Apart from `games`, since each action rewrites it.
    "positions": """
        game INTEGER PRIMARY KEY REFERENCES games,
        clock INTEGER NOT NULL,
        last_entry INTEGER NOT NULL,
        result TEXT""",
    "game_players": """
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        player TEXT REFERENCES players (id)""",
    # Append-only. An entry with a step adds it at depth `head`; one without moves the head or the clock.
    "entries": """
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games,
        action TEXT NOT NULL,
        clock INTEGER NOT NULL,
        head INTEGER NOT NULL,
        length INTEGER NOT NULL,
        paused INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        base INTEGER REFERENCES entries,
        step BLOB""",
}

_TABLE = {
    "tags": """
        id INTEGER PRIMARY KEY,
        uid TEXT NOT NULL,
        game TEXT NOT NULL,
        action TEXT NOT NULL,
        is_object INTEGER NOT NULL""",
    "preferences": "id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, value TEXT NOT NULL",
    "rolls": "id INTEGER PRIMARY KEY, die TEXT NOT NULL, face TEXT NOT NULL, at TEXT NOT NULL",
    # What the camera has been taught. `picture` is a JPEG of the die alone.
    "lessons": "id INTEGER PRIMARY KEY, die TEXT NOT NULL, face TEXT NOT NULL, picture BLOB NOT NULL",
}

_HISTORY = {
    # Only an import can bring two people of one name. The name then stands for the older.
    "players": """
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        folded TEXT NOT NULL,
        colour TEXT NOT NULL""",
    # Who a person in an imported file is, so that the next import follows renames and merges. NULL is a guest.
    "aliases": "id INTEGER PRIMARY KEY, alias TEXT NOT NULL UNIQUE, player TEXT REFERENCES players (id)",
    # `lapses` is NULL where the clock was not to be trusted. `after_play` was the newest play when it began.
    "nights": """
        id INTEGER PRIMARY KEY,
        date TEXT NOT NULL,
        is_ended INTEGER NOT NULL DEFAULT 0,
        lapses TEXT,
        after_play INTEGER""",
    # plays.py explains `status`, and results.py `ending`. `sequence` counts the games that ended here, in order.
    # `twin` is the id under which an import found it again.
    "plays": """
        id INTEGER PRIMARY KEY,
        status TEXT NOT NULL,
        folded TEXT NOT NULL,
        uuid TEXT NOT NULL UNIQUE,
        title TEXT NOT NULL,
        date TEXT NOT NULL,
        source TEXT NOT NULL,
        game TEXT NOT NULL,
        length INTEGER NOT NULL,
        finale INTEGER,
        outcome TEXT,
        cooperative INTEGER NOT NULL,
        lowest_wins INTEGER NOT NULL,
        quantity INTEGER NOT NULL,
        location TEXT NOT NULL,
        comments TEXT NOT NULL,
        bgg_game INTEGER,
        bgg_play INTEGER,
        night INTEGER REFERENCES nights,
        left_out INTEGER NOT NULL,
        ignored INTEGER NOT NULL,
        sequence INTEGER,
        ending TEXT NOT NULL DEFAULT '',
        board TEXT NOT NULL DEFAULT '',
        expansions TEXT NOT NULL DEFAULT '',
        twin TEXT NOT NULL DEFAULT ''""",
    "seats": """
        play INTEGER NOT NULL REFERENCES plays,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        player TEXT REFERENCES players (id),
        winner INTEGER NOT NULL,
        score NUMERIC,
        score_text TEXT NOT NULL,
        rank INTEGER,
        team TEXT NOT NULL,
        role TEXT NOT NULL,
        started INTEGER NOT NULL,
        is_party INTEGER NOT NULL,
        is_bot INTEGER NOT NULL DEFAULT 0""",
    # The standings as they were before a date. A change to any earlier play drops them.
    "digests": "id INTEGER PRIMARY KEY, scope TEXT NOT NULL UNIQUE, until TEXT NOT NULL, body TEXT NOT NULL",
}

_INDEXES = (
    "CREATE UNIQUE INDEX players_by_game ON game_players (game, seat)",
    "CREATE INDEX steps_by_depth ON entries (game, head) WHERE step IS NOT NULL",
    "CREATE INDEX bases_by_game ON entries (game) WHERE step IS NOT NULL AND base IS NULL",
    "CREATE UNIQUE INDEX tags_by_uid ON tags (uid, game)",
    "CREATE INDEX rolls_by_die ON rolls (die)",
    "CREATE INDEX players_by_name ON players (folded)",
    "CREATE INDEX plays_by_date ON plays (date) WHERE status = 'kept'",
    "CREATE INDEX plays_by_title ON plays (folded, date) WHERE status = 'kept'",
    "CREATE INDEX plays_by_night ON plays (night, date) WHERE night IS NOT NULL",
    "CREATE INDEX plays_by_sequence ON plays (sequence) WHERE sequence IS NOT NULL",
    "CREATE INDEX seats_by_player ON seats (player) WHERE player IS NOT NULL",
)

# A play has an empty date until, later in its commit, its night has given it one.
_TRIGGERS = (
    """CREATE TRIGGER play_added AFTER INSERT ON plays
        BEGIN DELETE FROM digests WHERE until > nullif(new.date, ''); END""",
    """CREATE TRIGGER play_changed AFTER UPDATE ON plays
        BEGIN DELETE FROM digests WHERE until > nullif(old.date, '') OR until > nullif(new.date, ''); END""",
)

# The default is as wide as a real checksum, so that writing one moves nothing in the page.
_CREATE = "CREATE TABLE {} ({}, checksum INTEGER NOT NULL DEFAULT 2147483647"
_ENDS = {"seats": ", PRIMARY KEY (play, seat)) WITHOUT ROWID"}
SCHEMA = (
    *(
        _CREATE.format(name, " ".join(columns.split())) + _ENDS.get(name, ")")
        for name, columns in (_JOURNAL | _TABLE | _HISTORY).items()
    ),
    *_INDEXES,
    *_TRIGGERS,
)


@dataclass(frozen=True, slots=True)
class Layout:
    """One table. `columns` begin with the `key`, and leave out the checksum."""

    name: str
    key: tuple[str, ...]
    columns: tuple[str, ...]

    def listed(self, row: str = "") -> str:
        """The columns as SQL, each after `row`, such as "old."."""
        return ", ".join(row + column for column in self.columns)

    def same_key(self, one: str, other: str) -> str:
        return " AND ".join(f"{one}.{column} = {other}.{column}" for column in self.key)


def create(connection: sqlite3.Connection) -> None:
    """Gives a new database its tables. Two processes may do so at once."""
    connection.execute(f"PRAGMA page_size = {PAGE_SIZE}")
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if not connection.execute("PRAGMA main.user_version").fetchone()[0]:
            for statement in (*SCHEMA, f"PRAGMA user_version = {FORMAT}"):
                connection.execute(statement)


@cache
def layouts() -> tuple[Layout, ...]:
    """Every table, each after those that it refers to by number."""
    found = []
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        create(connection)
        for name in _JOURNAL | _TABLE | _HISTORY:
            columns = connection.execute("SELECT name, pk FROM pragma_table_info(?)", (name,)).fetchall()[:-1]
            found.append(Layout(name, tuple(each for each, pk in columns if pk), tuple(each for each, _ in columns)))
    return tuple(found)


def kept_layouts() -> tuple[Layout, ...]:
    """Those that are backed up: digests can be worked out again."""
    return tuple(layout for layout in layouts() if layout.name != "digests")
