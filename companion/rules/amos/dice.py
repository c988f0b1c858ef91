"""The three dice: rolls that are entered, and what a real die's roll means just now."""

from dataclasses import replace

from ..message import Message, Refusal, Seat, msg
from ..text import at, quote
from ..words import Words
from . import ether, fights, turns
from .play import Play
from .state import D12, Challenge, Fight, Prediction, State

ROLES = ("action", "colour", "color", "movement")
MOVEMENT_FACES = ("1", "2", "3", "a")
RETHROW_WINDOW = 5000  # after this many milliseconds an A has been played, and another throw is the next player's


def roll(play: Play, words: Words) -> None:
    named = words.player_before(ROLES)
    role = words.keyword(ROLES, msg("a die"))
    if role == "action":
        value = words.number(1, D12)
        (fights.roll if play.state.question else ether.roll)(play, named, value)
        play.update(acted=True)
        return
    play.require_no_question()
    if play.touch(named) != play.state.turn:
        raise Refusal("player", msg("It is {player}’s turn.", player=Seat(play.state.turn)))
    if role == "movement":
        face = words.keyword(MOVEMENT_FACES, msg("a face of the movement die")).upper()
        throw = replace(play.state.throw, movement=face, at=play.now)
    else:
        colours = tuple(part.strip() for part in words.label(msg("a colour")).lower().split("/"))
        if len(colours) > 2 or not all(colours):
            raise Refusal("colour", msg("A face of the colour die shows one colour or two, as in red or red/blue."))
        throw = replace(play.state.throw, colours=colours, at=play.now)
    play.update(throw=throw)
    faces = " ".join(filter(None, ["/".join(throw.colours), f"{throw.movement}"]))
    play.say(
        instruction(play.state), icon="die", brief=msg("{player}: {item}", player=Seat(play.state.turn), item=faces)
    )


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


def _ether_roll(state: State, seat: int, roll: str) -> tuple[str, ...]:
    """A player's last three numbers stand until they choose others."""
    numbers = state.players[seat].numbers
    return (f"ether {at(seat)} {' '.join(map(str, numbers))}", roll) if numbers else ()


def live_roll(state: State, role: str, face: str, now: int) -> tuple[str, ...]:
    roll = f"roll {role} {quote(face)}"
    if role not in ROLES:
        return ()
    if state.question:
        return (roll,) if role == "action" and isinstance(state.question, Fight) else ()
    turn_passes = state.turns and _has_acted(state, now)
    seat = turns.next_seat(state) if turn_passes else state.turn
    if role != "action":
        if role == "movement" and state.players[seat].ether:
            return ()
        return ("next", roll) if turn_passes else (roll,)
    if isinstance(state.offer, Prediction):
        return (roll,) if state.offer.numbers else _ether_roll(state, state.offer.seat, roll)
    if isinstance(state.offer, Challenge) and state.amos is None:
        return ()  # thrown for a fight whose opponent has not been named yet
    if state.may_try_ether(state.turn):
        return _ether_roll(state, state.turn, roll)
    if turn_passes and state.players[seat].complete and not state.players[seat].ether:
        return ("next", *_ether_roll(state, seat, roll))
    return ()
