"""Where a field's entries are kept, and what they look like."""

from ...text.amounts import Number, shown
from ...text.message import Message, Seat, msg, plain
from ...view.parts import yes_or_no
from .formula.tree import Owner
from .sheet import CHOICE, COUNTER, MOST_PLAYERS, PLAYER, YES_NO, Count
from .state import Book, Cells, Deal, State


def slot(state: State, owner: Owner, seat: int) -> int:
    """The place of this seat's entry among a field's."""
    return seat if owner is Owner.PLAYER else state.side_of(seat) if owner is Owner.TEAM else 0


def against(side: int, opponent: int) -> int:
    """The same, for a counter that is kept for each opponent."""
    return opponent * MOST_PLAYERS + side


def cell_at(cells: Cells, place: int) -> Number | None:
    return cells[place] if place < len(cells) else None


def with_cell(cells: Cells, place: int, value: Number | None) -> Cells:
    changed = [*cells, *[None] * (place + 1 - len(cells))]
    changed[place] = value
    while changed and changed[-1] is None:
        changed.pop()
    return tuple(changed)


def book_of(state: State) -> Book:
    assert state.book
    return state.book


def cells_of(state: State, count: Count, deal: Deal | None = None) -> Cells:
    """With `deal`, those of that round or turn in place of the open one's."""
    book = book_of(state)
    return (deal.cells if deal else book.current)[count.place] if count.per_round else book.game[count.place]


def entry(state: State, count: Count, place: int, deal: Deal | None = None) -> Number | None:
    """None for a blank, which a counter never is."""
    value = cell_at(cells_of(state, count, deal), place)
    return count.start if value is None and count.group == COUNTER else value


def amounts(state: State, count: Count, side: int) -> list[Number]:
    """A side's counter: one number, or one for each seat."""
    places = [against(side, seat) for seat in range(state.players)] if count.per_opponent else [side]
    return [entry(state, count, place) or 0 for place in places]


def reads_as(count: Count, value: Number | None) -> Message:
    if value is None:
        return msg("blank")
    if count.kind == PLAYER:
        return plain(Seat(int(value)))
    if count.kind == YES_NO:
        return yes_or_no(bool(value))
    return count.choices[int(value)].label if count.kind == CHOICE else plain(shown(value))
