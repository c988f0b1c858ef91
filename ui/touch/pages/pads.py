"""The list of pads with its letters, and the pad editor with its preview."""

from functools import cached_property

from companion.menus import Page
from companion.rules.view import Choice
from companion.rules.view.forms import Score

from ..prompt.drawing import Drawing, Tiles
from ..prompt.grids import draw_grid
from ..prompt.keypad import Keypad
from ..toolkit import Box, Pager, Painter, parts
from ..toolkit.theme import PANEL, RAISED, TARGET

_LETTERS_ACROSS = 15
_PREVIEW = 372


class Library(Tiles):
    """A touch on a letter leaves the games that begin with it."""

    def draw_body(self, painter: Painter, body: Box, page: Page) -> None:
        if page.tabs:
            down = -(-len(page.tabs) // _LETTERS_ACROSS)
            row, body = body.cut_top(down * (TARGET + 3) - 3)
            boxes = row.grid(len(page.tabs), -(-len(page.tabs) // down), 3)
            parts.buttons(painter, boxes, list(map(self.button, page.tabs)), fill=RAISED)
        self.pager.follow([tab.label for tab in page.tabs if tab.primary])
        for choice, box in self.pager.cells(painter, body, page.choices, 4, least=52):
            parts.button(painter, box, self.button(choice), size=17)


class Editor(Drawing):
    """What can be changed, beside the pad at work."""

    @cached_property
    def _preview(self) -> Pager:
        return Pager()

    def draw(self, painter: Painter, page: Page) -> None:
        # The note has its row even when there is none, or the buttons would move at the first change.
        foot, body = self.draw_header(painter, page).cut_bottom(TARGET, 4)
        if page.note:
            self.draw_note(painter, foot, page)
        if page.grid:
            side, body = body.cut_right(_PREVIEW)
            draw_grid(painter, side, self.screen, page.grid, self._preview, self._try)
        for choice, box in self.pager.cells(painter, body, page.choices, 2 if page.grid else 4, least=54):
            parts.button(painter, box, self.button(choice), size=17, fill=RAISED if choice.key == "row" else PANEL)

    def _try(self, cell: Score, title: str) -> None:
        def accept(value: float) -> None:
            self.choose(Choice(cell.label, (cell.set(value),)))

        if cell.shown:
            accept(cell.value + 1 if cell.value < cell.high else cell.low)
        else:
            self.screen.open(Keypad(self.screen, title, accept, low=cell.low, high=cell.high, decimals=cell.decimals))
