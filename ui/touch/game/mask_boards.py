"""The finale's panels: a mask board, with its two buttons always beside it."""

from dataclasses import replace

from companion.table.snapshot import GameShot

from .. import seating
from ..prompt.choices import choice_button
from ..screen import Screen
from ..toolkit import Box, Painter, parts
from ..toolkit.theme import GAP, MUTED, RAISED, TARGET
from .headings import draw_heading
from .panels import _draw_board


def draw_finale_panels(painter: Painter, screen: Screen, game: GameShot, far_row: Box, near_row: Box) -> None:
    panels = game.view.panels
    for panel, box in zip(panels, seating.places(len(panels), far_row, near_row), strict=True):
        with painter.turned(box, screen.faces_away(panel.seat)):
            parts.card(painter, box, lit=panel.active)
            head, body = box.cut_top(TARGET, 0)
            draw_heading(painter, head, screen, game, panel)
            name = screen.say(panel.title)
            side, board = body.inset(GAP, 0).cut_bottom(GAP, 0)[1].cut_right(124)
            if panel.masks:
                _draw_board(painter, board, screen, replace(panel, buttons=()), name)
            painter.text(screen.say(panel.banner), side, 24, MUTED, bold=True)
            specs = [choice_button(screen, each, name=f"{name}: {screen.say(each.label)}") for each in panel.buttons]
            parts.buttons(painter, side.rows(2, 4), specs, size=16, fill=RAISED)
