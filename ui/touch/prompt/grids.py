"""A table of rows and columns: a score sheet, how a total was reached, or a final score."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from PIL.Image import Image

from companion.rules.text.message import Message
from companion.rules.view import Grid, Row
from companion.rules.view.forms import Score
from ui.i18n.language import tr

from ..screen import Screen
from ..toolkit import Box, Pager, Painter, numeral, parts
from ..toolkit.theme import GOLD, GREEN, LINE, MUTED, PANEL, RAISED, TARGET, TEXT, Colour

Edit = Callable[[Score, str], None]  # a cell that was touched, and what to call it

HEAD = 24
ROW_GAP = 3
_LEAST_TEXT_ROW = 24
_WITH_DETAIL = 40
_CHART = 300


def is_touchable(cell: object) -> bool:
    return isinstance(cell, Score) and bool(cell.exact or cell.change or cell.opens)


def has_scores(grid: Grid) -> bool:
    return any(isinstance(cell, Score) for row in grid.rows for cell in row.cells)


def width_of(grid: Grid) -> int:
    return max([len(grid.columns), *(len(row.cells) for row in grid.rows)])


def _least(row: Row) -> float:
    return TARGET if any(map(is_touchable, row.cells)) else _WITH_DETAIL if row.detail else _LEAST_TEXT_ROW


def draw_grid(painter: Painter, box: Box, screen: Screen, grid: Grid, pager: Pager, edit: Edit) -> None:
    """A total at the top or the bottom stays in sight on every page."""
    count, rows = width_of(grid), grid.rows
    if grid.lines and box.w - _CHART >= 160 + count * (TARGET + 12):
        chart, box = box.cut_right(_CHART)
        _draw_chart(painter, chart, screen, grid)
    has_details = any(row.detail for row in rows)
    box = box.middle(w=(560 if has_details else 300) + 130 * count)
    above = [0] if len(rows) > 1 and rows[0].strong and not rows[1].strong else []
    below = [len(rows) - 1] if len(rows) > 1 and rows[-1].strong and not above else []
    paged = range(len(above), len(rows) - len(below))
    reserved = HEAD - ROW_GAP + sum(_least(rows[place]) + ROW_GAP for place in (*above, *below))
    heights = [_least(rows[place]) + ROW_GAP for place in paged]
    places, box = pager.rows(painter, box, heights, reserved=reserved, first=grid.focus - len(above))
    shown = [rows[place] for place in (*above, *(paged[place] for place in places), *below)]
    head, body = box.middle(h=HEAD + 56 * len(shown)).cut_top(HEAD, 0)
    label_width = max(90, min(250, max(box.w * 0.3, box.w - 130 * count), box.w - count * (TARGET + 4)))
    layout = Layout(painter, screen, grid, box.w - 130 * count if has_details else label_width, range(count))
    layout.draw_heads(head)
    spare = (body.h + ROW_GAP - sum(_least(row) + ROW_GAP for row in shown)) / max(1, len(shown))
    for line, row in zip(body.rows([_least(row) + spare for row in shown], ROW_GAP), shown, strict=True):
        layout.draw_row(line, row, edit)


def _draw_chart(painter: Painter, box: Box, screen: Screen, grid: Grid) -> None:
    parts.card(painter, box)
    box, names = box.inset(4), tuple(map(screen.say, grid.columns))
    game, known = screen.snapshot.game, dict(enumerate(screen.snapshot.colours))
    by_title = {panel.title: known.get(panel.seat, "") for panel in game.view.panels} if game else {}
    series = tuple(zip(names, (by_title.get(column, "") for column in grid.columns), grid.lines, strict=True))
    painter.picture(_chart(tr("Round by round"), series, box.w, box.h, painter.scale), box, (1, 1, 1, 1))


@lru_cache(maxsize=1)
def _chart(title: str, series: tuple[tuple[str, str, tuple[float, ...]], ...], *size: float) -> Image:
    from ui.drawing.charts import chart_picture, round_chart  # these load the history, which a start need not

    return chart_picture(round_chart(title, series), *size)


class Layout:
    """Draws rows under these columns of a grid. A row of one cell spans them all."""

    def __init__(
        self, painter: Painter, screen: Screen, grid: Grid, label_width: float, columns: Sequence[int]
    ) -> None:
        self._painter = painter
        self._say = screen.say
        self._grid = grid
        self._label_width = label_width
        self._columns = columns

    def _boxes(self, line: Box) -> list[Box]:
        return line.cut_left(self._label_width)[1].columns(len(self._columns), 3)

    def draw_heads(self, head: Box, lit: int | None = None) -> None:
        for box, column in zip(self._boxes(head), self._columns, strict=True):
            name = self._say(self._grid.columns[column]) if column < len(self._grid.columns) else ""
            self._painter.text(name, box, 16, GOLD if column == lit else MUTED, bold=True, smallest=10)

    def draw_row(self, line: Box, row: Row, edit: Edit, lit: int | None = None, typed: str = "") -> None:
        """`typed` shows in the cell that is `lit`."""
        painter, size, ink = self._painter, min(24, line.h * 0.68), GOLD if row.strong else TEXT
        painter.rect(line, PANEL, 8)
        label, rest = line.cut_left(self._label_width)
        label = label.inset(8, 0)
        if row.detail:
            below, label = label.middle(h=_WITH_DETAIL).cut_bottom(18, 0)
            painter.text(self._say(row.detail), below, 15, MUTED, align="left", smallest=10)
        painter.text(
            self._say(row.label),
            label,
            min(size * 0.85, label.h * 0.8),
            ink,
            bold=True,
            align="left",
            lines=3,
            smallest=11,
        )
        spans = len(row.cells) == 1 < len(self._grid.columns)
        for column, box in [(0, rest)] if spans else zip(self._columns, self._boxes(line), strict=True):
            if column >= len(row.cells):
                continue
            if not isinstance(cell := row.cells[column], Score):
                painter.text(self._say(cell), box, size, ink, bold=row.strong, smallest=10)
                continue
            if is_touchable(cell):
                painter.rect(box.inset(1, 3), GOLD if column == lit else RAISED, 7)
                painter.rect(box.inset(3, 5), RAISED, 6)
                title = title_of(self._say, self._grid, row, column)
                painter.target(title, box, partial(edit, cell, title))
            self._draw_value(box.inset(3, 0), cell, size, ink, typed if column == lit else "")

    def _draw_value(self, box: Box, cell: Score, size: float, ink: Colour, typed: str) -> None:
        if typed:
            self._painter.text(typed, box, size, GOLD, bold=True, smallest=10)
        elif cell.blank and cell.shown is None:
            self._painter.icon("edit", box, 16, LINE)
        else:
            text = self._say(cell.shown) or numeral(cell.value)
            size = min(size, 18) if " " in text else size
            self._painter.text(text, box, size, GREEN if cell.blank else ink, bold=not cell.blank, lines=2, smallest=10)


def title_of(say: Callable[[Message], str], grid: Grid, row: Row, column: int) -> str:
    if not grid.columns or len(row.cells) == 1 < len(grid.columns):
        return say(row.label)
    return tr("{label}: {value}", label=say(grid.columns[column]), value=say(row.label))
