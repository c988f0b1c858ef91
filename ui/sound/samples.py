"""Sound as 16-bit mono samples: turning it down, and adding sounds together."""

from array import array
from collections.abc import Sequence
from operator import add
from typing import TypeAlias

Samples: TypeAlias = "array[int]"

RATE = 22050  # espeak-ng's own, so that speech needs no conversion
LOUDEST = 32767


def gain(volume: int) -> float:
    """The share of full amplitude for a volume of 0 to 100. The square is nearer to how loudness is heard."""
    return (volume / 100) ** 2


def scaled(samples: Sequence[int], start: float, end: float | None = None) -> Samples:
    """Times `start`, or times a share that slides from there to `end`, which makes no click."""
    if end is None or end == start:
        return array("h", [int(sample * start) for sample in samples])
    step = (end - start) / max(1, len(samples))
    return array("h", [int(sample * (start + step * index)) for index, sample in enumerate(samples)])


def mix(parts: Sequence[Samples]) -> Samples:
    """Their sum, as long as the longest. One that would clip is turned down as a whole."""
    if len(parts) < 2:
        return parts[0] if parts else array("h")
    longest, *others = sorted(parts, key=len, reverse=True)
    total = list(longest)
    for part in others:
        total[: len(part)] = map(add, total, part)
    peak = max(map(abs, total), default=0)
    return array("h", total if peak <= LOUDEST else (int(sample * LOUDEST / peak) for sample in total))
