"""The spelling of the action language: words, quotes, names and numbers, as people type them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .message import Refusal, msg

MAX_LINE = 1000
MAX_NUMBER = 1_000_000

_STRAIGHT_QUOTES = str.maketrans("“”„‟", '""""')
_PLAIN_MARKS = str.maketrans("’‘ʼ−–‐‑", "'''----")
_WORD = re.compile(r'\s*(?:((?:"[^"]*"|[^\s"#])+)|#.*|$)', re.DOTALL)
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_OPTION = re.compile(r'[^"=]*=')
_SEAT = re.compile(r"@([0-9]+)")
_INTEGER = re.compile(r"[+-]?[0-9]+")
# A decimal comma is read, but not where it could mark thousands: 1,000 is refused rather than taken for one second.
_SECONDS = re.compile(r"\+?(?=[.,]?[0-9])([0-9]*)(?:(?:\.|,(?![0-9]{3}))([0-9]{0,3})0*)?")


class Word(NamedTuple):
    """One word of a line, with its quotes taken off."""

    text: str
    is_option: bool = False  # it has an `=` outside quotes


def tidy(text: str) -> str:
    """With accents composed and double quotes straightened."""
    return unicodedata.normalize("NFC", text).translate(_STRAIGHT_QUOTES)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which two words that read the same are equal."""
    folded = unicodedata.normalize("NFKC", tidy(text).casefold()).casefold().translate(_PLAIN_MARKS)
    return " ".join("".join(char for char in folded if unicodedata.category(char) != "Cf").split())


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    """The one word that stands for a name in an action: "Full house" is full-house."""
    spaced = (" " if unicodedata.category(char)[0] == "P" or char == "=" else char for char in fold(name))
    return "-".join("".join(spaced).split())


def _raw_words(line: str) -> list[str]:
    words: list[str] = []
    position = 0
    while match := _WORD.match(line, position):
        if match[1] is None:
            return words
        words.append(match[1])
        position = match.end()
    raise Refusal("syntax", msg("A double quote is opened and never closed."))


def check_length(line: str) -> None:
    if len(line) > MAX_LINE:
        raise Refusal("limit", msg("A line can have {most} characters at most.", most=f"{MAX_LINE:,}"))


def split(line: str) -> list[Word]:
    """A line's words, up to its comment."""
    check_length(line)
    line = tidy(line).replace("\ufeff", "")
    return [
        Word(_QUOTED.sub(lambda part: part[1].replace('""', '"'), raw), bool(_OPTION.match(raw)))
        for raw in _raw_words(line)
    ]


@lru_cache(maxsize=512)
def spelling(line: str) -> str:
    """A line's words, folded and without its comment, for comparing with a fixed phrase."""
    return " ".join(fold(word.text) for word in split(line))


def quote(text: str) -> str:
    """This text as one word of a line, in quotes if it needs them."""
    if text and not re.search(r'[\s"#=]', text) and seat_number(text) is None:
        return text
    return '"' + text.replace('"', '""') + '"'


@lru_cache(maxsize=64)
def at(seat: int) -> str:
    """The word for a seat: seat 0 is `@1`."""
    return f"@{seat + 1}"


@lru_cache(maxsize=256)
def seat_number(word: str) -> int | None:
    """The seat that `@N` stands for, counted from 0."""
    match = _SEAT.fullmatch(fold(word))
    return int(match[1]) - 1 if match else None


def with_names(action: str, names: Sequence[str]) -> str:
    """An action as the journal holds it, with names in place of seats wherever it still reads the same."""
    named = " ".join(
        word if (seat := seat_number(word)) is None or is_integer(names[seat]) else quote(names[seat])
        for word in _raw_words(action)
    )
    return named if len(named) <= MAX_LINE else action


def is_integer(word: str) -> bool:
    return bool(_INTEGER.fullmatch(fold(word)))


@lru_cache(maxsize=256)
def integer(word: str, low: int = -MAX_NUMBER, high: int = MAX_NUMBER) -> int:
    if _INTEGER.fullmatch(folded := fold(word)) and low <= (value := int(folded)) <= high:
        return value
    raise Refusal(
        "number",
        msg("“{word}” is not a whole number from {low} to {high}.", word=word, low=f"{low:,}", high=f"{high:,}"),
    )


def milliseconds(word: str) -> int:
    """Reads a number of seconds, such as 4.5."""
    if match := _SECONDS.fullmatch(fold(word)):
        value = int(match[1] or 0) * 1000 + int((match[2] or "").ljust(3, "0"))
        if value <= MAX_NUMBER * 1000:
            return value
    reason = msg(
        "“{word}” is not a number of seconds from 0 to {most}, with three decimals at most.",
        word=word,
        most=f"{MAX_NUMBER:,}",
    )
    raise Refusal("number", reason)


def seconds_text(ms: int) -> str:
    return f"{ms // 1000}.{ms % 1000:03}".rstrip("0").rstrip(".")


def json_seconds(ms: int) -> int | float:
    return ms / 1000 if ms % 1000 else ms // 1000


def clock_text(ms: int) -> str:
    """Time left as m:ss, or past 99 minutes h:mm:ss, rounded up: 0:00 shows only when none is left."""
    minutes, seconds = divmod(-(-ms // 1000), 60)
    return f"{minutes}:{seconds:02}" if minutes < 100 else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
