"""Walks the menus for one front end: its open pages, its commands, and what they have to say."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from companion.rules.text.message import Refusal, msg
from companion.rules.view import Choice
from companion.store import Database, History
from companion.table.snapshot import Notice
from companion.table.table import Table

from . import access
from .equipment import Equipment, Touchscreen
from .model import Outcome, Page, Slow, Visit, Who
from .paths import BACK, GO, closed, find, name_of, words_of
from .phones import Courier

_UNDO = Choice(msg("Undo"), (access.UNDO_NOTE,), icon="undo")
_NOTHING = Outcome()
_workers = ThreadPoolExecutor(2, "menus")
_log = logging.getLogger(__name__)


def menu(path: str, visit: Visit) -> Page | Slow | Outcome:
    """The page at a path, as it is now. Raises Refusal, also if it is closed to `visit.who`."""
    visit.path = path
    shown: Page | Slow | Outcome = find("page", path, visit.who)(visit, *words_of(path))
    return shown


@dataclass
class _Opened:
    visit: Visit
    page: Page | None = None  # as it was last shown
    work: "Future[Page | Outcome] | None" = None
    is_stale: bool = False  # `page` is shown while a newer one is worked out

    def drop_work(self) -> None:
        """What has not begun never will, or quick touches would queue up work that nobody waits for."""
        if self.work:
            self.work.cancel()
        self.work = None

    def close(self) -> None:
        self.drop_work()
        self.visit.is_open = False
        self.visit.held.close()


class Navigator:
    """Use it on the table's thread, though not from inside a listener, since commands publish.

    Call `show` after each other call, each snapshot, each `wake` and each `Page.refresh`. `wake` is called from
    another thread when slow work is done.
    """

    def __init__(
        self,
        table: Table,
        equipment: Equipment,
        who: Who = Who.BOX,
        *,
        wake: Callable[[], object] = bool,
        touchscreen: Touchscreen | None = None,
        courier: Courier | None = None,
        move_to: Callable[[Table], object] | None = None,
    ) -> None:
        self._table = table
        self._who = who
        self._data = equipment.data
        self._visit = partial(Visit, table, equipment, who, touchscreen, courier, move_to)
        self._wake = wake
        self._stack: list[_Opened] = []
        self._commands: list[tuple[_Opened, Future[Page | Outcome]]] = []  # slow ones
        self._said = _NOTHING
        self._last_command = ""

    @property
    def paths(self) -> list[str]:
        """Of the open pages, the top one last."""
        return [opened.visit.path for opened in self._stack]

    @property
    def said(self) -> Outcome:
        """What came of the last choice."""
        return self._said

    def open(self, path: str) -> None:
        self._follow(Outcome(opens=path))

    def back(self) -> None:
        self._follow(Outcome(back=1))

    def close(self, *, keep_note: bool = False) -> None:
        self._follow(Outcome(self._said.note if keep_note else None, back=len(self._stack)))
        self._finish_commands()

    def show(self) -> Page | None:
        """The top page, worked out afresh. None once the last has closed."""
        self._finish_commands()
        while self._stack:
            top, said = self._stack[-1], self._said
            shown = self._build(top)
            if isinstance(shown, Page):
                top.page = shown = access.as_open_to(self._who, shown)
                is_busy = shown.is_busy or bool(self._commands)
                undo = _UNDO if said.undo else None
                note = said.note or shown.note
                is_bad = said.is_bad if said.note else shown.note_is_bad
                return replace(shown, note=note, note_is_bad=is_bad, undo=undo, is_busy=is_busy)
            self._follow(shown)
            self._said = self._said if shown.note else said
        if self._who is Who.BOX and self._said.is_bad and (reason := self._said.note):  # no page is left to say it
            self._said = _NOTHING
            self._table.warn(reason)
        return None

    def choose(self, choice: Choice, *, made_on: str | None = None) -> bool:
        """Says whether it was accepted. Once a game has been opened, left or played on, the menus close.

        With `made_on`, the path of the page that was seen, it is dropped if that is no longer the top one.
        """
        if not self._stack or made_on not in (None, self.paths[-1]):
            return False
        if self._who < Who.BOX and not access.offers(self._stack[-1].page, choice):
            self._said = Outcome(msg("That is no longer on offer."), is_bad=True)
            return False
        before = self._moment()
        is_accepted = self._attempt(partial(self._run, choice.actions)) if choice.actions else True
        if is_accepted and choice.opens:
            self.open(choice.opens)
        elif self._moment() != before:
            self.close(keep_note=True)
        return is_accepted

    def hear(self, notice: Notice) -> None:
        """Tell the top page of a badge or a throw."""
        if self._stack and (notice.player or notice.roll or notice.sound) and (page := self.show()) and page.hears:
            before = self._moment()
            self._attempt(partial(page.hears, notice))
            if self._moment() != before:
                self.close()

    def _moment(self) -> object:
        game = self._table.snapshot.game
        return game and (game.uuid, game.view.revision, game.paused)

    def _attempt(self, deed: Callable[[], Outcome | Slow | None]) -> bool:
        try:
            outcome = deed()
        except Refusal as refusal:
            outcome = Outcome(refusal.reason, is_bad=True)
        return self._conclude(outcome)

    def _conclude(self, outcome: Outcome | Slow | None) -> bool:
        if isinstance(outcome, Slow):
            self._commands.append((self._stack[-1], self._start(outcome)))
            outcome = Outcome(outcome.title)
        if outcome:
            self._follow(outcome)
        if outcome and outcome.then:
            return self._attempt(partial(self._run, (outcome.then,)))
        return not (outcome and outcome.is_bad)

    def _run(self, actions: tuple[str, ...]) -> Outcome | Slow | None:
        line, top = actions[0], self._stack[-1]
        if line == BACK:
            return Outcome(back=1)
        if line.startswith(GO):
            return Outcome(go=line.removeprefix(GO))
        if actions == _UNDO.actions:
            if self._said.undo:
                self._said.undo()
            return _NOTHING
        if "." in name_of(line):
            # A second touch must not start the same work again, nor repeat a deed that the page has yet to show.
            if any(origin is top for origin, _ in self._commands) or (top.is_stale and line == self._last_command):
                return None
            self._last_command = line
            return find("command", line, self._who)(top.visit, *words_of(line)) or _NOTHING
        if self._who < Who.BOX:  # it is told of a refusal, and the table is not
            if not access.may_play(self._who, line):
                raise closed()
            self._table.apply(actions, from_menus=True)
            return _NOTHING
        amends = None if top.page and top.page.only_adjusts(actions) else top.visit.amends
        is_played = self._table.play(*actions, amends=amends)
        return Outcome(is_bad=not is_played)  # the table tells of its own refusals

    def _follow(self, outcome: Outcome) -> None:
        keep = max(0, len(self._stack) - outcome.back)
        names = [name_of(path) for path in self.paths[:keep]]
        is_return = name_of(outcome.go) in names
        if outcome.go:
            keep = keep - names[::-1].index(name_of(outcome.go)) if is_return else max(0, keep - 1)
        while len(self._stack) > keep:
            self._stack.pop().close()
        if is_return:
            self._stack[-1].visit.path = outcome.go
        for path in filter(None, ("" if is_return else outcome.go, outcome.opens)):
            self._stack.append(_Opened(self._visit(path)))
        if self._stack:
            self._stack[-1].drop_work()
        self._said = outcome

    def _build(self, top: _Opened) -> Page | Outcome:
        try:
            shown = menu(top.visit.path, top.visit)
        except Exception as error:
            shown = _failure(error)
        top.is_stale = False
        if isinstance(shown, Slow):
            top.work = top.work or self._start(shown)
            top.is_stale = not top.work.done()
            if top.is_stale:
                return replace(top.page or Page(top.visit.path, shown.title, msg("Working it out…")), is_busy=True)
            shown = top.work.result()
        is_stuck = isinstance(shown, Outcome) and not (shown.back or shown.go or shown.opens)
        return replace(shown, back=1) if isinstance(shown, Outcome) and is_stuck else shown

    def _start(self, slow: Slow) -> "Future[Page | Outcome]":
        future = _workers.submit(_work_aside, slow, self._data)
        future.add_done_callback(lambda _: self._wake())
        return future

    def _finish_commands(self) -> None:
        while self._commands and self._commands[0][1].done():
            origin, future = self._commands.pop(0)
            if not isinstance(outcome := future.result(), Outcome):
                continue
            if self._stack and self._stack[-1] is origin:
                self._conclude(outcome)
            elif self._stack and outcome.note:
                self._said = Outcome(outcome.note, is_bad=outcome.is_bad)
            elif outcome.note:  # the menus have been left, and a stick may be waiting to be pulled out
                (self._table.warn if outcome.is_bad else self._table.remark)(outcome.note)


def _work_aside(slow: Slow, data: Path) -> Page | Outcome:
    try:
        with Database(data) as database:
            return slow.work(History(database))
    except Exception as error:
        return _failure(error)


def _failure(error: Exception) -> Outcome:
    """A page that cannot be worked out closes and says why, or it would fail again at each frame."""
    if isinstance(error, Refusal):
        return Outcome(error.reason, is_bad=True)
    _log.error("A menu failed", exc_info=error)
    return Outcome(msg("Something went wrong: {error}", error=str(error) or type(error).__name__), is_bad=True)
