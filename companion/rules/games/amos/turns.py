"""Whose turn it is, lost turns and rounds."""

from dataclasses import replace

from ...text.message import Seat, msg
from ...text.words import Words
from . import boards
from .state import Prediction, State, Throw
from .working_copy import AmosCopy


def next_seat(state: State) -> int:
    """Who plays after `next`: the first, going round, with the fewest turns to lose."""
    order = [(state.turn + ahead) % len(state.players) for ahead in range(1, len(state.players) + 1)]
    return min(order, key=lambda seat: state.players[seat].skips)


def _pass_left(work: AmosCopy) -> int:
    seat = work.state.left_of(work.state.turn)
    work.update(turn=seat, round=work.state.round + (seat == work.state.first))
    return seat


def _begin(work: AmosCopy, seat: int) -> None:
    sockets = tuple(replace(socket, fresh=0) if socket.fresh else socket for socket in work.player(seat).sockets)
    work.change(seat, sockets=sockets, tried_this_turn=False)
    work.update(throw=Throw(), acted=False)
    work.say(msg("{player}’s turn", player=Seat(seat)), icon="turn")
    boards.insert_waiting(work, seat)
    if work.state.may_try_ether(seat):
        work.add_offer(Prediction(seat))


def next_turn(work: AmosCopy, words: Words) -> None:
    work.drop_questions()
    if not work.state.turns:
        work.update(throw=Throw())
        work.say(msg("Turns are not being tracked"))
        return
    while skips := work.player(seat := _pass_left(work)).skips:
        work.change(seat, skips=skips - 1)
        work.say(msg("{player} misses this turn", player=Seat(seat)), icon="skip", alert=True)
    _begin(work, seat)


def give_turn(work: AmosCopy, words: Words) -> None:
    seat = work.touch(words.player())
    work.drop_questions()
    if not work.state.turns:
        work.say(msg("The next find goes to {player}", player=Seat(seat)), icon="turn")
        boards.insert_waiting(work, seat)
        return
    while work.state.turn != seat:
        _pass_left(work)
    _begin(work, seat)


def lose_turn(work: AmosCopy, seat: int) -> None:
    work.change(seat, skips=work.player(seat).skips + 1)
    work.say(msg("{player} loses a turn", player=Seat(seat)), icon="skip")


def skip(work: AmosCopy, words: Words) -> None:
    lose_turn(work, work.touch(words.player() if words else None))
