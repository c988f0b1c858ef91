"""The number keypad. A real keyboard types here too."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

from companion.rules.text import MAX_NUMBER
from ui.i18n.language import tr

from ..screen import Page, Screen
from ..toolkit import Box, Button, Painter, numeral, parts
from ..toolkit.theme import GAP, MUTED, RAISED, RED, TEXT

_MOST_DIGITS = len(str(MAX_NUMBER))
_LONGEST_SUM = 60
_FLIP = "±"  # the sign of the last number
_LAST_TERM = re.compile(r"(.*?)([0-9.]*)")


def typed_after(typed: str, key: str, *, decimals: bool = False) -> str:
    """A number, or a sum such as 6+6-2, once this key is pressed."""
    before, term = cast(re.Match[str], _LAST_TERM.fullmatch(typed)).groups()
    if key == "\b":
        return typed[:-1]
    if len(typed) >= _LONGEST_SUM:
        return typed
    if key == _FLIP:
        return ((before[:-1] + "+" if before.endswith("-") else before.removesuffix("+") + "-") + term).lstrip("+")
    if key in ("+", "-"):
        return "" if typed == key == "-" else (typed.rstrip("+-.") + key).lstrip("+")
    if key in (".", ",") and decimals and "." not in term:
        return f"{before}{term or 0}."
    if key.isascii() and key.isdigit() and len(term) < _MOST_DIGITS:
        return before + ("" if term == "0" else term) + key
    return typed


def typed_value(typed: str) -> float | None:
    """None until there is a digit."""
    terms = re.findall(r"-?[0-9][0-9.]*", typed)
    total = round(sum(map(float, terms)), _MOST_DIGITS - 1)
    return None if not terms else int(total) if total.is_integer() else total


def typed_text(typed: str) -> str:
    """A sum is followed by what it makes."""
    is_sum = len(re.findall(r"[0-9.]+", typed)) > 1
    return typed.replace("-", "−") + (f" = {numeral(typed_value(typed) or 0)}" if is_sum else "")


def draw_keys(
    painter: Painter,
    box: Box,
    press: Callable[[str], None],
    enter: Button | None = None,
    *,
    decimals: bool = False,
    repeats: bool = True,
) -> None:
    """`repeats` is for `enter`: each other key is made for quick entry."""

    def key(char: str, label: str = "", icon: str = "", name: str = "") -> Button:
        return Button("" if icon else label or char, partial(press, char), icon, name=name, repeats=True)

    keys = [*map(key, "123"), key("\b", icon="erase", name=tr("Erase")), *map(key, "456+")]
    keys += [*map(key, "789"), key("-", "−"), key(_FLIP, name=tr("Sign")), key("0"), *[key(".")] * decimals]
    boxes = box.grid(16, 4, 4)
    parts.buttons(painter, boxes[: len(keys)], keys, size=30, fill=RAISED)
    if enter:
        rest = boxes[len(keys)]
        parts.button(painter, rest._replace(w=box.x + box.w - rest.x), replace(enter, repeats=repeats), fill=RAISED)


class Keypad(Page):
    """Asks for one number within limits, and closes before it hands that on."""

    def __init__(
        self,
        screen: Screen,
        title: str,
        accept: Callable[[float], object],
        *,
        value: float | None = None,
        low: int = -MAX_NUMBER,
        high: int = MAX_NUMBER,
        add: Callable[[float], object] | None = None,
        decimals: bool = False,
        upside_down: bool = False,
    ) -> None:
        """With `add`, what is typed can also be added to `value` or taken from it."""
        super().__init__(screen)
        self._title = title
        self._accept = accept
        self._value = value
        self._limits = low, high
        self._add = add
        self._decimals = decimals
        self._upside_down = upside_down
        self._typed = ""

    @property
    def _fits(self) -> bool:
        return self._limits[0] <= (typed_value(self._typed) or 0) <= self._limits[1]

    def type(self, key: str) -> None:
        if key != "\n":
            self._typed = typed_after(self._typed, key, decimals=self._decimals)
        elif (number := typed_value(self._typed)) is not None and self._fits:
            self._finish(self._accept, number)

    def _finish(self, use: Callable[[float], object], number: float) -> None:
        self.screen.close(self)
        use(number)

    def _finishers(self) -> list[Button]:
        number, (low, high) = typed_value(self._typed) or 0, self._limits
        ready = typed_value(self._typed) is not None
        accept = partial(self._finish, self._accept, number) if ready and self._fits else None
        if self._add is None or self._value is None:
            return [Button(tr("Enter"), accept, primary=True)]
        specs = []
        for name, sign, amount in ((tr("Add"), "+", abs(number)), (tr("Subtract"), "−", -abs(number))):
            total = max(low, min(high, self._value + amount))
            tap = partial(self._finish, self._add, amount) if total != self._value else None
            detail = tr("makes {total}", total=numeral(total)) if tap else ""
            specs.append(Button(f"{sign} {numeral(abs(number))}" if ready else name, tap, "", detail, True, name))
        return [*specs, Button(tr("Set to {n}", n=numeral(number)) if ready else tr("Set"), accept, name=tr("Set"))]

    def draw(self, painter: Painter) -> None:
        with painter.turned(painter.area, self._upside_down):
            now = "" if self._value is None else tr("Now {n}", n=numeral(self._value))
            body = parts.header(painter, self._title, self.screen.back, detail=now).middle(w=640)
            keys, side = body.cut_left(body.w * 0.56, 2 * GAP)
            draw_keys(painter, keys, self.type, decimals=self._decimals)
            field, side = side.cut_top((side.h - 18) / 4)
            parts.card(painter, field)
            if not self._fits and not self._add:
                note, field = field.cut_bottom(24, 0)
                low, high = map(numeral, self._limits)
                painter.text(tr("From {low} to {high}", low=low, high=high), note, 15, RED)
            shown = typed_text(self._typed)
            painter.text(shown or "0", field.inset(12, 0), 56, TEXT if shown else MUTED, bold=True, smallest=14)
            specs = self._finishers()
            parts.buttons(painter, side.rows(len(specs)), specs, size=28)
