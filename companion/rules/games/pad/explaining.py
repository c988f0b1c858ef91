"""How a total was reached: each part of it, with the working."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...text import at
from ...text.amounts import Number, shown
from ...text.message import Message, Refusal, Seat, msg, msg_as, plain
from ...view import Choice, Grid, Prompt, Row
from ...view.forms import Score
from . import grids, reckoning
from .cells import book_of
from .formula.tree import Owner
from .formula.working import steps, working
from .scenes import Moment
from .sheet import Line, Sheet
from .state import Round, State


def _amount(label: Message, points: Number, *, strong: bool = False) -> Row:
    return Row(label, (plain(shown(points)),), strong)


def _worked(sheet: Sheet, moment: Moment, lines: Sequence[Line], seats: Sequence[int]) -> Iterator[tuple[Row, Number]]:
    """Each line that gave these players something, after the named formulas that it rests on."""
    scene, told = moment.scene, set[tuple[str, str]]()
    seats = [seat for seat in seats if seat in moment.seats]
    for line in lines:
        for seat in seats if line.node.owner is Owner.PLAYER else seats[:1]:
            place = moment.seats.index(seat)
            points, how = scene.value(line.node)[place], working(scene, line.node, place)
            if not points:
                continue
            for name, step in steps(scene, line.node, place):
                if name in sheet.maths.labels and (name, step) not in told:
                    told.add((name, step))
                    yield Row(sheet.maths.labels[name], (), detail=plain(step)), 0
            label = line.label
            if len(seats) > 1 and line.node.owner is Owner.PLAYER:
                label = msg("{first} · {second}", first=Seat(seat), second=label)
            yield Row(label, (plain(shown(points)),), detail=plain(how) if how else None), points


def _grid(rows: list[Row], total: Number) -> Grid:
    return Grid((msg("Points"),), (*rows, _amount(msg("Total"), total, strong=True)))


def of_total(sheet: Sheet, state: State, side: int) -> Prompt:
    rows, counted = [_amount(msg_as("score", "Start"), state.terms.start)] * bool(state.terms.start), []
    if sheet.maths.lines:
        counted = list(_worked(sheet, grids.moment_of(sheet, state, side), sheet.maths.lines, state.seats_of(side)))
    rows += [row for row, _ in counted]
    if state.terms.by_rounds:
        so_far = grids.open_points(state, side)
        for number, points in enumerate((*state.sides[side].rounds, *[so_far] * bool(so_far)), 1):
            name = sheet.round_name(number)
            cell = Score(name, shown(points), opens=f"why {at(side)} {number}")
            rows.append(Row(name, (cell if sheet.scores_rounds else plain(cell.value),)))
    if rest := grids.rest_of(sheet, state, side, sum(points for _, points in counted)):
        rows.append(_amount(msg("Other points"), rest))
    choices = [Choice(msg("Score sheet"), opens=f"column {at(side)}", icon="pad")] * bool(sheet.rows)
    choices.append(Choice(msg("Correct the total"), opens=f"total {at(side)}", icon="edit"))
    grid = _grid(rows, state.total(side))
    return Prompt(
        "why", state.name_of(side), msg("How it adds up"), side, () if state.result else tuple(choices), grid=grid
    )


def _moments(sheet: Sheet, state: State, side: int, number: int) -> Iterator[tuple[Moment, list[int]]]:
    """Each deal of this round in which the side scored, with the seats that did."""
    seats, is_open = state.seats_of(side), number > len(book_of(state).past)
    with suppress(Refusal):  # past a limit there is no working to show
        for of_round, deal, moment in reckoning.Reckoning(sheet, state, afresh=True).replay():
            if of_round > number:
                return
            if of_round == number and deal.turn in (None, *seats):
                yield moment, seats
        if is_open and not state.result and any(book_of(state).current) and (not sheet.by_turns or state.turn in seats):
            yield from ((ahead[0], seats) for ahead in [reckoning.preview(sheet, state)] if ahead)


def of_round(sheet: Sheet, state: State, side: int, number: int) -> Prompt:
    past = book_of(state).past
    ended = Round.unpacked(past[number - 1]) if number <= len(past) else reckoning.open_round(state)
    typed, counted = reckoning.padded(ended.typed, len(state.sides))[side], list[tuple[Row, Number]]()
    if side not in ended.fixed:
        for moment, seats in _moments(sheet, state, side, number):
            counted += _worked(sheet, moment, sheet.maths.round_lines, seats)
    rows = [row for row, _ in counted] + [_amount(msg("Typed points"), typed)] * bool(typed or side in ended.fixed)
    choices = [Choice(msg("Change the entries"), opens=f"fields {number}", icon="edit")] * bool(
        number < state.round and sheet.round_rows
    )
    title = msg("{first} · {second}", first=state.name_of(side), second=sheet.round_name(number))
    total = state.sides[side].rounds[number - 1] if number <= len(past) else typed + sum(each for _, each in counted)
    grid = _grid(rows, total)
    return Prompt("why", title, msg("How it adds up"), side, () if state.result else tuple(choices), grid=grid)
