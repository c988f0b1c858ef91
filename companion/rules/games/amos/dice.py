"""The three dice: rolls that are entered, and what a real die's roll means just now."""

from collections.abc import Collection
from dataclasses import replace

from ...engine.dice import DieRole
from ...text import at, quote
from ...text.message import Message, Refusal, Seat, msg
from ...text.words import Words
from . import ether, fights, turns
from .state import D12, Challenge, Fight, Prediction, State
from .working_copy import AmosCopy

ROLES = ("action", "colour", "color", "movement")
MOVEMENT_FACES = ("1", "2", "3", "a")
DICE = (
    DieRole("action", tuple(str(face + 1) for face in range(D12))),
    DieRole("colour"),
    DieRole("movement", MOVEMENT_FACES),
)
RETHROW_WINDOW = 5000  # after this many milliseconds an A has been played, and another throw is the next player's


def roll(work: AmosCopy, words: Words) -> None:
    named = words.player_before(ROLES)
    role = words.keyword(ROLES, msg("a die"))
    if role == "action":
        value = words.number(1, D12)
        (fights.roll if work.state.question else ether.roll)(work, named, value)
        work.update(acted=True)
        return
    work.require_no_question()
    if work.touch(named) != work.state.turn:
        raise Refusal("player", msg("It is {player}’s turn.", player=Seat(work.state.turn)))
    if role == "movement":
        face = words.keyword(MOVEMENT_FACES, msg("a face of the movement die")).upper()
        throw = replace(work.state.throw, movement=face, at=work.now)
    else:
        colours = tuple(part.strip() for part in words.label(msg("a colour")).lower().split("/"))
        if len(colours) > 2 or not all(colours):
            raise Refusal("colour", msg("A face of the colour die shows one colour or two, as in red or red/blue."))
        throw = replace(work.state.throw, colours=colours, at=work.now)
    work.update(throw=throw)
    shown = "/".join(throw.colours)
    if shown and throw.movement:
        faces = msg("{colour} {face}", colour=shown, face=throw.movement)
    else:
        faces = msg("{term}", term=shown or throw.movement)
    brief = msg("{player}: {item}", player=Seat(work.state.turn), item=faces)
    work.say(instruction(work.state), icon="die", brief=brief)


def instruction(state: State) -> Message:
    """What the dice thrown so far tell the player to do."""
    throw, name = state.throw, Seat(state.turn)
    if len(throw.colours) == 2:
        pawn = msg("the {first} or the {second} pawn", first=throw.colours[0], second=throw.colours[1])
    else:
        pawn = msg("the {colour} pawn", colour=throw.colours[0]) if throw.colours else msg("a pawn")
    if state.players[state.turn].ether:
        if throw.colours:
            return msg("{player}: move {pawn} anywhere", player=name, pawn=pawn)
        return msg("{player}: roll the colour die", player=name)
    if throw.movement == "A":
        return msg("{player}: draw an Adventure card", player=name)
    if throw.movement:
        return msg("{player}: move {pawn} {n}", player=name, pawn=pawn, n=int(throw.movement) + throw.extra)
    if throw.colours:
        return msg("{player}: move {pawn}", player=name, pawn=pawn)
    return msg("{player}: roll and move", player=name)


def _has_acted(state: State, now: int) -> bool:
    return state.acted or (state.throw.movement == "A" and now - state.throw.at >= RETHROW_WINDOW)


def due_rolls(state: State) -> list[tuple[str, int]]:
    """The role of each die that the table is waiting for, with the seat that is to throw it."""
    if isinstance(state.question, Fight):
        return [("action", seat) for seat in state.question.yet_to_roll]
    if isinstance(state.offer, Prediction) and not state.question:
        return [("action", state.offer.seat)] if state.offer.numbers or state.players[state.offer.seat].numbers else []
    if state.question or state.offer or state.acted or not state.turns:
        return []
    has_thrown = {"colour": state.throw.colours, "movement": state.throw.movement or state.players[state.turn].ether}
    return [(role, state.turn) for role, thrown in has_thrown.items() if not thrown]


def live_roll(
    state: State, role: str, face: str, now: int, owner: int | None = None, equipped: Collection[int] = ()
) -> tuple[str, ...]:
    """A die with an `owner` rolls for that seat alone. `equipped` are the seats that own a die of this role."""
    if role not in ROLES or (state.question and not (role == "action" and isinstance(state.question, Fight))):
        return ()
    roll = " ".join(["roll", *([] if owner is None else [at(owner)]), role, quote(face)])
    if isinstance(state.question, Fight):
        waiting = state.question.yet_to_roll
        if owner is not None:
            return (roll,) if owner in waiting else ()
        seat = min(waiting, key=lambda seat: seat in equipped)  # a shared die is for whoever has none
        return (roll if seat == waiting[0] else f"roll {at(seat)} action {quote(face)}",)
    if owner is not None and not state.turns:
        state = replace(state, turn=owner)
    seat, actions = _ether_roll(state, roll, now) if role == "action" else _turn_roll(state, role, roll, now)
    return actions if owner in (None, seat) else ()


def _turn_roll(state: State, role: str, roll: str, now: int) -> tuple[int, tuple[str, ...]]:
    turn_passes = state.turns and _has_acted(state, now)
    seat = turns.next_seat(state) if turn_passes else state.turn
    if role == "movement" and state.players[seat].ether:
        return seat, ()
    return seat, ("next", roll) if turn_passes else (roll,)


def _ether_roll(state: State, roll: str, now: int) -> tuple[int, tuple[str, ...]]:
    def predicted(seat: int) -> tuple[str, ...]:
        """A player's last three numbers stand until they choose others."""
        numbers = state.players[seat].numbers
        return (f"ether {at(seat)} {' '.join(map(str, numbers))}", roll) if numbers else ()

    if isinstance(state.offer, Prediction):
        return state.offer.seat, (roll,) if state.offer.numbers else predicted(state.offer.seat)
    if isinstance(state.offer, Challenge) and state.amos is None:
        return state.turn, ()  # thrown for a fight whose opponent has not been named yet
    if state.may_try_ether(state.turn):
        return state.turn, predicted(state.turn)
    seat = turns.next_seat(state)
    if state.turns and _has_acted(state, now) and state.players[seat].complete and not state.players[seat].ether:
        return seat, ("next", *predicted(seat))
    return seat, ()
