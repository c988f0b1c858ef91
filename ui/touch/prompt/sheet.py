"""Lays out a prompt."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.rules.text import clock_text
from companion.rules.view import Choice, Counter, Fact, Form, Prompt
from companion.rules.view.forms import Score
from ui.i18n.language import tr

from ..screen import Screen
from ..toolkit import Box, Button, Pager, Painter, Tap, parts, theme
from ..toolkit.theme import GAP, GOLD, MUTED, PANEL, RAISED, TEXT
from .filling import Filling
from .grids import draw_grid
from .keyboard import Keyboard
from .news import draw_page_news, fresh_refusal
from .numbers import Numbers
from .reading import draw_checks, draw_notes
from .scores import open_keypad

_TALLEST_ROW = 128
_MOST_CELLS = 24


def labelled(screen: Screen, choice: Choice, tap: Tap, name: str = "") -> Button:
    """A choice's button, greyed out if the choice does nothing."""
    label, detail, is_lit = screen.say(choice.label), screen.say(choice.detail), choice.primary or choice.selected
    return Button(label, tap if choice.actions or choice.opens else None, choice.icon, detail, is_lit, name)


def _across(count: int) -> int:
    return count if count <= 4 else 4 if count <= 12 else 5 if count <= 20 else 6


class Sheet:
    """Draws any prompt, and remembers what has been filled in so far."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._picked: list[int] = []
        self._showing: object = None
        self._pager = Pager()
        self._ticked: set[int] = set()
        self._filling: Numbers | Keyboard | Filling | None = None

    def type(self, key: str) -> None:
        if self._filling:
            self._filling.type(key)

    def complain(self, problem: str) -> None:
        """Say why what was typed has been refused."""
        if isinstance(self._filling, Keyboard):
            self._filling.problem = problem

    def _follow(self, prompt: Prompt) -> bool:
        """Whether what has been filled in so far still applies."""
        was, self._showing = self._showing, (prompt.id, prompt.title, prompt.form, prompt.typed)
        is_sheet = bool(prompt.grid and prompt.grid.cursor)
        if isinstance(self._filling, Filling) and prompt.grid and is_sheet:
            self._filling.grid = prompt.grid
        elif isinstance(self._filling, Numbers):
            return was == self._showing and prompt.entry is not None and self._filling.follow(prompt.entry)
        return was == self._showing and not prompt.entry and is_sheet == isinstance(self._filling, Filling)

    def _begin(self, prompt: Prompt, pick: Callable[[Choice], None], step: Callable[..., None]) -> None:
        def play(actions: tuple[str, ...]) -> None:
            pick(Choice(prompt.title, actions))

        self._picked, self._pager, self._ticked = [], Pager(), set()
        self._filling = Numbers(self.screen, prompt.entry, play) if prompt.entry else None
        if prompt.grid and prompt.grid.cursor:
            self._filling = Filling(self.screen, prompt.grid, step, pick)
        if prompt.typed:
            title = " · ".join(filter(None, map(self.screen.say, (prompt.title, prompt.detail))))
            self._filling = Keyboard(self.screen, title, prompt.typed, play)

    def draw(
        self,
        painter: Painter,
        prompt: Prompt,
        left: list[Button],
        right: Button | None,
        pick: Callable[[Choice], None],
        step: Callable[..., None],
        *,
        upside_down: bool,
    ) -> None:
        """`step` plays actions and leaves the page open."""
        if not self._follow(prompt):
            self._begin(prompt, pick, step)
        with painter.turned(painter.area, upside_down):
            if isinstance(self._filling, Keyboard):
                self._filling.draw(painter)
                return
            top, body = painter.area.inset(GAP).cut_top(parts.HEADER)
            if isinstance(self._filling, Filling):
                self._draw_header(
                    painter, top, prompt, left, self._ways_on(self._filling, prompt, right, pick, step), 150
                )
                self._filling.draw(painter, body)
                return
            right = self._filling.submit_button() if self._filling else self._submit(prompt.form, pick) or right
            self._draw_header(painter, top, prompt, left, right)
            foot, above = body.cut_bottom(24, 4)
            is_large = prompt.notes or prompt.checks or prompt.grid or prompt.entry
            if not is_large:
                body = above
                draw_page_news(painter, foot, self.screen)
            if prompt.tabs:
                row, body = body.cut_top(theme.TARGET)
                tabs = [labelled(self.screen, tab, partial(pick, tab)) for tab in prompt.tabs]
                parts.buttons(painter, row.columns(len(tabs)), tabs, size=17, fill=RAISED)
            if is_large:
                self._draw_large_part(painter, body, prompt, pick, upside_down)
            else:
                self._draw_body(painter, body, prompt, pick, step)

    def _ways_on(
        self,
        filling: Filling,
        prompt: Prompt,
        right: Button | None,
        pick: Callable[[Choice], None],
        step: Callable[..., None],
    ) -> Button | None:
        """A sheet's main deed, or else Done. A number that was typed and not entered goes in first."""

        def leave(choice: Choice | None) -> None:
            typed = filling.take_typed()
            if choice and choice.actions:
                pick(replace(choice, actions=(*typed, *choice.actions)))
                return
            if typed:
                step(*typed)
            if choice:
                pick(choice)
            elif right and right.tap:
                right.tap()

        if prompt.choices:
            return replace(labelled(self.screen, prompt.choices[0], partial(leave, prompt.choices[0])), icon="")
        return right and replace(right, tap=partial(leave, None))

    def _submit(self, form: Form | None, pick: Callable[[Choice], None]) -> Button | None:
        if not (form and form.submit):
            return None
        submit = partial(pick, Choice(form.submit, (form.action(self._picked),)))
        return Button(self.screen.say(form.submit), submit if len(self._picked) >= form.least else None, primary=True)

    def _draw_large_part(
        self, painter: Painter, body: Box, prompt: Prompt, pick: Callable[[Choice], None], upside_down: bool
    ) -> None:
        screen = self.screen

        def edit(cell: Score, title: str) -> None:
            pick(Choice(cell.label, opens=cell.opens)) if cell.opens else open_keypad(screen, cell, title, upside_down)

        if choices := [*prompt.choices, *([prompt.dismiss] if prompt.dismiss and prompt.entry else [])]:
            row, body = body.cut_bottom(56)
            specs = [labelled(screen, choice, partial(pick, choice)) for choice in choices]
            parts.buttons(painter, row.columns(len(specs)), specs, size=18)
        if isinstance(self._filling, Numbers):
            self._filling.draw(painter, body)
        elif prompt.grid:
            draw_grid(painter, body, screen, prompt.grid, self._pager, edit)
        elif prompt.notes:
            draw_notes(painter, body, screen, prompt.notes, self._pager)
        else:
            draw_checks(painter, body, screen, prompt.checks, self._pager, self._ticked)

    def _draw_header(
        self, painter: Painter, top: Box, prompt: Prompt, left: list[Button], right: Button | None, width: float = 124
    ) -> None:
        screen = self.screen
        for spec in left:
            box, top = top.cut_left(124 if spec.icon else 72)
            parts.button(painter, box, spec, size=19 if spec.icon else 17)
        box, top = top.cut_right(width)
        if right:
            parts.button(painter, box, right)
        game = screen.snapshot.game
        if game and (time_left := game.time_left(screen.now)) is not None:
            box, top = top.cut_right(104) if right else (box, top)
            painter.text(clock_text(time_left), box, 44, GOLD, bold=True)
        if (prompt.entry or prompt.grid) and (refusal := fresh_refusal(screen)):
            painter.text(refusal, top, 18, theme.RED, lines=3, smallest=12)
        else:
            parts.titled(painter, top, screen.say(prompt.title), screen.say(prompt.detail))

    def _draw_body(
        self, painter: Painter, body: Box, prompt: Prompt, pick: Callable[[Choice], None], step: Callable[[str], None]
    ) -> None:
        cells: list[Button | Counter] = [
            labelled(self.screen, choice, partial(pick, choice)) for choice in prompt.choices
        ]
        cells += prompt.counters
        form = prompt.form
        if form and form.submit and prompt.dismiss:  # the form has its place in the header
            cells.append(labelled(self.screen, prompt.dismiss, partial(pick, prompt.dismiss)))
        cells = self._screenful(cells)
        across = min(4, _across(len(cells))) if prompt.counters else _across(len(cells))
        form_rows = -(-len(form.options) // 6) if form else 0
        cell_rows = -(-len(cells) // across) if cells else 0
        shares = [1.25 * bool(prompt.facts), form_rows, cell_rows * (0.8 if form else 1)]
        # From the top down, so that a menu's first buttons lie where the last menu's did.
        room = body.cut_top(min(body.h, max(1.3, sum(shares)) * _TALLEST_ROW))[0]
        bands = iter(room.rows([share for share in shares if share]))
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

    def _screenful(self, cells: list[Button | Counter]) -> list[Button | Counter]:
        """More than fit at a finger's size are shown a screenful at a time."""
        most = 16 if any(isinstance(cell, Counter) for cell in cells) else _MOST_CELLS
        if len(cells) <= most:
            return cells
        screenfuls = -(-len(cells) // (most - 1))
        page = self._pager.page % screenfuls
        more = Button(tr("More…"), partial(self._pager.turn_to, page + 1), detail=f"{page + 1} / {screenfuls}")
        return [*cells[page * (most - 1) : (page + 1) * (most - 1)], more]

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
        are_short = all(len(self.screen.say(option.label).lstrip("+")) <= 2 for option in form.options)
        for index, box in enumerate(band.grid(len(form.options), min(6, len(form.options)))):
            option, label = form.options[index], self.screen.say(form.options[index].label)
            # Seen across the table, a bare 6 is a 9.
            shown = f"{label}." if label in ("6", "9") and self.screen.is_flat else label
            is_picked = index in self._picked
            place = tr("No. {n}", n=self._picked.index(index) + 1) if form.ordered and is_picked else ""
            is_marked = are_short and bool(option.icon)
            if is_marked:
                painter.rect(box.inset(-2), GOLD, theme.RADIUS + 2)
            spec = Button(
                shown, partial(self._toggle, form, index, pick), option.icon * (not is_marked), place, is_picked, label
            )
            parts.button(painter, box, spec, size=34 if are_short else 19, fill=RAISED)
            if is_marked:
                painter.icon(option.icon, box.cut_right(30)[0].cut_top(30)[0], 20, theme.NIGHT if is_picked else GOLD)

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
            spec = Button(
                "", partial(step, action) if action else None, icon, name=f"{label} {counter.icon} {icon}", repeats=True
            )
            parts.button(painter, place, spec, fill=RAISED)
        caption, value = middle.inset(3, 0).middle(h=58).cut_top(20, 0)
        painter.text(label, caption, 14, MUTED, smallest=10)
        shown = self.screen.say(counter.value)
        if counter.icon:
            place, value = value.middle(w=30 + painter.width(shown, 22, True)).cut_left(25, 4)
            painter.icon(counter.icon, place, 25, theme.icon_colour(counter.icon, MUTED))
        painter.text(shown, value, 22, bold=True)
