"""A player's panel: the name, and under it its scores, a mask board or the finale's buttons."""

from companion.rules.view import Panel
from companion.table.snapshot import GameShot

from .. import seating
from ..prompt.choices import GameMenu
from ..prompt.scores import draw_scores
from ..screen import Screen
from ..toolkit import Box, Painter, parts
from ..toolkit.theme import TARGET, faded
from . import mask_boards
from .headings import draw_heading


def draw_panels(painter: Painter, screen: Screen, game: GameShot, far_row: Box, near_row: Box) -> None:
    panels = game.view.panels
    parties = len(game.names) - len(game.setup.names)
    for panel, box in zip(
        panels, seating.places(len(panels) - parties, far_row, near_row, parties=parties), strict=True
    ):
        with painter.turned(box, screen.faces_away(panel.seat)):
            parts.card(painter, box, lit=panel.active)
            _draw_colours(painter, box, screen, panel)
            head, body = box.cut_top(TARGET, 0)
            draw_heading(painter, head, screen, game, panel)
            if panel.scores:
                draw_scores(painter, body, screen, panel, lambda path: screen.open(GameMenu(screen, path)))
            else:
                mask_boards.draw_body(painter, body, screen, panel)


def _draw_colours(painter: Painter, card: Box, screen: Screen, panel: Panel) -> None:
    seats = dict.fromkeys((panel.seat, *panel.teammates))
    colours = [colour for colour in map(screen.colour_of, seats) if colour]
    stripe = card.inset(16, 0).cut_top(4)[0].cut_left(min(56 * len(colours), card.w - 32))[0]
    for colour, box in zip(colours, stripe.columns(len(colours) or 1, 3), strict=False):
        painter.rect(box, faded(colour, 0.35) if panel.out else colour, 2)
