"""The menus on the touchscreen: it shows a navigator's top page, and hands it what is touched."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window

from companion import menus
from companion.menus.paths import name_of, words_of
from companion.rules.view import Choice
from companion.table.snapshot import Notice, Snapshot
from ui.app import appliance
from ui.app.equipment import LiveEquipment

from ..prompt.choices import GameMenu
from ..prompt.drawing import Drawing, usual_drawing
from ..prompt.news import draw_news
from ..screen import Page, Screen
from ..toolkit import Painter
from .find_devices import FindDevices

# Each is imported when it is first shown, which keeps it out of start-up.
DRAWINGS = {  # by a page's kind
    "aiming": "ui.touch.pages.camera:Aiming",
    "calibration": "ui.touch.pages.dice_lessons:Calibrating",
    "career": "ui.touch.pages.night.over_time:Career",
    "chart": "ui.touch.pages.night.pictures:ScoreChart",
    "code": "ui.touch.pages.night.pictures:Code",
    "date": "ui.touch.pages.night.forms:DateWheels",
    "devices": "ui.touch.pages.devices:Findings",
    "dice": "ui.touch.pages.dice:DiceList",
    "die": "ui.touch.pages.dice:OneDie",
    "die_faces": "ui.touch.pages.dice:Faces",
    "die_sides": "ui.touch.pages.dice_lessons:Sides",
    "entry": "ui.touch.pages.night.forms:ResultSheet",
    "fairness": "ui.touch.pages.dice:Histogram",
    "game": "ui.touch.prompt.drawing:FixedTiles",
    "games": "ui.touch.pages.home:Games",
    "history": "ui.touch.pages.night.plays:Plays",
    "home": "ui.touch.pages.home:Home",
    "language": "ui.touch.pages.home:Languages",
    "lessons": "ui.touch.pages.camera:Lessons",
    "library": "ui.touch.pages.pads:Library",
    "log": "ui.touch.pages.log:Log",
    "names": "ui.touch.pages.names:Names",
    "night": "ui.touch.pages.night.tonight:Hub",
    "number": "ui.touch.pages.night.forms:Number",
    "pad": "ui.touch.pages.pads:Editor",
    "phones": "ui.touch.pages.phones:Phones",
    "play": "ui.touch.pages.night.plays:OnePlay",
    "play_log": "ui.touch.pages.log:PlayLog",
    "player": "ui.touch.pages.night.forms:PlayerCard",
    "ratings": "ui.touch.pages.night.over_time:Totals",
    "recap": "ui.touch.pages.night.saving:Recap",
    "records": "ui.touch.pages.night.over_time:Totals",
    "saving": "ui.touch.pages.night.saving:Saving",
    "seating": "ui.touch.pages.seats:Seats",
    "standings": "ui.touch.pages.night.over_time:Totals",
    "starter": "ui.touch.pages.starter:WhoStarts",
    "switches": "ui.touch.pages.dice_lessons:Switches",
    "teaching": "ui.touch.pages.camera:Teaching",
    "tonight": "ui.touch.pages.night.tonight:NightStandings",
    "trial": "ui.touch.pages.devices:Trial",
    "waiting": "ui.touch.pages.dice_lessons:Waiting",
    "wiring": "ui.touch.pages.devices:Wiring",
}
_FIRST_WAIT = 0.25  # seconds; better a late frame than an empty one


def open_menu(screen: Screen, path: str) -> None:
    """Open a page of the menus on top of whatever is showing."""
    screen.open(MenuPage(screen, path))


def _own_page(screen: Screen, path: str) -> Page | None:
    """What stands in for a page of the menus that is only there for the other front ends."""
    match name_of(path), words_of(path):
        case "game.own", [game_path, *amends]:
            return GameMenu(screen, game_path, *map(int, amends))
        case "devices.find", _:
            return FindDevices(screen)
    return None


def _quit() -> None:
    Clock.schedule_once(lambda _: App.get_running_app().stop())


class MenuPage(Page):
    """One of these stands for all the pages that its navigator has open, and closes with the last."""

    def __init__(self, screen: Screen, path: str) -> None:
        super().__init__(screen)
        # An appliance that quit would only start again.
        window = menus.Touchscreen(lambda: int(Window.rotation), None if appliance.is_appliance() else _quit)
        table, equipment = screen.live.thread.table, LiveEquipment(screen.live)
        self._navigator = menus.Navigator(table, equipment, wake=self._wake, touchscreen=window, move_to=screen.move_to)
        self._shown: tuple[menus.Page, list[str]] | None = None  # with the paths of all that are open
        self._drawings: dict[int, tuple[object, Drawing]] = {}  # by depth, each with what it was made for
        self._seen: Snapshot | None = screen.snapshot
        self._drawn: str | None = None  # the path of the page that a touch lands on
        self._due: int | None = None
        self._ask(lambda: self._navigator.open(path), _FIRST_WAIT)

    @property
    def page(self) -> menus.Page | None:
        return self._shown and self._shown[0]

    @property
    def subject(self) -> object:
        return self._drawn and name_of(self._drawn), len(self._drawings)

    def _wake(self) -> None:
        self._seen = None
        self.screen.wake()
        if self not in tuple(self.screen.pages):  # slow work that outlasts the menus still tells how it went
            self.screen.live.thread.call(lambda _: self._navigator.show())

    def _ask(self, deed: Callable[[], object] = bool, patience: float | None = None) -> None:
        def do_and_show(_: object) -> bool:
            deed()
            if page := self._navigator.show():
                self._shown = page, self._navigator.paths
            return page is not None

        self.screen.ask(do_and_show, self._answered, patience)

    def _answered(self, is_open: bool) -> None:
        # With no game, nothing is beneath the first page. If that could not be shown, it stays to say why.
        if not is_open and (self._shown or self.screen.snapshot.game or self.screen.pages != [self]):
            self.screen.close(self)

    def choose(self, choice: Choice) -> None:
        if own := _own_page(self.screen, choice.opens):
            if choice.actions:
                self.screen.play(*choice.actions)
            self.screen.open(own)
        else:
            self._ask(partial(self._navigator.choose, choice, made_on=self._drawn))

    def back(self) -> None:
        self._ask(self._navigator.back)

    def closed(self) -> None:
        self.screen.live.thread.call(lambda _: self._navigator.close())

    def hear(self, notice: Notice) -> None:
        self._ask(lambda: self._navigator.hear(notice))

    def type(self, key: str) -> None:
        if self._shown:
            self._drawing(*self._shown).type(key)

    def draw(self, painter: Painter) -> None:
        screen = self.screen
        if self._seen is not screen.snapshot or (self._due is not None and screen.now >= self._due):
            self._seen, self._due = screen.snapshot, None
            self._ask()
        if (shown := self._shown) is None:
            draw_news(painter, painter.area.middle(640, 120), screen, 22)
            return
        if (refresh := shown[0].refresh) is not None:
            self._due = screen.now + refresh if self._due is None else self._due
            screen.redraw_at(self._due)
        self._drawing(*shown).draw(painter, shown[0])

    def _drawing(self, page: menus.Page, paths: list[str]) -> Drawing:
        self._drawn = paths[-1]
        kind = resolve_name(DRAWINGS[page.kind]) if page.kind in DRAWINGS else usual_drawing(page)
        depth, purpose = len(paths), (list(map(name_of, paths)), kind)
        self._drawings = {level: kept for level, kept in self._drawings.items() if level <= depth}
        if depth not in self._drawings or self._drawings[depth][0] != purpose:
            self._drawings[depth] = purpose, kind(self.screen, self.choose)
        return self._drawings[depth][1]
