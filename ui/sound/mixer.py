"""Plays any number of sounds at once on one output, which is open only while it is needed."""

import logging
import threading
import time
from array import array
from collections.abc import Callable, Hashable
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ui.sound.band import Band
from ui.sound.outputs import Kind, Output, find_outputs
from ui.sound.samples import RATE, Samples, mix

if TYPE_CHECKING:
    from ui.sound.playback import Playback

LINGER = 10.0  # seconds that an output stays open after a sound
LINGER_ON_HDMI = 300.0  # a television may take longer to wake than a tune lasts
LOOK_SECONDS = 0.25  # how often an open output is checked
SPEECH = "speech"  # the channel that the music drops furthest under
LATENCY = 0.03  # seconds of sound that the output holds ahead of a new block
_UNDER_SPEECH, _UNDER_A_CUE = 0.2, 0.5
_LOOKS_UNTIL_DEAD = 6
_CLOSE_SECONDS = 2.0

_log = logging.getLogger(__name__)

OnStart = Callable[[Output | None], object]


@dataclass(slots=True)
class _Clip:
    make: Callable[[], Samples]
    on_start: OnStart | None
    due: float | None
    samples: Samples = field(default_factory=lambda: array("h"))
    played: int = 0
    is_started: bool = False  # not until the output is known to be the right one still

    def start(self, output: Output | None) -> None:
        self.samples = self.make() if output else self.samples
        self.is_started = True
        if self.on_start:
            self.on_start(output)

    def take(self, count: int, heard_at: float) -> Samples:
        """Empty until the block in which it is due."""
        early = 0 if self.due is None or self.played else max(0, round((self.due - heard_at) * RATE))
        if early >= count:
            return array("h")
        start, self.played = self.played, self.played + count - early
        return array("h", [0]) * early + self.samples[start : self.played]


class Mixer:
    """For any thread; only `close` waits. It has no thread, and has loaded no library, until there is a sound.

    A sound that no output can play is dropped, so that it is never heard late.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._wake = threading.Event()
        self._channels: dict[Hashable, _Clip] = {}
        self._chosen = ""
        self._is_held = False
        self._is_closed = False
        self._last_sound = 0.0
        self._thread: threading.Thread | None = None
        self.band = Band()  # heard while the output is held open
        self.output: Output | None = None  # the one that is playing now

    def choose(self, name: str) -> None:
        """Prefer the output of this name whenever it is there. With none, the best one is used."""
        self._chosen = name

    def play(
        self,
        channel: Hashable,
        samples: "Samples | Callable[[], Samples]",
        on_start: OnStart | None = None,
        *,
        after: float | None = None,
    ) -> None:
        """Takes the place of what that channel was playing. `on_start` is told the output, or None if none works.

        Samples that have yet to be made are made on the mixer's thread. They are heard `after` so many seconds.
        """
        make = samples if callable(samples) else lambda: samples
        with self._lock:
            self._channels[channel] = _Clip(make, on_start, None if after is None else self._clock() + after)
        self._rouse()

    def is_playing(self, channel: Hashable) -> bool:
        return channel in self._channels

    def has_begun(self, channel: Hashable) -> bool:
        return (clip := self._channels.get(channel)) is not None and clip.played > 0

    def stop(self, *channels: Hashable) -> None:
        """Those channels, or with none named, all."""
        with self._lock:
            for channel in channels or list(self._channels):
                self._channels.pop(channel, None)

    def prepare(self) -> None:
        """Load the library now, which takes a Pi longer than a tune may be late."""
        if self._thread is None:
            self._rouse()

    def hold(self, is_held: bool) -> None:
        """Keep the output open through silence, while a sound is due that must be on time."""
        was_held, self._is_held = self._is_held, is_held
        if is_held and not was_held:
            self._rouse()

    def close(self) -> None:
        self._is_closed = True
        self._wake.set()
        if self._thread:
            self._thread.join(_CLOSE_SECONDS)  # a hung driver must not keep the program from ending

    def _rouse(self) -> None:
        with self._lock:
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="sound", daemon=True)
                self._thread.start()
        self._wake.set()

    def _take(self, count: int) -> Samples:
        parts, now = {}, self._clock()
        with self._lock:
            for channel, clip in list(self._channels.items()):
                if clip.is_started and (part := clip.take(count, now + LATENCY)):
                    parts[channel] = part
                    self._last_sound = now
                if clip.is_started and clip.played >= len(clip.samples):
                    del self._channels[channel]
        if self.band.is_heard:
            parts[self.band] = self.band.take(count, _UNDER_SPEECH if SPEECH in parts else _UNDER_A_CUE if parts else 1)
        return mix(list(parts.values()))

    def _waiting(self) -> list[_Clip]:
        with self._lock:
            return [clip for clip in self._channels.values() if not clip.is_started]

    def _run(self) -> None:
        while not self._is_closed and self._wake.wait():
            self._wake.clear()
            try:
                self._play_until_idle()
            except Exception:
                _log.exception("Sound could not be played")
                self._give_up()

    def _give_up(self) -> None:
        waiting = self._waiting()
        self.stop()
        for clip in waiting:
            clip.start(None)

    def _play_until_idle(self) -> None:
        """Goes down the list of outputs as each fails, and starts again from its top whenever the list changes."""
        outputs: list[Output] = []
        untried: list[Output] = []
        while not self._is_closed:
            waiting = self._waiting()
            if (found := find_outputs(self._chosen)) != outputs:
                outputs, untried = found, list(found)
            if not untried:
                self._give_up()
                return
            from ui.sound.playback import OutputError, Playback

            if not (self._channels or self._is_held):
                return
            try:
                with closing(Playback(untried.pop(0))) as playback:
                    for clip in waiting:
                        clip.start(playback.output)
                    playback.start(self._take)
                    self.output = playback.output
                    try:
                        untried = list(outputs) if self._watch(playback, outputs) else untried
                    finally:
                        self.output = None
            except OutputError as error:
                _log.info("An output could not be opened: %s", error)

    def _watch(self, playback: "Playback", outputs: list[Output]) -> bool:
        """Waits until there is a reason to close it, and says whether it was still working."""
        linger = LINGER_ON_HDMI if playback.output.kind is Kind.HDMI else LINGER
        self._last_sound = self._clock()
        blocks = stalled_looks = 0
        while not self._is_closed:
            waiting = self._waiting()
            if find_outputs(self._chosen) != outputs:
                break
            for clip in waiting:
                clip.start(playback.output)
            if not (self._channels or self._is_held) and self._clock() > self._last_sound + linger:
                break
            if self._wake.wait(LOOK_SECONDS):
                self._wake.clear()
                continue
            stalled_looks = 0 if playback.blocks > blocks else stalled_looks + 1
            blocks = playback.blocks
            if stalled_looks >= _LOOKS_UNTIL_DEAD:
                return False
        return True
