"""A sheet that is being filled in: its names and totals stay in sight, and it moves to the next cell by itself."""

from collections.abc import Callable, Iterator
from functools import partial

from companion.rules.view import Choice, Grid, Option
from companion.rules.view.forms import Score
from ui.i18n.language import tr

from ..screen import Screen
from ..toolkit import Box, Button, Painter, numeral, parts
from ..toolkit.theme import GAP, GOLD, MUTED, RAISED, RED, TARGET
from .grids import HEAD, ROW_GAP, Layout, title_of, width_of
from .keypad import draw_keys, typed_after, typed_text, typed_value

Place = tuple[int, int]  # a row and a column

_KEY_GAP = 4
_PAD = 5 * (TARGET + 3) + 4 * _KEY_GAP
_LEAST_LABEL = 96


def _cells(grid: Grid) -> Iterator[tuple[Place, Score]]:
    """Those that can be filled in, row by row."""
    for down, row in enumerate(grid.rows):
        for across, cell in enumerate(row.cells):
            if isinstance(cell, Score) and (cell.exact or cell.pick):
                yield (down, across), cell


def _is_wanted(cell: Score) -> bool:
    return cell.blank and not cell.optional


class Filling:
    """The grid, beside the keys for the cell that is lit."""

    def __init__(self, screen: Screen, grid: Grid, play: Callable[..., None], pick: Callable[[Choice], None]) -> None:
        self.grid = grid
        self._screen = screen
        self._play = play
        self._pick = pick
        self._place = grid.cursor or (0, 0)
        self._top: int | None = None  # the first row in sight; with None, wherever shows the lit cell
        self._followed = 0  # the same, as it was last drawn
        self._left: int | None = None
        self._typed = ""
        self._wants_keys = False

    def _lit(self) -> tuple[Place, Score] | None:
        """Rows come and go, so it is the cell at its place or else the nearest before."""
        cells = list(_cells(self.grid))
        return next((each for each in reversed(cells) if each[0] <= self._place), cells[0] if cells else None)

    def _fits(self, cell: Score) -> bool:
        value = typed_value(self._typed)
        return value is not None and cell.low <= value <= cell.high

    def take_typed(self) -> tuple[str, ...]:
        """The action for what has been typed and not yet entered, which is then forgotten."""
        lit = self._lit()
        actions = (lit[1].set(typed_value(self._typed) or 0),) if lit and self._fits(lit[1]) else ()
        self._typed = ""
        return actions

    def _move(self, place: Place) -> None:
        self._place, self._typed, self._wants_keys, self._top, self._left = place, "", False, None, None

    def _enter(self, place: Place, cell: Score, action: str) -> None:
        others = [
            at
            for at, other in _cells(self.grid)
            if _is_wanted(other) and other.pick + other.exact != cell.pick + cell.exact
        ]
        self._move(next((at for at in others if at > place), others[0]) if cell.blank and others else place)
        self._play(action, *(self.grid.then if _is_wanted(cell) and not others else ()))

    def _skip(self, place: Place) -> None:
        places = [at for at, _ in _cells(self.grid)]
        self._move(next((at for at in places if at > place), places[0]))

    def _touch(self, cell: Score, title: str) -> None:
        if typed := self.take_typed():
            self._play(*typed)
        place = next((at for at, other in _cells(self.grid) if other is cell), None)
        if place is None:
            self._pick(Choice(cell.label, opens=cell.opens))
        elif cell.offer:
            self._enter(place, cell, cell.offer)
        else:
            self._move(place)
            self._top = self._followed

    def type(self, key: str) -> None:
        if not (lit := self._lit()):
            return
        place, cell = lit
        if key != "\n" and cell.exact:
            self._typed, self._wants_keys, self._top = typed_after(self._typed, key, decimals=cell.decimals), True, None
        elif key == "\n" and not self._typed:
            self._skip(place)
        elif key == "\n" and self._fits(cell):
            self._enter(place, cell, self.take_typed()[0])

    def draw(self, painter: Painter, body: Box) -> None:
        lit = self._lit()
        pad, body = body.cut_right(_PAD)
        foot, pad = pad.cut_bottom(TARGET + 2, _KEY_GAP)
        *arrows, mode, skip = foot.columns([1, 1, 1.25, 1.75], _KEY_GAP)
        self._draw_sheet(painter, body, arrows, lit[0] if lit else (0, 0))
        if not lit:
            return
        (place, cell), options = lit, self.grid.rows[lit[0][0]].options if lit[1].pick else ()
        has_keys = not options or self._wants_keys
        top, pad = pad.cut_top(TARGET + 2, _KEY_GAP)
        self._draw_display(painter, top, place, cell)
        if has_keys:
            enter = Button(tr("Enter"), partial(self.type, "\n") if self._fits(cell) else None, primary=True)
            draw_keys(painter, pad, self.type, enter, decimals=cell.decimals, repeats=not self.grid.then)
        else:
            self._draw_options(painter, pad, place, cell, options)
        if options and cell.exact:
            label = f"{self._screen.say(options[0].label)}…{self._screen.say(options[-1].label)}" if has_keys else "123"
            parts.button(painter, mode, Button(label, self._switch, name=tr("Other keys")), size=17)
        parts.button(painter, skip, Button(tr("Skip"), partial(self._skip, place), repeats=True), size=17)

    def _switch(self) -> None:
        self._wants_keys, self._typed = not self._wants_keys, ""

    def _draw_display(self, painter: Painter, box: Box, place: Place, cell: Score) -> None:
        if cell.clear and not self._typed:
            corner, box = box.cut_right(TARGET + 3, _KEY_GAP)
            parts.button(painter, corner, Button("", partial(self._play, cell.clear), "close", name=tr("Leave blank")))
        title = title_of(self._screen.say, self.grid, self.grid.rows[place[0]], place[1])
        if not self._typed:
            painter.text(title, box, 20, GOLD, bold=True, lines=2, smallest=12)
            return
        caption, line = box.cut_top(18, 0)
        if (value := typed_value(self._typed)) is not None and not self._fits(cell):
            title = tr("From {low} to {high}", low=numeral(cell.low), high=numeral(cell.high))
        painter.text(title, caption, 14, MUTED if value is None or self._fits(cell) else RED, smallest=10)
        painter.text(typed_text(self._typed), line, 28, bold=True, smallest=12)

    def _draw_options(self, painter: Painter, box: Box, place: Place, cell: Score, options: tuple[Option, ...]) -> None:
        labels = [self._screen.say(option.label) for option in options]
        are_short = all(len(label) <= 2 for label in labels) or len(options) > 12
        across = (
            (5 if len(options) > 9 else 3) if are_short else 1 if len(options) <= 4 else 2 if len(options) <= 10 else 3
        )
        now = "" if cell.blank else self._screen.say(cell.shown) or numeral(cell.value)
        keys = [
            Button(
                label,
                partial(self._enter, place, cell, cell.pick.replace("{}", option.words)),
                primary=label == now,
                repeats=not self.grid.then,
            )
            for label, option in zip(labels, options, strict=True)
        ]
        down = max(-(-len(keys) // across), 5 if across == 5 else 3)
        parts.buttons(
            painter,
            box.grid(down * across, across, _KEY_GAP)[: len(keys)],
            keys,
            size=26 if are_short else 20,
            fill=RAISED,
        )

    def _draw_sheet(self, painter: Painter, box: Box, arrows: list[Box], lit: Place) -> None:
        grid, count = self.grid, width_of(self.grid)
        *rows, total = grid.rows
        head, box = box.cut_top(HEAD, 0)
        room = max(1, int((box.h + ROW_GAP) // (TARGET + ROW_GAP)) - 1)
        top = self._top
        if top is None:  # it keeps the row after the lit one in sight too
            top = min(max(self._followed, lit[0] + 2 - room), lit[0])
        top = self._followed = max(0, min(top, len(rows) - room))
        for place, to, icon, name in zip(
            arrows, (top - room + 1, top + room - 1), ("up", "down"), (tr("Earlier"), tr("Further")), strict=True
        ):
            can = top > 0 if icon == "up" else top + room < len(rows)
            parts.button(
                painter, place, Button("", partial(setattr, self, "_top", to) if can else None, icon, name=name)
            )
        across = min(count, int((box.w - _LEAST_LABEL - GAP + 3) // (TARGET + 3)))
        left = min(lit[1] // across * across if self._left is None else self._left, count - across)
        label_width = max(_LEAST_LABEL, min(box.w - GAP - across * 66, 210))
        layout = Layout(painter, self._screen, grid, label_width, range(left, left + across))
        layout.draw_heads(head, lit[1] if len(grid.rows[lit[0]].cells) > 1 else None)
        shown = list(enumerate(rows))[top : top + room]
        *lines, foot = box.cut_top(min(box.h, 64 * (len(shown) + 1)))[0].rows(len(shown) + 1, ROW_GAP)
        for line, (down, row) in zip(lines, shown, strict=True):
            value = typed_value(self._typed)
            layout.draw_row(
                line, row, self._touch, lit[1] if down == lit[0] else None, "" if value is None else numeral(value)
            )
        layout.draw_row(foot, total, self._touch)
        if across < count:
            more = partial(setattr, self, "_left", 0 if left + across >= count else left + across)
            parts.button(
                painter, foot.cut_left(label_width)[0], Button(tr("More players"), more, "next"), size=15, fill=RAISED
            )
