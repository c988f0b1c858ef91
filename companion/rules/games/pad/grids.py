"""A pad's numbers as they are shown and touched: alone, or laid out like a paper score sheet."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from ...text import at
from ...text.amounts import Number, shown
from ...text.message import Message, Seat, msg, msg_as, plain
from ...view import Grid, Row
from ...view.forms import Score
from . import standings
from .cells import amounts, entry
from .entering import Form, first_wanted, total_cell, worth
from .formula.tree import Owner, named
from .scenes import Moment
from .sheet import COUNTER, SCORE, Count, Line, Sheet
from .state import State


def cell(count: Count, value: Number | None, what: str) -> Score:
    """`what` names it in an action."""
    actions = f"add {what} {{}}", f"set {what} {{}}"
    limits = count.low, count.high
    return Score(
        count.label, shown(value or 0), *actions, *limits, value is None, icon=count.icon, decimals=not count.step
    )


def main_score(sheet: Sheet, state: State, place: int) -> Score:
    score = cell(sheet.score, state.total(place), f"{at(place)} score")
    if sheet.rows or (sheet.round_rows and not sheet.types_points):
        return replace(score, change="", exact="", opens=f"why {at(place)}")
    is_a_sum = sheet.maths.lines and sheet.score.loses_at is None
    return replace(score, change=f"score {at(place)} {{}}", opens=f"why {at(place)}" if is_a_sum else "")


def counter_cells(state: State, count: Count, place: int) -> list[Score]:
    """One, or one for each opponent."""
    values, what = amounts(state, count, place), f"{at(place)} {count.key}"
    if not count.per_opponent:
        return [cell(count, values[0], what)]
    return [
        cell(
            replace(count, label=msg("{name} from {player}", name=count.label, player=Seat(seat))),
            value,
            f"{what} {at(seat)}",
        )
        for seat, value in enumerate(values)
        if state.side_of(seat) != place
    ]


def on_the_panel(state: State, count: Count, place: int) -> Score:
    if not count.per_opponent:
        return counter_cells(state, count, place)[0]
    values = amounts(state, count, place)
    worst = sorted((seat for seat, value in enumerate(values) if value), key=lambda seat: -values[seat])
    parts = tuple(msg("{player} {change}", player=Seat(seat), change=shown(values[seat])) for seat in worst)
    return Score(count.label, shown(max(values)), opens=f"side {place}", icon=count.icon, shown=plain(parts or 0))


def shared_cells(sheet: Sheet, state: State) -> list[Score]:
    return [cell(count, entry(state, count, 0), count.key) for count in sheet.shared]


def _round_cell(sheet: Sheet, state: State, number: int, place: int) -> Score:
    side, count = state.sides[place], replace(SCORE, label=sheet.round_name(number))
    is_open, what = number > len(side.rounds), f"{at(place)} round {number}"
    value = open_points(state, place) if is_open else side.rounds[number - 1]
    made = cell(count, None if is_open and not value and not side.entered else value, what)
    if sheet.round_rows and not sheet.types_points:
        return replace(made, change="", exact="", opens=f"fields {number}")
    return replace(made, clear=f"set {what} none" if is_open and not made.blank else "", optional=state.is_out(place))


def open_points(state: State, place: int) -> Number:
    book = state.book
    return state.sides[place].points + (book.earned[place] if book and place not in book.fixed else 0)


def _round_rows(sheet: Sheet, state: State, sides: Sequence[int]) -> list[Row]:
    is_dropped = state.result and not any(open_points(state, place) for place in state.places)
    numbers = range(1, len(state.sides[0].rounds) + 2 - bool(is_dropped))
    return [
        Row(sheet.round_name(number), tuple(_round_cell(sheet, state, number, place) for place in sides))
        for number in numbers
    ]


def moment_of(sheet: Sheet, state: State, side: int) -> Moment:
    """One who has left is looked at as though they had stayed."""
    return Moment(sheet, state, state.seated + (state.seats_of(side) if state.has_left(side) else []))


def _points(sheet: Sheet, state: State, lines: Sequence[Line]) -> list[list[Number]]:
    """By line, then by side."""
    everyone = Moment(sheet, state, state.seated) if lines else None
    by_line = [everyone.scene.by_team(line.node) for line in lines if everyone]
    for side in filter(state.has_left, state.places):
        for points, line in zip(by_line, lines, strict=True):
            points[side] = moment_of(sheet, state, side).scene.by_team(line.node)[side]
    return [[points[side] for side in state.places] for points in by_line]


def rest_of(sheet: Sheet, state: State, side: int, counted: Number) -> Number:
    """What is in a total beside the start, the rounds and these points."""
    rounds = (state.sides[side].ended or 0) + open_points(state, side) if state.terms.by_rounds else 0
    return state.total(side) - state.terms.start - rounds - counted


def _last_rows(sheet: Sheet, state: State, sides: Sequence[int], points: list[list[Number]]) -> list[Row]:
    rest = [rest_of(sheet, state, side, sum(line[side] for line in points)) for side in sides]
    rows = [Row(msg("Other points"), tuple(plain(shown(each)) for each in rest))] if any(rest) else []
    return rows + [Row(msg_as("score", "Start"), (plain(state.terms.start),) * len(sides))] * bool(state.terms.start)


def _bonus_row(sheet: Sheet, state: State, line: Line, points: list[Number], sides: Sequence[int]) -> Row:
    bonus = sheet.bonuses[int(line.field.split()[-1])]
    towards = named(line.field)
    towards.owner = Owner.TEAM
    cells = (
        shown(points[side]) or f"{shown(moment_of(sheet, state, side).scene.by_team(towards)[side])}/{bonus.at_least}"
        for side in sides
    )
    return Row(line.label, tuple(map(plain, cells)))


def whole_sheet(sheet: Sheet, state: State, focus: Message | None = None, own: int | None = None) -> Grid:
    """All that makes up each score, and the total. `focus` is the label of the row to start at."""
    form, points = Form(sheet, state, 0, own), _points(sheet, state, sheet.maths.lines)
    sides, rows = list(map(state.side_of, form.seats)), form.rows()
    for line, by_side in zip(sheet.maths.lines, points, strict=True):
        count = sheet.fields.get(line.field)
        if count and count.group == COUNTER and not count.per_opponent:
            rows.append(Row(worth(count), tuple(counter_cells(state, count, side)[0] for side in sides)))
        elif line.field and not count:
            last = worth(sheet.bonuses[int(line.field.split()[-1])].categories[-1])
            after = next((index + 1 for index, row in enumerate(rows) if row.label == last), len(rows))
            rows.insert(after, _bonus_row(sheet, state, line, by_side, sides))
        elif not count or count.group == COUNTER:
            rows.append(Row(line.label, tuple(plain(shown(by_side[side])) for side in sides)))
    rows += _round_rows(sheet, state, sides) if state.terms.by_rounds else ()
    rows += _last_rows(sheet, state, sides, points)
    first = next((index for index, row in enumerate(rows) if row.label == focus), 0)
    cursor = first_wanted(rows[: first + 1] if focus else rows, first)
    total = Row(msg("Total"), tuple(total_cell(state, seat) for seat in form.seats), strong=True)
    return Grid(form.columns, (*rows, total), first if focus or not cursor else cursor[0], cursor=cursor)


def by_rank(sheet: Sheet, state: State) -> Grid:
    """The sides from first to last."""
    winners = state.result.winners if state.result else ()
    order = standings.places(sheet, state, winners)
    best = {side: min(order[seat] for seat in state.seats_of(side)) for side in state.places}
    rows = (
        Row(
            state.name_of(side),
            (
                plain(best[side]),
                total_cell(state, side)
                if state.terms.by_rounds or sheet.maths.lines
                else plain(shown(state.total(side))),
                *(_fixed(on_the_panel(state, each, side)) for each in sheet.counters),
            ),
            strong=side in map(state.side_of, winners),
        )
        for side in sorted(best, key=best.__getitem__)
    )
    return Grid((msg("Rank"), *(count.label for count in (sheet.score, *sheet.counters))), tuple(rows))


def final(sheet: Sheet, state: State) -> Grid:
    """The totals and then their parts, the winner's first; or, where a score has no parts, the sides by rank."""
    if not (state.terms.by_rounds or sheet.rows or (sheet.maths.lines and sheet.score.loses_at is None)):
        return by_rank(sheet, state)
    order = standings.places(sheet, state, state.result.winners if state.result else ())
    sides = sorted(state.places, key=lambda side: min(order[seat] for seat in state.seats_of(side)))
    points = _points(sheet, state, sheet.maths.lines)
    rows = [Row(msg("Total"), tuple(total_cell(state, side) for side in sides), strong=True)]
    rows += [
        Row(line.label, tuple(plain(shown(by_side[side])) for side in sides))
        for line, by_side in zip(sheet.maths.lines, points, strict=True)
    ]
    lines: tuple[tuple[float, ...], ...] = ()
    if state.terms.by_rounds:
        rows += [replace(row, cells=tuple(map(_fixed, row.cells))) for row in _round_rows(sheet, state, sides)]
        running = (accumulate(state.sides[side].rounds, initial=state.terms.start) for side in sides)
        lines = tuple(tuple(map(shown, totals)) for totals in running) if len(state.sides[0].rounds) > 1 else ()
    rows += _last_rows(sheet, state, sides, points)
    return Grid(tuple(map(state.name_of, sides)), tuple(rows), lines=lines)


def _fixed(cell: Score | Message) -> Message:
    return cell if isinstance(cell, Message) else cell.shown or plain("·" if cell.blank else cell.value)
