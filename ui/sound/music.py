"""The music of a countdown: one tune, played faster and fuller as each minute goes."""

from dataclasses import dataclass

from ui.sound.instruments import BASS, BELL, DRUM, FLUTE, HARP, HORN, SHAKER
from ui.sound.samples import RATE, Samples
from ui.sound.score import Part, Score

# A bar of each: the bass, then the harp's four notes.
_CHORDS = {
    "Dm": "D3 D4 F4 A4 D5",
    "Bb": "Bb2 D4 F4 Bb4 D5",
    "F": "F2 C4 F4 A4 C5",
    "C": "C3 C4 E4 G4 C5",
    "Gm": "G2 D4 G4 Bb4 D5",
    "A": "A2 C#4 E4 A4 C#5",
    "Gm over A": "A2 G4 Bb4 D5 G5",
    "A7": "A2 G4 A4 C#5 E5",
    "high A7": "A2 A4 C#5 E5 G5",
}
_BARS = ("Dm", "Bb", "F", "C", "Dm", "Bb", "Gm", "A")
_LAST_BARS = ("Bb", "Gm", "Gm over A", "A7", "high A7")
_TUNE = (
    "D5 F5:0.5 A5:1.5 G5:0.5 F5:0.5  F5:1.5 D5:0.5 Bb4 D5  C5 F5:0.5 A5:1.5 C6  G5:2 E5 C5 "
    "D5 F5:0.5 A5:1.5 D6  D6:1.5 C6:0.5 Bb5 F5  G5 Bb5 A5:0.5 G5:0.5 F5  E5:1.5 C#5:0.5 E5 A5"
)


def _figure(pattern: str, beats: float, bars: tuple[str, ...] = _BARS) -> str:
    """The same pattern in each bar. A digit is a note of the bar's chord, and a dash a rest."""
    return " ".join(
        f"{'-' if step == '-' else _CHORDS[bar].split()[int(step)]}:{beats}" for bar in bars for step in pattern
    )


def _drumming(pattern: str, beats: float, bars: int = len(_BARS)) -> str:
    return " ".join(f"{'-' if step == '-' else 'D3' if step == 'x' else 'A2'}:{beats}" for step in pattern * bars)


@dataclass(frozen=True, slots=True)
class Passage:
    """It is repeated until so many milliseconds are left, and is timed so that it ends just then."""

    until: int
    score: Score

    def render(self) -> Samples:
        return self.score.render(loops=bool(self.until))


def _passage(until: int, beats_a_minute: float, peak: float, *parts: Part) -> Passage:
    return Passage(until * 1000, Score(60 / beats_a_minute, parts, peak))


# Each tempo fits whole bars into its passage.
PASSAGES = {
    "music_1": _passage(
        180,
        96,
        0.3,
        Part(FLUTE, _TUNE, 0.6),
        Part(HARP, _figure("12343232", 0.5), 0.6),
        Part(BASS, _figure("00", 2), 0.55),
    ),
    "music_2": _passage(
        120,
        112,
        0.39,
        Part(FLUTE, _TUNE, 0.65),
        Part(HARP, _figure("13243243", 0.5), 0.6),
        Part(BASS, _figure("0000", 1), 0.55),
        Part(DRUM, _drumming("o-o-", 1), 0.6),
        Part(SHAKER, _drumming("-x", 0.5, 32), 0.18),
    ),
    "music_3": _passage(
        60,
        128,
        0.46,
        Part(HORN, _TUNE, 0.65),
        Part(HARP, _figure("14243424", 0.5), 0.6),
        Part(BASS, _figure("00000000", 0.5), 0.55),
        Part(DRUM, _drumming("o-xoo-x-", 0.5), 0.7),
        Part(SHAKER, _drumming("x", 0.5, 64), 0.2),
    ),
    "music_4": _passage(
        10,
        153.6,
        0.54,
        Part(HORN, _TUNE, 0.75),
        Part(BELL, _TUNE, 0.3),
        Part(HARP, _figure("1234" * 4, 0.25), 0.5),
        Part(BASS, _figure("00000000", 0.5), 0.6),
        Part(DRUM, _drumming("oxoxoxxx", 0.5), 0.7),
        Part(SHAKER, _drumming("x", 0.25, 128), 0.18),
    ),
    "music_5": _passage(
        0,
        120,
        0.56,
        Part(HORN, "D5:2 Eb5:2 E5:2 F5:2 G5:2 G#5:2 A5:2 Bb5:2 B5:2 C#6:2", 0.75),
        Part(HARP, _figure("1324" * 6, 1 / 6, _LAST_BARS), 0.5),
        Part(BASS, _figure("0" * 12, 1 / 3, _LAST_BARS), 0.6),
        Part(DRUM, f"{_drumming('oxx', 1 / 3, 12)} {_drumming('x', 1 / 6, 48)}", 0.55),
    ),
}


def passage_at(left: int) -> str:
    """The name of the one that plays with so many milliseconds left."""
    return next(name for name, passage in PASSAGES.items() if left > passage.until or not passage.until)


def place_in(name: str, left: int) -> int:
    """How far it has come by then, in samples."""
    passage = PASSAGES[name]
    return round((passage.until - left) * RATE / 1000) % round(passage.score.seconds * RATE)
