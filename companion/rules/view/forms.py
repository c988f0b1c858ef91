"""The parts of a View that are filled in before they are played. Each `{}` takes what was entered."""

from collections.abc import Iterable, Sequence

from ..text import MAX_NUMBER, quote
from ..text.message import Message, digits
from ..values import value_class


@value_class
class Option:
    """One thing to pick in a Form, with the words that it adds to the action."""

    label: Message
    words: str
    icon: str = ""


@value_class
class Form:
    """Pick from `least` to `most` of the options; their words fill the `{}` of `template`."""

    template: str
    options: tuple[Option, ...]
    least: int = 1
    most: int = 1
    submit: Message | None = None  # needed only where the number of picks is open
    die: bool = False  # the options are a die's faces, so a screen may roll it
    ordered: bool = False  # the order of the picks counts, so a screen numbers them

    def action(self, picked: Iterable[int]) -> str:
        return self.template.replace("{}", " ".join(self.options[index].words for index in picked))


@value_class
class Score:
    """A number that one touch changes, and a keypad sets."""

    label: Message
    value: float
    change: str = ""  # takes a signed number, and is spelt as it is stored: "life @1 {}"
    exact: str = ""  # takes the new value
    low: int = -MAX_NUMBER
    high: int = MAX_NUMBER
    blank: bool = False  # nothing has been entered yet
    opens: str = ""  # a sum of parts opens their menu in place of the keypad
    icon: str = ""
    clear: str = ""  # the action that makes it blank again
    shown: Message | None = None  # in place of the number, such as "yes"
    decimals: bool = False
    pick: str = ""  # takes the words of one of its row's options
    optional: bool = False  # a sheet that moves on by itself passes it over
    offer: str = ""  # one touch on the blank cell plays this, to enter what `shown` suggests

    def step(self, by: float) -> str:
        """The action that goes this far, or as far as the limit. Empty if it is there already."""
        by = max(self.low, min(self.high, self.value + by)) - self.value
        return self.change.replace("{}", _with_sign(by)) if digits(by) != "0" else ""

    def set(self, value: float) -> str:
        return self.exact.replace("{}", digits(value))


def _with_sign(number: float) -> str:
    return "+" * (number >= 0) + digits(number)


@value_class
class Field:
    """One number of an Entry. Its value takes the `{}` of `words`."""

    label: Message
    words: str
    value: float = 0
    low: int = 0
    high: int = MAX_NUMBER
    signed: bool = False
    left_out: float | None = 0  # at this value it adds no words
    sole: bool = False  # it is 0 or 1, and at most one such field is 1
    decimals: bool = False


@value_class
class Entry:
    """Numbers that are played together: one number, a count for each player, or a grid of them."""

    template: str  # takes the words of all the fields. If it is empty, each field is an action of its own.
    fields: tuple[Field, ...]
    submit: Message
    columns: tuple[Message, ...] = ()  # with these, the fields fill a grid row by row, each labelled for its row
    least: int = 1  # how many fields must add words
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    reopens: bool = False  # in a finished game, it is played just before the ending, which is then played again

    @property
    def values(self) -> tuple[float, ...]:
        return tuple(field.value for field in self.fields)

    def with_value(self, values: Sequence[float], index: int, value: float) -> tuple[float, ...]:
        changed = self.fields[index]
        value = max(changed.low, min(changed.high, value))
        return tuple(
            value if place == index else 0 if value and changed.sole and field.sole else values[place]
            for place, field in enumerate(self.fields)
        )

    def actions(self, values: Sequence[float]) -> tuple[str, ...]:
        """None until enough has been entered."""
        parts = [
            field.words.replace("{}", _with_sign(value) if field.signed else digits(value))
            for field, value in zip(self.fields, values, strict=True)
            if value != field.left_out
        ]
        if len(parts) < self.least:
            return ()
        lines = [self.template.replace("{}", " ".join(parts))] if self.template else parts
        return (*self.before, *lines, *self.after)


@value_class
class Typed:
    """One word of the user's own, which may hold spaces."""

    template: str
    value: str = ""
    longest: int = 40
    digits: bool = False  # a keyboard opens on its digits
    words: tuple[str, ...] = ()  # for a formula: a keyboard may offer these whole

    def action(self, text: str) -> str:
        return self.template.replace("{}", quote(text.strip()))
