"""Motion without repainting: a part of a painted frame is shifted, turned, scaled and faded as time passes."""

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.graphics import Rotate, Scale, Translate

_FRAMES_A_SECOND = 30
_A_TAP = 0.2  # seconds


class Pose(NamedTuple):
    """How a thing differs from the way it was painted. Lengths are units, with y growing downwards."""

    x: float = 0
    y: float = 0
    size: float = 1
    alpha: float = 1
    degrees: float = 0


GONE = Pose(alpha=0)


class Mover:
    """`pose` is given the time, so a slow machine drops frames and never falls behind."""

    def __init__(self, origin: tuple[int, int], scale: float, pose: Callable[[int], Pose], until: int) -> None:
        self.until = until
        self.inks: list[tuple[Any, float]] = []  # each Color in it, with its own alpha
        self.transforms = Translate(), Rotate(origin=origin), Scale(origin=origin)
        self._scale = scale
        self._pose = pose
        self._shown = Pose()

    def show(self, now: int) -> None:
        if (pose := self._pose(min(now, self.until))) == self._shown:
            return
        shift, turn, zoom = self.transforms
        shift.xy, turn.angle = (pose.x * self._scale, -pose.y * self._scale), -pose.degrees
        size = pose.size if pose.alpha > 0 else 0  # what cannot be seen then costs no pixels
        zoom.xyz = size, size, 1
        for ink, alpha in self.inks if pose.alpha != self._shown.alpha else ():
            ink.a = alpha * pose.alpha
        self._shown = pose


class Animator:
    """Keeps the newest frame's movers moving, and takes no time at all once they have come to rest."""

    def __init__(self, clock: Callable[[], int]) -> None:
        self._clock = clock
        self._movers: Sequence[Mover] = ()
        self._ticks = Clock.create_trigger(self._tick, 1 / _FRAMES_A_SECOND, interval=True)

    def follow(self, movers: Sequence[Mover]) -> None:
        self._movers = movers
        self._ticks() if movers else self._ticks.cancel()

    def _tick(self, *_: object) -> None:
        if any(time.time() - touch.time_start < _A_TAP for touch in EventLoop.touches):
            return  # no frame is begun that the finger's lift would have to wait for
        now = self._clock()
        for mover in self._movers:
            mover.show(now)
        self.follow([mover for mover in self._movers if mover.until > now])
