"""Adds a pad up, and says who leads and who is out."""

from dataclasses import replace

from .sheet import Bonus, Sheet
from .state import Side, State


def towards(sheet: Sheet, side: Side, bonus: Bonus) -> int:
    return sum((side.categories[index] or 0) * sheet.categories[index].points for index in bonus.categories)


def earned(sheet: Sheet, side: Side, bonus: Bonus) -> int:
    return bonus.points if towards(sheet, side, bonus) >= bonus.at_least else 0


def total(sheet: Sheet, state: State, place: int) -> int:
    side = state.sides[place]
    counted = zip((*sheet.counters, *sheet.categories), (*side.counters, *side.categories), strict=True)
    parts = sum(count.points * (value or 0) for count, value in counted)
    bonuses = sum(earned(sheet, side, bonus) for bonus in sheet.bonuses)
    return state.terms.start + side.points + sum(side.rounds) + parts + bonuses


def totals(sheet: Sheet, state: State) -> list[int]:
    return [total(sheet, state, place) for place in state.places]


def _at_mark(sheet: Sheet, state: State, place: int, *, winning: bool) -> bool:
    values = (total(sheet, state, place), *state.sides[place].counters)
    counts = zip((sheet.score, *sheet.counters), values, strict=True)
    return any(count.reached(count.wins_at if winning else count.loses_at, value) for count, value in counts)


def is_out(sheet: Sheet, state: State, place: int) -> bool:
    return _at_mark(sheet, state, place, winning=False)


def missing(sheet: Sheet, state: State) -> list[int]:
    """The sides that the open round is waiting for."""
    return [place for place in state.places if not state.sides[place].entered and not is_out(sheet, state, place)]


def merit(sheet: Sheet, state: State, place: int) -> tuple[bool, int]:
    """What sides are ranked by: still being in, then the better score."""
    points = total(sheet, state, place)
    return not is_out(sheet, state, place), -points if state.terms.wins == "lowest" else points


def leaders(sheet: Sheet, state: State) -> list[int]:
    merits = [merit(sheet, state, place) for place in state.places]
    return [place for place, own in enumerate(merits) if own == max(merits) and own[0]]


def target_reached(sheet: Sheet, state: State) -> bool:
    """A table that wins together adds its scores up."""
    terms = state.terms
    if terms.target is None:
        return False
    points, start = totals(sheet, state), terms.start
    if terms.together:
        points, start = [sum(points)], start * len(points)
    return any(replace(sheet.score, start=start).reached(terms.target, value) for value in points)


def decided(sheet: Sheet, state: State) -> list[int] | None:
    """The winning sides, if a count has reached a mark that ends the game at once."""
    shared = list(zip(sheet.shared, state.shared, strict=True))
    standing = [place for place in state.places if not is_out(sheet, state, place)]
    if not standing or any(count.reached(count.loses_at, value) for count, value in shared):
        return []
    arrived = [place for place in standing if _at_mark(sheet, state, place, winning=True)]
    if state.terms.together:
        won = arrived or any(count.reached(count.wins_at, value) for count, value in shared)
        return list(state.places) if won else None
    return arrived or (standing if len(standing) == 1 < len(state.sides) else None)
