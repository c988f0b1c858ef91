"""Which page is up, and the touchscreen's one way to reach the table."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, TypeVar

from companion.rules.text.message import Message
from companion.table import hands
from companion.table.snapshot import Notice, Snapshot, Sound
from companion.table.table import Table
from companion.table.touches import JUST_APPEARED, TAPPED_TWICE, Touch, scene_of
from ui.app.live import Live
from ui.i18n.language import say

from . import seating
from .toolkit import Painter, Tap
from .toolkit.theme import Colour, from_hex

T = TypeVar("T")

_COMMIT_WAIT = 0.012  # a commit that takes longer shows a frame late
_HAND = "touchscreen"
FLASH = 340  # milliseconds; so no run of sounds flashes more than three times a second


class Page:
    """A page that is opened on top of the game or the home screen."""

    game_path = ""  # if it is one of the game's own menus

    def __init__(self, screen: "Screen") -> None:
        self.screen = screen
        self.opened_at = screen.now

    @property
    def subject(self) -> object:
        """What it is showing, if that can change while it is open."""
        return self.game_path

    def draw(self, painter: Painter) -> None:
        raise NotImplementedError

    def hear(self, notice: Notice) -> None:
        """Called for each notice while this page is on top."""

    def type(self, key: str) -> None:
        """A character from a real keyboard, or "\\b" or "\\n"."""

    def back(self) -> None:
        self.screen.close(self)

    def closed(self) -> None:
        """Called once it is gone, whatever closed it."""


class Screen:
    """For Kivy's thread. It holds the open pages and the newest snapshot, and asks the table's thread for the rest."""

    def __init__(self, live: Live, wake: Callable[[], object]) -> None:
        """`wake` asks for a redraw, and may be called from any thread."""
        self.live = live
        self.snapshot = Snapshot(0)
        self.pages: list[Page] = []
        self.flash: tuple[Sound, int] | None = None
        self.aside: tuple[Message, int] | None = None  # a word for whoever has just touched it, and since when
        self.redraws: list[int] = []
        self.is_ready = False
        self.stirred_at = self.now
        self.wake = wake
        self._inbox: deque[tuple[Table, Snapshot, Notice | None]] = deque()
        self._jobs: deque[tuple[Future[Any], Callable[[Any], object] | None]] = deque()
        self._followed: set[Table] = set()
        self._wanted = live.thread.table
        self.ask(self.move_to)

    def move_to(self, table: Table) -> None:
        """Shows that table from now on. It is for the table's thread."""
        self._wanted = table
        if table in self._followed:
            self._listen(table, table.snapshot, None)
        else:
            self._followed.add(table)
            table.listen(partial(self._listen, table))

    def _listen(self, table: Table, snapshot: Snapshot, notice: Notice | None) -> None:
        if table is self._wanted:
            self._inbox.append((table, snapshot, notice))
            self.wake()

    def catch_up(self) -> None:
        """Take in what the table has sent."""
        finished = []
        while self._jobs and self._jobs[0][0].done():
            finished.append(self._jobs.popleft())
        while self._inbox:
            before, (table, self.snapshot, notice) = self.snapshot, self._inbox.popleft()
            self.is_ready = True
            if table is not self.live.thread.table or scene_of(before.game) != scene_of(self.snapshot.game):
                self.close_pages()
                self.live = self.live.at(table)
            if notice:
                self.stir()
            if notice and notice.sound:
                self.flash = (notice.sound, self.now)
            if notice and self.pages:
                self.pages[-1].hear(notice)
        for future, then in finished:
            if then and not future.exception():
                then(future.result())

    def stir(self) -> None:
        """Something has happened, so the screen must not dim yet."""
        self.stirred_at = self.now

    def is_busy(self) -> bool:
        """Whether the table has yet to answer something that was asked."""
        return bool(self._jobs)

    def ask(
        self, job: Callable[[Table], T], then: Callable[[T], object] | None = None, patience: float | None = None
    ) -> None:
        """Do a job on the table's thread, waiting `patience` seconds at most. `then` gets the result before a frame."""
        future = self.live.thread.call(job)
        self._jobs.append((future, then))
        future.add_done_callback(lambda _: self.wake())
        wait([future], patience or _COMMIT_WAIT)

    def play(
        self, *actions: str, prompt: str | None = None, amends: int | None = None, then: Tap | None = None
    ) -> None:
        """`then` is called if they are accepted."""
        self._touch(actions, then, question=prompt, amends=amends)

    def press(self, action: str) -> None:
        """As a button on the table would: Pause also resumes, and Undo takes back all that one touch did."""
        self._touch((action,), toggles=True)

    def _touch(
        self,
        actions: tuple[str, ...],
        then: Tap | None = None,
        *,
        question: str | None = None,
        amends: int | None = None,
        toggles: bool = False,
    ) -> None:
        game, menus = self.snapshot.game, [page for page in self.pages if page.game_path]
        seen = (game.uuid, game.view.revision) if game else ("", 0)
        menu, took = (menus[-1].game_path, self.now - menus[0].opened_at) if menus else ("", 0)
        touch = Touch(actions, _HAND, *seen, question=question, menu=menu, took=took, amends=amends)

        def play(table: Table) -> bool:
            with table.turn():
                hands.play(table, touch, toggles=toggles)
                return True
            return False

        self.ask(play, lambda is_played: is_played and then and then())

    def tell_of_ignored(self, is_second_tap: bool) -> None:
        """A tap that was meant for something else. It is no news for the other screens."""
        self.aside = TAPPED_TWICE if is_second_tap else JUST_APPEARED, self.now

    @property
    def subject(self) -> object:
        """What the screen is about. When this changes, so does the meaning of all that is on it."""
        game = self.snapshot.game
        asked = game and game.view.prompt
        if self.pages:
            return self.pages[-1], self.pages[-1].subject
        return scene_of(game), asked.id if asked and not asked.quiet else None, self.snapshot.enrolment

    def prefer(self, key: str, value: str) -> None:
        self.ask(lambda table: table.set_preference(key, value))

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def back(self) -> None:
        if self.pages:
            self.pages[-1].back()

    def close(self, page: Page) -> None:
        if page in self.pages:
            self.pages.remove(page)
            page.closed()

    def close_pages(self) -> None:
        for page in self.pages[::-1]:
            self.close(page)

    @property
    def now(self) -> int:
        return self.live.thread.table.clock()

    def say(self, message: Message | None) -> str:
        return say(message, self.snapshot.names)

    @property
    def is_flat(self) -> bool:
        return self.snapshot.settings.get("layout", "flat") == "flat"

    def faces_away(self, seat: int | None) -> bool:
        """Whether what is meant for this seat is drawn upside down."""
        if not self.is_flat or seat is None or not (game := self.snapshot.game):
            return False
        panels = game.view.panels
        players = len(panels) - (len(game.names) - len(game.setup.names))  # a game's own party moves nobody's seat
        return seating.is_far(panels.index(game.view.panel_of(seat)), players)

    def colour_of(self, seat: int) -> Colour | None:
        """A guest has none, nor has a game's own party."""
        code = "".join(self.snapshot.colours[seat : seat + 1])
        return from_hex(code) if code else None

    def redraw_at(self, moment: int) -> None:
        """Asked for while a frame is painted, by whatever will look different then."""
        self.redraws.append(moment)
