"""Prompts: the game's questions, and the menus that its choices open."""

import random
from collections.abc import Callable
from functools import partial

from companion.rules.text import clock_text
from companion.rules.view import Choice, Counter, Fact, Form, Prompt
from companion.snapshot import Notice
from ui.language import tr

from .. import parts, theme
from ..box import Box
from ..painter import Painter, Tap
from ..parts import Button
from ..screen import Page, Screen
from ..theme import GAP, GOLD, MUTED, PANEL, RAISED, TEXT
from .news import draw_news

_TALLEST_ROW = 128
_MOST_CELLS = 24


def choose(screen: Screen, choice: Choice, *, prompt: str | None = None) -> None:
    if choice.actions:
        screen.play(*choice.actions, prompt=prompt)
    if choice.opens:
        screen.open(GameMenu(screen, choice.opens))


def choice_button(screen: Screen, choice: Choice, tap: Tap | None = None, *, name: str = "") -> Button:
    tap = tap or partial(choose, screen, choice)
    return Button(screen.say(choice.label), tap, choice.icon, screen.say(choice.detail), choice.primary, name)


def _across(count: int) -> int:
    return count if count <= 4 else 3 if count <= 6 else 4 if count <= 8 else 5 if count <= 15 else 6


class _Sheet:
    """Lays a prompt out. It remembers the picks of a form that is half filled in."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._picked: list[int] = []
        self._showing: object = None
        self._leaf = 0

    def draw(
        self,
        painter: Painter,
        prompt: Prompt,
        left: list[Button],
        right: Button | None,
        pick: Callable[[Choice], None],
        step: Callable[[str], None],
        *,
        upside_down: bool,
    ) -> None:
        if self._showing != (prompt.id, prompt.form):
            self._showing, self._picked, self._leaf = (prompt.id, prompt.form), [], 0
        with painter.turned(painter.area, upside_down):
            top, body = painter.area.inset(GAP).cut_top(parts.HEADER)
            self._draw_header(painter, top, prompt, left, right)
            foot, body = body.cut_bottom(24, 4)
            draw_news(painter, foot, self.screen)
            if prompt.tabs:
                row, body = body.cut_top(theme.TARGET)
                tabs = [choice_button(self.screen, tab, partial(pick, tab)) for tab in prompt.tabs]
                parts.buttons(painter, row.columns(len(tabs)), tabs, size=17, fill=RAISED)
            self._draw_body(painter, body, prompt, pick, step)

    def _draw_header(
        self, painter: Painter, top: Box, prompt: Prompt, left: list[Button], right: Button | None
    ) -> None:
        screen = self.screen
        for spec in left:
            box, top = top.cut_left(124 if spec.icon else 72)
            parts.button(painter, box, spec, size=19 if spec.icon else 17)
        box, top = top.cut_right(124)
        if right:
            parts.button(painter, box, right)
        game = screen.snapshot.game
        if game and (time_left := game.time_left(screen.now)) is not None:
            box, top = top.cut_right(104) if right else (box, top)
            painter.text(clock_text(time_left), box, 44, GOLD, bold=True)
        parts.titled(painter, top, screen.say(prompt.title), screen.say(prompt.detail))

    def _draw_body(
        self, painter: Painter, body: Box, prompt: Prompt, pick: Callable[[Choice], None], step: Callable[[str], None]
    ) -> None:
        cells: list[Button | Counter] = [
            choice_button(self.screen, choice, partial(pick, choice)) for choice in prompt.choices
        ]
        cells += prompt.counters
        form = prompt.form
        if form and form.submit:
            submit = partial(pick, Choice(form.submit, (form.action(self._picked),)))
            cells.append(
                Button(self.screen.say(form.submit), submit if len(self._picked) >= form.least else None, primary=True)
            )
        cells = self._one_leaf(cells)
        across = min(4, _across(len(cells))) if prompt.counters else _across(len(cells))
        form_rows = -(-len(form.options) // 6) if form else 0
        cell_rows = -(-len(cells) // across) if cells else 0
        shares = [1.25 * bool(prompt.facts), form_rows, cell_rows * (0.8 if form else 1)]
        bands = iter(body.middle(h=max(1.6, sum(shares)) * _TALLEST_ROW).rows([share for share in shares if share]))
        if prompt.facts:
            for box, fact in zip(next(bands).columns(len(prompt.facts)), prompt.facts, strict=True):
                self._draw_fact(painter, box, fact)
        if form and form_rows:
            self._draw_form(painter, next(bands), form, pick)
        for box, cell in zip(next(bands).grid(len(cells), across) if cells else (), cells, strict=True):
            if isinstance(cell, Button):
                parts.button(painter, box, cell, size=17 if box.w < 180 else 20 if box.h < 150 else 25)
            else:
                self._draw_counter(painter, box, cell, step)

    def _one_leaf(self, cells: list[Button | Counter]) -> list[Button | Counter]:
        """More than fit at a finger's size are shown a leaf at a time."""
        most = 16 if any(isinstance(cell, Counter) for cell in cells) else _MOST_CELLS
        if len(cells) <= most:
            return cells
        leaves = -(-len(cells) // (most - 1))
        start = self._leaf % leaves * (most - 1)
        more = Button(tr("More…"), self._next_leaf, detail=f"{self._leaf % leaves + 1} / {leaves}")
        return [*cells[start : start + most - 1], more]

    def _next_leaf(self) -> None:
        self._leaf += 1

    def _draw_fact(self, painter: Painter, box: Box, fact: Fact) -> None:
        say = self.screen.say
        parts.card(painter, box, lit=fact.active)
        inner = box.inset(12, 6)
        if fact.icon:
            place, inner = inner.middle(w=440).cut_left(inner.h)
            painter.icon(fact.icon, place, place.h * 0.8, theme.icon_colour(fact.icon))
        label, value, detail = inner.middle(h=110).rows([1, 1.7, 0.9], 0)
        painter.text(say(fact.label), label, 19, TEXT if fact.active else MUTED, bold=True)
        painter.text(say(fact.value), value, 38, bold=True)
        painter.text(say(fact.detail), detail, 17, GOLD)

    def _draw_form(self, painter: Painter, band: Box, form: Form, pick: Callable[[Choice], None]) -> None:
        if form.die:
            box, band = band.cut_right(110)
            roll = Button(
                tr("Roll for me"), lambda: self._toggle(form, random.randrange(len(form.options)), pick), "die"
            )
            parts.button(painter, box, roll, size=17)
        for index, box in enumerate(band.grid(len(form.options), min(6, len(form.options)))):
            option, label = form.options[index], self.screen.say(form.options[index].label)
            # Seen across the table, a bare 6 is a 9.
            shown = f"{label}." if label in ("6", "9") and self.screen.is_flat else label
            spec = Button(
                shown, partial(self._toggle, form, index, pick), option.icon, primary=index in self._picked, name=label
            )
            parts.button(painter, box, spec, size=34 if len(label) <= 3 else 17, fill=RAISED)

    def _toggle(self, form: Form, index: int, pick: Callable[[Choice], None]) -> None:
        if index in self._picked:
            self._picked.remove(index)
        elif len(self._picked) < form.most:
            self._picked.append(index)
        if len(self._picked) == form.most and not form.submit:
            action, self._picked = form.action(self._picked), []
            pick(Choice(form.options[index].label, (action,)))

    def _draw_counter(self, painter: Painter, box: Box, counter: Counter, step: Callable[[str], None]) -> None:
        label = self.screen.say(counter.label)
        painter.rect(box, PANEL)
        down, middle = box.cut_left(theme.TARGET + 2, 0)
        up, middle = middle.cut_right(theme.TARGET + 2, 0)
        for place, icon, action in ((down, "minus", counter.down), (up, "plus", counter.up)):
            spec = Button("", partial(step, action) if action else None, icon, name=f"{label} {counter.icon} {icon}")
            parts.button(painter, place, spec, fill=RAISED)
        caption, value = middle.inset(3, 0).middle(h=58).cut_top(20, 0)
        painter.text(label, caption, 14, MUTED, smallest=10)
        shown = self.screen.say(counter.value)
        if counter.icon:
            place, value = value.middle(w=30 + painter.width(shown, 22, True)).cut_left(25, 4)
            painter.icon(counter.icon, place, 25, theme.icon_colour(counter.icon, MUTED))
        painter.text(shown, value, 22, bold=True)


class Question:
    """What the game, or a tag's enrolment, is asking. Undo and the menu stay in reach."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._sheet = _Sheet(screen)

    def draw(self, painter: Painter, prompt: Prompt, *, from_game: bool) -> None:
        from .menu import Menu

        screen = self._screen
        pick = partial(choose, screen, prompt=prompt.id if from_game else None)
        left = [
            Button(tr("Undo"), partial(screen.press, "undo")),
            Button(tr("Menu"), lambda: screen.open(Menu(screen))),
        ]
        dismiss = choice_button(screen, prompt.dismiss, partial(pick, prompt.dismiss)) if prompt.dismiss else None
        self._sheet.draw(
            painter,
            prompt,
            left if from_game else [],
            dismiss,
            pick,
            screen.play,
            upside_down=screen.faces_away(prompt.seat),
        )


class GameMenu(Page):
    """A menu of the game's. With `amends`, its choices correct that step of the log."""

    def __init__(self, screen: Screen, path: str, amends: int | None = None) -> None:
        super().__init__(screen)
        self._path = path
        self._amends = amends
        self._sheet = _Sheet(screen)
        self._upside_down: bool | None = None
        self._tabs: tuple[Choice, ...] = ()
        self._stays_open = False

    def draw(self, painter: Painter) -> None:
        screen = self.screen
        if game := screen.snapshot.game:
            prompt = game.menu(self._path)
            self._tabs, self._stays_open = prompt.tabs, bool(prompt.counters)
            if self._upside_down is None:  # or the page would spin as its tabs are touched
                self._upside_down = screen.faces_away(prompt.seat)
            left = [Button(tr("Back"), screen.back, "back")]
            done = Button(tr("Done"), screen.close_pages, primary=True) if prompt.counters else None
            self._sheet.draw(painter, prompt, left, done, self._pick, screen.play, upside_down=self._upside_down)

    def _pick(self, choice: Choice) -> None:
        screen = self.screen
        if choice in self._tabs:
            self._path = choice.opens
        elif choice.opens:
            choose(screen, choice)
        else:
            screen.back() if self._amends else screen.close_pages()
            screen.play(*choice.actions, amends=self._amends)

    def hear(self, notice: Notice) -> None:
        # A die or a tag has moved the game on, and may have asked something.
        game = self.screen.snapshot.game
        if notice.commits and notice.sound and game and not self._stays_open:
            self.screen.close_pages()
