"""Every sound by its name, which is what `Notice.cue` gives. All are in the music's key, so none clashes with it."""

import io
import wave
from collections.abc import Iterator
from functools import lru_cache

from ui.sound import music
from ui.sound.instruments import BASS, BELL, DROP, DRUM, FLUTE, HARP, HORN, SHAKER, WOOD
from ui.sound.rehearsal import MADE
from ui.sound.samples import RATE, Samples, gain, scaled
from ui.sound.score import Part, Score, Tune

TIME_UP = "time_up"

# Each element has an instrument, a shape and a rhythm of its own: a stone, a mask, and the mask complete.
_ELEMENTS = {
    "fire": (HORN, "A4:0.7 D5:2", "A4 A4 D5 F5:4", "A4 D5 F5 A5:2 F5 A5 D6:4"),
    "water": (DROP, "D6 A5 F5", "D6 A5 C6 G5 A5 F5:2", "F5 D5 A5 F5 C6 A5 D6:3"),
    "air": (FLUTE, "F6:1.6 A6:1.6", "D6:2 F6:2 A6:4", "A5 D6 F6 G6 A6:2 G6 A6:4"),
    "earth": (WOOD, "D4:1.8 D4:1.4", "D4:2 A3:2 D4:2 F4:2", "D4:2 D4 F4:2 A4:2 D5:3"),
}


def _of_elements() -> Iterator[tuple[str, Score]]:
    for element, (instrument, stone, mask, complete) in _ELEMENTS.items():
        yield f"keep {element}", Score(0.085, (Part(instrument, stone),), 0.35)
        # The chime is the stone coming to rest in its socket.
        yield f"fill {element}", Score(0.085, (Part(instrument, stone), Part(BELL, "-:7 A6", 0.4)), 0.5)
        yield f"gain {element}", Score(0.1, (Part(instrument, mask), Part(HARP, "D4+A4:4 D4+F4+A4:4", 0.35)))
        chords = Part(HARP, "Bb3+F4:3 C4+G4:3 D4+A4+D5:6", 0.4)
        yield f"complete {element}", Score(0.1, (Part(instrument, complete), chords, Part(BELL, "-:8 D6+A6:3", 0.3)))


def _chimes(count: int) -> Score:
    """One for each minute that is left, so that nobody needs to look up."""
    return Score(0.45, (Part(BELL, "A5 " * count), Part(BELL, "D4 " * count, 0.6)), 0.7)


SCORES: dict[str, Score] = {
    **dict(_of_elements()),
    "scan": Score(0.075, (Part(WOOD, "A6"),), 0.45),
    "refused": Score(0.15, (Part(WOOD, "F4 C#4:1.5"), Part(BASS, "F3 C#3:1.5", 0.5))),
    "alert": Score(0.13, (Part(BELL, "D6 G6:1.5"),)),
    "lead_in": Score(0.22, (Part(BELL, "A5"), Part(DRUM, "A2", 0.8))),
    "go": Score(0.5, (Part(HORN, "D5+A5+D6"), Part(DRUM, "D3", 2), Part(BELL, "D6", 0.8)), 0.7),
    "minute": Score(0.2, (Part(BELL, "D5 A5:2"),), 0.5),
    "three_minutes": _chimes(3),
    "two_minutes": _chimes(2),
    "one_minute": Score(0.9, (Part(BELL, "A5"), Part(BELL, "D3+D4", 0.7), Part(DRUM, "D3", 0.8)), 0.7),
    "half_a_minute": Score(0.1, (Part(BELL, "A5 D6 " * 4),), 0.65),
    "tick": Score(0.1, (Part(WOOD, "A6"), Part(DRUM, "A2", 0.8))),
    "duel": Score(0.11, (Part(HORN, "-:0.5 A4 A4 D5:1.5 A5:4"), Part(DRUM, "D3 D3 D3:2 A2:2"), Part(SHAKER, "-:4 A4"))),
    "take": Score(0.07, (Part(HARP, "A5 G5 F5 A5:2"),), 0.45),
    "miss": Score(0.16, (Part(FLUTE, "A5 G5 E5:2.5"), Part(HARP, "-:2 A3+E4:2", 0.5)), 0.45),
    "last": Score(0.08, (Part(BELL, "D5 F5 G5 A5 C6 D6 F6 G6 A6:5"), Part(HORN, "Bb3+F4:4 C4+G4:4 D4+A4:6", 0.3))),
    "honour": Score(0.13, (Part(BELL, "F5 A5 C6 F6:2 C6 F6:4"), Part(FLUTE, "F4+C5:3 Bb4+D5:3 A4+C5+F5:5", 0.4)), 0.65),
    "reveal": Score(
        0.19,
        (
            Part(HORN, "-:2 D5:2 F5 A5:3 G5 A5 D6:6"),
            Part(HORN, "-:2 D4+A4:3 F4+C5:3 G4+E5:2 F#4+A4+D5:6", 0.45),
            Part(HARP, "D4:0.4 F4:0.4 A4:0.4 D5:0.4 F5:0.4 A5:8 D5:0.5 F#5:0.5 A5:0.5 D6:0.5 F#6:0.5 A6:3", 0.7),
            Part(DRUM, "A2:0.5 A2:0.5 A2:0.5 A2:0.5 D3:3 D3:3 A2 A2 D3:3", 1.2),
        ),
        0.7,
    ),
    "out": Score(0.17, (Part(HORN, "A4 F4 D4:2.5"), Part(DRUM, "-:2 D2:2", 1.5))),
    "lead": Score(0.09, (Part(HARP, "F5 A5 C6:1.5 F6:3"),), 0.5),
    # The music stops on its dominant chord. These two bring it home: in the minor, or in the major.
    TIME_UP: Score(
        0.3,
        (
            Part(FLUTE, "D6:1.5 A5 G5:0.5 F5 E5 D5:4"),
            Part(HORN, "D4+F4+A4:2.5 D4+G4+Bb4:1.5 C#4+E4+A4 D4+F4+A4:4", 0.3),
            Part(BASS, "D2:2.5 G2:1.5 A2 D2:4", 0.6),
            Part(DRUM, "D2:5 D2:3", 1.4),
        ),
        0.7,
    ),
    "won": Score(
        0.21,
        (
            Part(HORN, "D5 F#5:0.5 A5:1.5 G5:0.5 F#5:0.5 G5 B5 A5 C#6 D6:6"),
            Part(HORN, "D4+A4:4 D4+B4:2 E4+C#5:2 D4+F#4+A4:6", 0.4),
            Part(BASS, "D3:4 G2:2 A2:2 D3:6", 0.7),
            Part(BELL, "-:8 D6:0.5 F#6:0.5 A6:0.5 D7:0.5 A6:0.5 D7:3", 0.45),
            Part(DRUM, "D3:2 D3:2 G2:2 A2:0.5 A2:0.5 A2:0.5 A2:0.5 D3:2"),
        ),
        0.7,
    ),
}
NAMES = (*SCORES, *music.PASSAGES)


def _score(name: str) -> Score:
    """A piece that has no sound of its own is a plain click."""
    return SCORES.get(name) or SCORES["scan"]


@lru_cache(maxsize=len(SCORES))
def tune(name: str) -> Tune:
    """For a buzzer."""
    return _score(name).tune()


def samples(name: str, volume: int = 100) -> Samples:
    """A cue or a passage of the music. The result is shared between callers: do not change it."""
    if name not in MADE:
        MADE[name] = (music.PASSAGES.get(name) or _score(name)).render()
    return MADE[name] if volume == 100 else scaled(MADE[name], gain(volume))


def wav(name: str) -> bytes:
    """At full volume, for another device to play. It needs no audio device. Raises KeyError unless it is in NAMES."""
    if name not in NAMES:
        raise KeyError(name)
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(samples(name).tobytes())
    return file.getvalue()
