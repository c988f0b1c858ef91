"""Whether a tap was aimed at what it landed on. The phones' pages do the same in `ui/web/static/fingers.js`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import dist

from .painter import Target

SECOND_TAP = 750  # milliseconds in which a tap on the same spot may be a finger's bounce
GLANCE = 500  # what has been on the screen for less cannot have been aimed at
_FINGERTIP = 20  # units

Point = tuple[float, float]
Meaning = tuple[str, object]  # a target's name, and what its page is about


@dataclass(frozen=True, slots=True)
class _Tap:
    point: Point
    at: int
    meaning: Meaning


class Aim:
    """`subject` says what the page is about. `ignore` is told of each tap that is not meant: was it a second one?"""

    def __init__(self, clock: Callable[[], int], subject: Callable[[], object], ignore: Callable[[bool], None]) -> None:
        self._clock = clock
        self._subject = subject
        self._ignore = ignore
        self._last: _Tap | None = None
        self._shown: tuple[Sequence[Target], object] = (), None
        self._replaced: list[tuple[int, Sequence[Target], object]] = []  # by others' play, each with when
        self._is_own_doing = False

    def see(self, targets: Sequence[Target], *, is_busy: bool) -> None:
        """Give it each frame. What changes until the table has answered a tap is that tap's doing."""
        now = self._clock()
        self._replaced = [each for each in self._replaced if now - each[0] < GLANCE]
        if not self._is_own_doing:
            self._replaced.append((now, *self._shown))
        self._is_own_doing &= is_busy
        self._shown = targets, self._subject()

    def forget(self) -> None:
        """The window has changed its size, and all that is in it has moved."""
        self._shown, self._replaced = ((), None), []

    def is_meant(self, target: Target | None, point: Point) -> bool:
        """`target` is None if it has gone from under the finger."""
        now, last = self._clock(), self._last
        is_second = last is not None and now - last.at < SECOND_TAP and dist(last.point, point) < _FINGERTIP
        if target is None:
            self._ignore(is_second)
            return False
        meaning = target.name, None if target.repeats else self._shown[1]
        if last and is_second and last.meaning != meaning:
            self._last = _Tap(point, now, last.meaning)  # a finger that drums on is still not aiming
            self._ignore(True)
            return False
        if self._took_the_place_of_another(meaning, point, now):
            self._ignore(False)
            return False
        self._last, self._is_own_doing = _Tap(point, now, meaning), True
        self._replaced.clear()
        return True

    def _took_the_place_of_another(self, meaning: Meaning, point: Point, now: int) -> bool:
        for at, targets, subject in self._replaced:
            was = next((each for each in reversed(targets) if each.box.holds(*point)), None)
            if was and now - at < GLANCE and (was.name, None if was.repeats else subject) != meaning:
                return True
        return False
