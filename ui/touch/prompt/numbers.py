"""Numbers that are filled in and then played together."""

from collections.abc import Callable
from functools import partial

from companion.rules.engine.scoring import signed
from companion.rules.view.forms import Entry
from ui.i18n.language import tr

from ..screen import Screen
from ..toolkit import HOLD_STEP, Box, Button, Painter, numeral, parts
from ..toolkit.theme import GAP, GOLD, MUTED, RAISED, TARGET, TEXT
from .keypad import draw_keys, typed_after, typed_text, typed_value

_KEYS_FROM = 30  # a field that cannot go past this is quicker with its two buttons alone
_KEYS_WIDTH = 216


class Numbers:
    """The fields of an Entry. Nothing is played before its submit button is touched."""

    def __init__(self, screen: Screen, entry: Entry, play: Callable[[tuple[str, ...]], None]) -> None:
        self._screen = screen
        self._entry = entry
        self._play = play
        self._values = entry.values
        self._selected = 0
        self._typed = ""
        self._has_keys = not entry.columns and any(field.high > _KEYS_FROM for field in entry.fields)

    def follow(self, entry: Entry) -> bool:
        """Takes in what others entered meanwhile, and keeps what was touched. False if it asks something else."""
        old = self._entry
        if (entry.template, [each.words for each in entry.fields]) != (
            old.template,
            [each.words for each in old.fields],
        ):
            return False
        values = zip(self._values, old.values, entry.values, strict=True)
        self._entry, self._values = entry, tuple(now if own == then else own for own, then, now in values)
        return True

    def submit_button(self) -> Button:
        actions = self._entry.actions(self._values)
        return Button(
            self._screen.say(self._entry.submit), partial(self._play, actions) if actions else None, primary=True
        )

    def type(self, key: str) -> None:
        if key != "\n":
            field = self._entry.fields[self._selected]
            self._typed = typed_after(self._typed, key, decimals=field.decimals)
            self._values = self._entry.with_value(self._values, self._selected, typed_value(self._typed) or 0)
            if self._typed.isdigit() and int(self._typed) > field.high:
                self._typed = str(field.high)
        elif self._selected + 1 < len(self._values):
            self._select(self._selected + 1)
        elif tap := self.submit_button().tap:
            tap()

    def _select(self, index: int) -> None:
        self._selected, self._typed = index, ""

    def _step(self, index: int, by: int) -> None:
        self._select(index)
        self._values = self._entry.with_value(self._values, index, self._values[index] + by)

    def draw(self, painter: Painter, body: Box) -> None:
        fields = self._entry.fields
        if self._entry.columns:
            self._draw_grid(painter, body)
            return
        if self._has_keys:
            keys, body = body.cut_right(_KEYS_WIDTH * (1.5 if len(fields) <= 3 else 1), 2 * GAP)
            onward = partial(self._select, (self._selected + 1) % len(fields))
            enter = Button("", onward, "down", name=tr("Next number")) if len(fields) > 1 else None
            draw_keys(painter, keys, self.type, enter, decimals=fields[self._selected].decimals)
        across = 1 if len(fields) <= 3 else 2 if len(fields) <= 8 else 3
        room = body.middle(w=420 * across, h=120 * -(-len(fields) // across))
        for index, box in enumerate(room.grid(len(fields), across)):
            self._draw_field(painter, box, index, self._screen.say(fields[index].label), captioned=True)

    def _draw_grid(self, painter: Painter, body: Box) -> None:
        say, columns = self._screen.say, self._entry.columns
        count = len(self._entry.fields) // len(columns)
        head, body = body.middle(h=22 + 72 * count).cut_top(20, 2)
        shares = [0.9, *(0.45 if field.sole else 1.25 for field in self._entry.fields[: len(columns)])]
        for box, column in zip(head.columns(shares, 6)[1:], columns, strict=True):
            painter.text(say(column), box, 16, MUTED, bold=True)
        for row, line in enumerate(body.rows(count, 2 if count > 5 else GAP)):
            label, *cells = line.columns(shares, 6)
            name = say(self._entry.fields[row * len(columns)].label)
            painter.text(name, label, 20, bold=True, align="left", lines=2, smallest=12)
            for index, (box, column) in enumerate(zip(cells, columns, strict=True), row * len(columns)):
                field = self._entry.fields[index]
                if field.value or field.low < field.high:
                    self._draw_field(painter, box, index, f"{name}: {say(column)}")

    def _draw_field(self, painter: Painter, box: Box, index: int, name: str, *, captioned: bool = False) -> None:
        field, value = self._entry.fields[index], self._values[index]
        if field.sole:
            tap = partial(self._step, index, -1 if value else 1)
            spec = Button(name if captioned else "", tap, "check" if value else "ring", primary=bool(value), name=name)
            parts.button(painter, box, spec, fill=RAISED)
            return
        is_selected = self._has_keys and index == self._selected
        parts.card(painter, box, lit=is_selected)
        down, middle = box.cut_left(min(64, max(TARGET, box.w / 5)), 0)
        up, middle = middle.cut_right(down.w, 0)
        for place, by, can in ((down, -1, value > field.low), (up, 1, value < field.high)):
            tap, hold = (partial(self._step, index, by * size) for size in (1, HOLD_STEP))
            parts.stepper(painter, place, name, by, tap if can else None, hold)
        if self._has_keys:
            painter.target(name, middle, partial(self._select, index))
        if captioned:
            caption, middle = middle.middle(h=88).cut_top(24, 0)
            painter.text(name, caption, 17, MUTED, lines=2, smallest=10)
        shown = signed(value) if field.signed and value else numeral(value)
        if is_selected and (self._typed.endswith(".") or "+" in self._typed or "-" in self._typed):
            shown = typed_text(self._typed)
        colour = GOLD if value != field.value else MUTED if value == field.left_out else TEXT
        painter.text(shown, middle, min(48, middle.h * 0.66), colour, bold=True, smallest=13)
