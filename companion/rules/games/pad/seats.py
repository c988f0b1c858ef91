"""People arrive late, and go home early."""

from ...engine.setup import MAX_NAME, check_name
from ...text import quote
from ...text.message import Refusal, Seat, msg
from ...text.words import Words, find_seat
from . import LISTING, turns
from .cells import book_of
from .sheet import MOST_PLAYERS
from .state import Side
from .working_copy import PadCopy


def join(work: PadCopy, words: Words) -> None:
    """One who has left comes back to their own seat and score."""
    state = work.state
    if len(state.seated) >= (most := work.sheet.players[-1]):
        raise Refusal("players", msg("{game} is for {most} players at most.", game=work.sheet.title, most=most))
    if find_seat(words.peek(), words.names) in state.left:
        seat = words.player()
        work.update(left=tuple(other for other in state.left if other != seat))
        work.announce(msg("{player} is back", player=Seat(seat)), "people")
        return
    if state.players == MOST_PLAYERS:
        raise Refusal("players", msg("A game has {most} seats at most, with those who left.", most=MOST_PLAYERS))
    name = words.read(msg("a name"), lambda word: _new_name(word, words.names))
    if state.terms.teams:
        side = min(state.places, key=lambda place: sum(seat not in state.left for seat in state.seats_of(place)))
    else:
        side = len(state.sides)
        work.update(sides=(*state.sides, Side(rounds=(0,) * len(state.sides[0].rounds), ended=0)))
        if state.book:
            work.write(worked=(*book_of(state).worked, 0), earned=(*book_of(state).earned, 0))
    work.update(players=state.players + 1, joined=(*state.joined, (name, side)))
    work.announce(msg("{player} joins", player=name), "people")


def _new_name(word: str, names: tuple[str, ...]) -> tuple[str, str]:
    name = check_name(word[: 2 * MAX_NAME], names, LISTING)
    return name, quote(name)


def leave(work: PadCopy, words: Words) -> None:
    state, seat = work.state, words.player()
    if seat in state.left:
        raise Refusal("player", msg("{player} has left already.", player=Seat(seat)))
    if len(state.seated) == 1:
        raise Refusal("player", msg("{player} is the last at the table: end the game.", player=Seat(seat)))
    work.update(left=(*state.left, seat))
    work.announce(msg("{player} leaves", player=Seat(seat)), "people")
    if state.terms.turns and state.turn == seat:
        turns.pass_turn(work)
    elif state.turn == seat:  # turns may be tracked later
        work.update(turn=turns.first_in_play(work, seat))
