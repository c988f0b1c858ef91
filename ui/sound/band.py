"""Plays a countdown's music in step with the game clock."""

from array import array

from ui.sound.music import passage_at, place_in
from ui.sound.rehearsal import MADE
from ui.sound.samples import RATE, Samples, mix, scaled

_MOST_DRIFT = 120  # milliseconds between the music and the clock, before it jumps
_FADE = 0.12  # seconds from silence to full, or back


class Band:
    """The table's thread calls `follow`, and the sound's calls `take`. A passage that is not made yet is silence."""

    def __init__(self) -> None:
        self._jump: int | None = None  # the time left that the next block is to start from
        self._gain = 0.0
        self._level = 0.0
        self._left = 0.0  # where the music stands, in milliseconds before the deadline
        self._playing, self._place = "", 0

    @property
    def is_heard(self) -> bool:
        return bool(self._gain or self._level)

    def follow(self, left: int, gain: float) -> None:
        """`left` is what the countdown will show when the next block is heard."""
        if not self._gain or abs(left - self._left) > _MOST_DRIFT:
            self._jump = left
        self._gain = gain

    def stop(self) -> None:
        self._gain = 0.0

    def take(self, count: int, share: float = 1.0) -> Samples:
        """The next block, at this share of its gain."""
        jump, self._jump = self._jump, None
        self._left = self._left if jump is None else jump
        due = passage_at(left := round(self._left))
        if jump is None and due == self._playing:
            block = self._read(count)
        else:
            ending = scaled(self._read(count), 1, 0)
            self._playing, self._place = due, place_in(due, left)
            block = mix([ending, scaled(self._read(count), 0, 1)])
        self._left -= count * 1000 / RATE
        before, most = self._level, count / RATE / _FADE
        wanted = self._gain * share if self._playing in MADE and left > 0 else 0
        self._level = max(before - most, min(before + most, wanted))
        return scaled(block, before, self._level)

    def _read(self, count: int) -> Samples:
        place, self._place = self._place, self._place + count
        if (passage := MADE.get(self._playing)) is None:
            return array("h", [0]) * count
        place %= len(passage)
        block = passage[place : place + count]
        return block + passage[: count - len(block)]
