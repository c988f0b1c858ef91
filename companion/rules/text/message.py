"""What the rules say: English message ids with their values, for each screen to translate."""

from collections.abc import Sequence
from gettext import NullTranslations
from typing import TypeAlias

from ..codec import stored
from ..errors import TablesideError


@stored("seat")
class Seat:
    """Stands for a player's name, so that stored messages survive a rename."""

    index: int


Value: TypeAlias = "str | float | Seat | Message | tuple[Value, ...]"
CONTEXT_END = "\x04"  # gettext's own mark between a context and its text
_ENGLISH = NullTranslations()


class Listed(str):
    """Values with commas between, which a translation may join in its own way."""

    parts: Sequence[str]

    def __new__(cls, parts: Sequence[str]) -> "Listed":
        self = super().__new__(cls, ", ".join(parts))
        self.parts = parts
        return self


@stored("message")
class Message:
    """Text that is not yet in any language: an English template, which is its id, and the values for its braces."""

    text: str
    values: tuple[tuple[str, Value], ...] = ()
    plural: str = ""  # used in place of `text` unless the value `n` is 1

    def render(self, names: Sequence[str] = (), language: NullTranslations = _ENGLISH) -> str:
        values = dict(self.values)
        count = values.get("n")
        if self.plural and isinstance(count, int):
            template = language.ngettext(self.text, self.plural, count)
        else:
            template = language.gettext(self.text)
            if CONTEXT_END in template:
                template = template.partition(CONTEXT_END)[2]
        return template.format_map({key: _show(value, names, language) for key, value in values.items()})


def _show(value: Value, names: Sequence[str], language: NullTranslations) -> str:
    if isinstance(value, Seat):
        return names[value.index] if value.index < len(names) else f"@{value.index + 1}"
    if isinstance(value, Message):
        return value.render(names, language)
    if isinstance(value, tuple):
        return Listed([_show(part, names, language) for part in value])
    return value if isinstance(value, str) else digits(value).replace("-", "−")


def digits(number: float) -> str:
    """With no exponent, and none of the noise that adding floats leaves."""
    return str(number) if isinstance(number, int) else f"{number:z.6f}".rstrip("0").rstrip(".")


def msg(text: str, /, **values: Value) -> Message:
    """`text` has to be a literal, so that it is found for translation."""
    return Message(text, tuple(values.items()))


def msg_as(context: str, text: str, /, **values: Value) -> Message:
    """For English that means something else elsewhere, and so needs a translation of its own."""
    return Message(context + CONTEXT_END + text, tuple(values.items()))


def plural(one: str, many: str, n: int, /, **values: Value) -> Message:
    """Either text may show the count as `{n}`."""
    return Message(one, (("n", n), *values.items()), many)


def plain(value: Value) -> Message:
    """A name, a number or a user's own text, shown as it is."""
    return Message("{value}", (("value", value),))


@stored("news")
class News:
    """One thing that an action did: a line of the game's log."""

    message: Message
    icon: str = ""
    amend: str = ""  # the menu that corrects it later
    alert: bool = False
    brief: Message | None = None  # a few words to show large on a small display


class Refusal(TablesideError, ValueError):
    """An action, a set-up or a record that the rules do not accept. Nothing has changed."""

    def __init__(self, code: str, reason: Message, *, names: Sequence[str] = (), line: int | None = None) -> None:
        super().__init__(code)
        self.code = code
        self.reason = reason
        self.names = names
        self.line = line

    def __str__(self) -> str:
        where = "" if self.line is None else f"line {self.line}: "
        return where + self.reason.render(self.names)
