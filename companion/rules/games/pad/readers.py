"""Reads the value in an action: points, or whatever a field holds."""

from ...text import MAX_NUMBER, at, fold, key_of, quote
from ...text.amounts import Number, amount, shown
from ...text.message import Refusal, digits, msg
from ...text.words import Words, find_seat, seat_of, unknown
from .sheet import CHOICE, COUNTER, NUMBER, PLAYER, Count

BLANK = "-"  # `none` is read too, but may be a choice or a player
_YES_NO = {"yes": 1, "no": 0, "on": 1, "off": 0, "true": 1, "false": 0, "1": 1, "0": 0}
_A_NUMBER = msg("a number")


def _points(word: str) -> tuple[Number, str]:
    return amount(word), digits(shown(amount(word)))


def _change(word: str) -> tuple[Number, str]:
    value, spelling = _points(word)
    return value, "+" * (value >= 0) + spelling


def points(words: Words, *, signed: bool = False) -> Number:
    """One that is `signed` is a change, and is stored with its sign."""
    return words.read(_A_NUMBER, _change if signed else _points)


def checked(count: Count, value: Number) -> Number:
    """The value itself, unless this count cannot have it."""
    if count.values and value not in count.values:
        values, name = count.values, count.label
        raise Refusal(
            "limit", msg("{name} is one of {values}, not {value}.", name=name, values=values, value=shown(value))
        )
    if not -MAX_NUMBER <= value <= MAX_NUMBER:
        raise Refusal("limit", msg("A score stays within ±{most}.", most=f"{MAX_NUMBER:,}"))
    if value < count.low:
        raise Refusal("limit", msg("{name} cannot go below {n}.", name=count.label, n=count.low))
    if value > count.high:
        raise Refusal("limit", msg("{name} cannot go above {n}.", name=count.label, n=count.high))
    if count.step and value % count.step:
        reason = msg(
            "{name} goes in steps of {n}, so it cannot be {value}.",
            name=count.label,
            n=shown(count.step),
            value=shown(value),
        )
        raise Refusal("number", reason)
    return value


def _word(count: Count, word: str, names: tuple[str, ...]) -> tuple[int | None, str]:
    keys = [choice.key for choice in count.choices]
    if key_of(word) in keys:
        return keys.index(key_of(word)), quote(key_of(word))
    is_player = count.kind == PLAYER and find_seat(word, names) is not None
    if fold(word) == BLANK or (fold(word) in ("none", "nobody") and not is_player):
        return None, BLANK
    if count.kind == PLAYER:
        return seat_of(word, names), at(seat_of(word, names))
    if count.kind == CHOICE or fold(word) not in _YES_NO:
        raise unknown("choice", msg("one of its choices"), word, keys or ("yes", "no"))
    return _YES_NO[fold(word)], "yes" if _YES_NO[fold(word)] else "no"


def value_of(count: Count, words: Words, old: Number | None, *, adding: bool) -> Number | None:
    """What `add` or `set` makes of a field. None is a blank."""
    if count.kind != NUMBER and adding:
        raise Refusal("syntax", msg("{name} is not a number, so it can only be set.", name=count.label))
    if count.kind != NUMBER:
        return words.read(msg("a value"), lambda word: _word(count, word, words.names))
    if not adding:
        is_blank = count.group != COUNTER and (words.accept("none") or words.accept(BLANK))
        return None if is_blank else checked(count, points(words))
    value = (old or 0) + points(words, signed=True)
    # What only one side can hold has been taken from it already, if it was first given to another.
    return checked(count, count.low if count.unique and old == count.low > value else value)
