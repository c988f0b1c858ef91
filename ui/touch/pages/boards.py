"""The game in play: a panel for each player, and between them what to do next."""

from dataclasses import replace
from functools import partial

from companion.rules.view import View
from companion.snapshot import GameShot
from ui.language import tr

from .. import parts
from ..box import Box
from ..painter import Painter
from ..parts import Button
from ..screen import Screen
from ..theme import GAP, MUTED
from .log import Log
from .menu import Menu
from .news import draw_news
from .panels import draw_panels
from .prompt import choice_button

_STRIP = 104


def undo_button(screen: Screen, game: GameShot) -> Button:
    return Button(tr("Undo"), partial(screen.press, "undo") if game.can_undo else None)


def menu_button(screen: Screen) -> Button:
    return Button(tr("Menu"), lambda: screen.open(Menu(screen)))


def draw(painter: Painter, screen: Screen, game: GameShot) -> None:
    area = painter.area.inset(GAP)
    row = (area.h - _STRIP) / 2 - GAP
    far, strip, near = area.rows([row, _STRIP, row])
    draw_panels(painter, screen, game, far, near)

    box, strip = strip.cut_left(80)
    parts.button(painter, box.middle(h=64), undo_button(screen, game), size=18)
    box, strip = strip.cut_left(72)
    if game.can_redo:
        parts.buttons(
            painter, box.rows(2), [Button(tr("Redo"), partial(screen.press, "redo")), menu_button(screen)], size=18
        )
    else:
        parts.button(painter, box.middle(h=64), menu_button(screen), size=18)
    for control in reversed(game.view.controls):
        box, strip = strip.cut_right(100 if control.primary else 88)
        parts.button(painter, box.middle(h=64), replace(choice_button(screen, control), icon=""), size=18)

    painter.target(tr("Log"), strip, lambda: screen.open(Log(screen)))
    with painter.turned(strip, screen.faces_away(game.view.turn)):
        headline, news, pool = strip.rows([36, 38, 30], 0)
        painter.text(screen.say(game.view.headline), headline, 26, bold=True, lines=2, smallest=14)
        draw_news(painter, news, screen)
        draw_pool(painter, pool, screen, game.view)


def draw_pool(painter: Painter, box: Box, screen: Screen, view: View) -> None:
    label = screen.say(view.pool_label)
    if not view.pool:
        painter.text(label and tr("{pool}: empty", pool=label), box, 15, MUTED)
        return
    size = 18 if len(view.pool) <= 5 else 14
    widths = [painter.width(label, 15) + 1, *(parts.tally_width(painter, tally, size) for tally in view.pool)]
    caption, *places = box.middle(w=sum(widths) + 10 * len(view.pool)).columns(widths, 10)
    painter.text(label, caption, 15, MUTED)
    for place, tally in zip(places, view.pool, strict=True):
        parts.tally(painter, place, tally, size)
