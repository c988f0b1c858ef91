"""The journal of every game. Each step is stored with its resulting state, so opening one never runs the rules."""

import uuid
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

from companion.rules.engine.game import Result, Setup
from companion.rules.engine.match import Match, Step, first_step
from companion.rules.text import fold
from companion.rules.text.message import msg

from . import results
from .database import Database, Statement, StoreError, Work
from .history import History
from .packing import Packer, unpack
from .players import enrol
from .plays import PLAYER_NAMED, is_guest
from .stored_json import dump, load

_CACHED_STEPS = 200
_MOST_SETUPS = 1000
_GAME = "(SELECT id FROM games WHERE uuid = ?1)"
# A new step drops all past it, so the newest stored at a depth is the one on the current line of play.
# Where damage has taken a step, the one before stands in for it, or the start of the game.
_STEP_AT = f"""SELECT base, step FROM entries WHERE game = {_GAME} AND head <= ?2 AND step IS NOT NULL
    ORDER BY head DESC, id DESC LIMIT 1"""
_ADD_ENTRY = f"""INSERT INTO entries (game, head, action, clock, length, paused, revision, base, step)
    VALUES ({_GAME}, ?2, ?3, ?4, ?5, ?6, ?7, iif(?8, coalesce((SELECT max(id) FROM entries
        WHERE game = {_GAME} AND step IS NOT NULL AND base IS NULL), 0), NULL), ?9)"""
_ADD_GAME = "INSERT OR IGNORE INTO games (uuid, started, setup) VALUES (?, ?, ?)"
_SEAT = f"INSERT OR IGNORE INTO game_players (game, seat, player) VALUES ({_GAME}, ?2, ({PLAYER_NAMED}))"
_SEAT_AGAIN = f"""INSERT INTO game_players (game, seat, player)
    SELECT {_GAME}, seat, player FROM game_players WHERE game = (SELECT id FROM games WHERE uuid = ?2) AND seat < ?3"""
_DISCARD, _BRING_BACK = "discard", "bring back"  # as entries, which hold no step
_IS_DISCARDED = f"(SELECT action FROM entries WHERE entries.id = last_entry) IS '{_DISCARD}'"
_UNSEAT = f"DELETE FROM game_players WHERE game = {_GAME} AND seat >= ?2"
_SET_POSITION = f"""INSERT INTO positions (game, clock, result, last_entry)
    VALUES ({_GAME}, ?2, ?3, (SELECT max(id) FROM entries))
    ON CONFLICT DO UPDATE SET clock = ?2, result = ?3, last_entry = excluded.last_entry"""


@dataclass(frozen=True, slots=True)
class GameSummary:
    """A stored game, without its steps. `result` is None while it is unfinished."""

    uuid: str
    setup: Setup
    started: datetime
    result: Result | None


class _StoredSteps:
    """A game's steps, read from the journal as they are needed. Those not yet on disk always stay in memory."""

    def __init__(self, database: Database, game: str, setup: Setup, length: int) -> None:
        self._database = database
        self._game = game
        self._setup = setup
        self._length = length
        self._cache: dict[int, Step] = {}
        self.new: list[tuple[int, Step]] = []

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, depth: int, /) -> Step:
        if depth not in self._cache:
            self._make_room()
            try:
                self._cache[depth] = self._read(depth)
            except StoreError:
                self._database.suspect()
                if not self._database.repair_if_damaged():
                    raise
                self._cache[depth] = self._read(depth)
        return self._cache[depth]

    def _read(self, depth: int) -> Step:
        query = self._database.query
        if not (rows := query(_STEP_AT, self._game, depth)):
            return first_step(self._setup)
        try:
            [(base, packed)] = rows
            text = unpack(base, packed, lambda entry: query("SELECT base, step FROM entries WHERE id = ?", entry)[0])
        except (zlib.error, IndexError, TypeError, RecursionError):
            text = b""
        step: Step = load(text)
        return step

    def put(self, depth: int, step: Step) -> None:
        self._make_room()
        self._cache[depth] = step
        self._length = depth + 1
        self.new.append((depth, step))

    def _make_room(self) -> None:
        if len(self._cache) > _CACHED_STEPS and not self.new and self._database.failure is None:
            self._cache.clear()


def _seat_by_name(game: str, setup: Setup) -> list[Statement]:
    return [(_SEAT, (game, seat, None if is_guest(name) else fold(name))) for seat, name in enumerate(setup.names)]


class OpenGame:
    """A match and the place in the journal that it is saved to."""

    def __init__(self, database: Database, game: str, started: str, match: Match, steps: _StoredSteps) -> None:
        self.uuid = game
        self.match = match
        self._database = database
        self._steps = steps
        self._packer = Packer()
        self._adding = (_ADD_GAME, (game, started, dump(match.opening)))
        self._starters = len(match.opening.names)
        self._newcomers = match.setup.names[self._starters :]  # who has been given a seat
        self._recorded = match.result  # what the history holds

    def save(
        self, control: str = "", *, before: Iterable[Statement] = (), at_sync: Callable[[], object] = lambda: None
    ) -> None:
        """Commit the new steps, then the `control` (an undo, a pause, a time-out) if there was one, and the result.

        `at_sync` is called just before the wait for the disk, in which other threads are free to work.
        """
        match = self.match
        statements: list[Work] = [self._adding, *before]  # a repair may have lost the game's own row
        for depth, step in self._steps.new:
            values = (self.uuid, depth, step.action, step.at, depth + 1, match.paused, step.revision)
            statements.append((_ADD_ENTRY, (*values, *self._packer.pack(dump(step)))))
        self._steps.new.clear()
        if control:
            place = (self.uuid, match.head, control, match.clock, len(match.steps), match.paused, match.revision)
            statements.append((_ADD_ENTRY, (*place, False, None)))
        statements += self._seat_newcomers()
        result = match.result
        is_news = result != self._recorded
        if is_news:
            statements += results.record(self.uuid, match, result, self._recorded)
            self._recorded = result
        position = _SET_POSITION, (self.uuid, match.clock, result and dump(result))
        self._database.commit([*statements, position, lambda _: at_sync()])
        if is_news and result:
            self._database.on_result()

    def _seat_newcomers(self) -> list[Statement]:
        """Follows a `join`, or its undo."""
        setup = self.match.setup
        known, self._newcomers = self._newcomers, setup.names[self._starters :]
        if known == self._newcomers:
            return []
        kept = self._starters + sum(1 for _ in takewhile(bool, map(str.__eq__, known, self._newcomers)))
        return [(_UNSEAT, (self.uuid, kept)), *enrol(setup.names[kept:]), *_seat_by_name(self.uuid, setup)[kept:]]

    def save_again(self) -> None:
        """After a repair: stores all that it takes to open the game as it is now."""
        match, self._packer = self.match, Packer()
        self._steps.new.append((match.head, match.steps[match.head]))
        self._recorded = None
        self.save("repair", before=_seat_by_name(self.uuid, match.setup))

    def save_clock(self) -> None:
        """Stores the game clock alone, unless earlier commits are still waiting."""
        if self._database.commit():
            moving = f"UPDATE positions SET clock = ?2 WHERE game = {_GAME} AND clock != ?2"
            self._database.commit([(moving, (self.uuid, self.match.clock))])


class Journal:
    """Begins, opens and lists the games played at a table. `history` holds their results."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.history = History(database)

    def create(self, setup: Setup, rematch_of: str = "") -> OpenGame:
        """Stores a new game, and adds any of its players who are new. A rematch has the same people in its seats."""
        game = str(uuid.uuid4())
        steps = _StoredSteps(self._database, game, setup, 0)
        steps.put(0, first_step(setup))
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        opened = OpenGame(self._database, game, started, Match(setup, steps), steps)
        same_seats = rematch_of and (last := self.setup_of(rematch_of)) and last.names == setup.names
        seating = [(_SEAT_AGAIN, (game, rematch_of, len(setup.names)))] if same_seats else [*enrol(setup.names)]
        opened.save(before=[*seating, *_seat_by_name(game, setup)])
        return opened

    def open(self, game: str) -> OpenGame:
        """By its UUID, as it was last saved. Raises StoreError if it is missing or damaged."""
        rows = self._database.query(
            """SELECT started, setup, positions.clock, head, length, paused, revision FROM games
            JOIN positions ON positions.game = games.id JOIN entries ON entries.id = last_entry WHERE uuid = ?""",
            game,
        )
        if not rows:
            raise StoreError(msg("There is no stored game {game}.", game=game))
        [(started, setup, clock, head, length, paused, revision)] = rows
        steps = _StoredSteps(self._database, game, setup := load(setup), length)
        steps[head]  # damage shows now, before the game is on the table
        match = Match(setup, steps, head=head, clock=clock, paused=bool(paused), revision=revision)
        return OpenGame(self._database, game, started, match, steps)

    def mark_discarded(self, game: str, *, is_discarded: bool = True) -> None:
        """Takes a game that is on no table out of `games`, or puts it back. Nothing of it is deleted."""
        self.open(game).save(_DISCARD if is_discarded else _BRING_BACK)

    def just_discarded(self) -> str | None:
        """The UUID of the game that was last played, if it was then thrown away."""
        latest = "(SELECT * FROM positions ORDER BY last_entry DESC LIMIT 1)"
        rows = self._database.query(f"SELECT uuid FROM games JOIN {latest} ON game = id WHERE {_IS_DISCARDED}")
        return rows[0][0] if rows else None

    def setups_with(self, game_id: str, option: str) -> list[Setup]:
        """Those of this game that were given this option, the latest first."""
        sql = f"""SELECT setup FROM games JOIN positions ON game = id
            WHERE instr(setup, ?) AND instr(setup, ?) AND NOT {_IS_DISCARDED} ORDER BY id DESC LIMIT {_MOST_SETUPS}"""
        return [load(setup) for (setup,) in self._database.query(sql, f'"game":"{game_id}"', f'["{option}",')]

    def setup_of(self, game: str) -> Setup | None:
        """As it is now: a rename changes it."""
        rows = self._database.query("SELECT setup FROM games WHERE uuid = ?", game)
        return load(rows[0][0]) if rows else None

    def games(self, *, unfinished: bool = False, limit: int = -1) -> list[GameSummary]:
        """The most recently played first. One that cannot be read is left out, so that it never hides the others."""
        rows = self._database.query(
            f"""SELECT uuid, setup, started, result FROM games JOIN
            (SELECT * FROM positions WHERE (NOT ? OR result IS NULL) AND NOT {_IS_DISCARDED}
                ORDER BY last_entry DESC LIMIT ?) ON game = id
            ORDER BY last_entry DESC""",
            unfinished,
            limit,
        )
        games = []
        for game, setup, started, result in rows:
            with suppress(StoreError, ValueError, TypeError):
                games.append(GameSummary(game, load(setup), datetime.fromisoformat(started), result and load(result)))
        return games
