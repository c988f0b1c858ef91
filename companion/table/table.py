"""One table: the game that is open on it, the lines that are played there, and what it tells its listeners."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from companion.rules import text
from companion.rules.engine.game import Setup
from companion.rules.engine.match import Match
from companion.rules.engine.setup import make_setup, setup_from_words
from companion.rules.text.message import Message, News, Refusal, msg
from companion.rules.view import Prompt, View
from companion.store import OpenGame, StoreError
from companion.table.live_game import LiveGame
from companion.table.log import LogLine, read_log
from companion.table.own_changes import OwnChanges
from companion.table.room import RETRY, Room, soonest
from companion.table.snapshot import Listener, Notice, Snapshot, Sound
from companion.table.touches import TWICE, Touches


class Table:
    """A place for one game at a time, with its own clock and undo. All else is its room's.

    It is for one thread at a time: see `TableThread`. Listeners are called on that thread, and must not block.
    Without `on_screen`, as for a script, it takes no line that changes the game for another, and adds no pause.
    """

    def __init__(self, room: Room, *, on_screen: bool = True) -> None:
        self.room = room
        self.clock, self.journal, self.preferences = room.clock, room.journal, room.preferences
        self.shelf, self.set_preference = room.shelf, room.set_preference
        self.on_screen = on_screen
        self.live_game: LiveGame | None = None
        self.snapshot = Snapshot(room.clock(), settings=room.settings)
        # For the layers above to fill in.
        self.verbs: dict[str, Callable[[str], None]] = {}  # each takes the whole line that begins with it
        self.own_question: Callable[[Notice | None], Prompt | None] = lambda _: None  # is shown over any game
        self.at_time_up: Callable[[], None] = lambda: None  # ahead of its commit, which an SD card may take long over
        self._rematch_of = ""
        self.foresee: Callable[[View], None] = lambda _: None  # a View to get ready, and not show, during its commit
        self._listeners: list[Listener] = []
        self.touches, self.own_changes = Touches(), OwnChanges()
        self.number = room.seat(self)

    # Which game is open

    @property
    def match(self) -> Match:
        """Raises Refusal between games."""
        return self.playing().match

    @property
    def game_id(self) -> str:
        """The open game's UUID. Empty between games."""
        return self.live_game.uuid if self.live_game else ""

    @property
    def can_undo_rematch(self) -> bool:
        """Until something has been played in a rematch, Undo goes back to the game before it."""
        return bool(self._rematch_of and self.live_game and not self.match.head)

    def start(self, setup: Setup, *opening: str, rematch_of: str = "") -> None:
        """Begins a new game, and plays `opening` in it. One that was open stays in the journal."""
        self._open(lambda: self.journal.create(setup, rematch_of))
        self._rematch_of = rematch_of
        self.publish()
        if opening:
            self.play(*opening)

    def resume(self, game: str) -> None:
        """Opens a stored game by its UUID, paused. If it cannot, the listeners are told why."""
        with self.turn():
            if any(other.game_id == game for other in self.room.tables if other is not self):
                raise Refusal("elsewhere", msg("That game is open at another table."))
            if not self.room.database.commit():
                raise Refusal("unsaved", msg("Another game can be opened once this one has been saved."))
            try:
                self._open(lambda: self.journal.open(game)).put_aside()
            except StoreError as error:
                raise Refusal("damaged", error.reason) from error
            self.publish()

    def leave(self) -> None:
        """Closes the game, which stays stored."""
        self.put_away()
        self.publish()

    def put_away(self) -> None:
        """Pauses the game and takes it off the table, without publishing."""
        self.tick()
        if self.live_game and self.live_game.match.running:
            self.live_game.put_aside()
        self.live_game, self._rematch_of = None, ""
        self.snapshot = replace(self.snapshot, latest=None)

    def follow_renames(self) -> None:
        """Has the open game take its players' names from the journal again."""
        if self.live_game and (setup := self.journal.setup_of(self.live_game.uuid)) and setup != self.match.opening:
            self.match.rename(setup)

    def is_counting_down(self) -> bool:
        game = self.live_game
        return game is not None and game.match.deadline is not None and game.next_wake() is not None

    def save_again(self) -> None:
        """After a repair, which may have lost a part of the open game."""
        if self.live_game:
            self.live_game.save_again()

    def close(self) -> None:
        """Saves the game's clock."""
        self.tick()
        if self.live_game:
            self.live_game.close()

    def _open(self, opening: Callable[[], OpenGame]) -> LiveGame:
        self.put_away()
        game = opening()
        self.live_game = LiveGame(
            game, self.clock(), self.publish, lambda: self.at_time_up(), on_screen=self.on_screen, journal=self.journal
        )
        self.live_game.while_saving = lambda view: self.foresee(view)
        self.own_changes.clear()
        self.room.forget_colours()  # a new game may have added players
        return self.live_game

    def _rematch(self, options: list[text.Word]) -> None:
        """The same players again, with these options in place of the last game's."""
        match = self.match
        if match.result is None:
            raise Refusal("not_over", msg("This game is not over yet."))
        setup = match.rematch()
        if options:
            changed = {text.fold(key): value for key, _, value in (word.text.partition("=") for word in options)}
            setup = make_setup(
                match.game, setup.names, {"first": text.at(setup.first), **dict(setup.options), **changed}
            )
        self.start(setup, rematch_of=self.game_id)

    def playing(self) -> LiveGame:
        """Raises Refusal between games."""
        if self.live_game is None:
            raise Refusal("no_game", msg("No game is open."))
        return self.live_game

    # Playing

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Brings the clock up to date first, and turns a Refusal into a warning for the listeners."""
        self.tick()
        try:
            yield
        except Refusal as refusal:
            # A deed that is done already is no fault of anyone's, and gets no buzz.
            (self.remark if refusal.code == TWICE else self.warn)(refusal.reason)

    def play(self, *lines: str, prompt: str | None = None, **how: Any) -> bool:
        """As `apply`, and says whether they were played. With `prompt`, only if that is still being asked."""
        with self.turn():
            asked = (self.live_game.view.prompt if self.live_game else None, self.snapshot.enrolment)
            if prompt is not None and prompt not in [question.id for question in asked if question]:
                raise Refusal("stale", msg("That question has passed."))
            self.apply(lines, **how)
            return True
        return False

    def apply_as_meant(self, lines: tuple[str, ...], **how: Any) -> None:
        """As `apply`, but undo takes back all that one touch did, and at a briefing Next or Resume is Start."""
        game, word = self.snapshot.game, text.spelling(lines[0]) if len(lines) == 1 else ""
        if word == "undo" and self.can_undo_rematch:
            self.resume(self._rematch_of)
            return
        if word == "undo":
            lines = (f"undo {self.match.last_run() or 1}",)
        elif word == "redo":
            lines = (f"redo {self.match.next_run() or 1}",)
        elif word in ("resume", "next") and game and game.awaits_start and self.on_screen:
            lines = ("start",)
        self.apply(lines, **how)

    def apply(self, lines: tuple[str, ...], *, from_menus: bool = False, game_only: bool = False, **how: Any) -> None:
        """Plays the game's actions, with the options of `LiveGame.play`, or one of the table's own. Raises Refusal.

        With `game_only`, as for a phone, the table's own are `start` and `rematch` alone.
        """
        words = text.split(lines[0]) if len(lines) == 1 else []
        may_change_game = self.on_screen or from_menus
        match [text.fold(words[0].text), *(word.text for word in words[1:])] if words else []:
            case ["start"]:
                self.playing().start_countdown()
            case ["rematch", *_] if all(word.is_option for word in words[1:]):
                self._rematch(words[1:])
            case _ if game_only:
                self.playing().play(lines, **how)
            case [verb, *_] if verb in self.verbs:
                self.verbs[verb](lines[0])
            case ["game", *_] if may_change_game:
                self.start(setup_from_words(words[1:], self.shelf().find))
            case ["open", game] if may_change_game:
                self.resume(game)
            case ["leave"] if may_change_game:
                self.leave()
            case ["prefer", key, value] if may_change_game:
                self.set_preference(key, value)
            case ["shutdown"]:
                self.room.shut_down()
            case _:
                self.playing().play(lines, **how)

    def tick(self) -> int | None:
        """As `pass_time`, having caught up with what has happened to the store."""
        self.room.catch_up()
        return self.pass_time()

    def pass_time(self) -> int | None:
        """It also tries again to save. Says in how many milliseconds there will be more to do."""
        if self.live_game:
            self.live_game.advance(self.clock())
        if self.snapshot.unsaved:
            self.room.database.commit()
        if self.snapshot.unsaved != self.room.database.failure:
            self.publish()
        wake = self.live_game.next_wake() if self.live_game else None
        return soonest([wake, RETRY if self.snapshot.unsaved else None])

    # Telling

    def log(self, most_steps: int | None = None) -> list[LogLine]:
        return read_log(self.live_game.match, most_steps) if self.live_game else []

    def listen(self, listener: Listener) -> None:
        """It is called at once with the newest snapshot, and then at each `publish`."""
        self._listeners.append(listener)
        listener(self.snapshot, None)

    def warn(self, message: Message) -> None:
        """Publishes a refusal, with its sound."""
        self.publish(Notice((News(message, alert=True),), Sound.REFUSED, refused=True))

    def remark(self, message: Message, icon: str = "", **more: Any) -> None:
        """Publishes news that changes no game. `more` is for its Notice."""
        self.publish(Notice((News(message, icon),), **more))

    def publish(self, notice: Notice | None = None) -> None:
        """Takes a new snapshot and hands it to every listener, with the notice if there is one."""
        room, now, game = self.room, self.clock(), self.live_game.shot() if self.live_game else None
        if game and self.can_undo_rematch:
            game = replace(game, can_undo=True)
        self.touches.note(game, room.hand_clock())
        is_news = bool(notice and notice.news)
        self.snapshot = replace(
            self.snapshot,
            latest=notice if is_news else self.snapshot.latest,
            latest_at=now if is_news else self.snapshot.latest_at,
            now=now,
            game=game,
            colours=room.colours_of(game.setup.names) if game else (),
            enrolment=self.own_question(notice),
            settings=room.settings,
            unsaved=room.database.failure,
            repaired=room.was_lately_repaired,
            shutting_down=room.is_shutting_down,
        )
        room.remember_games()
        faults = []
        for listener in self._listeners:
            try:
                listener(self.snapshot, notice)
            except Exception as fault:  # one broken display must not leave the others behind
                faults.append(fault)
        if faults:
            raise faults[0]
