"""The kinds of page, as plain data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Strip:
    """The small line across the top."""

    text: str
    corner: str = ""
    is_alarm: bool = False
    tail: str = ""  # follows the text, and is kept where the text is cut short


@dataclass(frozen=True)
class Card:
    """A text as large as it will go."""

    strip: Strip | None
    text: str
    note: str = ""
    icon: str = ""
    place: tuple[int, int] | None = None  # the dial's position, and how many there are
    turn: int = 0  # a text that is too long takes turns, a screenful at a time


@dataclass(frozen=True)
class Clock:
    """A time or a count-in, in the largest digits."""

    strip: Strip
    digits: str
    closing: int | None = None  # how many pixels its foes have come in from each side


@dataclass(frozen=True)
class Emblem:
    """A picture as tall as the display, with its words beside it."""

    art: str
    text: str
    note: str = ""
    turn: int = 0


@dataclass(frozen=True)
class Duel:
    """Two sides, each with its name, its sum and its total. `strip` says what came of it."""

    strip: Strip
    sides: tuple[tuple[str, ...], ...]
    winner: int


@dataclass(frozen=True)
class Figure:
    """A number, and how far it has just moved."""

    strip: Strip
    value: str
    change: str = ""
    is_dialled: bool = False  # it is not entered yet


@dataclass(frozen=True)
class Spelling:
    """A word so far, and the letter or the command that a press would add."""

    strip: Strip
    spelt: str
    offer: str
    is_letter: bool


@dataclass(frozen=True)
class Passage:
    """A long text, scrolled as far as `place` says: a position, and how many there are."""

    strip: Strip
    text: str
    place: tuple[int, int]


@dataclass(frozen=True)
class Row:
    """One player or team of the standings."""

    name: str
    score: str
    is_active: bool = False
    is_out: bool = False
    progress: float | None = None  # along the track, from 0 to 1


@dataclass(frozen=True)
class Standings:
    """Everyone's name and score."""

    strip: Strip
    rows: tuple[Row, ...]
    turn: int = 0  # rows that do not all fit take turns


@dataclass(frozen=True)
class Resting:
    """A small die, which moves at each `step` so that no pixel burns in."""

    step: int


@dataclass(frozen=True)
class Blank:
    """Every pixel is off."""


Page = Card | Clock | Emblem | Duel | Figure | Spelling | Passage | Standings | Resting | Blank
