"""Says who leads, who is out, and whether the game is decided."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from ...engine.scoring import ranks
from ...text.amounts import Number
from ...text.message import Message, Refusal
from ...values import changed
from .cells import amounts, book_of, entry
from .formula.tree import Node
from .reckoning import failures, preview, worked_out
from .scenes import Moment
from .sheet import MOST_ROUNDS, Sheet
from .state import State

Merit = tuple[Number, ...]
_LEFT, _OUT, _IN, _WON = range(4)


def now(sheet: Sheet, state: State) -> Moment:
    return Moment(sheet, state, state.seated)


def _sides_where(sheet: Sheet, state: State, node: Node | None) -> list[int]:
    return [side for side, holds in now(sheet, state).scene.by_team(node).items() if holds] if node else []


def _at_mark(sheet: Sheet, state: State, place: int, *, winning: bool) -> bool:
    if not winning and sheet.score.reached(sheet.score.loses_at, state.total(place)):
        return True
    marks = ((count, count.wins_at if winning else count.loses_at) for count in sheet.counters)
    return any(
        count.reached(mark, value)
        for count, mark in marks
        if mark is not None
        for value in amounts(state, count, place)
    )


def knocks_out(sheet: Sheet) -> bool:
    return bool(sheet.maths.out_when) or any(count.loses_at is not None for count in (sheet.score, *sheet.counters))


def up_to_date(sheet: Sheet, state: State, corrected: int | None = None) -> State:
    """With all that follows from the entries. Whatever a View will work out is tried here, where it can be refused."""
    maths = sheet.maths
    if state.book:
        state = worked_out(sheet, state, corrected)
    if maths.last_round:
        last = max(1, min(MOST_ROUNDS, int(now(sheet, state).scene.value(maths.last_round)[0])))
        state = replace(state, terms=replace(state.terms, last_round=last))
    if maths.checks:
        failing = tuple(failures(now(sheet, state), maths.checks))
        state = replace(state, book=replace(book_of(state), failing=failing))
    for line in (*maths.tie_breaks, *maths.shown):
        now(sheet, state).scene.by_team(line.node)
    return _with_outs(sheet, state) if knocks_out(sheet) else state


def _with_outs(sheet: Sheet, state: State) -> State:
    by_formula = _sides_where(sheet, state, sheet.maths.out_when)
    moment = state.book.dealt if state.book else 0, 1 + max((side.out or (0, 0))[1] for side in state.sides)
    sides = list(state.sides)
    for place, side in enumerate(sides):
        is_out = place in by_formula or _at_mark(sheet, state, place, winning=False)
        if is_out != bool(side.out):
            sides[place] = changed(side, {"out": moment if is_out else None})
    return replace(state, sides=tuple(sides))


def missing(state: State) -> list[int]:
    """The sides that the open round is waiting for."""
    return [place for place in state.places if not state.sides[place].entered and not state.is_out(place)]


def ahead(sheet: Sheet, state: State) -> list[Number]:
    """What the formulas would give each side if the round ended now."""
    with suppress(Refusal):
        if sheet.scores_rounds and not sheet.by_turns and (found := preview(sheet, state)):
            return found[1]
    return list(state.book.earned) if state.book else [0] * len(state.sides)


def merits(sheet: Sheet, state: State) -> list[Merit]:
    """Those still in by score and tie-breaks; then those who are out, and those who left, the later the better."""
    ties = [now(sheet, state).scene.by_team(line.node) for line in sheet.maths.tie_breaks]

    def merit(place: int) -> Merit:
        if state.has_left(place):
            return _LEFT, max(map(state.left.index, state.seats_of(place)))
        if out := state.sides[place].out:
            return _OUT, *out
        return _IN, state.total(place) * (-1 if state.terms.wins == "lowest" else 1), *(tie[place] for tie in ties)

    return list(map(merit, state.places))


def leaders(sheet: Sheet, state: State, among: Collection[int] | None = None) -> list[int]:
    """The best of those who are still in."""
    merit = merits(sheet, state)
    running = [place for place in (state.places if among is None else among) if not state.is_out(place)]
    return [place for place in running if merit[place] == max(merit[other] for other in running)]


def tie_broken_by(sheet: Sheet, state: State) -> Message | None:
    """The tie-break that parted the first two, if one did."""
    best = sorted(merits(sheet, state), reverse=True)[:2] if sheet.maths.tie_breaks else []
    if len(best) < 2 or best[0][:2] != best[1][:2] or best[0][0] != _IN:
        return None
    parted = zip(sheet.maths.tie_breaks, best[0][2:], best[1][2:], strict=True)
    return next((line.label for line, first, second in parted if first != second), None)


def places(sheet: Sheet, state: State, winners: Collection[int] = ()) -> tuple[int, ...]:
    """By seat. Teams are placed as teams, and each who left comes after them all."""
    winning = {state.side_of(seat) for seat in winners}
    staying = [place for place in state.places if place in winning or not state.has_left(place)]
    merit = merits(sheet, state)
    level = state.terms.together
    order = ranks([(_WON,) if place in winning else (_IN,) if level else merit[place] for place in staying])
    gone = [seat for seat in reversed(state.left) if seat not in winners]
    return tuple(
        len(staying) + 1 + gone.index(seat) if seat in gone else order[staying.index(state.side_of(seat))]
        for seat in range(state.players)
    )


def target_reached(sheet: Sheet, state: State) -> bool:
    """A table that wins together adds its scores up. Where a formula says who wins, the target ends nothing."""
    terms = state.terms
    if terms.target is None or sheet.maths.win_needs_target:
        return False
    points, start = [state.total(place) for place in state.places if not state.has_left(place)], terms.start
    if terms.together:
        points, start = [sum(state.totals)], start * len(state.sides)
    return any(value >= terms.target if terms.target > start else value <= terms.target for value in points)


def ends_at_target(sheet: Sheet, state: State) -> bool:
    is_level = sheet.plays_on and not state.terms.together and len(leaders(sheet, state)) > 1
    return not is_level and target_reached(sheet, state)


def decided(sheet: Sheet, state: State) -> list[int] | None:
    """The winning sides, if a mark or a formula ends the game at once."""
    shared = [(count, entry(state, count, 0) or 0) for count in sheet.shared]
    standing = [place for place in state.places if not state.is_out(place)]
    if not standing or any(count.reached(count.loses_at, value) for count, value in shared):
        return []
    arrived = [place for place in standing if _at_mark(sheet, state, place, winning=True)]
    if sheet.maths.wins_when and not arrived and not (sheet.maths.win_needs_target and state.terms.target is None):
        arrived = leaders(sheet, state, _sides_where(sheet, state, sheet.maths.wins_when))
    if state.terms.together:
        won = arrived or any(count.reached(count.wins_at, value) for count, value in shared)
        return list(state.places) if won else None
    return arrived or (standing if len(standing) == 1 < len(state.sides) and knocks_out(sheet) else None)
