"""Chooses the page that the moment calls for, and draws what must show on every one."""

from functools import cached_property
from typing import TYPE_CHECKING

from companion.inputs.tray import DieQuestion
from companion.table.snapshot import Sound
from ui.app.device_search import is_first_boot
from ui.i18n.language import tr, with_short_ports

from .game import boards, finale
from .game.ending import Result
from .game.question import Question
from .pages.find_devices import FindDevices
from .pages.menu import open_menu
from .screen import FLASH, Page, Screen
from .toolkit import Box, Painter
from .toolkit.theme import GAP, GOLD, GREEN, NIGHT, RAISED, RED, TEXT, Colour

if TYPE_CHECKING:
    from .pages.camera import DieInDoubt

_FLASHES = {Sound.REFUSED: RED, Sound.TIME_UP: RED, Sound.TICK: RED, Sound.SCAN: GREEN}
_FLASH_WIDTH = 6
_PILL_HEIGHT = 18
_ASIDE_SHOWN_FOR = 2000  # milliseconds

_Pill = tuple[str, Colour, Colour]  # its words, its fill and its ink


class Root(Page):
    """What the app draws: the top page, or else the game as it stands."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._question = Question(screen)
        self._result = Result(screen)
        self._has_offered = self._asks_language = False
        self._was_racing = False

    def draw(self, painter: Painter) -> None:
        whole, warnings = painter.area, self._warnings()
        if warnings:  # they may stay all evening, so they get a row of their own
            painter.area = whole.cut_top(_PILL_HEIGHT - GAP + 2, 0)[1]
        self._draw_page(painter, whole)
        painter.area = whole
        self._draw_pills(painter, warnings + self._standing() + self._aside())
        self._draw_flash(painter)

    @cached_property
    def _doubt(self) -> "DieInDoubt":
        from .pages.camera import DieInDoubt  # most tables have no camera

        return DieInDoubt(self.screen)

    def type(self, key: str) -> None:
        if self.screen.pages:
            self.screen.pages[-1].type(key)
        elif (game := self.screen.snapshot.game) and game.view.prompt:
            self._question.type(key)

    def _draw_page(self, painter: Painter, whole: Box) -> None:
        screen = self.screen
        game = screen.snapshot.game
        if self._asks_language and "language" in screen.snapshot.settings:  # the dial may have answered
            self._asks_language = False
            screen.close_pages()
        if not (game or screen.pages or screen.snapshot.shutting_down):
            self._open_first_page()
        if screen.pages or not (game and game.view.ending):
            self._was_racing = bool(game and game.view.countdown and not game.paused and not screen.pages)
        if screen.snapshot.shutting_down:
            title, advice = painter.area.middle(640, 140).rows(2)
            painter.text(tr("Shutting down"), title, 44, bold=True)
            painter.text(tr("Everything is saved. Unplug once the green light has stopped."), advice, 22, lines=2)
        elif isinstance(screen.snapshot.enrolment, DieQuestion):
            self._doubt.draw(painter, screen.snapshot.enrolment)
        elif enrolment := screen.snapshot.enrolment:
            self._question.draw(painter, enrolment, from_game=False)
        elif screen.pages or game is None:
            screen.pages[-1].draw(painter)
        elif game.view.ending:
            self._result.draw(painter, game, game.view.ending, was_racing=self._was_racing)
        elif game.view.countdown and game.awaits_start:
            finale.draw_briefing(painter, screen, game, game.view.countdown)
        elif game.view.prompt and not game.view.prompt.quiet:
            self._question.draw(painter, game.view.prompt, from_game=True)
        else:
            painter.area = whole  # the boards have no title, and their targets no height to spare
            if game.view.countdown:
                finale.draw(painter, screen, game, game.view.countdown)
            else:
                boards.draw(painter, screen, game)

    def _open_first_page(self) -> None:
        screen, settings = self.screen, self.screen.snapshot.settings
        if "language" not in settings:
            self._asks_language = True
            open_menu(screen, "settings.language")
            return
        open_menu(screen, "home")
        has_offered, self._has_offered = self._has_offered, True
        if not has_offered and is_first_boot(screen.live.devices.config, settings):
            screen.open(FindDevices(screen, is_first_boot=True))

    def _warnings(self) -> list[_Pill]:
        snapshot = self.screen.snapshot
        pills: list[_Pill] = []
        if snapshot.unsaved:
            pills.append((tr("Not saved: {cause}. Still trying.", cause=snapshot.unsaved), RED, NIGHT))
        if snapshot.problems:
            dead = tr("Not working: {devices}", devices=tuple(snapshot.problems))
            pills.append((with_short_ports(dead), GOLD, NIGHT))
        return pills

    def _standing(self) -> list[_Pill]:
        screen, table = self.screen, self.screen.live.thread.table
        game = None if screen.pages else screen.snapshot.game  # over a menu, it would cover the title
        is_paused = game and game.paused and not game.view.countdown and not game.view.ending
        is_one_of_several = len(table.room.tables) > 1 and (game or not screen.snapshot.game)
        words = [*[tr("Table {n}", n=table.number)] * bool(is_one_of_several), *[tr("Paused")] * bool(is_paused)]
        return [(each, RAISED, TEXT) for each in words]

    def _aside(self) -> list[_Pill]:
        screen = self.screen
        if not screen.aside or screen.now >= screen.aside[1] + _ASIDE_SHOWN_FOR:
            return []
        screen.redraw_at(screen.aside[1] + _ASIDE_SHOWN_FOR)
        return [(screen.say(screen.aside[0]), TEXT, NIGHT)]

    def _draw_pills(self, painter: Painter, pills: list[_Pill]) -> None:
        widths = [painter.width(text, 13, True) + 24 for text, _, _ in pills]
        row = Box(0, 0, painter.area.w, _PILL_HEIGHT).middle(w=sum(widths) + 8 * (len(pills) - 1))
        for box, (text, fill, ink) in zip(row.columns(widths), pills, strict=True):
            painter.rect(box, fill, 9)
            painter.text(text, box.inset(8, 0), 13, ink, bold=True, smallest=11)

    def _draw_flash(self, painter: Painter) -> None:
        flash, area = self.screen.flash, painter.area
        if flash and self.screen.now - flash[1] < FLASH:
            self.screen.redraw_at(flash[1] + FLASH)
            for cut in (area.cut_top, area.cut_bottom, area.cut_left, area.cut_right):
                painter.rect(cut(_FLASH_WIDTH)[0], _FLASHES.get(flash[0], GOLD), 0)
