"""Reads one action word by word, and writes it down again in its one stored spelling."""

from collections.abc import Callable, Collection, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from .. import text
from .message import Message, Refusal, msg, plain

T = TypeVar("T")
Aliases = tuple[tuple[str, int], ...]  # other names for a seat, in lower case

_A_PLAYER, _A_NUMBER = msg("a player"), msg("a number")


def find_seat(word: str, names: Sequence[str]) -> int | None:
    seat = text.seat_number(word)
    if seat is not None:
        return seat if 0 <= seat < len(names) else None
    return next((seat for seat, name in enumerate(names) if text.fold(name) == text.fold(word)), None)


def seat_of(word: str, names: Sequence[str]) -> int:
    seat = find_seat(word, names)
    if seat is None:
        reason = msg("“{word}” is not playing. The players are {names}.", word=word, names=tuple(names))
        raise Refusal("player", reason)
    return seat


def unknown(code: str, what: Message, word: str, known: Collection[str]) -> Refusal:
    """The refusal of a word that is not `what`. It suggests a near one, or else lists them all."""
    if close := get_close_matches(text.fold(word), list(known), 1, 0.7):
        return Refusal(code, msg("“{word}” is not {what}. Did you mean {close}?", word=word, what=what, close=close[0]))
    return Refusal(code, msg("“{word}” is not {what}. Use one of: {known}.", word=word, what=what, known=tuple(known)))


@lru_cache(maxsize=512)  # touches, buttons and tags send the same few lines all evening
def _typed_and_folded(line: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    typed = tuple(word.text for word in text.split(line))
    return typed, tuple(map(text.fold, typed))


_known_seat = lru_cache(maxsize=256)(seat_of)


class Words:
    """A line that is being read. Each reader takes the next word, or refuses it; `left` counts those still to come."""

    __slots__ = ("_aliases", "_folded", "_line", "_names", "_words", "_written", "left")

    def __init__(self, line: str, names: tuple[str, ...], aliases: Aliases = ()) -> None:
        self._words, self._folded = _typed_and_folded(line)
        self._line = line
        self._names = names
        self._aliases = aliases
        self._written: list[str] = []
        self.left = len(self._words)

    def __len__(self) -> int:
        return self.left

    @property
    def names(self) -> tuple[str, ...]:
        return self._names

    def peek(self, ahead: int = 0) -> str:
        """A word that is still to come, folded; empty past the end."""
        return self._folded[ahead - self.left] if ahead < self.left else ""

    def _next(self, wanted: Message) -> str:
        if not self.left:
            raise Refusal("syntax", msg("Something is missing: {wanted}.", wanted=wanted))
        return self._words[-self.left]

    def _take(self, spelling: str) -> None:
        self._written.append(spelling)
        self.left -= 1

    def accept(self, keyword: str) -> bool:
        """Take this word if it is the next."""
        if found := self.peek() == keyword:
            self._take(keyword)
        return found

    def keyword(self, known: Collection[str], what: Message, code: str = "syntax") -> str:
        """One of these words. Any other is refused as not being `what`."""
        word = self._folded[-self.left] if self.left else ""
        if not word or word not in known:
            raise unknown(code, what, self._next(plain(tuple(known))), known)
        self._written.append(word)
        self.left -= 1
        return word

    def at_player(self) -> bool:
        return bool(self) and (self.peek() in dict(self._aliases) or find_seat(self.peek(), self._names) is not None)

    def player(self) -> int:
        """A name or `@N`, as its seat."""
        seat = dict(self._aliases).get(self.peek()) if self._aliases else None
        if seat is None:
            seat = _known_seat(self._next(_A_PLAYER), self._names)
        self._take(text.at(seat))
        return seat

    def player_before(self, keywords: Collection[str]) -> int | None:
        """An optional player, told from a keyword by the word after it: a player may be called Stone."""
        if self.peek(1) in keywords or (self.at_player() and self.peek() not in keywords):
            return self.player()
        return None

    def number(self, low: int = -text.MAX_NUMBER, high: int = text.MAX_NUMBER, *, signed: bool = False) -> int:
        """A whole number. One that is `signed` is a change, and is stored with its sign."""
        value = text.integer(self._next(_A_NUMBER), low, high)
        self._take(f"{value:+}" if signed else str(value))
        return value

    def changes(self) -> Mapping[int, int]:
        """The rest of the line as `P ±N [P ±N…]`, by seat. A player who is named twice gets the sum."""
        changes, spelling = _changes(self._line, self.left, self._names, self._aliases)
        self._written.append(spelling)
        self.left = 0
        return changes

    def read(self, wanted: Message, reader: Callable[[str], tuple[T, str]]) -> T:
        """A word of a kind that one game has. `reader` gives its value, and how it is stored."""
        value, spelling = reader(self._next(wanted))
        self._take(spelling)
        return value

    def milliseconds(self) -> int:
        value = text.milliseconds(self._next(msg("a number of seconds")))
        self._take(text.seconds_text(value))
        return value

    def label(self, wanted: Message, longest: int = 40) -> str:
        """A word of the user's own."""
        word = self._next(wanted).strip()
        if not 0 < len(word) <= longest or not word.isprintable():
            raise Refusal(
                "limit", msg("Give {wanted} in 1 to {most} printable characters.", wanted=wanted, most=longest)
            )
        self._take(text.quote(word))
        return word

    def finish(self) -> str:
        """Refuse any word that is left. Gives the action as it is stored, with seats in place of names."""
        if self.left:
            raise Refusal("syntax", msg("“{word}” is one word too many.", word=self._words[-self.left]))
        return " ".join(self._written)


@lru_cache(maxsize=512)  # most of an evening's actions are the same few changes of score
def _changes(line: str, left: int, names: tuple[str, ...], aliases: Aliases) -> tuple[Mapping[int, int], str]:
    words, changes = Words(line, names, aliases), dict[int, int]()
    words.left = left
    while not changes or words:
        seat = words.player()
        changes[seat] = changes.get(seat, 0) + words.number(signed=True)
    return changes, words.finish()
