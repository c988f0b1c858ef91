"""The standings, the ratings' chart, the records and one player's head-to-head."""

from companion.history.over_time import OverTime
from companion.history.wording import day_text, joined
from companion.menus import Page
from ui.drawing.charts import rating_chart
from ui.touch.prompt.names import draw_name
from ui.touch.toolkit import ROW_GAP, Box, Painter, parts
from ui.touch.toolkit.theme import GOLD, GREEN, LINE, MUTED, RED, TARGET, TEXT

from .pictures import Pictured

_COLUMNS = (0.45, 3, 1.3)  # the place, the name and the rating, before one for each count


class Totals(Pictured):
    """The tabs and the scope in one row, over what the page's kind names."""

    def draw_body(self, painter: Painter, body: Box, page: Page) -> None:
        found: OverTime = page.data
        self.pager.follow(page.kind)
        top, body = body.cut_top(TARGET, ROW_GAP)
        boxes = top.columns([1, 1, 1, 1.1, 1.5], ROW_GAP)
        parts.buttons(painter, boxes, [self.button(tab) for tab in page.tabs], size=17)
        self.draw_scopes(painter, boxes[len(page.tabs) :], page)
        if page.kind == "standings" and found.lines:
            self._draw_standings(painter, body, found, page)
        elif page.kind == "records" and found.highlights:
            self._draw_records(painter, body, found, page)
        elif page.kind == "ratings" and any(line.career.rated for line in found.lines):
            self.draw_chart(painter, body, rating_chart, found.lines)
        else:
            painter.text(self.say(page.facts[0].value), body, 22, MUTED)

    def _draw_standings(self, painter: Painter, body: Box, found: OverTime, page: Page) -> None:
        widths = [*_COLUMNS, *[1] * (len(found.headings) - 1)]
        if found.footnote:
            foot, body = body.cut_bottom(16, 3)
            painter.text(self.say(found.footnote), foot, 13, MUTED)
        head, body = body.cut_top(32 if found.manners else 18, 2)
        for heading, box in zip(found.headings, head.inset(10, 0).columns(widths, 4)[2:], strict=True):
            painter.text(self.say(heading), box, 13, MUTED, lines=2 if found.manners else 1, smallest=10)
        ratings = [line.rating_text for line in found.lines]
        lines = list(zip(found.lines, page.having("row"), strict=True))
        for (line, choice), row in self.pager.cells(painter, body, lines):
            place, name, rating, *counts = self.card(painter, row, choice).inset(10, 0).columns(widths, 4)
            if line.career.rated:
                painter.text(str(ratings.index(line.rating_text) + 1), place, 18, MUTED, bold=True)
            draw_name(painter, name, line.player.name, line.player.colour)
            painter.text(line.rating_text, rating, 24, GOLD if line.is_settled else MUTED, bold=True)
            for count, box in zip(found.cells(line)[1:], counts, strict=True):
                painter.text(count, box, 20, LINE if count in ("0", "–") else TEXT, smallest=11)

    def _draw_records(self, painter: Painter, body: Box, found: OverTime, page: Page) -> None:
        records = list(zip(found.highlights, page.having("row"), strict=True))
        for (best, choice), box in self.pager.cells(painter, body, records, 2):
            value, rest = self.card(painter, box, choice).inset(12, 3).cut_right(104)
            label, holders = rest.rows([1.15, 1], 0)
            painter.text(self.say(best.value), value, 24, GOLD, bold=True, align="right")
            painter.text(self.say(best.label), label, 17, bold=True, align="left", smallest=13)
            who = joined([day_text(best.play) if best.play else None, ", ".join(best.holders)])
            painter.text(self.say(who), holders, 14, MUTED, align="left", smallest=13)


class Career(Pictured):
    """A bar for each rival, beside the player's rating."""

    def draw_body(self, painter: Painter, body: Box, page: Page) -> None:
        (line, rivals), caption = page.data, self.say(page.facts[0].value)
        if line.career.rated:
            chart, body = body.cut_right(body.w * 0.55)
            self.draw_chart(painter, chart, rating_chart, [line])
        if not rivals:
            painter.text(caption, body, 20, MUTED, lines=2)
            return
        head, body = body.cut_top(18, 2)
        painter.text(caption, head.inset(12, 0), 13, MUTED, align="right")
        for (rival, counts), row in self.pager.cells(painter, body, rivals):
            parts.card(painter, row)
            bar, rest = row.inset(12, 7).cut_bottom(5, 2)
            score, name = rest.cut_right(124)
            draw_name(painter, name, rival.name, rival.colour, 19)
            painter.text(" – ".join(map(str, counts)), score, 19, bold=True, align="right")
            shares = [(count, ink) for count, ink in zip(counts, (GREEN, LINE, RED), strict=True) if count]
            for (_, ink), box in zip(shares, bar.columns([count for count, _ in shares], 2), strict=True):
                painter.rect(box, ink, 2)
