"""Any Prompt as a list of stops: its form, entry, grid, notes, checks, choices and counters."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from companion.rules.engine.scoring import signed
from companion.rules.text.message import Message, Refusal, msg, plain
from companion.rules.view import Choice, Fact, Grid, Prompt, Row
from companion.rules.view.forms import Entry, Form, Score, Typed
from ui.oled.dial.pages import (
    BACK,
    BACK_STOP,
    Listing,
    Number,
    Outcome,
    Page,
    Passage,
    Speller,
    Stop,
    Wheel,
    opening,
    playing,
)


def choice_stop(choice: Choice, *, is_tab: bool = False) -> Stop:
    """One that is greyed out keeps its place, and says so."""
    outcome = Outcome(choice.actions, closes=is_tab and bool(choice.opens), stays=is_tab, path=choice.opens)
    detail = choice.detail or (None if choice.actions or choice.opens else msg("not available"))
    return Stop(choice.label, lambda: outcome, detail, choice.selected)


def fact_stop(fact: Fact) -> Stop:
    label = msg("{label}: {value}", label=fact.label, value=fact.value)
    if not (english := fact.label.render()) or not fact.value.render():
        label = fact.label if english else fact.value
    elif ":" in english:  # a time or an address
        label = msg("{row} · {column}", row=fact.label, column=fact.value)
    return Stop(label, detail=fact.detail)


def without_a_list(page: "PromptPage", prompt: Prompt) -> Page | None:
    """A menu that holds nothing but a word or a number opens on that."""
    is_bare = not (prompt.choices or prompt.tabs or prompt.facts)
    return (
        page.press().opens if is_bare and (prompt.typed or (prompt.entry and len(prompt.entry.fields) == 1)) else None
    )


def score_text(score: Score | Message) -> Message:
    if isinstance(score, Message):
        return score
    return plain("–") if score.blank else score.shown or plain(score.value)


def open_score(score: Score, title: Message, *, stays: bool = False) -> Outcome:
    """Its number to turn, or else the menu of its parts."""

    def done(value: float) -> Outcome:
        is_set = score.exact and (score.blank or not score.change)
        action = score.set(value) if is_set else score.step(value - score.value)
        if not action or (value == score.value and not score.blank):
            return BACK
        return Outcome((action,), closes=True, stays=stays)

    if score.change or score.exact:
        return Outcome(opens=Number(title, score.value, score.low, score.high, done, shows_change=not score.blank))
    return Outcome(path=score.opens)


def grid_stops(grid: Callable[[], Grid | None]) -> list[Stop]:
    """A stop for each row, which opens its cells."""

    def cells(index: int) -> list[Stop]:
        shown = grid()
        if shown is None or index >= len(shown.rows):
            return []
        row = shown.rows[index]
        columns = (row.label,) if len(row.cells) == 1 else shown.columns[-len(row.cells) :]
        return [cell_stop(row, *pair) for pair in zip(columns, row.cells, strict=False)]

    def cell_stop(row: Row, column: Message, cell: Score | Message) -> Stop:
        def press() -> Outcome:
            title = msg("{row} · {column}", row=row.label, column=column)
            if isinstance(cell, Message):
                return Outcome()
            return Outcome(path=cell.opens) if cell.opens else open_score(cell, title, stays=True)

        return Stop(column, press, score_text(cell))

    shown = grid()
    return [
        opening(
            row.label,
            partial(Listing, row.label, partial(cells, index)),
            plain((*map(score_text, row.cells), *filter(None, [row.detail]))),
        )
        for index, row in enumerate(shown.rows if shown else ())
    ]


class PromptPage(Wheel):
    """A prompt, read afresh each time. `beside` is what follows its own stops: by default, Back."""

    def __init__(self, prompt: Callable[[], Prompt], beside: Callable[[], Iterable[Stop]] | None = None) -> None:
        self._prompt = prompt
        self._beside = beside
        self._picked: list[int] = []  # options of the form, or ticks
        self._entered: dict[str, float] = {}  # by each field's words
        first = prompt()
        self.position = first.grid.focus if first.grid else 0
        self.outlasts_play = bool(first.entry or first.checks or first.notes)

    def contents(self) -> tuple[Message, Sequence[Stop]]:
        prompt = self._prompt()
        return prompt.title, [*self._stops(prompt), *(self._beside() if self._beside else [BACK_STOP])]

    def _stops(self, prompt: Prompt) -> Iterator[Stop]:
        if prompt.form:
            yield from self._form(prompt.form)
        if prompt.entry:
            yield from self._entry(prompt.entry)
        if prompt.typed:
            yield opening(msg("Spell it…"), partial(_speller, prompt.title, prompt.typed), prompt.detail)
        yield from grid_stops(lambda: self._prompt().grid)
        for note in prompt.notes:
            passage = partial(Passage, note.title, note.text)
            yield opening(note.title, passage, msg("Our ruling") if note.ruling else None)
        for index, check in enumerate(prompt.checks):
            yield Stop(check, partial(self._tick, index), msg("done") if index in self._picked else None)
        yield from (choice_stop(choice) for choice in prompt.choices)
        for counter in prompt.counters:
            for sign, action in (("+", counter.up), ("−", counter.down)):
                label = msg("{label} {sign}", label=counter.label, sign=sign)
                yield playing(label, *filter(None, [action]), detail=counter.value, stays=True)
        if prompt.dismiss:
            yield choice_stop(prompt.dismiss)
        yield from (choice_stop(tab, is_tab=True) for tab in prompt.tabs if not tab.primary)
        yield from map(fact_stop, prompt.facts)
        if prompt.detail and not (prompt.notes or prompt.checks or prompt.typed):
            yield Stop(prompt.detail)

    def _toggle(self, index: int) -> None:
        self._picked.remove(index) if index in self._picked else self._picked.append(index)

    def _tick(self, index: int) -> Outcome:
        self._toggle(index)
        self.position += index in self._picked
        return Outcome()

    def _form(self, form: Form) -> Iterator[Stop]:
        def action() -> str:
            return form.action(self._picked if form.ordered else sorted(self._picked))

        def pick(index: int) -> Outcome:
            self._toggle(index)
            if len(self._picked) > form.most:
                del self._picked[0]
            if len(self._picked) < form.most or form.submit:
                return Outcome()
            answer, self._picked = action(), []
            return Outcome((answer,))

        self._picked = [index for index in self._picked if index < len(form.options)]
        for index, option in enumerate(form.options):
            mark = None
            if index in self._picked:
                mark = msg("picked as no. {n}", n=self._picked.index(index) + 1) if form.ordered else msg("picked")
            yield Stop(option.label, partial(pick, index), mark)
        if form.submit and len(self._picked) >= form.least:
            picks = tuple(form.options[index].label for index in self._picked)
            yield playing(form.submit, action(), detail=plain(picks))

    def _entry(self, entry: Entry) -> Iterator[Stop]:
        values = [self._entered.get(field.words, field.value) for field in entry.fields]

        def submit(entered: Sequence[float]) -> Outcome:
            if not (actions := entry.actions(entered)):
                raise Refusal("answer", msg("Enter a number first."))
            return Outcome(actions)

        def enter(index: int, value: float) -> Outcome:
            entered = entry.with_value(values, index, value)
            self._entered = {field.words: each for field, each in zip(entry.fields, entered, strict=True)}
            if len(entered) == 1 and entry.actions(entered):
                return submit(entered)
            self.position = index + 1
            return BACK

        def press(index: int, label: Message) -> Outcome:
            field = entry.fields[index]
            if (field.low, field.high) == (0, 1):
                return replace(enter(index, 1 - values[index]), closes=False)
            done = partial(enter, index)
            return Outcome(opens=Number(label, values[index], field.low, field.high, done, is_signed=field.signed))

        for index, (field, value) in enumerate(zip(entry.fields, values, strict=True)):
            label = field.label
            if entry.columns:
                label = msg("{row} · {column}", row=label, column=entry.columns[index % len(entry.columns)])
            yield Stop(label, partial(press, index, label), plain(signed(value) if field.signed and value else value))
        yield Stop(entry.submit, partial(submit, values))


def _speller(title: Message, typed: Typed) -> Speller:
    return Speller(title, lambda text: Outcome((typed.action(text),)), typed.value, typed.longest, time=typed.digits)
