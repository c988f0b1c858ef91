"""Turns and rounds."""

from dataclasses import replace

from ...engine.scoring import signed
from ...text import at
from ...text.amounts import Number, shown, simplest
from ...text.message import Message, Refusal, Seat, msg, plain
from ...text.words import Words
from . import reckoning, standings
from .cells import book_of
from .state import State
from .working_copy import PadCopy

MOST_PLAYED = 500  # rounds, in a game that has no last one
MOST_TURNS = 48  # in one round, where each is scored


def change_of(state: State, place: int, points: Number) -> Message:
    return msg("{player} {change}", player=state.name_of(place), change=signed(shown(points)))


def type_round(work: PadCopy, place: int, points: Number | None) -> None:
    """Typed points stand in place of what the formulas would give. With None, the formulas count again."""
    work.change(place, points=points or 0, entered=points is not None)
    if work.sheet.scores_rounds and not work.sheet.counts_at_once:
        work.write(fixed=fixing(book_of(work.state).fixed, place, points is not None))


def fixing(fixed: tuple[int, ...], place: int, is_fixed: bool) -> tuple[int, ...]:
    return tuple(sorted({*fixed, place} if is_fixed else {*fixed} - {place}))


def end_round(work: PadCopy) -> None:
    sheet, state, work.round_ended = work.sheet, work.state, True
    if not state.terms.by_rounds:
        return
    if state.round == MOST_PLAYED:
        raise Refusal("limit", msg("A pad holds {most} rounds at most. End the game.", most=MOST_PLAYED))
    if sheet.scores_rounds:
        state = reckoning.with_round_ended(sheet, state if sheet.by_turns else reckoning.with_deal_scored(sheet, state))
        sides = (replace(side, points=0, entered=False) for side in state.sides)
    else:
        sides = (
            replace(side, points=0, entered=False, rounds=(*side.rounds, side.points), ended=simplest(ended))
            for side in state.sides
            for ended in [(side.ended or 0) + side.points]
        )
    work.state = replace(state, sides=tuple(sides))


def close_round(work: PadCopy) -> None:
    """Ends a round that is kept apart, and says what it gave."""
    playing, number = [place for place in work.state.places if not work.state.is_out(place)], work.state.round
    end_round(work)
    parts = tuple(change_of(work.state, place, work.player(place).rounds[-1]) for place in playing)
    name = work.sheet.round_name(number)
    work.say(msg("{name}: {value}", name=name, value=parts), "pad", amend=f"rounds {number}", brief=name)


def first_in_play(work: PadCopy, start: int) -> int:
    """Going round from this seat, and past those who are out."""
    state = work.state
    seats, in_play = [(start + ahead) % state.players for ahead in range(state.players)], state.in_play
    return next((seat for seat in seats if seat in in_play), seats[0])


def _score_turn(work: PadCopy) -> None:
    before, place = work.state, work.state.side_of(work.state.turn)
    if len(book_of(before).deals) == MOST_TURNS:
        raise Refusal("limit", msg("A round holds {most} turns at most.", most=MOST_TURNS))
    work.state = standings.up_to_date(work.sheet, reckoning.with_deal_scored(work.sheet, before))
    now = work.state.total(place)
    change = signed(shown(now - before.total(place)))
    said = msg("{player} {change}, now {value}", player=Seat(before.turn), change=change, value=shown(now))
    work.say(said, "pad", amend=f"fields {before.round} {at(before.turn)}", brief=said)


def next_turn(work: PadCopy, words: Words) -> None:
    if work.state.terms.turns:
        if work.sheet.by_turns:
            _score_turn(work)
        if not work.sheet.by_turns or standings.decided(work.sheet, work.state) is None:
            pass_turn(work)
    elif work.sheet.scores_rounds and work.state.terms.by_rounds:
        close_round(work)
    else:
        end_round(work)


def pass_turn(work: PadCopy) -> None:
    state = work.state
    seat = first_in_play(work, state.turn + 1)
    if (seat - state.first) % state.players <= (state.turn - state.first) % state.players:
        end_round(work)
    _give_turn(work, seat)


def _give_turn(work: PadCopy, seat: int) -> None:
    if work.state.book and seat != work.state.turn:
        book = work.state.book
        work.write(tray=(), current=((),) * len(book.current) if work.sheet.by_turns else book.current)
    work.update(turn=seat, terms=replace(work.state.terms, turns=True))
    work.say(msg("{player}’s turn", player=Seat(seat)), "turn", brief=plain(Seat(seat)))


def give_turn(work: PadCopy, words: Words) -> None:
    seat = words.player()
    if seat in work.state.left or (work.sheet.by_turns and seat not in work.state.in_play):
        raise Refusal("player", msg("{player} is out, and takes no turns.", player=Seat(seat)))
    _give_turn(work, seat)


def track(work: PadCopy, words: Words) -> None:
    turns = words.keyword(("on", "off"), msg("on or off")) == "on"
    if work.sheet.by_turns and not turns:
        raise Refusal("option", msg("This game is scored turn by turn."))
    work.set_terms(turns=turns)
    work.say(msg("Turns are tracked") if turns else msg("Turns are not tracked"), "turn")
