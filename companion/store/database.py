"""Opens the SQLite file and commits to it, keeping for later whatever cannot be written now."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

FILE_NAME = "tableside.sqlite3"
FORMAT = 1

Statement = tuple[str, tuple[Any, ...]]

_SCHEMA = (
    """CREATE TABLE games (
        uuid TEXT PRIMARY KEY,
        setup TEXT NOT NULL,
        started TEXT NOT NULL,
        clock INTEGER NOT NULL DEFAULT 0,
        last_entry INTEGER,
        result TEXT
    )""",
    "CREATE INDEX games_by_last_entry ON games (last_entry)",
    # Append-only. An entry with a step adds it at depth `head`; one without moves the head or the clock.
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL REFERENCES games,
        action TEXT NOT NULL,
        clock INTEGER NOT NULL,
        head INTEGER NOT NULL,
        length INTEGER NOT NULL,
        paused INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        parent INTEGER REFERENCES entries,
        step TEXT
    )""",
    "CREATE INDEX steps_by_depth ON entries (game, head, id) WHERE step IS NOT NULL",
    """CREATE TABLE tags (
        uid TEXT NOT NULL,
        game TEXT NOT NULL,
        action TEXT NOT NULL,
        is_object INTEGER NOT NULL,
        PRIMARY KEY (uid, game)
    )""",
    "CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE rolls (die TEXT NOT NULL, face TEXT NOT NULL, at TEXT NOT NULL)",
    "CREATE INDEX rolls_by_die ON rolls (die)",
)


class StoreError(Exception):
    """The data folder cannot be used. The message names the cause."""


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise StoreError(f"Cannot use {folder} as the data folder: {cause}.") from error


class Database:
    """For one thread at a time."""

    def __init__(self, folder: Path) -> None:
        _make_folder(folder)
        self.path = folder / FILE_NAME
        self.failure: str | None = None  # why the last commit failed
        self._unsaved: list[Statement] = []
        try:
            self._connection = sqlite3.connect(self.path, timeout=2, isolation_level=None, check_same_thread=False)
            try:
                self._prepare()
            except (sqlite3.Error, StoreError):
                self._connection.close()
                raise
        except sqlite3.Error as error:
            raise StoreError(f"Cannot open {self.path}: {error}. The file has been left as it is.") from error

    def _format(self) -> int:
        return int(self.query("PRAGMA user_version")[0][0])

    def _prepare(self) -> None:
        if (found := self._format()) > FORMAT:
            raise StoreError(
                f"{self.path} is from a newer Tableside (format {found}, not {FORMAT}). Update to open it."
            )
        self.query("PRAGMA journal_mode = WAL")
        self.query("PRAGMA synchronous = FULL")
        if not found:
            with self._connection:
                self.query("BEGIN IMMEDIATE")
                for statement in () if self._format() else (*_SCHEMA, f"PRAGMA user_version = {FORMAT}"):
                    self.query(statement)

    def query(self, sql: str, *values: Any) -> list[Any]:
        return self._connection.execute(sql, values).fetchall()

    def commit(self, statements: Iterable[Statement] = ()) -> bool:
        """Write these after any that are waiting, all or none. Says whether everything is now on disk."""
        self._unsaved += statements
        if self._unsaved:
            try:
                with self._connection:
                    self.query("BEGIN IMMEDIATE")
                    for sql, values in self._unsaved:
                        self._connection.execute(sql, values)
            except sqlite3.Error as error:
                self.failure = str(error)
            else:
                self._unsaved.clear()
                self.failure = None
        return self.failure is None

    def close(self) -> None:
        self.commit()
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class TableLock:
    """One live table for each data folder. SQLite's file lock works on every system and ends with its process."""

    def __init__(self, folder: Path) -> None:
        _make_folder(folder)
        try:
            self._connection = sqlite3.connect(folder / "table.lock", timeout=0, isolation_level=None)
            self._connection.execute("PRAGMA journal_mode = OFF")
            self._connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StoreError(
                    f"Tableside is already running on {folder}. Close it, or use another --data."
                ) from None
            raise StoreError(f"Cannot write in the data folder {folder}: {error}.") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._connection.close()
