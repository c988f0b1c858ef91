"""What is filled in by touch: a result, a number, a date and a player's colour."""

from companion.menus import Page, run
from companion.rules.view import Choice
from ui.i18n.language import tr
from ui.touch.prompt.drawing import Drawing
from ui.touch.prompt.keypad import Keypad
from ui.touch.prompt.names import name_button, player_ink
from ui.touch.toolkit import Box, Painter, parts
from ui.touch.toolkit.theme import GOLD, LINE, MUTED, NIGHT, RAISED


class ResultSheet(Drawing):
    """A row for each seat, under the game's own fields."""

    def draw_body(self, painter: Painter, body: Box, page: Page) -> None:
        *fields, add = page.having("")
        top, body = body.cut_top(60)
        parts.buttons(painter, top.columns([2, 1.3, 1.1, 1]), list(map(self.field, fields)), size=18)
        seats = list(zip(*map(page.having, ("seat", "team", "score", "won")), strict=True))
        for seat, row in self.pager.cells(painter, body, [*seats, None], 1 if len(seats) < 5 else 2):
            if seat:
                self._draw_seat(painter, row, *seat)
            else:
                parts.button(painter, row, self.button(add))

    def _draw_seat(self, painter: Painter, row: Box, who: Choice, team: Choice, score: Choice, won: Choice) -> None:
        width = max(62, row.w * 0.15)
        name, *fields, crown = row.columns([row.w - 3 * width - 12, width, width, width], 4)
        name_button(painter, name, self.say(who.label), who.colour, self.tap(who))
        specs = [self.field(team), self.field(score, tr("Score"))]
        parts.buttons(painter, fields, specs, size=18 if width > 80 else 15, fill=RAISED)
        painter.rect(crown, GOLD if won.selected else RAISED)
        painter.icon("crown", crown, 30 if won.selected else 20, NIGHT if won.selected else LINE)
        painter.target(self.say(won.label), crown, self.tap(won))


class DateWheels(Drawing):
    """Each counter upright, repeating while it is held."""

    def draw_body(self, painter: Painter, body: Box, page: Page) -> None:
        for counter, column in zip(page.counters, body.middle(600, 360).columns(3, 16), strict=True):
            name, box = column.cut_top(32, 0)
            painter.text(self.say(counter.label), name, 18, MUTED)
            parts.card(painter, box)
            up, number, down = box.rows(3, 0)
            painter.text(self.say(counter.value), number, 58, bold=True)
            for by, place, action in ((1, up, counter.up), (-1, down, counter.down)):
                step = self.tap(run(counter.label, action))
                parts.stepper(painter, place, self.say(counter.label), by, step, step, 36)


class PlayerCard(Drawing):
    """A swatch for each colour, over the other choices."""

    def draw_body(self, painter: Painter, body: Box, page: Page) -> None:
        colours, others = page.having("colour"), [self.button(choice) for choice in page.having("")]
        swatches, body = body.cut_top(120)
        for choice, box in zip(colours, swatches.grid(len(colours), len(colours) // 2), strict=True):
            painter.rect(box, player_ink(choice.colour))
            painter.target(self.say(choice.label), box, self.tap(choice))
            if choice.selected:
                painter.icon("check", box, 34, NIGHT)
            else:
                painter.text(self.say(choice.detail), box.inset(6), 14, NIGHT, lines=2)
        parts.buttons(painter, body.grid(len(others), 3), others)


class Number(Drawing):
    """An entry of one field, on the large keypad."""

    _keypad: Keypad | None = None

    def type(self, key: str) -> None:
        if self._keypad:
            self._keypad.type(key)

    def draw(self, painter: Painter, page: Page) -> None:
        if self._keypad is None and (entry := page.entry):

            def accept(value: float) -> None:
                self.choose(Choice(entry.submit, entry.actions([value])))

            [field] = entry.fields
            self._keypad = Keypad(
                self.screen, self.say(page.title), accept, low=field.low, high=field.high, decimals=field.decimals
            )
        if self._keypad:
            self._keypad.draw(painter)
