"""Draws a page of the menus: as tiles, or as the game's prompts are drawn. A kind of page may have a way of its own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.menus import Page
from companion.rules.text.message import Message
from companion.rules.view import Choice

from ..screen import Screen
from ..toolkit import Align, Box, Button, Pager, Painter, Tap, parts
from ..toolkit.theme import GAP, GREEN, MUTED, RED, TARGET
from .news import draw_page_news
from .sheet import Sheet, labelled

_LEAST_ROW = 84
_NOTE = 36
_ACROSS = 5


class Drawing:
    """Made when its page opens and kept until that closes, so it may remember which rows are showing.

    Override `draw_body` to keep the header and the note, or `draw` to have the whole screen.
    """

    def __init__(self, screen: Screen, choose: Callable[[Choice], None]) -> None:
        self.screen = screen
        self.choose = choose
        self.say = screen.say
        self.pager = Pager()

    def draw(self, painter: Painter, page: Page) -> None:
        body = self.draw_header(painter, page)
        if page.note:
            foot, body = body.cut_bottom(TARGET if page.undo else _NOTE, 4)
            self.draw_note(painter, foot, page)
        self.draw_body(painter, body, page)

    def draw_body(self, painter: Painter, body: Box, page: Page) -> None:
        raise NotImplementedError

    def type(self, key: str) -> None:
        """A character from a real keyboard, or "\\b" or "\\n"."""

    def tap(self, choice: Choice) -> Tap:
        return partial(self.choose, choice)

    def button(self, choice: Choice, name: str = "") -> Button:
        return labelled(self.screen, choice, self.tap(choice), name)

    def icon_button(self, choice: Choice) -> Button:
        """Its label is not drawn, but still names it."""
        return Button("", self.tap(choice), choice.icon, name=self.say(choice.label))

    def field(self, choice: Choice, blank: str = "") -> Button:
        """It shows its value, and is named by its label."""
        label = self.say(choice.label)
        return replace(self.button(choice, label), label=self.say(choice.detail) or blank or label, detail="")

    def draw_header(self, painter: Painter, page: Page) -> Box:
        """Back, the title and the page's action. Returns the room below."""
        title, detail = self.say(page.title), self.say(page.detail)
        return parts.header(painter, title, self.screen.back, detail=detail, action=self.action(page))

    def action(self, page: Page) -> Button | None:
        """The page's action, at the size of a header's button."""
        return self.button(page.action).without_detail() if page.action else None

    def draw_note(self, painter: Painter, row: Box, page: Page) -> None:
        if page.undo:
            box, row = row.cut_left(130)
            parts.button(painter, box, self.button(page.undo))
        colour = RED if page.note_is_bad else MUTED if page.is_busy else GREEN
        align: Align = "left" if page.undo else "centre"
        painter.text(self.say(page.note), row.inset(6, 0), 16, colour, align=align, lines=2, smallest=11)

    def draw_row(self, painter: Painter, row: Box, choices: Sequence[Choice], size: float = 19) -> None:
        """Side by side, by their labels alone."""
        specs = [self.button(choice).without_detail() for choice in choices]
        parts.buttons(painter, row.columns(len(specs)), specs, size=size)

    def above_foot(self, painter: Painter, body: Box, page: Page, size: float = 19) -> Box:
        """Draws the choices whose key is "foot" along the bottom, and returns the room above them."""
        foot, body = body.cut_bottom(TARGET + 4)
        self.draw_row(painter, foot, page.having("foot"), size)
        return body

    def card(self, painter: Painter, box: Box, choice: Choice, name: str = "") -> Box:
        """A blank target for the choice, to be drawn on."""
        parts.card(painter, box, lit=choice.primary or choice.selected)
        if choice.actions or choice.opens:
            painter.target(name or self.say(choice.label), box, self.tap(choice))
        return box

    def draw_scopes(self, painter: Painter, boxes: Sequence[Box], page: Page) -> None:
        """The year and the game that the page is narrowed to."""
        specs = [self.button(scope, self.say(scope.detail)).without_detail() for scope in page.having("scope")]
        parts.buttons(painter, boxes, specs, size=17)

    def draw_buttons(self, painter: Painter, row: Box, choices: Sequence[Choice], **style: Any) -> None:
        """Side by side, with their details."""
        parts.buttons(painter, row.columns(len(choices)), list(map(self.button, choices)), **style)


class Tiles(Drawing):
    """A page of choices alone, as large buttons."""

    def draw(self, painter: Painter, page: Page) -> None:
        foot, body = self.draw_header(painter, page).cut_bottom(TARGET if page.undo else 40, 4)
        if page.note:
            self.draw_note(painter, foot, page)
        else:
            draw_page_news(painter, foot, self.screen)
        if page.choices:
            self.draw_body(painter, body, page)

    def draw_body(self, painter: Painter, body: Box, page: Page) -> None:
        across = _across(len(page.choices))
        rows, body = self.pager.rows(painter, body, [_LEAST_ROW] * -(-len(page.choices) // across))
        shown = [self.button(choice) for row in rows for choice in page.choices[row * across : (row + 1) * across]]
        parts.buttons(painter, body.middle(h=140 * len(rows)).grid(len(shown), across), shown)


class FixedTiles(Tiles):
    """On one grid, however many there are, so that each keeps its place from game to game."""

    def draw_body(self, painter: Painter, body: Box, page: Page) -> None:
        rows, body = self.pager.rows(painter, body, [_LEAST_ROW] * -(-len(page.choices) // _ACROSS))
        shown = [self.button(choice) for row in rows for choice in page.choices[row * _ACROSS : (row + 1) * _ACROSS]]
        parts.buttons(painter, body.grid(max(4, len(rows)) * _ACROSS, _ACROSS), shown)


def _across(count: int) -> int:
    if 16 < count <= 20:  # or the last few would have a screen to themselves
        return 5
    return min(count, 3 if count <= 9 and count != 4 else 4)


class Filling(Drawing):
    """A page with something to fill in or to read."""

    def __init__(self, screen: Screen, choose: Callable[[Choice], None]) -> None:
        super().__init__(screen, choose)
        self._sheet = Sheet(screen)
        self._told: Message | None = None

    def type(self, key: str) -> None:
        self._sheet.type(key)

    def draw(self, painter: Painter, page: Page) -> None:
        whole = painter.area
        if page.typed and page.note is not self._told:
            self._told = page.note
            self._sheet.complain(self.say(page.note))
        elif page.note and not page.typed:
            foot, painter.area = whole.cut_bottom((TARGET if page.undo else _NOTE) + GAP, 0)
            self.draw_note(painter, foot.inset(GAP, 0).cut_bottom(GAP, 0)[1], page)
        left = [parts.back_button(self.screen.back)]
        self._sheet.draw(painter, page, left, self.action(page), self.choose, self._step, upside_down=False)
        painter.area = whole

    def _step(self, *actions: str) -> None:
        self.choose(Choice(Message(""), actions))


def usual_drawing(page: Page) -> type[Drawing]:
    """For a page whose kind has no drawing of its own."""
    to_fill_in = page.typed or page.entry or page.form or page.grid or page.counters
    to_read = page.notes or page.checks or page.facts or page.tabs
    return Filling if to_fill_in or to_read else Tiles
