"""The result."""

from companion.rules.view import Ending
from companion.snapshot import GameShot
from companion.table import Table
from ui.language import tr

from .. import parts
from ..box import Box
from ..painter import Painter
from ..parts import Button
from ..screen import Screen
from ..theme import GAP, GOLD, MUTED, TEXT
from .grids import draw_grid
from .leaves import Leaves
from .log import Log
from .prompt import choice_button
from .starter import begin
from .strip import menu_button, undo_button

_SETTLING = 700  # milliseconds in which a tap was still meant for the score that ended the game


class Result:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._leaves = Leaves()

    def draw(self, painter: Painter, game: GameShot, ending: Ending) -> None:
        screen = self._screen
        foot, body = painter.area.inset(GAP).cut_bottom(56 if ending.grid else 72)
        if ending.choices:
            row, body = body.cut_bottom(foot.h, GAP if ending.grid else 16)
            specs = [choice_button(screen, choice) for choice in ending.choices]
            parts.buttons(painter, row.middle(w=380 * len(specs)).columns(len(specs)), specs, size=foot.h / 3)
        if ending.grid:
            verdict, body = body.cut_top(56 + 22 * len(ending.lines), 4)
            self._draw_small_verdict(painter, verdict, ending)
            draw_grid(painter, body, screen, ending.grid, self._leaves, lambda *_: None)
        else:
            self._draw_verdict(painter, body, ending)
        specs = [
            undo_button(screen, game),
            menu_button(screen),
            Button(tr("Log"), lambda: screen.open(Log(screen))),
            Button(tr("Home"), lambda: screen.ask(Table.leave)),
            Button(tr("Rematch"), lambda: begin(screen, game.setup), primary=True),
        ]
        parts.buttons(painter, foot.columns([1, 1, 1, 1, 2]), specs, size=20)
        settled = screen.snapshot.latest_at + _SETTLING
        if any(len(change.depths) > 1 for change in game.changes.values()) and screen.now < settled:
            painter.targets.clear()
            screen.redraw_at(settled)

    def _draw_verdict(self, painter: Painter, body: Box, ending: Ending) -> None:
        say, shares = self._screen.say, [116, 76, *[34] * len(ending.lines)]
        emblem, title, *lines = body.inset(24, 0).middle(h=sum(shares)).rows(shares, 0)
        painter.icon(ending.icon if ending.won else "flag", emblem, emblem.h * 0.9, GOLD if ending.won else MUTED)
        painter.text(say(ending.title), title, 52, GOLD if ending.won else TEXT, bold=True, lines=2, smallest=20)
        for box, line in zip(lines, ending.lines, strict=True):
            painter.text(say(line), box, 23, TEXT if ending.won else MUTED)

    def _draw_small_verdict(self, painter: Painter, box: Box, ending: Ending) -> None:
        say = self._screen.say
        top, *lines = box.inset(16, 0).rows([56, *[22] * len(ending.lines)], 0)
        emblem, title = top.middle(w=painter.width(say(ending.title), 42, True) + 62).cut_left(48, 12)
        painter.icon(ending.icon if ending.won else "flag", emblem, 44, GOLD if ending.won else MUTED)
        painter.text(say(ending.title), title, 42, GOLD if ending.won else TEXT, bold=True, lines=2, smallest=16)
        for row, line in zip(lines, ending.lines, strict=True):
            painter.text(say(line), row, 17, MUTED, smallest=11)
