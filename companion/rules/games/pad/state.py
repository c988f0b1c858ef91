"""Everything that is tracked on a pad. A side is a player, or a team that shares its score."""

import json
from fractions import Fraction
from typing import Any, TypeAlias

from ...codec import keep, stored
from ...engine.state import Result
from ...text.amounts import Number
from ...text.message import Message, Seat, msg, plain
from ...values import value_class
from .sheet import MOST_PLAYERS, Terms

keep(Fraction, "pad.fraction", "numerator", "denominator")

# One field's entries, by seat or by side. It stops at the last that is not blank.
Cells: TypeAlias = tuple[Number | None, ...]


@stored("pad.deal")
class Deal:
    """What was entered for one round or one turn, with all else that it takes to score it again."""

    turn: int | None
    seats: tuple[int, ...]  # of those who were in play
    cells: tuple[Cells, ...]
    outside: tuple[Number, ...] = ()  # what each side had that no round gave it, where formulas read the score
    target: int | None = None


@value_class
class Round:
    """A round that has ended."""

    deals: tuple[Deal, ...]
    typed: tuple[Number, ...] = ()  # by side, if any
    fixed: tuple[int, ...] = ()  # the sides whose typed points stand in place of the formulas'

    def packed(self) -> str:
        """Every step stores all the rounds so far. As short text they cost next to nothing to store."""
        deals = [
            (each.turn, sum(1 << seat for seat in each.seats), each.cells, each.outside, each.target)
            for each in self.deals
        ]
        return json.dumps((deals, self.typed, self.fixed), default=str, separators=(",", ":")).replace("null", "_")

    @classmethod
    def unpacked(cls, text: str) -> "Round":
        deals, typed, fixed = _exact(json.loads(text.replace("_", "null")))
        seats = range(MOST_PLAYERS)
        made = (Deal(turn, tuple(seat for seat in seats if bits >> seat & 1), *rest) for turn, bits, *rest in deals)
        return cls(tuple(made), typed, fixed)


def _exact(value: Any) -> Any:
    return (
        tuple(map(_exact, value)) if isinstance(value, list) else Fraction(value) if isinstance(value, str) else value
    )


@stored("pad.side")
class Side:
    """The score of one player or team."""

    points: Number = 0  # typed, and in no round that has ended
    rounds: tuple[Number, ...] = ()
    counters: tuple[int, ...] = ()  # only as the first release stored them: see `upgrade`
    categories: tuple[int | None, ...] = ()  # the same
    entered: bool = False  # its part of the open round is in
    adjusted: Number = 0  # corrections of the total, which belong to no round
    ended: Number | None = None  # the sum of `rounds`; None as the first release stored it
    out: tuple[int, int] | None = None  # when it went out: after how many deals, and in which place among those


@stored("pad.book")
class Book:
    """What has been entered in a pad's fields, and what its formulas made of it."""

    game: tuple[Cells, ...]  # the fields that last the whole game
    current: tuple[Cells, ...]  # those of the round or turn under way
    worked: tuple[Number, ...]  # each side's points that count at once
    earned: tuple[Number, ...]  # and those from its turns in the open round
    fixed: tuple[int, ...] = ()  # as a Round's, for the open one
    deals: tuple[Deal, ...] = ()  # the turns of the open round that have ended
    past: tuple[str, ...] = ()  # each Round that has ended, packed
    dealt: int = 0  # how many deals there have been in all
    carried: tuple[Cells, ...] = ()
    failed: tuple[tuple[int, int, int], ...] = ()  # each failed check of a deal: its round, its place, and whose or -1
    failing: tuple[tuple[int, int], ...] = ()  # the same for the game's checks
    tray: tuple[int, ...] = ()  # the dice as they lie

    def round(self, number: int) -> Round:
        """Without its typed points, if it is the open one."""
        return Round.unpacked(self.past[number - 1]) if number <= len(self.past) else Round(self.deals, (), self.fixed)


@stored("pad.state")
class State:
    """One moment of a game. `players` is how many seats there are."""

    terms: Terms
    players: int
    sides: tuple[Side, ...]
    first: int
    turn: int
    round: int = 1
    shared: tuple[int, ...] = ()  # only as the first release stored it
    rolls: tuple[tuple[str, str], ...] = ()  # the last face of each die that has been rolled
    result: Result | None = None
    book: Book | None = None  # for a pad with fields or formulas
    joined: tuple[tuple[str, int], ...] = ()  # each newcomer's name and side
    left: tuple[int, ...] = ()  # seats, the first to leave first

    @property
    def places(self) -> range:
        """Each side's number, which is also its first player's seat."""
        return range(len(self.sides))

    def side_of(self, seat: int) -> int:
        newcomer = seat - self.players + len(self.joined)
        return self.joined[newcomer][1] if newcomer >= 0 else seat % len(self.sides)

    def seats_of(self, side: int) -> list[int]:
        return [seat for seat in range(self.players) if self.side_of(seat) == side] if self.terms.teams else [side]

    @property
    def seated(self) -> list[int]:
        return [seat for seat in range(self.players) if seat not in self.left]

    def has_left(self, side: int) -> bool:
        return bool(self.left) and all(seat in self.left for seat in self.seats_of(side))

    def is_out(self, side: int) -> bool:
        return self.sides[side].out is not None or self.has_left(side)

    @property
    def in_play(self) -> list[int]:
        """The seats that take turns and are dealt in."""
        return [seat for seat in self.seated if self.sides[self.side_of(seat)].out is None]

    def total(self, place: int) -> Number:
        side, book = self.sides[place], self.book
        typed = self.terms.start + side.points + side.adjusted + (side.ended or 0)
        return typed + book.worked[place] + (0 if place in book.fixed else book.earned[place]) if book else typed

    @property
    def totals(self) -> list[Number]:
        return [self.total(place) for place in self.places]

    def name_of(self, side: int) -> Message:
        seats = self.seats_of(side)
        seats = [seat for seat in seats if seat not in self.left] or seats
        if len(seats) == 2:
            return msg("{first} & {second}", first=Seat(seats[0]), second=Seat(seats[1]))
        return plain(tuple(map(Seat, seats)) if len(seats) > 1 else Seat(seats[0]))
