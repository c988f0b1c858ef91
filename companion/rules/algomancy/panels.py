"""Algomancy as a View: a life total for each panel, and the rest one touch further."""

from ..forms import Score
from ..game import Result
from ..message import Message, Seat, msg, plain
from ..text import at
from ..view import Choice, Ending, Grid, Panel, Row, Tally, View
from . import labels, life, turns
from .state import KINDS, State

_NEXT = Choice(msg("Next"), ("next",), icon="next", primary=True)
_END = Choice(msg("End the game"), opens="end", icon="flag")
_MENUS = (
    Choice(msg("Turn and packs"), opens="turn", icon="turn"),
    Choice(msg("Order of combat"), opens="combat", icon="combat"),
    Choice(msg("Corrections"), opens="corrections", icon="edit"),
    _END,
)


def life_score(state: State, seat: int) -> Score:
    who = at(state.pool(seat)[0])
    return Score(labels.LIFE, state.players[seat].life, f"life {who} {{}}", f"set {who} life {{}}", icon="heart")


def _status(state: State, seat: int) -> Message | None:
    initiative = msg("Initiative") if seat in state.initiative else None
    note = msg("Out") if state.players[seat].out else initiative
    team = labels.side(state, seat) if state.in_teams else None
    return msg("{team} · {note}", team=team, note=note) if team and note else team or note


def _held(state: State, seat: int) -> tuple[Tally, ...]:
    """Nothing until a resource is played."""
    player = state.players[seat]
    if state.shares_life or player.out or not player.mana:
        return ()
    kinds = tuple(
        msg("{count} {kind}", count=player.count(kind), kind=labels.kind(state, kind))
        for kind in KINDS
        if player.count(kind)
    )
    return (Tally("disc", player.mana, msg("Mana [{kinds}]", kinds=kinds)),)


def _panel(state: State, seat: int) -> Panel:
    pool, out = state.pool(seat), state.players[seat].out
    name = plain(tuple(map(Seat, pool)))
    return Panel(
        seat,
        _status(state, seat),
        active=False,
        select=Choice(name, opens=f"player {at(seat)}"),
        held=_held(state, seat),
        scores=(life_score(state, seat),),
        name=name if state.shares_life else None,
        teammates=pool[1:],
        out=out,
    )


def _ending(state: State, result: Result) -> Ending:
    rows = tuple(
        Row(
            plain(tuple(map(Seat, state.pool(seat)))),
            (
                *([labels.side(state, seat)] if state.in_teams else []),
                plain(str(state.players[seat].life).replace("-", "−")),
            ),
            strong=any(other in result.winners for other in state.pool(seat)),
        )
        for seat in sorted(state.pools, key=lambda seat: result.ranks[seat])
    )
    lines = [msg("On turn {n}", n=state.round)]
    if not result.winners:
        lines.append(
            msg("The lead in life is shared") if state.living else msg("Every side that was left fell at once")
        )
    return Ending(
        life.verdict(state, result.winners),
        tuple(lines),
        won=bool(result.winners),
        choices=(Choice(msg("Change the result"), opens="end", icon="edit"),),
        grid=Grid((*([msg("Team")] if state.in_teams else []), labels.LIFE), rows),
        icon="trophy" if result.winners else "flag",
    )


def view(state: State) -> View:
    ending = _ending(state, state.result) if state.result else None
    controls = [_NEXT]
    if state.step == state.combat_step:
        coming = [stage.name for stage in turns.combat_order(state)[state.combat + 1 :]]
        controls.insert(0, Choice(coming[0] if coming else msg("End combat"), ("combat",), icon="combat"))
    return View(
        labels.TITLE,
        ending.title if ending else turns.todo(state),
        tuple(_panel(state, seat) for seat in state.pools),
        None,
        state.round,
        controls=() if ending else tuple(controls),
        menus=() if ending else _MENUS,
        ending=ending,
        phases=tuple(labels.STEPS[step] for step in state.steps),
        phase=state.step,
        together="life {}",
    )
