"""The instruments: each note is a few sine waves that die away. It is quick enough for a Pi with no array library."""

import cmath
import math
import random
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, islice, repeat
from operator import add, mul

from ui.sound.samples import RATE

_HIGHEST = 0.45 * RATE  # hertz; above it a partial would fold back as another pitch
_NOISE_DECAY = 55


@dataclass(frozen=True, slots=True)
class Instrument:
    """Times are seconds. A partial is its share of the pitch, its amplitude, and how quickly it dies away."""

    partials: tuple[tuple[float, float, float], ...]
    attack: float = 0.004
    ring: float = 0.25  # after the written end of a note
    bend: float = 0.0  # the share of its pitch that a note rises by in each second
    noise: float = 0.0


HARP = Instrument(((1, 1, 5), (2, 0.4, 8), (3, 0.18, 13), (4, 0.07, 20)))
BELL = Instrument(((1, 1, 4), (2, 0.22, 6), (3.01, 0.14, 11), (4.2, 0.06, 18)), ring=0.5)
WOOD = Instrument(((1, 1, 11), (2, 0.2, 16), (3.93, 0.35, 38)), attack=0.002, ring=0.16)
FLUTE = Instrument(((1, 1, 0.7), (1.004, 0.25, 0.7), (2, 0.2, 1.2), (3, 0.06, 2)), attack=0.05, ring=0.12)
HORN = Instrument(((1, 1, 1), (2, 0.62, 1.5), (3, 0.4, 2.4), (4, 0.2, 3.6), (5, 0.1, 5)), attack=0.025, ring=0.09)
DROP = Instrument(((1, 1, 15), (2, 0.12, 26)), ring=0.12, bend=1.6)
# A small speaker plays no fundamental so low, and the ear makes it up from the overtones.
BASS = Instrument(((1, 1, 2.2), (2, 0.75, 3), (3, 0.4, 4.5), (4, 0.2, 7)), attack=0.008, ring=0.06)
DRUM = Instrument(((1, 1, 13), (1.6, 0.45, 20), (2.3, 0.3, 30)), attack=0.002, ring=0.1, bend=-1.1, noise=0.18)
SHAKER = Instrument((), attack=0.006, ring=0.02, noise=1)


def _partial(hertz: float, amplitude: float, decay: float, bend: float) -> Iterable[complex]:
    """A point that spirals inwards, by one multiplication for each sample."""
    turn = cmath.exp(complex(-decay, math.tau * hertz) / RATE)
    turns = accumulate(repeat(cmath.exp(1j * math.tau * hertz * bend / RATE**2)), mul, initial=turn)
    return accumulate(turns if bend else repeat(turn), mul, initial=complex(amplitude))


def _noise(amplitude: float) -> Iterable[complex]:
    chance = random.Random(0)
    return (
        1j * chance.uniform(-level, level)
        for level in accumulate(repeat(1 - _NOISE_DECAY / RATE), mul, initial=amplitude)
    )


@lru_cache(maxsize=48)
def note(instrument: Instrument, hertz: float, seconds: float, level: float) -> "array[float]":
    """It starts and ends at silence. The result is shared between callers: do not change it."""
    waves = [
        _partial(hertz * share, amplitude * level, decay, instrument.bend)
        for share, amplitude, decay in instrument.partials
        if hertz * share < _HIGHEST
    ]
    total, *others = waves + ([_noise(instrument.noise * level)] if instrument.noise else [])
    for wave in others:
        total = map(add, total, wave)
    attack, ring = round(instrument.attack * RATE), round(instrument.ring * RATE)
    samples = array("f", [point.imag for point in islice(total, round(seconds * RATE) + ring)])
    samples[:attack] = array("f", [sample * index / attack for index, sample in enumerate(samples[:attack])])
    samples[-ring:] = array("f", [sample * (ring - index) / ring for index, sample in enumerate(samples[-ring:], 1)])
    return samples
