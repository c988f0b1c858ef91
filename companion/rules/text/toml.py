"""TOML as people type it: repaired where it has to be, with the line on which each key stands."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from math import inf
from typing import Any

from ..errors import TablesideError
from ..values import value_class

KeyPath = tuple[str | int, ...]

# The time that tomllib takes grows with the square of a dotted key's length.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){30}""")
_LONG_TEXT = re.compile(r"""(?:"{3}|'{3})\n?""")
_MARKS = re.compile(r"""["]{3}.*?["]{3}|'{3}.*?'{3}|"(?:[^"\\]|\\.)*"|'[^']*'|#[^\n]*|\S""", re.DOTALL)
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


class TomlError(TablesideError, ValueError):
    """`cause` is tomllib's own wording, or empty where a value is too long or too deeply nested."""

    def __init__(self, line: int, cause: str = "", text: str = "") -> None:
        super().__init__(f"line {line}: {cause or 'a value is too long or too deeply nested'}")
        self.line = line
        self.cause = cause
        self.text = text  # of that line, as far as it was repaired


@value_class
class Patience:
    """How much may be parsed over again, for repairs or in looking for a key's line, before giving up."""

    times: float = inf
    characters: float = inf

    def is_spent(self, lengths: list[int]) -> bool:
        return len(lengths) > self.times or sum(lengths) > self.characters


class Toml:
    """A parsed file. `repair` is given only the lines that TOML refuses: inside a string, a curly quote is meant."""

    def __init__(self, text: str, repair: Callable[[str], str], patience: Patience) -> None:
        if endless := _ENDLESS_KEY.search(text):
            raise TomlError(text.count("\n", 0, endless.start()) + 1)
        lines = text.split("\n")
        self._patience = patience
        self.data = _parse(lines, repair, patience)
        self.text = "\n".join(lines)  # as repaired

    def line(self, path: KeyPath) -> int:
        """The line of a key or, for one that is left out, of the nearest table around it."""
        while path and path not in self._key_lines:
            path = path[:-1]
        return self._key_lines.get(path, 1)

    def line_within(self, path: KeyPath, offset: int = 0) -> int:
        """As `line`, but follows a list or a text that runs over several lines, `offset` characters into a text."""
        first, value = self.line(path), self.data
        start = sum(len(line) + 1 for line in self.text.split("\n")[: first - 1])
        place = start
        for length, part in enumerate(path, 1):
            if isinstance(value, list) and isinstance(part, int) and self.line(path[: length - 1]) == first:
                place = self._item(max(place, self.text.find("=", start)), part)
            with suppress(LookupError, TypeError):
                value = value[part]  # type: ignore[index]
        if isinstance(value, str) and "\n" in value and (opening := _LONG_TEXT.search(self.text, place)):
            return first + self.text.count("\n", start, opening.end()) + value.count("\n", 0, offset)
        return first + self.text.count("\n", start, place)

    def _item(self, start: int, index: int) -> int:
        """Where an item begins, in the first list from here on."""
        depth = 0
        for mark in _MARKS.finditer(self.text, start):
            if depth == 1 and not index and mark[0][0] not in "#,":
                return mark.start()
            depth += (mark[0] == "[" or (mark[0] == "{" and depth > 0)) - (mark[0] in "]}" and depth > 0)
            index -= depth == 1 and mark[0] == ","
        return start

    @cached_property
    def _key_lines(self) -> dict[KeyPath, int]:
        found: dict[KeyPath, int] = {}
        last_index: dict[KeyPath, int] = {}
        table: KeyPath = ()
        for number, statement, parsed in _statements(self.text.split("\n"), self._patience):
            paths = list(_key_paths(parsed))
            if statement.startswith("["):
                *parents, name = (part for part in paths[-1] if isinstance(part, str))
                table = ()
                for parent in parents:
                    table += (parent, last_index[*table, parent]) if (*table, parent) in last_index else (parent,)
                table += (name,)
                if statement.startswith("[["):
                    last_index[table] = last_index.get(table, -1) + 1
                    table += (last_index[table],)
                paths = [table[: length + 1] for length in range(len(table))]
            else:
                paths = [table + path for path in paths]
            for path in paths:
                found.setdefault(path, number)
        return found


def last_key(path: KeyPath) -> str:
    """The name to blame: a place in a list has none of its own."""
    return next((part for part in reversed(path) if isinstance(part, str)), "")


def _parse(lines: list[str], repair: Callable[[str], str], patience: Patience) -> dict[str, Any]:
    reread: list[int] = []
    while True:
        text = "\n".join(lines)
        try:
            return tomllib.loads(text + "\n")
        except tomllib.TOMLDecodeError as error:
            position = _POSITION.search(str(error))
            number = min(int(position[1]), len(lines)) if position and position[1] else text.rstrip().count("\n") + 1
            line = lines[number - 1]
            lines[number - 1] = repair(line)
            reread.append(sum(map(len, lines[:number])) + number - 1)
            if lines[number - 1] == line or patience.is_spent(reread):
                raise TomlError(number, _POSITION.sub("", str(error)), line) from None
        except (RecursionError, ValueError):
            raise TomlError(1) from None


def _statements(lines: list[str], patience: Patience) -> Iterator[tuple[int, str, dict[str, Any]]]:
    """tomllib reports no positions, but in a valid file a statement is the shortest run of lines that parses."""
    start, reread = 0, []
    for end, line in enumerate(lines):
        if end > start and not any(closer in line for closer in ("]", "}", '"""', "'''")):
            continue
        statement = "\n".join(lines[start : end + 1]).lstrip()
        try:
            parsed = tomllib.loads(statement)
        except tomllib.TOMLDecodeError:
            reread.append(len(statement))
            if patience.is_spent(reread):
                return  # later keys are blamed on the nearest table that was found
            continue
        yield start + 1, statement, parsed
        start = end + 1


def _key_paths(value: object, path: KeyPath = ()) -> Iterator[KeyPath]:
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from _key_paths(child, (*path, key))
