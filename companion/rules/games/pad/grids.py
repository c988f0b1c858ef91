"""A pad's numbers as they are shown and touched: alone, or laid out like a paper score sheet."""

from dataclasses import replace

from ...text import at
from ...text.message import Message, msg, msg_as, plain
from ...view import Grid, Row
from ...view.forms import Score
from . import standings
from .sheet import Count, Sheet
from .state import State


def cell(count: Count, value: int | None, place: int | None) -> Score:
    """With no side, it is a counter of the table's."""
    what = count.key if place is None else f"{at(place)} {count.key}"
    shown = Score(count.label, value or 0, low=count.low, high=count.high, blank=value is None, icon=count.icon)
    if count.values:
        return replace(shown, opens=f"pick {place} {count.key}")
    return replace(shown, change=f"add {what} {{}}", exact=f"set {what} {{}}")


def _blankable(count: Count, value: int | None, place: int) -> Score:
    return replace(cell(count, value, place), clear="" if value is None else f"set {at(place)} {count.key} none")


def main_score(sheet: Sheet, state: State, place: int) -> Score:
    shown = cell(sheet.score, standings.total(sheet, state, place), place)
    if sheet.categories:
        return replace(shown, change="", exact="", opens="categories")
    return replace(shown, change=f"score {at(place)} {{}}", exact=f"set {at(place)} score {{}}")


def counters(sheet: Sheet, state: State, place: int) -> tuple[Score, ...]:
    return tuple(cell(*pair, place) for pair in zip(sheet.counters, state.sides[place].counters, strict=True))


def worth(count: Count) -> Message:
    if count.points in (0, 1):
        return count.label
    return msg("{name} × {n}", name=count.label, n=count.points)


def _round_rows(sheet: Sheet, state: State) -> list[Row]:
    columns = [(*side.rounds, side.points) for side in state.sides]
    kept = len(columns[0]) - bool(state.result and not any(side.points for side in state.sides))
    rows = []
    for number in range(1, kept + 1):
        count = Count(f"round {number}", sheet.round_name(number))
        still_open = number == len(columns[0])
        values = (
            column[number - 1] or (None if still_open and not side.entered else 0)
            for side, column in zip(state.sides, columns, strict=True)
        )
        made = _blankable if still_open else cell
        rows.append(Row(count.label, tuple(made(count, value, place) for place, value in enumerate(values))))
    return rows


def _category_rows(sheet: Sheet, state: State) -> list[Row]:
    rows = []
    for index, count in enumerate(sheet.categories):
        cells = (_blankable(count, side.categories[index], place) for place, side in enumerate(state.sides))
        rows.append(Row(worth(count), tuple(cells)))
        for bonus in (bonus for bonus in sheet.bonuses if max(bonus.categories) == index):
            progress = (
                plain(standings.earned(sheet, side, bonus))
                if state.result or standings.earned(sheet, side, bonus)
                else plain(f"{standings.towards(sheet, side, bonus)}/{bonus.at_least}")
                for side in state.sides
            )
            rows.append(Row(bonus.label, tuple(progress)))
    return rows


def whole_sheet(sheet: Sheet, state: State, focus: Message | None = None) -> Grid:
    """Every part of each side's score, and their sum. `focus` is the label of the row to show first."""
    rows = [*_category_rows(sheet, state), *(_round_rows(sheet, state) if state.terms.by_rounds else ())]
    for index, count in enumerate(sheet.counters):
        if count.points:
            cells = (cell(count, side.counters[index], place) for place, side in enumerate(state.sides))
            rows.append(Row(worth(count), tuple(cells)))
    if rows and not state.terms.by_rounds and any(side.points for side in state.sides):
        rows.append(Row(msg("Other points"), tuple(plain(side.points) for side in state.sides)))
    if rows and state.terms.start:
        rows.append(Row(msg_as("score", "Start"), (plain(state.terms.start),) * len(state.sides)))
    rows.append(Row(msg("Total"), tuple(map(plain, standings.totals(sheet, state))), strong=True))
    first = next((index for index, row in enumerate(rows) if row.label == focus), 0)
    return Grid(tuple(map(state.name_of, state.places)), tuple(rows), first)


def column(sheet: Sheet, state: State, place: int) -> Grid:
    """One side's part of the sheet, at its first blank."""
    rows = tuple(replace(row, cells=row.cells[place : place + 1]) for row in whole_sheet(sheet, state).rows)
    blanks = (index for index, row in enumerate(rows) if isinstance(row.cells[0], Score) and row.cells[0].blank)
    return Grid((state.name_of(place),), rows, next(blanks, 0))


def final(sheet: Sheet, state: State) -> Grid:
    """The totals and then their parts; or, where a score has no parts, the sides from first to last."""
    grid = whole_sheet(sheet, state)
    if len(grid.rows) > 1:
        *parts, total = (replace(row, cells=tuple(map(_fixed, row.cells))) for row in grid.rows)
        return replace(grid, rows=(total, *parts))
    assert state.result
    winning, order = set(map(state.side_of, state.result.winners)), state.result.ranks
    rows = (
        Row(
            state.name_of(place),
            tuple(map(plain, (state.result.scores[place], *state.sides[place].counters))),
            strong=place in winning,
        )
        for place in sorted(state.places, key=lambda place: order[place] if order else 0)
    )
    return Grid(tuple(count.label for count in (sheet.score, *sheet.counters)), tuple(rows))


def _fixed(shown: Score | Message) -> Message:
    return plain("·" if shown.blank else shown.value) if isinstance(shown, Score) else shown
