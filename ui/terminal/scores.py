"""Scores as text, and the short way to change one: a name and a signed number."""

import re
from collections.abc import Callable, Sequence

from rich.table import Table
from rich.text import Text

from companion.rules import text
from companion.rules.engine.scoring import signed
from companion.rules.text.amounts import amount as added_up
from companion.rules.text.amounts import shown as as_float
from companion.rules.text.message import Message, Refusal, Seat, digits, msg
from companion.rules.text.words import find_seat
from companion.rules.view import Grid, Track, View
from companion.rules.view.forms import Score
from ui.i18n.language import say
from ui.terminal.printing import KEY, words

_CHANGE = re.compile(r"(?:=[+-]?|[+-])[0-9][0-9.,+-]*")
_TRACK_WIDTH = 20
_NAME_WIDTH = 16


def shown(score: Score, change: float = 0, names: Sequence[str] = ()) -> Text:
    value = words("–" if score.blank else say(score.shown, names) or digits(score.value), "bold")
    return Text.assemble(words(f"({signed(change)}) ", "red" if change < 0 else "green"), value) if change else value


def along(track: Track, value: float) -> Text:
    """A bar that shows how far a score has come along the track."""
    marks = {mark.count * _TRACK_WIDTH // track.end for mark in track.marks}
    reached = int(max(0, value) * _TRACK_WIDTH // track.end)
    line = "".join(("━╋" if step <= reached else "─┼")[step in marks] for step in range(1, _TRACK_WIDTH + 1))
    return Text.assemble((line[:reached], "cyan"), (line[reached:], "dim"), (f" {track.end}", "dim"))


def sheet(grid: Grid, names: Sequence[str], key_of: Callable[[int, int], str] = lambda *_: "") -> Table:
    """`key_of` gives the letter of the cell at a row and column."""

    def cell(value: Score | Message, key: str) -> Text:
        content = shown(value, names=names) if isinstance(value, Score) else words(say(value, names))
        return Text.assemble((f"{key} ", KEY), content) if key else content

    rows = [
        (
            msg("{first} · {second}", first=row.label, second=row.detail) if row.detail else row.label,
            [cell(value, key_of(down, across)) for across, value in enumerate(row.cells)],
            row.strong,
        )
        for down, row in enumerate(grid.rows)
    ]
    return table_of(grid.columns, rows, names)


def table_of(
    columns: Sequence[Message], rows: Sequence[tuple[Message, Sequence[Text], bool]], names: Sequence[str]
) -> Table:
    """A heading gives way before a number does."""
    table = Table(box=None, header_style="dim", collapse_padding=len(columns) > 6)
    table.add_column(max_width=2 * _NAME_WIDTH, overflow="fold")
    for index, column in enumerate(columns):
        widest = max((len(cells[index]) for _, cells, _ in rows if index < len(cells)), default=1)
        heading = words(say(column, names))
        heading.truncate(max(widest, min(_NAME_WIDTH, 60 // len(columns) - 1)), overflow="ellipsis")
        table.add_column(heading, justify="right", no_wrap=True)
    for label, cells, is_strong in rows:
        table.add_row(words(say(label, names)), *cells, style="bold" if is_strong else "")
    return table


def _number(score: Score, typed: str, low: int, high: int) -> float:
    """A sum is added up."""
    if text.is_integer(typed):
        return text.integer(typed, low, high)
    value = as_float(added_up(typed))
    return value if score.decimals else text.integer(digits(value), low, high)


def changed(score: Score, typed: str) -> str:
    """The action for "+3", "-3", or "=12". A number with no sign sets the score too."""
    typed = text.fold(typed).replace(" ", "")
    if typed.startswith(("+", "-")):
        by = _number(score, typed, -text.MAX_NUMBER, text.MAX_NUMBER)
        return score.change.replace("{}", "+" * (by >= 0) + digits(by)) if score.change else score.set(score.value + by)
    value = _number(score, typed.removeprefix("="), score.low, score.high)
    return score.set(value) if score.exact else score.step(value - score.value)


def shorthand(typed: Sequence[str], view: View, names: Sequence[str]) -> tuple[str, ...]:
    """The actions for "Ana -3", "Ana =12", "Ana -3 Ben -3", or "+2" for whoever has the turn. None if it is not so."""
    if len(typed) == 1 and view.turn is not None:
        typed = [text.at(view.turn), *typed]
    amounts = [text.fold(amount) for amount in typed[1::2]]
    seats = [seat for name in typed[::2] if (seat := find_seat(name, names)) is not None]
    is_change = all(map(_CHANGE.fullmatch, amounts))
    if not (is_change and len(typed) == 2 * len(seats) and any(panel.scores for panel in view.panels)):
        return ()
    scores = [next(iter(view.panel_of(seat).scores), None) for seat in seats]
    if view.together and len(seats) > 1 and not any(amount.startswith("=") for amount in amounts):
        changes = (f"{text.at(seat)} {amount}" for seat, amount in zip(seats, amounts, strict=True))
        return (view.together.replace("{}", " ".join(changes)),)
    actions = []
    for seat, score, amount in zip(seats, scores, amounts, strict=True):
        if score is None or not (score.change or score.exact):
            raise Refusal(
                "score", msg("{player}’s score is a sum of parts. Type menu to enter one.", player=Seat(seat))
            )
        actions.append(changed(score, amount))
    return tuple(actions)
