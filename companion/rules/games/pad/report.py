"""A pad's state as JSON."""

from collections.abc import Iterable
from typing import Any

from ...engine.game import Setup
from ...text.amounts import shown
from . import options, panels, standings, warnings
from .cells import amounts, book_of, entry, slot
from .formula.tree import Owner
from .sheet import CHOICE, FIELD, PLAYER, YES_NO, Count, Sheet
from .state import State


def _value(state: State, count: Count, seat: int, names: tuple[str, ...]) -> Any:
    place = slot(state, count.owner, seat)
    if count.per_opponent:
        pairs = enumerate(amounts(state, count, place))
        return {names[other]: shown(value) for other, value in pairs if state.side_of(other) != place}
    value = entry(state, count, place)
    if count.per_round and count.group != FIELD:  # a category gives all that its rounds have put in it
        deals = (deal for number in range(len(book_of(state).past)) for deal in book_of(state).round(number + 1).deals)
        values = [value, *(entry(state, count, place, deal) for deal in deals)]
        value = sum(filter(None, values)) if values.count(None) < len(values) else None
    if value is None or count.kind == YES_NO:
        return value if value is None else bool(value)
    if count.kind == PLAYER:
        return names[int(value)]
    return count.choices[int(value)].key if count.kind == CHOICE else shown(value)


def report(sheet: Sheet, state: State, setup: Setup) -> dict[str, Any]:
    given, result, names = dict(setup.options), state.result, setup.names
    places = result and (result.ranks or standings.places(sheet, state, result.winners))
    fields = [count for count in sheet.fields.values() if count.group == FIELD]

    def by_key(counts: Iterable[Count], seat: int = 0) -> dict[str, Any]:
        return {count.key: _value(state, count, seat, names) for count in counts}

    def player(seat: int) -> dict[str, Any]:
        side = state.sides[place := state.side_of(seat)]
        return {
            "name": names[seat],
            "score": shown(state.total(place)),
            "team": place + 1 if state.terms.teams else None,
            "out": side.out is not None or seat in state.left,
            "place": places[seat] if places else None,
            "rounds": list(side.rounds if {*map(type, side.rounds)} <= {int} else map(shown, side.rounds)),
            "counters": by_key(sheet.counters, seat),
            "categories": by_key(sheet.categories, seat),
            "fields": by_key((count for count in fields if count.owner is not Owner.TABLE), seat),
        }

    return {
        "title": panels.title(sheet, state).render(),
        "turn": names[state.turn] if state.terms.turns else None,
        "round": state.round,
        "wins": state.terms.wins,
        "target": state.terms.target,
        "outcome": result and result.outcome,
        "warnings": warnings.count(state),
        "choices": {each.key: options.answer(each, given.get(each.key)).key for each in sheet.questions},
        "counters": by_key(sheet.shared),
        "fields": by_key(count for count in fields if count.owner is Owner.TABLE),
        "rolls": dict(state.rolls),
        "players": list(map(player, range(min(state.players, len(names))))),
    }
