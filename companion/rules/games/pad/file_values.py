"""Reads one value of a pad's file as the kind of thing that it should be."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from ... import text
from ...text import key_of
from ...text.amounts import Number, amount
from ...text.message import Message, Refusal, msg, plain
from ...text.toml import KeyPath
from ...text.words import unknown
from ...values import value_class
from .document import Document

LONGEST_NAME = 40
_DECIMAL = re.compile(r"[+-]?[0-9]*[.,][0-9]+")
_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@value_class
class Value:
    """False if its key was left out."""

    document: Document
    path: KeyPath
    raw: Any
    translated: list[str] | None = None  # gathers the texts of a pad whose translations ship with Tableside

    def __bool__(self) -> bool:
        return self.raw is not None

    def mistake(self, cause: Message, offset: int = 0) -> Refusal:
        """`offset` is how far into its text the mistake is."""
        return self.document.mistake(self.path, cause, offset)

    def _within(self, part: str | int, raw: Any) -> "Value":
        return replace(self, path=(*self.path, part), raw=raw)

    def table(self, keys: Collection[str], outer: Collection[str] = ()) -> dict[str, "Value"]:
        """Each of these keys, in whatever case it was typed. A name alone stands for a table with just a name."""
        found = {key: self._within(key, None) for key in keys}
        if isinstance(self.raw, str) and "name" in keys:
            return {**found, "name": self}
        if self and not isinstance(self.raw, dict):
            raise self.mistake(msg("This takes the keys {keys}.", keys=tuple(keys)))
        for typed, raw in (self.raw or {}).items():
            key, value = key_of(typed).replace("-", "_"), self._within(typed, raw)
            if key not in keys and key in outer:
                raise value.mistake(msg("Move this up, above the first line in square brackets."))
            if key not in keys:
                raise value.mistake(unknown("pad", msg("a key here"), typed, keys).reason)
            if found[key]:
                raise value.mistake(msg("This is given twice."))
            found[key] = value
        return found

    def items(self, most: int) -> list["Value"]:
        """One item needs no brackets."""
        if not isinstance(self.raw, list):
            return [self] if self else []
        if len(self.raw) > most:
            raise self.mistake(msg("There can be {most} of these at most.", most=most))
        return [self._within(index, raw) for index, raw in enumerate(self.raw)]

    def pairs(self, most: int) -> list[tuple["Value", "Value"]]:
        """A table whose keys are the writer's own words: each key, with its value."""
        if self and not isinstance(self.raw, dict):
            raise self.mistake(msg("This takes names, each with = and its value."))
        if len(self.raw or ()) > most:
            raise self.mistake(msg("There can be {most} of these at most.", most=most))
        return [(self._within(key, key), self._within(key, raw)) for key, raw in (self.raw or {}).items()]

    def required(self) -> "Value":
        if not self:
            raise self.mistake(msg("This is needed, and is missing."))
        return self

    def number(self, default: int = 0, low: int = -text.MAX_NUMBER, high: int = text.MAX_NUMBER) -> int:
        """A decimal is refused even if it is whole: 10.000 may mean ten thousand."""
        if not self:
            return default
        if len(typed := self._scalar()) > LONGEST_NAME:
            raise self.mistake(msg("This number is too large."))
        try:
            return text.integer(typed, low, high)
        except Refusal as refusal:
            raise self.mistake(refusal.reason) from None

    def amount(self, default: Number = 0, most: int = text.MAX_NUMBER) -> Number:
        """A number that may have decimals."""
        if not self.is_decimal:
            return self.number(0, -most, most) if self else default
        try:
            value = amount(self._scalar()[:LONGEST_NAME])
        except Refusal as refusal:
            raise self.mistake(refusal.reason) from None
        return value if value.denominator > 1 and -most <= value <= most else self.number(0, -most, most)

    @property
    def is_decimal(self) -> bool:
        return isinstance(self.raw, float | str) and bool(_DECIMAL.fullmatch(text.fold(str(self.raw))))

    @property
    def is_formula(self) -> bool:
        """Text, and not just a number in quotes."""
        return isinstance(self.raw, str) and not text.is_integer(self.raw) and not self.is_decimal

    def formula(self) -> str:
        typed = self._scalar()
        return unicodedata.normalize("NFC", self.raw if isinstance(self.raw, str) else typed)

    def mark(self) -> int | None:
        return self.number() if self else None

    @property
    def is_switch(self) -> bool:
        return isinstance(self.raw, bool | str) and text.fold(str(self.raw)) in _SWITCH

    def switch(self) -> bool:
        if self and not self.is_switch:
            raise self.mistake(msg("This is true or false."))
        return bool(self) and _SWITCH[text.fold(str(self.raw))]

    def one_of(self, known: Collection[str], default: str) -> str:
        word = key_of(self._scalar()) if self else default
        if word not in known:
            raise self.mistake(unknown("pad", msg("one of its choices"), self._scalar(), known).reason)
        return word

    def _scalar(self) -> str:
        if isinstance(self.required().raw, list | dict):
            raise self.mistake(msg("This takes one value, not several."))
        if isinstance(self.raw, int) and self.raw.bit_length() > 64:
            raise self.mistake(msg("This number is too large."))
        return str(self.raw).strip()

    def words(self, longest: int = LONGEST_NAME) -> str:
        """Line breaks and runs of spaces are read as one space."""
        typed = self._scalar()
        if not isinstance(self.raw, str | int) or isinstance(self.raw, bool):
            raise self.mistake(msg("Text needs double quotes around it."))
        words = " ".join(unicodedata.normalize("NFC", typed).split())
        if not text.fold(words) or len(words) > longest or any(unicodedata.category(char) == "Cc" for char in words):
            raise self.mistake(msg("Give {wanted} in 1 to {most} printable characters.", wanted=_TEXT, most=longest))
        return words

    def shown(self, longest: int = LONGEST_NAME) -> Message:
        words = self.words(longest)
        if self.translated is None or text.is_integer(words):
            return plain(words)
        self.translated.append(template := words.replace("{", "{{").replace("}", "}}"))
        return Message(template)

    def key(self, taken: set[str]) -> str:
        """This name as a word of an action, which no other may share."""
        key = key_of(self.words())
        if not key or len(key) > LONGEST_NAME or not key.isprintable():
            raise self.mistake(msg("“{name}” cannot be typed in an action. Use letters or digits.", name=self.words()))
        if key in taken:
            raise self.mistake(msg("The name “{name}” is taken. Choose another.", name=self.words()))
        taken.add(key)
        return key


_TEXT = msg("this text")
