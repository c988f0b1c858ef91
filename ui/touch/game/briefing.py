"""Before a countdown: the reveal, who needs what in pictures, and the 3-2-1. Start is in reach all the while."""

from functools import partial

from companion.rules.text import clock_text
from companion.rules.view import Countdown, Panel
from companion.table.snapshot import GameShot
from ui.i18n.language import tr

from ..prompt.choices import choice_button
from ..screen import Screen
from ..toolkit import Box, Button, Painter, parts
from ..toolkit.motion import Pose
from ..toolkit.theme import GAP, GOLD, MUTED, NIGHT, faded, from_hex
from . import effects, scenery
from .strip import menu_button, undo_button

_REVEAL = 2900  # milliseconds
_SETTLES = 0.72  # the share of it after which the emblem makes way
_EMBLEM = 300
_BESIDE = 250
_COUNTABLE = 8


def draw(painter: Painter, screen: Screen, game: GameShot, countdown: Countdown) -> None:
    area, briefing = painter.area.inset(GAP), countdown.briefing
    told = game.told(screen.now)
    start = told.at if told and told.moment.kind == "reveal" else screen.now - _REVEAL
    reveal = partial(effects.moving, painter, screen, start=start, length=_REVEAL)
    with painter.turned(painter.area, screen.faces_away(told.moment.seat if told else game.view.turn)):
        foot, rest = area.cut_bottom(72)
        scenery.draw_sky(painter, foot.y + 20, scenery.DUSK, from_hex("8f86b8"))
        title, rest = rest.cut_top(54, 0)
        left, right = rest.cut_left(_BESIDE)
        clock, emblem = left.cut_bottom(92, 0)
        with reveal(about=rest, course=lambda share: effects.fade_in(effects.part(share, _SETTLES + 0.1, 1))):
            painter.text(clock_text(game.time_left(screen.now) or 0), clock, 96, GOLD, bold=True)
            _draw_plan(painter, screen, game, countdown, right)
        effects.burst(painter, screen, rest, start + 450, 260, GOLD)
        with reveal(about=rest, course=partial(_emblem_course, rest, emblem)):
            effects.rays(painter, screen, rest, _EMBLEM * 2.2, start, _REVEAL, 0.75)
            painter.art(briefing.art or "clock", rest, _EMBLEM)
        with reveal(about=title, course=lambda share: effects.pop(effects.part(share, 0, 0.2))):
            painter.text(screen.say(briefing.title), title, 46, bold=True, smallest=18)
        _draw_buttons(painter, screen, game, countdown, foot)


def _emblem_course(middle: Box, place: Box, share: float) -> Pose:
    risen, settled = effects.part(share, 0, 0.25), effects.smooth(effects.part(share, _SETTLES, _SETTLES + 0.18))
    across, down = (to - at for at, to in zip(middle.centre, place.centre, strict=True))
    size = 0.15 + 0.85 * effects.springy(risen) - (1 - min(place.w, place.h) * 0.94 / _EMBLEM) * settled
    return Pose(across * settled, down * settled, size, 1, -180 * (1 - risen) ** 2)


def _draw_plan(painter: Painter, screen: Screen, game: GameShot, countdown: Countdown, room: Box) -> None:
    lines = countdown.briefing.lines
    seekers = [panel for panel in game.view.panels if not panel.banner]
    words, room = room.cut_bottom(8 + 40 * len(lines), 4)
    for box, panel in zip(room.middle(h=92 * len(seekers)).rows(len(seekers) or 1, 5), seekers, strict=False):
        _draw_needs(painter, screen, panel, box, countdown.briefing.art)
    painter.rect(words, faded(NIGHT, 0.72))
    for box, line in zip(words.inset(10, 4).rows(len(lines), 0), lines, strict=True):
        painter.text(screen.say(line), box, 16, lines=2, smallest=12)


def _draw_needs(painter: Painter, screen: Screen, panel: Panel, box: Box, prize: str) -> None:
    painter.rect(box, faded(NIGHT, 0.72))
    name, rest = box.inset(10, 2).cut_left(92, 4)
    painter.text(screen.say(panel.title), name, 23, bold=True, align="left", lines=2, smallest=12)
    end, rest = rest.cut_right(58, 0)
    arrow, rest = rest.cut_right(26, 0)
    painter.art(prize, end, min(58, end.h))
    painter.icon("next", arrow, 22, MUTED)
    if not panel.needs:
        painter.text(screen.say(panel.status) or tr("what their board lacks"), rest, 18, MUTED, lines=2)
        return
    # So few that a child can count them are shown one by one.
    is_few = sum(need.count for need in panel.needs) <= _COUNTABLE
    pieces = [
        (need.icon, 1 if is_few else need.count) for need in panel.needs for _ in range(need.count if is_few else 1)
    ]
    for cell, (art, count) in zip(rest.middle(w=54 * len(pieces)).columns(len(pieces), 2), pieces, strict=True):
        size = min(cell.w, cell.h)
        if count == 1:
            painter.art(art, cell, size if art.startswith("mask") else size * 0.84)
        else:
            piece, times = cell.middle(h=size * 0.66 + 22).cut_top(size * 0.66, 0)
            painter.art(art, piece, piece.h)
            painter.text(f"×{count}", times, 20, bold=True)


def _draw_buttons(painter: Painter, screen: Screen, game: GameShot, countdown: Countdown, foot: Box) -> None:
    choices = [choice_button(screen, choice) for choice in countdown.briefing.choices]
    undo, menu, middle, start = foot.columns([1, 1, 3.6, 2.6])
    parts.buttons(painter, [undo, menu], [undo_button(screen, game), menu_button(screen)], size=18)
    parts.buttons(painter, middle.columns(len(choices) or 1), choices, size=18)
    parts.button(painter, start, Button(tr("Start"), partial(screen.play, "start"), "play", primary=True), size=30)
