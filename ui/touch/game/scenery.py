"""The sky and the land behind a countdown and its endings, with those who race in it."""

import math
import random
from functools import partial

from companion.rules.view import Countdown
from companion.rules.view.moments import Race
from companion.table.snapshot import GameShot

from ..screen import Screen
from ..toolkit import Box, Painter
from ..toolkit.motion import Pose
from ..toolkit.theme import WHITE, Colour, blend, faded, from_hex
from . import effects

DUSK = ("1d2470", "34348f", "6a44a8", "c9619c", "ffa86b")
DAWN = ("1c4fa8", "2a6cc4", "3f8ad6", "6fb0dc", "ffd9a0")
ALARM = ("4a0820", "7d0f2a", "b3202e", "e0482c", "ff8a3a")
DARKEST = from_hex("4a2238")
_GROUND = ("171238", "0b0920")
_LAND = 5  # times as wide as it is high
_STARS = tuple((chance.random(), chance.random(), chance.choice((5, 7, 10))) for chance in [random.Random(4)] * 16)
_FOE, _DISTANT_FOE = 196, 116
_KNOCK = 1100  # milliseconds in which a foe is thrown back by a piece, and returns
_AHEAD = 2000  # of the next repaint, which a running clock has each second


def draw_sky(
    painter: Painter, horizon: float, colours: tuple[str, ...], tint: Colour = WHITE, *, stars: bool = True
) -> None:
    whole = Box(0, 0, painter.area.w, painter.area.y + painter.area.h)
    sky, ground = whole.cut_top(horizon, 0)
    painter.shade(sky, colours, tint)
    for across, down, size in _STARS if stars else ():
        painter.art("spark", Box(sky.w * across, sky.h * down * 0.7, 0, 0), size, faded(WHITE, 0.7))
    painter.shade(ground._replace(y=ground.y - 1, h=ground.h + 1), _GROUND, tint)
    painter.art("land", sky.cut_bottom(sky.w / _LAND)[0], sky.w / _LAND, tint)


def draw_race(painter: Painter, screen: Screen, game: GameShot, countdown: Countdown, race: Race, scene: Box) -> None:
    """The foes grow and close in from both sides. Each piece that the table finds throws them back."""
    now = screen.now
    is_still = screen.snapshot.is_calm or game.paused
    knocks = [each.at for each in game.on_stage(now) if each.is_piece or each.moment.kind == "honour"]

    # A picture that is shrunk far looks ragged, so a distant foe is drawn from a smaller one.
    drawn = _FOE if race.nearness(game.time_left(now) or 0, countdown.length) > 0.3 else _DISTANT_FOE

    def pose(side: int, at: int) -> Pose:
        near = race.nearness(game.time_left(at) or 0, countdown.length)
        knock = max((math.sin(math.pi * effects.part(at, hit, hit + _KNOCK) ** 0.5) for hit in knocks), default=0)
        knock, sway = (0, 0) if is_still else (knock, math.sin(at / 600 + side))
        far = scene.w * (0.31 - 0.07 * near + 0.07 * knock)
        size = _FOE / drawn * (0.44 + 0.56 * near) * (1 - 0.3 * knock)
        return Pose(side * far, 4 * sway - 46 + 38 * near - 20 * knock, size, 1, side * (20 * knock - 7 * near))

    for side, foe in zip((-1, 1), race.foes, strict=True):
        with painter.moving(scene, partial(pose, side), now, now if is_still else now + _AHEAD):
            painter.art(foe, scene, drawn)


def draw_ward(painter: Painter, race: Race, box: Box) -> None:
    """Her light grows with what the table has done."""
    painter.glow(box, box.h * (1.3 + 1.1 * race.done / race.total), from_hex("fff3c4"))
    painter.art(race.ward, box, box.h)


def darkness(left: int, length: int) -> Colour:
    """The tint of a sky."""
    return blend(WHITE, DARKEST, max(0, 1 - left / length))
