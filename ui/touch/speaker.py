"""Plays the tunes through whatever audio output the machine has. With none, it stays silent."""

import math
import tempfile
import wave
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import Any

from companion.snapshot import Sound
from ui.tunes import TUNES, Tune

_RATE = 22050
_FADE = 0.008  # seconds at each end of a note, against clicks


def write_wave(tune: Tune, path: Path) -> None:
    samples = array("h")
    for hertz, seconds in tune:
        for index in range(int(seconds * _RATE)):
            time = index / _RATE
            loudness = min(1, time / _FADE, (seconds - time) / _FADE)
            samples.append(int(22000 * loudness * math.sin(math.tau * hertz * time)))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes(samples.tobytes())


class Speaker:
    def __init__(self, is_wanted: Callable[[], bool]) -> None:
        self._is_wanted = is_wanted
        self._loaded: dict[Sound, Any] = {}

    def _load(self, sound: Sound) -> Any:
        from kivy.core.audio import SoundLoader

        try:
            with tempfile.TemporaryDirectory() as folder:
                write_wave(TUNES[sound], path := Path(folder) / "tune.wav")
                return SoundLoader.load(str(path))
        except OSError:
            return None

    def play(self, sound: Sound, volume: int) -> None:
        if not self._is_wanted():
            return
        if sound not in self._loaded:
            self._loaded[sound] = self._load(sound)
        if loaded := self._loaded[sound]:
            loaded.stop()
            loaded.volume = (volume / 100) ** 2  # nearer to how loudness is heard
            loaded.play()
