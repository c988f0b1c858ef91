"""Every sound by its name, which is what `Notice.cue` gives."""

import io
import wave

from ui.sound.samples import RATE, render
from ui.sound.tunes import TUNES

_TUNES = {sound.name.lower(): tune for sound, tune in TUNES.items()}
NAMES = tuple(_TUNES)


def wav(name: str) -> bytes:
    """At full volume, for another device to play. It needs no audio device. Raises KeyError unless it is in NAMES."""
    samples = render(_TUNES[name], 100)
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(samples.tobytes())
    return file.getvalue()
