"""The first pages: the languages, and Home with its games."""

from companion.menus import Page
from companion.rules.view import Choice

from ..prompt.drawing import Drawing
from ..prompt.news import draw_news
from ..toolkit import Box, Painter, parts
from ..toolkit.theme import GAP, GOLD, MUTED, RAISED, icon_colour

_ROW = 64


class Languages(Drawing):
    """Also the first page of a first start, so it has no words but the languages' own names."""

    def draw(self, painter: Painter, page: Page) -> None:
        mark, row = painter.area.middle(640, 300).rows([1, 1.1], 24)
        painter.icon("globe", mark, 110, GOLD)
        parts.buttons(painter, row.columns(len(page.choices), 16), list(map(self.button, page.choices)), size=36)


class Games(Drawing):
    """A tile for each game, with its emblem."""

    def draw_body(self, painter: Painter, body: Box, page: Page) -> None:
        games = page.having(*page.data.emblems)
        for choice, box in zip(games, body.grid(len(games), max(3, -(-len(games) // 2))), strict=True):
            self._draw_tile(painter, box, choice, page.data.emblems[choice.key])

    def _draw_tile(self, painter: Painter, box: Box, choice: Choice, icons: tuple[str, ...]) -> None:
        emblem, name, words = self.card(painter, box, choice).inset(10, 6).middle(h=160).rows([1.7, 1.1, 1.25], 0)
        size = min(emblem.h * 0.8, emblem.w / len(icons) - GAP)
        for icon, place in zip(icons, emblem.middle(w=(size + 12) * len(icons)).columns(len(icons), 0), strict=True):
            painter.icon(icon, place, size, icon_colour(icon, GOLD))
        painter.text(self.say(choice.label), name, min(28, name.h * 0.85), bold=True, lines=2, smallest=12)
        painter.text(self.say(choice.detail), words, min(16, words.h * 0.42), MUTED, lines=2, smallest=11)


class Home(Games):
    """The games, above the shortcuts and a row of all the other choices."""

    def draw(self, painter: Painter, page: Page) -> None:
        top, body = painter.area.inset(GAP).cut_top(parts.HEADER)
        for settings in page.having("settings"):
            box, top = top.cut_right(150)
            parts.button(painter, box, self.button(settings))
        mark, top = top.cut_left(56, 0)
        painter.icon("die", mark, 40, GOLD)
        title, top = top.cut_left(170)
        painter.text(self.say(page.title), title, 34, bold=True, align="left")
        if page.note:
            self.draw_note(painter, top, page)
        else:
            draw_news(painter, top, self.screen)
        row, body = body.cut_bottom(_ROW)
        for unfinished in page.having("continue"):
            box, row = row.cut_left(row.w * 0.46)
            parts.button(painter, box, self.button(unfinished))
        placed = ("settings", "continue", "shortcut", *page.data.emblems)
        self.draw_buttons(painter, row, [choice for choice in page.choices if choice.key not in placed])
        for shortcut in page.data.shortcuts:
            row, body = body.cut_bottom(_ROW)
            self._draw_shortcut(painter, row, shortcut)
        self.draw_body(painter, body, page)

    def _draw_shortcut(self, painter: Painter, row: Box, shortcut: Page) -> None:
        parts.card(painter, row)
        label, rest = row.inset(GAP).cut_left(170)
        painter.text(self.say(shortcut.title), label.inset(8, 0), 18, MUTED, bold=True, align="left", lines=2)
        self.draw_buttons(painter, rest, shortcut.choices, fill=RAISED)
