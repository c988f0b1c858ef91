"""What a page or a command is handed, and what it gives back."""

import sqlite3
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any, TypeVar

from companion.rules.text.message import Message
from companion.rules.values import value_class
from companion.rules.view import Choice, Prompt
from companion.store import History, StoreError
from companion.store.pad_files import Shelf
from companion.table.snapshot import Notice
from companion.table.table import Table

from .equipment import Equipment, Touchscreen
from .phones import Courier, Upload

T = TypeVar("T")

UNREADABLE = (StoreError, sqlite3.Error)  # what reading a damaged store raises


class Who(IntEnum):
    """Who is at the menus. Each may do all that those before it may."""

    SEAT = 0  # a phone with the join code, which reaches the open game only
    PLAYER = 1  # the same, once the host has let players start games and see standings
    HOST = 2  # a phone with the host's code
    BOX = 3  # the touchscreen, the dial and the terminal


@dataclass
class Visit:
    """One opening of one page. A command gets that of the page on which it was chosen."""

    table: Table
    equipment: Equipment
    who: Who = Who.BOX
    touchscreen: Touchscreen | None = None
    courier: Courier | None = None  # on a phone
    move_to: Callable[[Table], object] | None = None  # for a front end that can show any of the tables
    path: str = ""
    is_open: bool = True  # until the page is closed; any thread may read it
    memory: dict[str, Any] = field(default_factory=dict)  # for what cannot be spelt in a path
    held: ExitStack = field(default_factory=ExitStack)  # what is let go when the page closes
    amends: int | None = None  # the step of the game's log that a line played from this page corrects

    @property
    def history(self) -> History:
        """To read. Whatever writes goes through `change`."""
        return self.table.journal.history

    def change(self, job: Callable[[History], T]) -> T:
        """Changes the history or the players, so that the open game and every screen follow."""
        done = job(self.history)
        self.table.room.players_changed()
        return done

    def once(self, key: str, make: Callable[[], T]) -> T:
        """What `make` gave when this was first asked, which is kept in `memory`."""
        if key not in self.memory:
            self.memory[key] = make()
        kept: T = self.memory[key]
        return kept

    @cached_property
    def shelf(self) -> Shelf:
        """The games on offer, as the pads' files were when this was first asked."""
        return self.table.shelf()


@dataclass(frozen=True, slots=True)
class Outcome:
    """Where a command leads, in the order `back`, `go`, `opens`, and what to say there."""

    note: Message | None = None
    back: int = 0  # how many pages to close
    go: str = ""  # returns to the nearest page of this name and gives it these words; with none, replaces the top one
    opens: str = ""
    is_bad: bool = False
    undo: Callable[[], object] | None = None  # offered beside the note
    then: str = ""  # a command to go on with, on the page that this leads to


@value_class
class Page(Prompt):
    """A prompt of the menus, whose `id` is its path. A choice that neither acts nor opens is greyed out.

    Its choices must work it fully: `kind` and `data` only let a front end draw it in a better way.
    """

    action: Choice | None = None  # the page's main deed, such as Start or Add
    upload: Upload | None = None
    kind: str = ""
    data: Any = None
    refresh: int | None = None  # milliseconds after which it may look different, with no word from the table
    hears: Callable[[Notice], Outcome | None] | None = None  # badges and throws, while it is on top
    # The navigator fills these in.
    note: Message | None = None
    note_is_bad: bool = False
    undo: Choice | None = None
    is_busy: bool = False  # slow work is under way

    @property
    def all_choices(self) -> tuple[Choice, ...]:
        """For a front end that draws a page as one list."""
        return tuple(choice for choice in (self.undo, self.action, *self.choices) if choice)

    def having(self, *keys: str) -> list[Choice]:
        """The choices with one of these keys."""
        return [choice for choice in self.choices if choice.key in keys]


@dataclass(frozen=True, slots=True)
class Slow:
    """What a page or a command returns in order to finish on another thread, with a connection of its own to the store.

    `work` must leave the table alone. A page's is done again after a command and on the way back to it; until the
    first is done, the page is its `title` alone. A command's `title` is shown as a note meanwhile.
    """

    title: Message
    work: Callable[[History], Page | Outcome]
