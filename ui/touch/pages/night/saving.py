"""The files to take away: backups, exports and a night's recap."""

from dataclasses import replace

from PIL.Image import Image, Resampling

from companion.history.tonight import Tonight
from companion.menus import Page
from companion.menus.pages.saving import PLACES
from companion.rules.view import Choice
from ui.drawing.recap import recap, screenfuls
from ui.touch.toolkit import Box, Button, Painter, parts
from ui.touch.toolkit.theme import MUTED, RAISED

from .pictures import UNTINTED, Pictured


class _Savable(Pictured):
    def way_to_save(self, choice: Choice, page: Page) -> Button:
        """Its label names the file and the place. The file stands beside it, so only the place is drawn."""
        tap = None if page.is_busy else self.tap(choice)
        return Button(self.say(PLACES[choice.key][0]), tap, choice.icon, "", choice.primary, self.say(choice.label))


class Saving(_Savable):
    """A card for each file. The foot is kept for the note, so that no button moves when one comes."""

    def draw(self, painter: Painter, page: Page) -> None:
        foot, body = self.draw_header(painter, replace(page, detail=None)).cut_bottom(44)
        if page.note:
            self.draw_note(painter, foot, page)
        else:
            painter.text(self.say(page.detail), foot, 16, MUTED)
        for number, (file, row) in enumerate(zip(page.facts, body.rows(len(page.facts)), strict=True)):
            parts.card(painter, row)
            ways, words = row.inset(18).cut_right(420)
            title, below = words.middle(h=58).rows([1.4, 1], 0)
            painter.text(self.say(file.label), title, 26, bold=True, align="left")
            painter.text(self.say(file.value), below, 17, MUTED, align="left")
            specs = [self.way_to_save(choice, page) for choice in page.choices[2 * number : 2 * number + 2]]
            parts.buttons(painter, ways.middle(h=64).columns(2), specs, size=18, fill=RAISED)


def _recap(night: Tonight, width: int) -> Image:
    whole = recap(night)
    return whole.resize((width, round(whole.height * width / whole.width)), Resampling.LANCZOS)


class Recap(_Savable):
    """The night's picture, a screenful at a time, beside the ways to save it."""

    def draw_body(self, painter: Painter, body: Box, page: Page) -> None:
        side, body = body.cut_right(196)
        arrows, side = side.cut_bottom(56)
        parts.buttons(painter, side.rows(2), [self.way_to_save(choice, page) for choice in page.choices], size=18)
        if (image := self.picture(painter, body, _recap, page.data, round(body.w * painter.scale))) is None:
            return
        cuts = screenfuls(page.data, image.width, round(body.h * painter.scale))
        self.pager.draw(painter, arrows, len(cuts))
        top, bottom = cuts[min(self.pager.page, len(cuts) - 1)]
        part = image.crop((0, top, image.width, bottom))
        painter.picture(part, body._replace(h=part.height / painter.scale), UNTINTED)
