"""All that is done with a live camera's frames, in the terms that the table knows."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from companion.inputs.events import PIPPED, DieSeen, Progress
from companion.inputs.sight import Sight
from companion.store.lessons import Lesson
from hardware.camera import aiming
from hardware.camera.motion import Frame
from hardware.camera.pictures import Array, scaled
from hardware.camera.reading import Reader
from hardware.camera.taught import TaughtDie, as_lesson
from hardware.camera.throws import ThrowWatcher

_SHOWN = 480  # pixels along the live picture
_SHOWN_EVERY = 2  # frames
_LEAST_PAUSE = 0.4  # seconds between two judgements


class Station:
    """For the camera's thread, but for `study`."""

    def __init__(self) -> None:
        self._reader = Reader()
        self._studied: dict[str, tuple[Sequence[Lesson], TaughtDie]] = {}
        self._sights, self._judges_at = 0, 0.0
        self.begin()

    def begin(self) -> None:
        """After a gap in the frames, in which anything may have been done to the dice."""
        self._watcher = ThrowWatcher(self._reader.tray)

    def study(self, lessons: Mapping[str, Sequence[Lesson]]) -> dict[str, Progress]:
        """From one other thread, while the frames are still read by the lessons before."""
        studied = {die: was for die, was in self._studied.items() if lessons.get(die) == was[0]}
        for die in lessons.keys() - studied.keys():
            with suppress(ValueError):
                studied[die] = lessons[die], TaughtDie(lessons[die])
        self._studied = studied
        self._reader.dice = {die: taught for die, (_, taught) in studied.items()}
        return {die: taught.progress for die, taught in self._reader.dice.items()}

    def watch(self, frame: Frame) -> tuple[DieSeen, ...] | None:
        """Every die in the tray, if this frame shows it newly at rest."""
        if (dice := self._watcher.feed(frame)) is None:
            return None
        return tuple(
            DieSeen(die.number, die.arrival, die.seen.readings, die.seen.is_sure, as_lesson(die.seen.crop))
            for die in dice
        )

    def sight(self, frame: Frame, before: Sight | None) -> Sight | None:
        """The picture comes at once. Judging it takes longer, and gets a small share of the time."""
        self._sights += 1
        if (before and self._sights % _SHOWN_EVERY) or (picture := frame.whole) is None:
            return before
        shown = scaled(picture, _SHOWN)
        size, pixels = (shown.shape[1], shown.shape[0]), shown[..., ::-1].tobytes()
        if before is None:
            self._judges_at = max(self._judges_at, time.monotonic() + _LEAST_PAUSE)
            return Sight(size, pixels)
        sight = replace(before, size=size, pixels=pixels)
        if (began := time.monotonic()) >= self._judges_at:
            sight = self.judged(picture, sight)
            self._judges_at = time.monotonic() + max(_LEAST_PAUSE, 2 * (time.monotonic() - began))
        return sight

    def judged(self, picture: Array, sight: Sight) -> Sight:
        seen, width = self._reader.tray(picture), picture.shape[1]
        dice = tuple((die.spot.x / width, die.spot.y / width, die.spot.size / width, die.sure_face) for die in seen)
        spots = [die.spot for die in seen] or self._reader.tiny_dice(picture)
        pipped = [die.spot for die in seen if die.readings and die.readings[0].die == PIPPED]
        return replace(sight, dice=dice, faults=tuple(aiming.faults(picture, spots, pipped)))
