"""The way in to game night, and a night's standings, beside its games."""

from dataclasses import replace
from functools import cached_property

from companion.history.tonight import Standing, Tonight
from companion.menus import Page
from companion.rules.view import Choice, Fact
from ui.i18n.language import tr
from ui.touch.prompt.drawing import Drawing
from ui.touch.prompt.names import draw_name
from ui.touch.toolkit import Box, Pager, Painter, parts
from ui.touch.toolkit.theme import GOLD, MUTED, RAISED, TARGET, TEXT


class Hub(Drawing):
    """Four large tiles."""

    def draw_body(self, painter: Painter, body: Box, page: Page) -> None:
        tiles = [self.button(choice) for choice in page.having("")]
        parts.buttons(painter, self.above_foot(painter, body, page).grid(len(tiles), 2), tiles, size=24)


class NightStandings(Drawing):
    """Until a game has been played, it says how points are earned."""

    @cached_property
    def _games(self) -> Pager:
        return Pager()

    def draw(self, painter: Painter, page: Page) -> None:
        # Starting a night takes a moment, in which a note would only make the page jump.
        super().draw(painter, replace(page, note=None) if page.is_busy and not page.undo else page)

    def draw_body(self, painter: Painter, body: Box, page: Page) -> None:
        night: Tonight | None = page.data
        if night is None:
            start, rule = body.middle(620, 320).cut_bottom(76)
            self._draw_rule(painter, rule, page.facts[0])
            self.draw_row(painter, start.middle(w=360), page.choices, 24)
            return
        body = self.above_foot(painter, body, page)
        if not night.plays:
            self._draw_rule(painter, body.middle(620, 250), page.facts[0])
            return
        games, standings = body.cut_right(body.w * 0.42, 12)
        caption, games = games.cut_bottom(16, 2)
        painter.text(tr("Touch a tick to leave a game out"), caption, 13, MUTED, align="right")
        for (standing, fact), row in self.pager.cells(
            painter, standings, [*zip(night.standings, page.facts, strict=True)]
        ):
            self._draw_standing(painter, row, standing, fact)
        pairs = list(zip(page.having("play"), page.having("tick"), strict=True))
        for (game, tick), row in self._games.cells(painter, games, pairs, name=tr("games")):
            self._draw_game(painter, row, game, tick)

    def _draw_rule(self, painter: Painter, box: Box, rule: Fact) -> None:
        emblem, words = box.rows(2, 6)
        painter.icon(rule.icon, emblem, 104, GOLD if rule.active else MUTED)
        painter.text(self.say(rule.value), words, 20, MUTED, lines=3)

    def _draw_standing(self, painter: Painter, row: Box, standing: Standing, fact: Fact) -> None:
        parts.card(painter, row, lit=fact.active)
        place, rest = row.inset(10, 3).cut_left(30, 4)
        if fact.active:
            painter.icon("trophy", place, 26, GOLD)
        else:
            painter.text(str(standing.place), place, 20, MUTED, bold=True)
        total, rest = rest.cut_right(76)
        painter.text(standing.total_text, total, 30, GOLD if fact.active else TEXT, bold=True, align="right")
        if fact.icon:
            badge, rest = rest.cut_right(40, 2)
            painter.icon(fact.icon, badge, 34, GOLD)
        if fact.detail:
            below, rest = rest.cut_bottom(18, 0)
            painter.text(self.say(fact.detail), below.cut_left(16)[1], 14, MUTED, align="left", smallest=10)
        draw_name(painter, rest, standing.name, standing.colour)

    def _draw_game(self, painter: Painter, row: Box, game: Choice, tick: Choice) -> None:
        box, row = row.cut_right(TARGET + 6, 4)
        parts.button(painter, box, self.icon_button(tick), fill=RAISED)
        title, result = self.card(painter, row, game).inset(12, 3).rows([1.2, 1], 0)
        painter.text(self.say(game.label), title, 18, TEXT if tick.icon == "check" else MUTED, bold=True, align="left")
        painter.text(self.say(game.detail), result, 14, MUTED, align="left")
