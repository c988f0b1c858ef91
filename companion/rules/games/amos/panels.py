"""The table as the screens see it: each player's panel, the headline and the controls."""

from dataclasses import replace
from functools import lru_cache

from ...text import at
from ...text.message import Message, Seat, msg, plain, plural
from ...view import Choice, Mask, Panel, Tally, View, parts
from . import LISTING, dice, helpers, hints, items, prompts, story, turns
from .items import ELEMENT_LABELS, ELEMENTS, MASKS, STONES, STONES_A_MASK, Bag, phrase
from .state import Handover, Player, Prediction, State


def view(state: State) -> View:
    finale = state.amos is not None
    menus = [parts.corrections("correct")]
    if not finale:
        menus.append(Choice(msg("Skip to the finale"), opens="finale", icon="ether"))
    menus.append(parts.END)
    return View(
        title=LISTING.title,
        headline=_headline(state),
        panels=tuple((_finale_panel if finale else _board_panel)(state, seat) for seat in state.seats),
        turn=state.turn if state.turns and not state.result else None,
        round=state.round,
        pool_label=msg("Treasure"),
        pool=_tallies(state.treasure),
        controls=_controls(state, "other"),
        menus=() if state.result else tuple(menus),
        prompt=prompts.current(state),
        countdown=story.countdown(state),
        ending=story.ending(state),
        hint=hints.current(state),
    )


def _other(state: State, path: str) -> Choice:
    return Choice(msg("Other…"), opens="" if _boards_wait(state) else path, icon="more")


def _controls(state: State, other: str) -> tuple[Choice, ...]:
    return () if state.result else (_other(state, other), *([parts.NEXT] if state.turns else []))


def _boards_wait(state: State) -> bool:
    """A helper's question leaves the panels in view. What it would refuse keeps its place, and does nothing."""
    return isinstance(state.question, Handover)


def _tallies(bag: Bag) -> tuple[Tally, ...]:
    return tuple(Tally(item, bag.count(item), items.label(item)) for item in bag.distinct())


def _headline(state: State) -> Message:
    if ending := story.ending(state):
        return ending.title
    if isinstance(state.question, Handover):
        return msg("Who gets {item}?", item=phrase(state.question.item))
    if state.acted and state.turns:
        return msg("{player} is next, after {current}", player=Seat(turns.next_seat(state)), current=Seat(state.turn))
    if not state.turns and not (state.throw.colours or state.throw.movement):
        return msg("Touch what you find")
    return dice.instruction(state)


def _base_panel(state: State, seat: int, status: Message | None) -> Panel:
    player = state.players[seat]
    held = [tally for tally in _tallies(player.hand) if tally.icon not in STONES]
    if player.skips:
        held.append(Tally("skip", player.skips, msg("Turns to lose")))
    if seat == state.turn:
        select = None if _boards_wait(state) else Choice(plain(Seat(seat)), opens=f"other {at(seat)}")
    else:
        select = Choice(plain(Seat(seat)), (f"turn {at(seat)}",), key=at(seat))
    score = msg("Ether") if player.ether else plain("?" if player.unknown else f"{player.inserted}/16")
    is_active = seat == state.turn and not state.result
    question = state.question
    awaited = question.item if isinstance(question, Handover) else None
    if awaited and seat not in helpers.needers(state, awaited):
        awaited = ""
    masks = () if player.unknown else _masks(player, seat, prompts.find_passes_turn(state, seat), awaited)
    return Panel(
        seat,
        status,
        is_active,
        select,
        masks=masks,
        held=tuple(held),
        score=score,
        prompt=prompts.put_to(state, seat),
        controls=_controls(state, f"other {at(seat)}"),
    )


@lru_cache(maxsize=32)  # an action changes one or two of the boards
def _masks(player: Player, seat: int, passes_turn: bool, awaited: str | None) -> tuple[Mask, ...]:
    """While a helper's find is being handed over, only the target of what is `awaited` does anything."""

    def find(item: str) -> Choice:
        choice = prompts.find(seat, item, passes_turn and awaited is None)
        return choice if awaited in (None, item) else replace(choice, actions=())

    return tuple(
        Mask(
            element,
            ELEMENT_LABELS[element],
            socket.mask,
            socket.stones,
            STONES_A_MASK,
            player.hand.count(stone),
            find(mask),
            find(stone),
        )
        for element, socket, mask, stone in zip(ELEMENTS, player.sockets, MASKS, STONES, strict=True)
    )


def _board_panel(state: State, seat: int) -> Panel:
    player = state.players[seat]
    panel = _base_panel(state, seat, msg("Strength +{n}", n=player.strength))
    if not state.may_try_ether(seat):
        return panel
    attempt = Choice(msg("Try for the Ether"), opens=f"ether {at(seat)}", icon="ether", primary=True)
    return replace(panel, buttons=(attempt,))


def _finale_status(player: Player, needs: tuple[Tally, ...]) -> Message | None:
    if player.unknown:
        return None
    if player.complete:
        return msg("board complete")
    return msg("still needs") if needs else plural("{n} stone to insert", "{n} stones to insert", player.hand.stones)


def _finale_panel(state: State, seat: int) -> Panel:
    """The board stays, and there are always two buttons, so the one that wins never takes the place of a find."""
    player = state.players[seat]
    if player.ether:
        panel = _base_panel(state, seat, msg("Amos") if seat == state.amos else msg("has the Ether"))
        return replace(panel, banner=msg("Helping"))
    panel = _base_panel(state, seat, None)
    finds = (choice for mask in panel.masks for choice in (mask.find_mask, mask.find_stone))
    needs = tuple(
        Tally(find.key, player.lacks(find.key), find.label, find if find.actions else None)
        for find in finds
        if player.lacks(find.key)
    )
    buttons = (_next_step(state, seat), prompts.claim_ether(seat))
    return replace(panel, status=_finale_status(player, needs), needs=needs, buttons=buttons)


def _next_step(state: State, seat: int) -> Choice:
    question, offer, attempt = state.question, state.offer, f"ether {at(seat)}"
    if isinstance(question, Handover) and seat in helpers.needers(state, question.item):
        return replace(prompts.hand_to(state, question, seat), label=msg("Give it here"))
    if isinstance(offer, Prediction) and offer.seat == seat and offer.numbers:
        return Choice(plain(offer.numbers), opens=attempt, icon="die", detail=msg("Roll the d12"), primary=True)
    if state.may_try_ether(seat) and not question:
        numbers = state.players[seat].numbers
        return Choice(plain(numbers) if numbers else msg("Predict"), opens=attempt, icon="die", primary=True)
    return _other(state, f"other {at(seat)}")
