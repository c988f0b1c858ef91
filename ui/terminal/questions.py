"""A Prompt as text, and what an answer to it means. Letters pick choices, and numbers fill in the form."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, product
from string import ascii_lowercase

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from companion.rules import text
from companion.rules.text.message import Refusal, msg
from companion.rules.view import Choice, Counter, Form, Prompt
from companion.rules.view.forms import Score
from ui.i18n.language import say, tr
from ui.terminal import entries, scores
from ui.terminal.printing import KEY, grid, style_of, words

_LONGEST_FACE = 3
_MOST_IN_ONE_COLUMN = 6
_CELL = re.compile(r"([a-z]+) ?(=? ?[+-]?[0-9][0-9.,+-]*)?")


@dataclass(frozen=True)
class Answer:
    """What a typed line comes to."""

    actions: tuple[str, ...] = ()
    opens: str = ""
    stays: bool = False  # the menu stays open after it
    is_tab: bool = False
    tick: int | None = None
    then: str = ""  # the answer to the menu that it opens


def _letters() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(ascii_lowercase, repeat=length))


class Question:
    """A prompt with a letter for each thing that can be picked. `ticked` are those of its checks that are done."""

    def __init__(self, prompt: Prompt, names: Sequence[str], ticked: Collection[int] = ()) -> None:
        self.prompt = prompt
        self.ticked = ticked
        self._names = names
        letters = _letters()
        # A sheet's cells come first, so that their letters stay put as its choices come and go.
        self._cells = {
            next(letters): ((down, across), cell)
            for down, row in enumerate(prompt.grid.rows if prompt.grid else ())
            for across, cell in enumerate(row.cells)
            if isinstance(cell, Score) and (cell.change or cell.exact or cell.opens)
        }
        choices = [*prompt.choices, *filter(None, [prompt.dismiss])]
        self._choices = {next(letters): choice for choice in choices}
        self._counters = {next(letters): counter for counter in prompt.counters}
        self._tabs = {next(letters): tab for tab in prompt.tabs}
        self._checks = {next(letters): index for index in range(len(prompt.checks))}
        self._fields = [next(letters) for _ in prompt.entry.fields] if prompt.entry else []
        labels = [say(option.label, names) for option in prompt.form.options] if prompt.form else []
        # The faces of a die are typed as they are. Any other options are given numbers.
        is_short = all(len(label) <= _LONGEST_FACE for label in labels)
        self._has_faces = bool(labels) and is_short and text.is_integer(labels[0])
        self._option_keys = labels if self._has_faces else [str(number + 1) for number in range(len(labels))]

    def answer(self, line: str, verbs: Collection[str] = ()) -> Answer | None:
        """None if the line is no answer, and so may be an action. Raises Refusal for an answer that does not fit."""
        typed = text.fold(line)
        if choice := self._choices.get(typed) or self._tabs.get(typed):
            return Answer(choice.actions, choice.opens, is_tab=typed in self._tabs)
        if counter := self._counters.get(key := typed.rstrip("+- ")):
            return _step(counter, key, typed.removeprefix(key).strip())
        if typed in self._checks:
            return Answer(tick=self._checks[typed])
        if (cell := _CELL.fullmatch(typed)) and cell[1] in self._cells:
            return _change(self._cells[cell[1]][1], cell[1], cell[2])
        if self.prompt.entry and (actions := entries.actions(self.prompt.entry, self._fields, typed)):
            return Answer(actions)
        if self.prompt.typed and typed.partition(" ")[0] not in verbs:
            return Answer((self.prompt.typed.action(_unquoted(line)),))
        if self.prompt.form:
            return self._fill(self.prompt.form, typed.replace(",", " ").split())
        # A choice may be typed as it reads, which is the natural way with numbers.
        named = [choice for choice in self._choices.values() if text.fold(say(choice.label, self._names)) == typed]
        if len(named) == 1 and typed.partition(" ")[0] not in verbs:
            return Answer(named[0].actions, named[0].opens)
        return None

    def _fill(self, form: Form, typed: list[str]) -> Answer | None:
        places = {text.fold(key).lstrip("+"): place for place, key in enumerate(self._option_keys)}
        picked = [places.get(word.lstrip("+")) for word in typed]
        if not typed or (picked[0] is None and not text.is_integer(typed[0])):
            return None
        if None in picked or len(set(picked)) < len(picked) or not form.least <= len(picked) <= form.most:
            raise Refusal("answer", msg("That does not fit. {how}", how=self._how_to_fill(form)))
        return Answer((form.action(place for place in picked if place is not None),))

    def _how_to_fill(self, form: Form) -> str:
        keys = self._option_keys
        is_range = len(keys) > 2 and all(map(text.is_integer, keys))
        among = tr("{first} to {last}", first=keys[0], last=keys[-1]) if is_range else ", ".join(keys)
        if form.most == 1:
            return tr("Type the roll: {among}.", among=among) if form.die else tr("Type one of {among}.", among=among)
        if form.ordered:
            return tr("Type numbers from {among} in order, with spaces between.", among=among)
        if form.least == form.most:
            return tr("Type {n} different numbers from {among}.", n=form.most, among=among)
        return tr("Type any of {among}, with spaces between.", among=among)

    def drawn(self) -> Group:
        prompt, names = self.prompt, self._names
        parts: list[RenderableType] = [words(say(prompt.title, names), "bold yellow")] if prompt.title.text else []
        if prompt.detail:
            parts.append(words(say(prompt.detail, names), "dim"))
        if self._tabs:
            parts.append(Text("  ").join(self._tab(key, tab) for key, tab in self._tabs.items()))
        if prompt.facts:
            parts.append(
                grid(
                    (
                        words(("▶ " if fact.active else "  ") + say(fact.label, names), "bold"),
                        words(say(fact.value, names)),
                        words(say(fact.detail, names)),
                    )
                    for fact in prompt.facts
                )
            )
        if prompt.form:
            parts += self._form(prompt.form)
        listed = [self._choice(key, choice) for key, choice in self._choices.items()]
        listed += [self._counter(key, counter) for key, counter in self._counters.items()]
        return Group(*parts, *self._body(), _listed(listed))

    def _body(self) -> Iterator[RenderableType]:
        prompt, names = self.prompt, self._names
        if prompt.entry:
            yield from entries.drawn(prompt.entry, self._fields, names)
        if prompt.typed:
            now = prompt.typed.value and " " + tr("It is now: {value}", value=prompt.typed.value)
            yield words("  " + tr("Type it, in double quotes if it reads like an action.") + now, "cyan")
        if prompt.grid:
            keys = {place: key for key, (place, _) in self._cells.items()}
            yield scores.sheet(prompt.grid, names, lambda *place: keys.get(place, ""))
            if key := next(iter(self._cells), ""):
                yield words("  " + tr("Type a cell and its number, as in {key} 12 or {key} +3.", key=key), "cyan")
        for note in prompt.notes:
            ruling = words(" " + tr("(our ruling)") if note.ruling else "", "italic magenta")
            yield Text.assemble("  ", words(say(note.title, names), "bold"), ruling)
            yield Padding(words(say(note.text, names)), (0, 0, 0, 4), expand=False)
        if prompt.checks:
            yield grid(
                (Text.assemble((f"  {key} ", KEY), "☑" if index in self.ticked else "☐"), words(say(check, names)))
                for (key, index), check in zip(self._checks.items(), prompt.checks, strict=True)
            )

    def _form(self, form: Form) -> Iterator[RenderableType]:
        if not self._has_faces:
            options = zip(self._option_keys, form.options, strict=True)
            yield _listed([_entry(key, say(option.label, self._names), option.icon) for key, option in options])
        purpose = f"{say(form.submit, self._names)}. " if form.submit else ""
        yield words(f"  {purpose}{self._how_to_fill(form)}", "cyan")

    def _choice(self, key: str, choice: Choice) -> Text:
        label = say(choice.label, self._names) + " ✓" * choice.selected
        if not (choice.actions or choice.opens):  # greyed out
            return words(f"  {' ' * len(key)}  {label}  {say(choice.detail, self._names)}", "dim")
        return _entry(key, label, choice.icon, say(choice.detail, self._names))

    def _counter(self, key: str, counter: Counter) -> Text:
        label = say(counter.label, self._names)
        # Counters that only their icons tell apart, such as the loose stones of each element.
        if sum(other.label == counter.label for other in self._counters.values()) > 1:
            label += " " + tr("{term}", term=counter.icon.rpartition(" ")[2])
        return _entry(
            f"{key}+ {key}-", tr("{label}: {value}", label=label, value=say(counter.value, self._names)), counter.icon
        )

    def _tab(self, key: str, tab: Choice) -> Text:
        label = say(tab.label, self._names)
        return _entry(key, f"[{label}]" if tab.primary else label)


def _step(counter: Counter, key: str, sign: str) -> Answer:
    if sign not in ("+", "-"):
        raise Refusal("answer", msg("Type {key}+ for one more, or {key}- for one less.", key=key))
    if not (action := counter.up if sign == "+" else counter.down):
        raise Refusal("answer", msg("{label} goes no further that way.", label=counter.label))
    return Answer((action,), stays=True)


def _change(score: Score, key: str, typed: str | None) -> Answer:
    if score.opens and not (typed and (score.change or score.exact)):
        return Answer(opens=score.opens, then=(typed or "").lstrip("= "))
    if not typed:
        raise Refusal("answer", msg("Type a cell and its number, as in {key} 12 or {key} +3.", key=key))
    return Answer((scores.changed(score, typed),), stays=True)


def _unquoted(line: str) -> str:
    line = text.tidy(line).strip()
    return line[1:-1] if len(line) > 1 and line[0] == line[-1] == '"' else line


def _entry(key: str, label: str, icon: str = "", detail: str = "") -> Text:
    return Text.assemble((f"  {key}", KEY), "  ", words(label, style_of(icon)), words(detail and f"  {detail}", "dim"))


def _listed(lines: list[Text]) -> RenderableType:
    return Group(*lines) if len(lines) <= _MOST_IN_ONE_COLUMN else Columns(lines, column_first=True)
