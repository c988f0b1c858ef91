"""A pad tried out on sample numbers, for whoever is making it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from ...engine.match import Match
from ...engine.setup import make_setup
from ...text import quote
from ...text.amounts import shown
from ...text.message import Refusal, msg, plain
from ...view import Grid, Row
from ...view.forms import Score
from ...view.parts import yes_or_no
from . import reckoning, standings
from .entering import worth
from .formula.tree import Owner
from .game import Pad
from .sheet import CHOICE, NUMBER, PLAYER, Count
from .state import State

_SAMPLES = (3, 2, 5, 4, 1)


def _limits(count: Count) -> tuple[int, int]:
    """Anything but a number is tried by the place of its answer."""
    return (count.low, count.high) if count.kind == NUMBER else (0, max(1, len(count.choices) - 1))


def _action(count: Count, value: float) -> str:
    word = str(value)
    if count.kind == CHOICE:
        word = quote(count.choices[int(value)].key)
    elif count.kind == PLAYER:
        word = "@1" if value else "@2"
    return f"set {'@1' * (count.owner is not Owner.TABLE)} {count.key} {'@2' * count.per_opponent} {word}"


def _played(pad: Pad, tried: Mapping[str, float]) -> tuple[State, dict[str, float]]:
    """With the values that the pad took."""
    seats = min(max(2, pad.players[0]), pad.players[-1])
    match, taken = Match(make_setup(pad, [f"P{seat}" for seat in range(seats)])), {}
    for place, count in enumerate(pad.sheet.fields.values()):
        low, high = _limits(count)
        usual = _SAMPLES[place % len(_SAMPLES)] if count.kind == NUMBER else int(count.kind == PLAYER)
        value = max(low, min(high, tried.get(count.key, count.values[-1] if count.values else usual)))
        with suppress(Refusal):
            match.play(_action(count, value))
            taken[count.key] = value
    return match.state, taken


def trial(pad: Pad, tried: Mapping[str, float], template: str) -> Grid:
    """One player's entries and what they earn. A cell's action is `template`, with a field's key and a number."""
    sheet, (state, taken) = pad.sheet, _played(pad, tried)
    earned = [(line, standings.now(sheet, state).scene.by_team(line.node)[0]) for line in sheet.maths.lines]
    if sheet.scores_rounds and (ahead := reckoning.preview(sheet, state)):
        earned += [(line, ahead[0].scene.by_team(line.node).get(0, 0)) for line in sheet.maths.round_lines]
    by_field, rows = {line.field: plain(shown(points)) for line, points in earned}, []
    for key, count in sheet.fields.items():
        value, (low, high) = taken.get(key, 0), _limits(count)
        cell = Score(
            count.label, value, exact=f"{template} {key} {{}}", low=low, high=high, decimals=count.step % 1 != 0
        )
        if count.kind != NUMBER:
            cell = replace(cell, shown=count.choices[int(value)].label if count.choices else yes_or_no(bool(value)))
        rows.append(Row(worth(count), (cell, by_field.get(key, plain("·")))))
    rows += [
        Row(line.label, (plain("·"), plain(shown(points)))) for line, points in earned if line.field not in sheet.fields
    ]
    total = state.terms.start + sum(points for _, points in earned)
    rows.append(Row(msg("Total"), (plain("·"), plain(shown(total))), strong=True))
    return Grid((msg("Try it"), msg("Points")), tuple(rows))
