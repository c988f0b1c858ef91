"""What the tables of one process share: the store, the settings, the players and the power switch."""

import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Protocol

from companion.rules import text
from companion.rules.text.message import Message, Refusal, msg
from companion.store import COLOURS, Database, Journal, Preferences, pad_files, swap

RETRY = 1000  # milliseconds between attempts to save
MOST_TABLES = 8
GAMES = "tables"  # the setting that lists each table's game, while there is more than one table
_THIS_BOXES = ("phones",)  # how the settings start that a restore leaves alone, or it would lock the phones out
_TIME_TO_READ = 10_000
_REPAIR_SHOWN_FOR = 300_000


def monotonic_ms() -> int:
    return time.monotonic_ns() // 1_000_000


def soonest(waits: Iterable[int | None]) -> int | None:
    """The shortest wait. None stands for having nothing to wait for."""
    return min((wait for wait in waits if wait is not None), default=None)


class Member(Protocol):
    """What a room asks of each of its tables."""

    @property
    def game_id(self) -> str: ...

    def pass_time(self) -> int | None: ...

    def follow_renames(self) -> None: ...

    def is_counting_down(self) -> bool: ...

    def save_again(self) -> None: ...

    def warn(self, message: Message) -> None: ...

    def put_away(self) -> None: ...

    def publish(self) -> None: ...

    def close(self) -> None: ...


class Room:
    """One store and the tables that play over it. Like its database, it is for one thread at a time.

    `clock` gives monotonic milliseconds. A `Table` joins the room that it is given.
    """

    def __init__(self, database: Database, clock: Callable[[], int] = monotonic_ms) -> None:
        self.database = database
        self.clock = clock
        self.hand_clock = clock  # by which touches are judged; a test moves it on to be unhurried in a timed game
        self.journal = Journal(database)
        self.preferences = Preferences(database)
        self.settings: Mapping[str, str] = self.preferences.settings()
        self.tables: list[Member] = []
        self.on_new_table: list[Callable[[int], None]] = []
        self.power_off: Callable[[], None] | None = None  # on a machine that we may switch off; it may raise Refusal
        self.is_shutting_down = False
        self._colours: dict[tuple[str, ...], tuple[str, ...]] = {}
        self._repair = database.repair
        self._repaired_at = clock() - _TIME_TO_READ  # one from before the start was on the first screen
        self._outside = database.changes_from_outside()

    def seat(self, table: Member) -> int:
        """Takes a new table in, and gives its number. Raises Refusal if the room is full."""
        if len(self.tables) >= MOST_TABLES:
            raise Refusal("limit", msg("There is room for {n} tables.", n=MOST_TABLES))
        self.tables.append(table)
        return len(self.tables)

    def remember_games(self) -> None:
        """So that after a restart each game is back at its own table."""
        if len(self.tables) > 1 and not self.is_shutting_down:
            games = ",".join(table.game_id for table in self.tables)
            if games != self.settings.get(GAMES):
                self.preferences.set(GAMES, games)
                self.settings = {**self.settings, GAMES: games}

    def catch_up(self) -> None:
        """With what has happened to the store: damage, a repair, or a command's change to the players."""
        database = self.database
        # A repair holds the table up, so it waits for the end of a countdown unless nothing can be saved.
        if database.is_suspect and (database.failure or not any(table.is_counting_down() for table in self.tables)):
            database.repair_if_damaged()
        if database.repair and database.repair is not self._repair:
            self._repair = repair = database.repair
            self._repaired_at = self.clock()
            self.settings = {**self.preferences.settings(), **self.settings}
            for table in self.tables:
                table.save_again()
                table.warn(repair.notice)
        if (outside := database.changes_from_outside()) != self._outside:
            self._outside = outside
            if not database.failure:  # or a setting that is waiting to be saved would be forgotten
                self.settings = self.preferences.settings()
            self.players_changed()

    @property
    def was_just_repaired(self) -> bool:
        """So lately that nobody can have read of it."""
        return self.clock() - self._repaired_at < _TIME_TO_READ

    @property
    def was_lately_repaired(self) -> bool:
        """For the screens that have no way to put the news away."""
        return self._repair is not None and self.clock() - self._repaired_at < _REPAIR_SHOWN_FOR

    def restore(self, draft: Path, config: Path | None) -> None:
        """Puts every game away, and a drafted backup in place of the store. Raises Refusal or OSError."""
        for table in self.tables:
            table.put_away()
        self.publish()
        if not self.database.commit():
            raise Refusal("unsaved", msg("Nothing was restored, since the game is not saved yet."))
        swap.decide(draft, swap.new_place_aside(draft.parent), config)
        self.database.finish_swap()
        for key, value in self.settings.items():
            if key.startswith(_THIS_BOXES):
                self.preferences.set(key, value)
        self.settings = self.preferences.settings()
        self.players_changed()

    def tick(self) -> int | None:
        """Lets time pass at every table. Says in how many milliseconds there will be more to do."""
        self.catch_up()
        return soonest([table.pass_time() for table in self.tables])

    def publish(self) -> None:
        """Has every table show what they share, after that has changed."""
        for table in self.tables:
            table.publish()

    def set_preference(self, key: str, value: str) -> None:
        self.preferences.set(key, value)
        self.settings = {**self.settings, key: value}
        self.publish()

    def shelf(self) -> pad_files.Shelf:
        """The games on offer, as their files are now."""
        return pad_files.shelf(self.database.path.parent)

    def colours_of(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """Each player's colour in hex, and an empty one for a guest."""
        if names not in self._colours:
            known = {text.fold(player.name): player.colour for player in reversed(self.journal.history.players.all())}
            self._colours[names] = tuple(COLOURS.get(known.get(text.fold(name), ""), "") for name in names)
        return self._colours[names]

    def forget_colours(self) -> None:
        self._colours.clear()

    def players_changed(self) -> None:
        """Open games take new names and colours at once, so that a badge still works and a rematch keeps them."""
        self.forget_colours()
        for table in self.tables:
            table.follow_renames()
        self.publish()

    def shut_down(self) -> None:
        """Puts every game away and powers off. Raises Refusal if anything is unsaved, or the machine refuses."""
        for table in self.tables:
            table.put_away()
        try:
            if not self.database.commit():
                raise Refusal("unsaved", msg("Not shut down, since the game is not saved yet."))
            self.is_shutting_down = True
            self.publish()
            if self.power_off:
                self.power_off()
        except Refusal:
            self.is_shutting_down = False
            self.publish()
            raise

    def close(self) -> None:
        """Saves every table's clock."""
        for table in self.tables:
            table.close()
