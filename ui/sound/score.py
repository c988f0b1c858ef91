"""Written music, and its playing: on instruments as samples, or on a buzzer as bare notes."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from operator import add

from ui.sound.instruments import Instrument, note
from ui.sound.samples import LOUDEST, RATE, Samples

Tune = tuple[tuple[int, float], ...]  # hertz and seconds; 0 hertz is a rest

_SEMITONES = {name: step for step, name in enumerate(("C", "C#", "D", "Eb", "E", "F", "F#", "G", "G#", "A", "Bb", "B"))}
_BUZZER_GAP = 0.025  # seconds between notes, since an active buzzer has only their rhythm
_BUZZER_LOWEST, _BUZZER_HIGHEST = 520, 4000  # hertz; a piezo disc is faint below


def hertz_of(name: str) -> float:
    """Of a note such as A4, F#5 or Bb3."""
    return float(440 * 2 ** (int(name[-1]) - 4 + (_SEMITONES[name[:-1]] - 9) / 12))


@dataclass(frozen=True, slots=True)
class Part:
    """`notes` is such as "D5 F5:0.5 -:2 D4+A4": a note, a rest or a chord, with its beats unless there is one."""

    instrument: Instrument
    notes: str
    level: float = 1.0

    def read(self) -> Iterator[tuple[list[float], float]]:
        for word in self.notes.split():
            names, _, beats = word.partition(":")
            yield [hertz_of(name) for name in names.split("+") if name != "-"], float(beats or 1)


@dataclass(frozen=True, slots=True)
class Score:
    """Its first part is its motif. `peak` is the share of full amplitude that it is played at."""

    beat: float  # seconds
    parts: tuple[Part, ...]
    peak: float = 0.6

    @property
    def seconds(self) -> float:
        return self.beat * max(sum(beats for _, beats in part.read()) for part in self.parts)

    def tune(self) -> Tune:
        """The motif, moved by whole octaves to where a buzzer is heard best."""
        motif = [(chord[-1] if chord else 0, beats * self.beat) for chord, beats in self.parts[0].read()]
        pitches = [hertz for hertz, _ in motif if hertz]
        times = 1
        while min(pitches) * times < _BUZZER_LOWEST and max(pitches) * times * 2 <= _BUZZER_HIGHEST:
            times *= 2
        return tuple(
            played
            for hertz, seconds in motif
            for played in ((round(hertz * times), seconds - _BUZZER_GAP), (0, _BUZZER_GAP))
        )

    def render(self, *, loops: bool = False) -> Samples:
        """If it `loops`, what rings on past its end is heard at its start."""
        length = round(self.seconds * RATE)
        total = array("f", [0]) * (length + round(max(part.instrument.ring for part in self.parts) * RATE) + 2)
        for part in self.parts:
            elapsed = 0.0
            for chord, beats in part.read():
                for hertz in chord:
                    _add(total, note(part.instrument, hertz, beats * self.beat, part.level), round(elapsed * RATE))
                elapsed += beats * self.beat
        if loops:
            total, tail = total[:length], total[length:]
            _add(total, tail, 0)
        scale = self.peak * LOUDEST / max(max(total), -min(total))
        return array("h", (int(sample * scale) for sample in total))


def _add(total: "array[float]", samples: "array[float]", start: int) -> None:
    end = min(len(total), start + len(samples))
    total[start:end] = array("f", map(add, total[start:end], samples))
