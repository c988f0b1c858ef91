"""The turn that everyone shares: its steps, the order of combat, initiative and packs."""

from dataclasses import replace
from typing import NamedTuple

from ..message import Message, News, Seat, msg
from ..words import Words
from . import labels
from .formation import Formation
from .state import State


class Stage(NamedTuple):
    """One part of combat."""

    name: Message
    todo: Message


def combat_order(state: State) -> tuple[Stage, ...]:
    leader = labels.side(state, state.holder)
    priority = Stage(
        msg("Priority"),
        msg("Priority: {side} first", side=leader)
        if state.initiative
        else msg("Priority: defenders, then attackers from the left, then from the right"),
    )
    attacks: tuple[Stage, ...]
    if state.two_sided:
        other = next(seat for seat in state.seats if seat not in state.initiative)
        attacks = (
            Stage(msg("Attackers"), msg("{side} declares attackers", side=leader)),
            priority,
            Stage(msg("Attackers"), msg("{side} declares attackers", side=labels.side(state, other))),
        )
    elif state.initiative:
        attacks = (Stage(msg("Attackers"), msg("Declare attackers, starting with {side}", side=leader)),)
    else:
        attacks = (Stage(msg("Attackers"), msg("Lay attack tokens face down, then turn them over together")),)
    return (
        *attacks,
        priority,
        Stage(msg("Blockers"), msg("Everyone declares blockers")),
        priority,
        Stage(msg("Damage"), msg("All damage lands at once")),
        Stage(priority.name, msg("{priority}. Then spell tokens expire", priority=priority.todo)),
    )


def passing(state: State) -> Message:
    return msg("Pass packs to the left") if state.passes_left else msg("Pass packs to the right")


def todo(state: State) -> Message:
    """What the table does in this step."""
    if state.step == state.combat_step:
        return combat_order(state)[state.combat].todo
    leader, fresh = labels.side(state, state.holder), state.new_packs
    return {
        "draw": msg("Deal new packs, and draw two cards") if fresh else msg("Everyone draws two cards"),
        "draft": msg("Draft from the new packs") if fresh else msg("Draft, leaving 10 cards in the pack"),
        "main": msg("Spell tokens have expired. {side} plays first", side=leader)
        if state.initiative
        else msg("Spell tokens have expired. All play at once"),
        "end": msg("{passing}, untap and clear damage", passing=passing(state)),
        "planning": msg("Deal new packs, then draw and draft") if fresh else msg("Draw, draft and activate resources"),
        "regroup": msg("Bring units home. Spell tokens expire"),
        "deployment": msg("Deploy, starting with {side}", side=leader),
    }[state.phase]


def go_to(state: State, step: int, combat: int = 0) -> tuple[State, list[News]]:
    formation = state.formation if step == state.combat_step else Formation()
    state = replace(state, step=step, combat=combat, formation=formation)
    name = labels.STEPS[state.phase]
    brief = combat_order(state)[combat].name if combat else name
    return state, [News(msg("{step}: {todo}", step=name, todo=todo(state)), "next", "turn", brief=brief)]


def step(state: State, words: Words, now: int) -> tuple[State, list[News]]:
    return go_to(state, state.step + 1) if state.step + 1 < len(state.steps) else next_turn(state, words, now)


def combat(state: State, words: Words, now: int) -> tuple[State, list[News]]:
    stages = len(combat_order(state))
    if words:
        return go_to(state, state.combat_step, words.number(1, stages) - 1)
    if state.step != state.combat_step:
        return go_to(state, state.combat_step)
    return go_to(state, state.step, state.combat + 1) if state.combat + 1 < stages else step(state, words, now)


def _next_holder(state: State) -> int:
    if state.published:
        return state.around(state.holder)[0]
    return next(seat for seat in state.seats if state.side(seat) != state.side(state.holder))


def initiative_news(state: State) -> News:
    said = msg("{side} has the initiative", side=labels.side(state, state.holder))
    if state.published and state.in_teams:
        said = msg("{player} takes the token: {initiative}", player=Seat(state.holder), initiative=said)
    return News(said, "star", "turn")


def next_turn(state: State, words: Words, now: int) -> tuple[State, list[News]]:
    state = replace(
        state,
        players=tuple(replace(player, played=0, spent=0) for player in state.players),
        holder=_next_holder(state),
        round=state.round + 1,
        step=0,
        combat=0,
        formation=Formation(),
    )
    turn = msg("Turn {n}", n=state.round)
    if state.new_packs:
        said = msg("Turn {n}: deal new packs. {passing} from now on", n=state.round, passing=passing(state))
        news = [News(said, "card", "turn", alert=True, brief=msg("New packs"))]
    else:
        news = [News(msg("{turn}. {passing}", turn=turn, passing=passing(state)), "turn", "turn", brief=turn)]
    return state, [*news, *([initiative_news(state)] if state.initiative else [])]
