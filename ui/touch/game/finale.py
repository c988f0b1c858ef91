"""A countdown as an event: its briefing, the 3-2-1, and the large clock."""

from dataclasses import replace
from functools import partial

from companion.rules.text import clock_text
from companion.rules.view import Countdown
from companion.table.snapshot import GameShot
from ui.i18n.language import tr

from ..prompt.choices import choice_button
from ..prompt.news import draw_news, is_fresh
from ..screen import Screen
from ..toolkit import Box, Button, Painter, parts
from ..toolkit.theme import GAP, GOLD, LINE, MUTED, RED, Colour
from .mask_boards import draw_finale_panels
from .strip import draw_pool, menu_button, undo_button

_STRIP = 136
_URGENT = 30_000


def _both_ways(painter: Painter, screen: Screen, box: Box, text: str, size: float, colour: Colour) -> None:
    """Lying flat, each side of the table gets its own."""
    for index, half in enumerate(box.columns(2, 16) if screen.is_flat else [box]):
        with painter.turned(half, screen.is_flat and index == 0):
            painter.text(text, half, size, colour, bold=True, smallest=size / 3)


def draw(painter: Painter, screen: Screen, game: GameShot, countdown: Countdown) -> None:
    area, view = painter.area.inset(GAP), game.view
    row = (area.h - _STRIP) / 2 - GAP
    far, strip, near = area.rows([row, _STRIP, row])
    draw_finale_panels(painter, screen, game, far, near)

    left = game.time_left(screen.now) or 0
    colour = MUTED if game.paused else RED if left <= _URGENT else GOLD
    box, strip = strip.cut_left(88)
    parts.buttons(painter, box.rows(2), [undo_button(screen, game), menu_button(screen)], size=18)
    box, strip = strip.cut_right(88)
    pause = Button(tr("Resume") if game.paused else tr("Pause"), partial(screen.press, "pause"), primary=game.paused)
    control = replace(choice_button(screen, view.controls[-1]), icon="", primary=False) if view.controls else None
    parts.buttons(painter, box.rows(2), [pause, *filter(None, [control])], size=18)

    bar, strip = strip.cut_top(6, 0)
    painter.rect(bar, LINE, 3)
    painter.rect(bar._replace(w=bar.w * min(1, left / countdown.length)), colour, 3)
    foot, clock = strip.cut_bottom(22, 0)
    _both_ways(painter, screen, clock, clock_text(left), 124, colour)
    if view.pool:
        box, foot = foot.cut_right(min(foot.w / 2, 80 + 48 * len(view.pool)))
        draw_pool(painter, box, screen, view)
    if view.prompt and not view.prompt.optional:
        painter.text(screen.say(view.prompt.title), foot, 18, GOLD, bold=True)
    elif game.paused and not is_fresh(screen):
        painter.text(tr("Paused"), foot, 18, bold=True)
    else:
        draw_news(painter, foot, screen, 15)


def draw_briefing(painter: Painter, screen: Screen, game: GameShot, countdown: Countdown) -> None:
    area, briefing = painter.area.inset(GAP), countdown.briefing
    if number := game.lead_in(screen.now):
        foot, rest = area.cut_bottom(56)
        _both_ways(painter, screen, rest, str(number), 330, GOLD)
        parts.button(painter, foot.middle(w=180), Button(tr("Wait!"), partial(screen.press, "pause"), "pause"))
        return
    with painter.turned(area, screen.faces_away(game.view.turn)):
        foot, rest = area.cut_bottom(84)
        title, clock, lines = rest.inset(24, 0).rows([64, 140, 160], 0)
        painter.text(screen.say(briefing.title), title, 38, bold=True, smallest=18)
        length = clock_text(game.time_left(screen.now) or 0)
        painter.text(length, clock, 140, GOLD, bold=True)
        for side in (-1, 1):
            painter.icon(
                "ether", clock._replace(x=clock.x + side * (painter.width(length, 140, True) / 2 + 70)), 56, GOLD
            )
        for index, box in enumerate(lines.middle(h=52 * len(briefing.lines)).rows(len(briefing.lines), 0)):
            painter.text(screen.say(briefing.lines[index]), box, 20, lines=2)
        specs = [
            undo_button(screen, game),
            menu_button(screen),
            *(choice_button(screen, choice) for choice in briefing.choices),
        ]
        shares = [1, 1, *[3.6] * len(briefing.choices), 2.6 if briefing.choices else 5]
        *boxes, start = foot.columns(shares)
        parts.buttons(painter, boxes, specs, size=18)
        parts.button(painter, start, Button(tr("Start"), partial(screen.play, "start"), "play", primary=True), size=30)
