"""Scores rounds and turns by a pad's formulas. The newest is scored alone; only a correction goes through them all."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from ...text.amounts import Number, simplest
from ...text.message import Refusal, msg
from .cells import book_of, slot, with_cell
from .formula.tree import Owner
from .scenes import Moment
from .sheet import Line, Sheet
from .state import Cells, Deal, Round, State

MOST_WORK = 3_000_000  # steps, for scoring a whole game again while the table waits


def padded(values: Sequence[Number], length: int) -> list[Number]:
    return [*values, *[0] * (length - len(values))]


def points_of(moment: Moment, lines: Sequence[Line], sides: int) -> list[Number]:
    points: list[Number] = [0] * sides
    for line in lines:
        for side, value in moment.scene.by_team(line.node).items():
            points[side] += value
    return list(map(simplest, points))


def failures(moment: Moment, checks: Sequence[Line], turn: int | None = None) -> Iterator[tuple[int, int]]:
    """Each failed check's place, with the seat that it is about: -1 for the table."""
    for place, check in enumerate(checks):
        teams, owner = moment.scene.teams, check.node.owner
        failed = {
            seat if owner is Owner.PLAYER else team if owner is Owner.TEAM else -1: None
            for seat, team, holds in zip(moment.seats, teams, moment.scene.value(check.node), strict=True)
            if not holds and turn in (None, seat)
        }
        yield from ((place, whose) for whose in failed)


def open_deal(sheet: Sheet, state: State) -> Deal:
    """The round or turn under way, as it would be kept."""
    book, reads = book_of(state), sheet.maths.rounds_read
    outside: tuple[Number, ...] = ()
    if "score" in reads:
        worked = [0] * len(state.sides) if sheet.counts_at_once else book.worked
        outside = tuple(side.adjusted + side.points + own for side, own in zip(state.sides, worked, strict=True))
    turn, target = state.turn if sheet.by_turns else None, state.terms.target if "target" in reads else None
    return Deal(turn, tuple(state.in_play), book.current, outside if any(outside) else (), target)


def open_round(state: State) -> Round:
    typed = tuple(side.points for side in state.sides)
    return Round(book_of(state).deals, typed if any(typed) else (), book_of(state).fixed)


class Reckoning:
    """The running result of the deals so far: as the state has it, or with `afresh` before the first."""

    def __init__(self, sheet: Sheet, state: State, *, afresh: bool = False) -> None:
        book, sides = book_of(state), state.sides
        self._sheet = sheet
        self._state = state
        self._number = 1 if afresh else state.round
        self._rounds = [() if afresh else side.rounds for side in sides]
        self._ended = [0 if afresh else side.ended or 0 for side in sides]
        self._earned = padded(() if afresh else book.earned, len(sides))
        self._carried: tuple[Cells, ...] = ((),) * len(book.carried) if afresh else book.carried
        self._failed = () if afresh else book.failed
        self._dealt = 0 if afresh else book.dealt
        self._out = [None if afresh else side.out for side in sides]

    def _scores(self, deal: Deal) -> list[Number]:
        parts = zip(self._ended, self._earned, padded(deal.outside, len(self._ended)), strict=True)
        return [self._state.terms.start + sum(part) for part in parts]

    def _note_who_is_out(self, deal: Deal) -> None:
        if (out_when := self._sheet.maths.out_when) and deal.seats:
            now = Moment(
                self._sheet,
                self._state,
                deal.seats,
                scores=self._scores(deal),
                carried=self._carried,
                number=self._number,
            )
            for side, is_out in now.scene.by_team(out_when).items():
                self._out[side] = (self._out[side] or (self._dealt, 0)) if is_out else None

    def moment(self, deal: Deal) -> Moment | None:
        """None if a correction has since put out all who played it."""
        state = self._state
        seats = [seat for seat in deal.seats if not self._out[state.side_of(seat)]]
        if not seats or deal.turn not in (None, *seats):
            return None
        scores = self._scores(deal)
        return Moment(self._sheet, state, seats, scores=scores, carried=self._carried, deal=deal, number=self._number)

    def points(self, moment: Moment, deal: Deal, of: Round) -> list[Number]:
        """What the formulas give each side. The checks can then be asked."""
        state, sides = self._state, len(self._ended)
        points = points_of(moment, self._sheet.maths.round_lines, sides)
        if deal.turn is not None:
            points = [own if side == state.side_of(deal.turn) else 0 for side, own in enumerate(points)]
        typed = padded(of.typed if deal.turn is None else (), sides)
        moment.points = [typed[side] + (0 if side in of.fixed else points[side]) for side in range(sides)]
        return points

    def score(self, deal: Deal, of: Round) -> Moment | None:
        maths = self._sheet.maths
        if any(self._out):  # typed points may have brought someone back
            self._note_who_is_out(deal)
        self._dealt += 1
        if not (moment := self.moment(deal)):
            return None
        self._earned = [sum(pair) for pair in zip(self._earned, self.points(moment, deal, of), strict=True)]
        self._failed += tuple((self._number, *each) for each in failures(moment, maths.round_checks, deal.turn))
        carried = list(self._carried)
        for place, name in enumerate(maths.carried):
            for seat, value in zip(moment.seats, moment.scene.value(name), strict=True):
                if deal.turn in (None, seat):
                    carried[place] = with_cell(carried[place], slot(self._state, name.owner, seat), value)
        self._carried = tuple(carried)
        self._note_who_is_out(deal)
        return moment

    def end(self, ended: Round) -> None:
        for side, typed in enumerate(padded(ended.typed, len(self._ended))):
            points = simplest(typed + (0 if side in ended.fixed else self._earned[side]))
            self._rounds[side] += (points,)
            self._ended[side], self._earned[side] = simplest(self._ended[side] + points), 0
        self._number += 1

    def replay(self) -> Iterator[tuple[int, Deal, Moment]]:
        """Scores every deal from the first, giving each with its round."""
        past, dealt = book_of(self._state).past, book_of(self._state).dealt
        if dealt * self._state.players * self._sheet.maths.steps > MOST_WORK:
            raise Refusal("limit", msg("This game is too long for this pad to score again. Correct the total instead."))
        for number, each in enumerate(chain(map(Round.unpacked, past), [open_round(self._state)]), 1):
            for deal in each.deals:
                if moment := self.score(deal, each):
                    yield number, deal, moment
            if number <= len(past):
                self.end(each)

    def state(self) -> State:
        state = self._state
        sides = (
            replace(side, rounds=rounds, ended=ended, out=side.out if side.out and side.out[1] else out)
            for side, rounds, ended, out in zip(state.sides, self._rounds, self._ended, self._out, strict=True)
        )
        earned = tuple(map(simplest, self._earned))
        book = replace(book_of(state), earned=earned, carried=self._carried, failed=self._failed, dealt=self._dealt)
        return replace(state, sides=tuple(sides), book=book)


def scored_again(sheet: Sheet, state: State) -> State:
    reckoning = Reckoning(sheet, state, afresh=True)
    for _ in reckoning.replay():
        pass
    return reckoning.state()


def with_deal_scored(sheet: Sheet, state: State) -> State:
    """The open round's or turn's fields count, and are blank again."""
    deal, reckoning = open_deal(sheet, state), Reckoning(sheet, state)
    reckoning.score(deal, open_round(state))
    book = book_of(state := reckoning.state())
    return replace(state, book=replace(book, current=((),) * len(book.current), deals=(*book.deals, deal)))


def with_round_ended(sheet: Sheet, state: State) -> State:
    ended, reckoning = open_round(state), Reckoning(sheet, state)
    reckoning.end(ended)
    book = book_of(state := reckoning.state())
    return replace(
        state,
        book=replace(book, past=(*book.past, ended.packed()), deals=(), fixed=(), current=((),) * len(book.current)),
    )


def preview(sheet: Sheet, state: State) -> tuple[Moment, list[Number]] | None:
    """The open round or turn as it would be scored now, and what the formulas would give each side."""
    deal, reckoning = open_deal(sheet, state), Reckoning(sheet, state)
    moment = reckoning.moment(deal)
    return (moment, reckoning.points(moment, deal, open_round(state))) if moment else None


def worked_out(sheet: Sheet, state: State, corrected: int | None = None) -> State:
    """With the points that count at once. One who has left keeps theirs, unless their seat was `corrected`."""
    book, lines, sides = book_of(state), sheet.maths.lines, len(state.sides)
    worked = points_of(Moment(sheet, state, state.seated), lines, sides)
    if sheet.counts_at_once and not state.result and (ahead := preview(sheet, state)):
        worked = [simplest(sum(pair)) for pair in zip(worked, ahead[1], strict=True)]
    for side in filter(state.has_left, state.places):
        worked[side] = book.worked[side]
        if corrected is not None and side == state.side_of(corrected):
            worked[side] = points_of(Moment(sheet, state, [*state.seated, *state.seats_of(side)]), lines, sides)[side]
    return replace(state, book=replace(book, worked=tuple(worked)))
