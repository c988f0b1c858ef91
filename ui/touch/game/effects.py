"""The movements that moments are staged with. Under Calm, each thing is simply where it comes to rest."""

import math
import random
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from ..screen import Screen
from ..toolkit import Box, Painter, theme
from ..toolkit.motion import GONE, Pose
from ..toolkit.theme import GOLD, Colour, faded

Course = Callable[[float], Pose]  # it is given how much of its time has passed, from 0 to 1

_WIDEST_SPARKS = 200
_CONFETTI = 44
_CONFETTI_COLOURS = (GOLD, *map(theme.icon_colour, ("fire", "water", "air", "earth")))


def part(share: float, start: float, end: float) -> float:
    """How far it is through one stretch of a course."""
    return max(0.0, min(1.0, (share - start) / (end - start)))


def smooth(share: float) -> float:
    return share * share * (3 - 2 * share)


def springy(share: float) -> float:
    """From 0, a little past 1, and back to it."""
    return 1 + 2.7 * (share - 1) ** 3 + 1.7 * (share - 1) ** 2


def pop(share: float) -> Pose:
    return Pose(size=0.6 + 0.4 * springy(share))


def fade_in(share: float) -> Pose:
    return Pose(alpha=share)


def moving(
    painter: Painter, screen: Screen, about: Box, start: int, length: int, course: Course
) -> AbstractContextManager[None]:
    """What is drawn inside follows the course from `start`, on the table's clock."""
    if screen.snapshot.is_calm or screen.now >= start + length:
        rest = course(1)
        return nullcontext() if rest == Pose() else painter.moving(about, lambda _: rest, 0, 0)
    return painter.moving(about, lambda now: course(part(now, start, start + length)), screen.now, start + length)


def is_to_come(screen: Screen, end: int) -> bool:
    """Whether to draw something that is only there while it moves."""
    return not screen.snapshot.is_calm and screen.now < end


def burst(painter: Painter, screen: Screen, box: Box, start: int, reach: float, colour: Colour) -> None:
    """A glow that swells, and sparks that fly from it."""
    if not is_to_come(screen, start + 500):
        return

    def swell(share: float) -> Pose:
        return Pose(size=0.5 + share, alpha=1 - share * share) if share else GONE

    with moving(painter, screen, box, start, 500, swell):
        painter.glow(box, 2.2 * reach, colour)
        painter.art("sparks", box, min(_WIDEST_SPARKS, 1.5 * reach))


def rays(painter: Painter, screen: Screen, box: Box, size: float, start: int, length: int, alpha: float = 0.6) -> None:
    """They turn, and slow to a stop."""
    with moving(painter, screen, box, start, length, lambda share: Pose(degrees=-90 * (1 - share) ** 2)):
        painter.glow(box, size, faded(GOLD, alpha), has_rays=True)


def confetti(painter: Painter, screen: Screen, start: int, until: int) -> None:
    area, chance = painter.area, random.Random(start)

    def fall(sway: float, spin: float, share: float) -> Pose:
        across = 26 * math.sin(sway + 7 * share)
        return Pose(across, (area.h + 40) * share, degrees=spin * share) if 0 < share < 1 else GONE

    for index in range(_CONFETTI) if is_to_come(screen, until) else ():
        box, length = Box(area.w * chance.random(), area.y - 26, 12, 12), chance.randint(2200, 3200)
        leaves = chance.randint(start - 600, until - length)
        with moving(
            painter, screen, box, leaves, length, partial(fall, chance.uniform(0, 6), chance.uniform(-500, 500))
        ):
            colour = _CONFETTI_COLOURS[index % len(_CONFETTI_COLOURS)]
            painter.art("spark", box, 19, colour) if index % 3 else painter.rect(box.middle(h=7), colour, 0)
