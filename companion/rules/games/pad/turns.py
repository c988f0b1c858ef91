"""Turns and rounds."""

from dataclasses import replace

from ...text.message import Refusal, Seat, msg, plain
from ...text.words import Words
from . import standings
from .sheet import MOST_ROUNDS
from .working_copy import PadCopy


def end_round(work: PadCopy) -> None:
    state, work.round_ended = work.state, True
    if not state.terms.by_rounds:
        return
    if state.round == MOST_ROUNDS != state.terms.last_round:
        raise Refusal("limit", msg("A pad holds {most} rounds at most. End the game.", most=MOST_ROUNDS))
    sides = (replace(side, points=0, entered=False, rounds=(*side.rounds, side.points)) for side in state.sides)
    work.update(sides=tuple(sides))


def first_in_play(work: PadCopy, start: int) -> int:
    """Going round from this seat, and past those who are out."""
    state = work.state
    seats = [(start + ahead) % state.players for ahead in range(state.players)]
    return next((seat for seat in seats if not standings.is_out(work.sheet, state, state.side_of(seat))), seats[0])


def next_turn(work: PadCopy, words: Words) -> None:
    state = work.state
    if not state.terms.turns:
        end_round(work)
        return
    seat = first_in_play(work, state.turn + 1)
    if (seat - state.first) % state.players <= (state.turn - state.first) % state.players:
        end_round(work)
    _give_turn(work, seat)


def _give_turn(work: PadCopy, seat: int) -> None:
    work.update(turn=seat, terms=replace(work.state.terms, turns=True))
    work.say(msg("{player}’s turn", player=Seat(seat)), "turn", brief=plain(Seat(seat)))


def give_turn(work: PadCopy, words: Words) -> None:
    _give_turn(work, words.player())


def track(work: PadCopy, words: Words) -> None:
    turns = words.keyword(("on", "off"), msg("on or off")) == "on"
    work.update(terms=replace(work.state.terms, turns=turns))
    work.say(msg("Turns are tracked") if turns else msg("Turns are not tracked"), "turn")
