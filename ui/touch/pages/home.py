"""The home screen: start a game, pick one up again, or go straight to a finale."""

from dataclasses import replace
from functools import partial
from typing import Any

from companion.rules.catalogue import GAMES
from companion.rules.game import Game, Setup, Shortcut
from companion.rules.text import at
from companion.store import GameSummary
from companion.table import Table
from ui.language import say, tr

from .. import parts
from ..box import Box
from ..painter import Painter
from ..parts import Button
from ..screen import Page, Screen
from ..theme import GAP, GOLD, MUTED, RAISED, icon_colour
from .menu import Settings, draw_tiles
from .news import draw_news
from .setup import SetUp

_RECENT = 40
_ROW = 72


def _resume_button(screen: Screen, stored: GameSummary, label: str = "") -> Button:
    title = say(GAMES[stored.setup.game].title)
    detail = f"{stored.started:%Y-%m-%d} · {', '.join(stored.setup.names)}"
    resume = partial(Table.resume, game=stored.uuid)
    return Button(label or title, partial(screen.ask, resume), "flag" if stored.result else "play", detail)


class Home(Page):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._stored: list[GameSummary] = []
        screen.ask(lambda table: table.journal.games(limit=_RECENT), self._stored.extend)

    def draw(self, painter: Painter) -> None:
        screen = self.screen
        top, body = painter.area.inset(GAP).cut_top(64)
        box, top = top.cut_right(150)
        parts.button(painter, box, Button(tr("Settings"), lambda: screen.open(Settings(screen)), "screen"))
        mark, top = top.cut_left(56, 0)
        painter.icon("die", mark, 40, GOLD)
        title, top = top.cut_left(170)
        painter.text("Tableside", title, 34, bold=True, align="left")
        draw_news(painter, top, screen)
        if self._stored:
            row, body = body.cut_bottom(_ROW)
            self._draw_stored(painter, row)
        for game in GAMES.values():
            if game.shortcut and (last := self._last_setup(game)):
                row, body = body.cut_bottom(_ROW)
                self._draw_shortcut(painter, row, game.shortcut, last)
        for game, box in zip(GAMES.values(), body.grid(len(GAMES), min(len(GAMES), 3)), strict=True):
            self._draw_game(painter, box, game)

    def _last_setup(self, game: Game[Any]) -> Setup | None:
        return next((stored.setup for stored in self._stored if stored.setup.game == game.id), None)

    def _draw_game(self, painter: Painter, box: Box, game: Game[Any]) -> None:
        parts.card(painter, box)
        painter.target(
            say(game.title),
            box,
            lambda: self.screen.open(SetUp(self.screen, game, [stored.setup for stored in self._stored])),
        )
        emblem, title, blurb = box.inset(12, 6).middle(h=190).rows([2.2, 1.25, 0.8], 0)
        icons = [token.key for token in game.tokens[:4]]
        size = min(emblem.h * 0.8, emblem.w / len(icons) - GAP)
        for icon, place in zip(icons, emblem.middle(w=(size + 16) * len(icons)).columns(len(icons), 0), strict=True):
            painter.icon(icon, place, size, icon_colour(icon, GOLD))
        painter.text(say(game.title), title, min(38, title.h * 0.8), bold=True)
        painter.text(say(game.blurb), blurb, min(18, blurb.h * 0.75), MUTED, smallest=11)

    def _draw_shortcut(self, painter: Painter, row: Box, shortcut: Shortcut, last: Setup) -> None:
        parts.card(painter, row)
        label, rest = row.inset(GAP).cut_left(170)
        painter.text(say(shortcut.label), label.inset(8, 0), 18, MUTED, bold=True, align="left", lines=2)

        def start(seat: int) -> None:
            self.screen.ask(lambda table: table.start(replace(last, first=seat), shortcut.template.format(at(seat))))

        specs = [Button(name, partial(start, seat)) for seat, name in enumerate(last.names)]
        parts.buttons(painter, rest.columns(len(specs)), specs, fill=RAISED)

    def _draw_stored(self, painter: Painter, row: Box) -> None:
        screen = self.screen
        if unfinished := next((stored for stored in self._stored if not stored.result), None):
            box, row = row.cut_left(row.w * 0.68)
            label = tr("Continue {game}", game=GAMES[unfinished.setup.game].title)
            parts.button(painter, box, replace(_resume_button(screen, unfinished, label), primary=True))
        parts.button(painter, row, Button(tr("Earlier games"), lambda: screen.open(Earlier(screen)), "log"))


class Earlier(Page):
    _A_PAGE = 8

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._stored: list[GameSummary] = []
        self._first = 0
        screen.ask(lambda table: table.journal.games(), self._stored.extend)

    def _turn_page(self) -> None:
        self._first = self._first + self._A_PAGE if self._first + self._A_PAGE < len(self._stored) else 0

    def draw(self, painter: Painter) -> None:
        specs = [
            _resume_button(self.screen, stored) for stored in self._stored[self._first : self._first + self._A_PAGE]
        ]
        if len(self._stored) > self._A_PAGE:
            specs.append(Button(tr("More…"), self._turn_page, "more"))
        if specs:
            draw_tiles(painter, self.screen, tr("Earlier games"), specs, tr("A flag marks a finished game"))
