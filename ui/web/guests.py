"""One open page as the table knows it: its touches and its way through the menus. It outlives a lost connection."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

from companion.menus import Equipment, Navigator, Page, Who
from companion.menus.phones import PLAYERS_MAY_START
from companion.rules import text
from companion.rules.text.message import Message, Refusal, msg, plain
from companion.rules.view import Choice
from companion.table import hands
from companion.table.own_changes import OwnChange
from companion.table.table import Table
from companion.table.tables import tables_of
from companion.table.touches import TWICE, Touch, scene_of

from . import requests
from .parcels import Parcels

_REMEMBERED = 1000  # more than a page can send in the time for which it sends again


@dataclass(frozen=True, slots=True)
class Answer:
    """To a deed, for its sender alone."""

    refusal: Message | None = None
    is_done: bool = False  # it was refused since it had been done already
    note: Message | None = None  # from menus that have closed
    own_change: OwnChange | None = None


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """`depth` is how many pages can be closed."""

    table: int
    page: Page | None = None
    depth: int = 0


class Guest:
    """Its methods are for the table's thread, where a deed and its repeat on a new connection meet in order."""

    def __init__(self, name: str, first: Table, equipment: Equipment, wake: Callable[[], object], *, is_host: bool):
        self.is_host = is_host
        self.parcels = Parcels(equipment.data, wake)
        self.whereabouts = Whereabouts(first.number)
        self._hand = f"phone {name}"
        self._table = first
        self._equipment = equipment
        self._wake = wake
        self._watches = False
        self._menus: tuple[object, Navigator] | None = None  # with what they were opened on
        self._has_base = False
        self._answers: OrderedDict[str, Answer] = OrderedDict()

    @property
    def who(self) -> Who:
        if self.is_host:
            return Who.HOST
        return Who.PLAYER if self._table.room.settings.get(PLAYERS_MAY_START) == "on" else Who.SEAT

    def sit(self, request: requests.Sit) -> None:
        """After a restart, a table that had no game is gone."""
        tables = tables_of(self._table.room)
        self._table, self._watches = tables[request.table - 1 if request.table <= len(tables) else 0], request.watches
        self.look()

    def answer(self, deed: requests.Play | requests.Walk) -> Answer:
        """A repeat gets the first answer, and changes nothing."""
        if deed.id not in self._answers:
            self._answers[deed.id] = Answer(msg("Something went wrong at the table."))
            if len(self._answers) > _REMEMBERED:
                self._answers.popitem(last=False)
            self._answers[deed.id] = self._do(deed)
        return self._answers[deed.id]

    def _do(self, deed: requests.Play | requests.Walk) -> Answer:
        self._table.pass_time()
        note = None
        try:
            if isinstance(deed, requests.Walk):
                note = self._walk(deed)
            else:
                self._play(deed)
        except Refusal as refusal:
            return Answer(refusal.reason, refusal.code == TWICE, own_change=hands.own_change(self._table, self._hand))
        return Answer(note=note, own_change=hands.own_change(self._table, self._hand))

    def _check_game(self, deed: requests.Deed) -> None:
        if deed.game and deed.game != self._table.game_id:
            raise Refusal("stale", msg("That game is no longer on the table."))
        if not deed.game and self._table.game_id:
            raise Refusal("stale", msg("A game has just been started at this table."))

    def _play(self, play: requests.Play) -> None:
        table = self._table
        self._check_game(play)
        if play.take_back_own:
            hands.take_back_own(table, self._hand)
        elif play.take_back:
            hands.take_back(table, play.take_back)
        elif play.actions and all(map(text.spelling, play.actions)):
            seen = play.revision, play.shown_for, play.question, play.menu, play.took, play.round, play.amends
            hands.play(table, Touch(play.actions, self._hand, play.game, *seen), game_only=True)
        else:
            raise Refusal("verb", msg("A phone can only play the game."))

    def _walk(self, walk: requests.Walk) -> Message | None:
        navigator = self._navigator()
        try:
            for _ in range(min(walk.back, len(navigator.paths) - self._has_base)):
                navigator.back()
            if walk.to and len(navigator.paths) == self._has_base:
                navigator.open(walk.to)
            if walk.on is not None:
                self._check_game(walk)
                if navigator.paths[-1:] != [walk.on]:
                    raise Refusal("stale", msg("That page has closed."))
                navigator.choose(Choice(plain(""), walk.actions, walk.opens), made_on=walk.on)
            return None if navigator.paths or walk.on is None else navigator.said.note
        finally:
            self.look()

    def look(self) -> None:
        """Works its page out afresh. With no game, Home lies beneath all others, and on a television the standings."""
        navigator = self._navigator()
        base = "night.standings" if self._watches else "" if self._table.live_game else "home"
        page = navigator.show()
        if page is None and base and self.who >= Who.PLAYER:
            navigator.open(base)
            page, self._has_base = navigator.show(), True
        self._has_base &= page is not None
        self.whereabouts = Whereabouts(self._table.number, page, len(navigator.paths) - self._has_base)

    def _navigator(self) -> Navigator:
        """The menus give way when the game changes, and a television's when any table's does."""
        tables = tables_of(self._table.room) if self._watches else [self._table]
        purpose = self._table, self.who, self._watches, [scene_of(table.snapshot.game) for table in tables]
        if self._menus is None or self._menus[0] != purpose:
            self.close_menus()
            courier = self.parcels if self.is_host else None
            made = Navigator(
                self._table, self._equipment, self.who, wake=self._wake, courier=courier, move_to=self._move
            )
            self._menus = purpose, made
        return self._menus[1]

    def _move(self, table: Table) -> None:
        self._table = table

    def close_menus(self) -> None:
        if self._menus:
            self._menus[1].close()
        self._menus, self._has_base = None, False
