"""The kinds of page that the dial works: a list, a number, a word to spell, and a passage to read."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import ascii_lowercase, digits

from companion.rules.engine.scoring import signed
from companion.rules.text.message import Message, msg, plain
from ui.oled.dial.shots import DialShot, NumberShot, PassageShot, SpellingShot

_QUICK = 50  # milliseconds between the clicks of a spin
_STRIDES = ((60, 250), (30, 25), (10, 5), (0, 1))  # after so many quick clicks, each goes this far
_LETTERS = ascii_lowercase + "àâäçéèêëîïñôöùûü-'" + digits + "/=.,"
_LETTERS_OF_A_TIME = digits + ":+-./,d"
_CHARACTERS_A_CLICK = 24


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a press comes to. After actions the dial rests, unless it stays or opens a page or a menu's `path`."""

    actions: tuple[str, ...] = ()
    opens: "Page | None" = None
    closes: bool = False
    stays: bool = False
    path: str = ""


BACK = Outcome(closes=True)


@dataclass(frozen=True, slots=True)
class Stop:
    """One click of a list."""

    label: Message
    press: Callable[[], Outcome] = Outcome
    detail: Message | None = None
    is_selected: bool = False


def playing(label: Message, *actions: str, detail: Message | None = None, stays: bool = False) -> Stop:
    """A stop that plays these actions."""
    return Stop(label, lambda: Outcome(actions, stays=stays), detail)


def opening(label: Message, page: Callable[[], "Page"], detail: Message | None = None) -> Stop:
    """A stop that opens a page, which is made at the press."""
    return Stop(label, lambda: Outcome(opens=page()), detail)


BACK_STOP = Stop(msg("Back"), lambda: BACK)


class Page(ABC):
    """What the dial is on. It plays nothing itself: a press or a hold says what is to be done."""

    outlasts_play = True  # it stays open when something else plays an action

    @abstractmethod
    def shot(self) -> DialShot: ...

    @abstractmethod
    def turn(self, steps: int, now: int) -> None: ...

    @abstractmethod
    def press(self) -> Outcome: ...

    def hold(self) -> Outcome:
        return BACK


class Wheel(Page):
    """A list that wraps round. It is worked out afresh each time, so it is never out of date."""

    position = 0

    @abstractmethod
    def contents(self) -> tuple[Message, Sequence[Stop]]:
        """Its title, and at least one stop."""

    def shot(self) -> DialShot:
        title, stops = self.contents()
        place = self.position % len(stops)
        stop = stops[place]
        return DialShot(title, stop.label, stop.detail, place, len(stops), is_selected=stop.is_selected)

    def turn(self, steps: int, now: int) -> None:
        self.position = (self.position + steps) % len(self.contents()[1])

    def press(self) -> Outcome:
        _, stops = self.contents()
        return stops[self.position % len(stops)].press()


class Listing(Wheel):
    """Some stops, and Back."""

    def __init__(self, title: Message, stops: Callable[[], Sequence[Stop]]) -> None:
        self._title = title
        self._stops = stops

    def contents(self) -> tuple[Message, Sequence[Stop]]:
        return self._title, [*self._stops(), BACK_STOP]


@dataclass
class Number(Page):
    """Nothing is played until the press, so turning too far cannot end a game."""

    title: Message
    start: float
    low: int
    high: int
    done: Callable[[float], Outcome]
    is_signed: bool = False
    shows_change: bool = False
    _moved: float = 0
    _quick_clicks: int = 0
    _last_click: tuple[int, int] = (0, 0)  # when, and which way

    def shot(self) -> DialShot:
        value = self.start + self._moved
        change = plain(signed(self._moved)) if self.shows_change and self._moved else None
        shown = signed(value) if self.is_signed and value else value
        return NumberShot(self.title, plain(shown), change, int(value - self.low), self.high - self.low + 1)

    def turn(self, steps: int, now: int) -> None:
        then, way = self._last_click
        self._quick_clicks = self._quick_clicks + 1 if now - then <= _QUICK and way * steps > 0 else 0
        self._last_click = now, steps
        stride = next(stride for clicks, stride in _STRIDES if self._quick_clicks >= clicks)
        value = self.start + self._moved + steps * stride
        self._moved = max(self.low, min(self.high, value)) - self.start

    def press(self) -> Outcome:
        return self.done(self.start + self._moved)


class Speller(Wheel):
    """Done, Delete and Space lie just before the first letter. Each word begins with a capital."""

    def __init__(
        self, title: Message, done: Callable[[str], Outcome], text: str = "", longest: int = 40, *, time: bool = False
    ) -> None:
        self._title = title
        self._done = done
        self._text = text
        self._longest = longest
        self._letters = _LETTERS_OF_A_TIME if time else _LETTERS
        self._is_shifted = False
        self._is_time = time

    def contents(self) -> tuple[Message, Sequence[Stop]]:
        is_capital = (self._text[-1:] in ("", " ", "-")) != self._is_shifted
        letters = self._letters.upper() if is_capital else self._letters
        stops = [self._adding(plain(letter), letter) for letter in letters]
        stops.append(Stop(msg("Cancel"), lambda: BACK))
        if not self._is_time:
            stops.append(Stop(msg("Small letter") if is_capital else msg("Capital letter"), self._shift))
            stops.append(self._adding(msg("Space"), " "))
        return self._title, [*stops, Stop(msg("Delete"), self._delete), Stop(msg("Done"), self._finish)]

    def shot(self) -> DialShot:
        stop = super().shot()
        is_letter = stop.position < len(self._letters)
        return SpellingShot(stop.title, stop.label, None, stop.position, stop.count, self._text, is_letter)

    def hold(self) -> Outcome:
        return self._delete() if self._text else BACK

    def _adding(self, label: Message, letter: str) -> Stop:
        def add() -> Outcome:
            self._text, self._is_shifted = (self._text + letter)[: self._longest], False
            return Outcome()

        return Stop(label, add)

    def _shift(self) -> Outcome:
        self._is_shifted, self.position = not self._is_shifted, 0
        return Outcome()

    def _delete(self) -> Outcome:
        self._text = self._text[:-1]
        return Outcome()

    def _finish(self) -> Outcome:
        return self._done(self._text.strip()) if self._text.strip() else BACK


class Passage(Page):
    """Only the display knows how the text wraps, so it is given a share to scroll by: about a line a click."""

    def __init__(self, title: Message, text: Message) -> None:
        self._title = title
        self._text = text
        self._clicks = len(text.render()) // _CHARACTERS_A_CLICK + 1
        self._position = 0

    def shot(self) -> DialShot:
        return PassageShot(self._title, self._text, None, self._position, self._clicks)

    def turn(self, steps: int, now: int) -> None:
        self._position = max(0, min(self._clicks - 1, self._position + steps))

    def press(self) -> Outcome:
        return BACK
