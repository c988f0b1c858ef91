"""The working copy of a pad while one action is applied."""

from typing import Any

from ...engine.working_copy import WorkingCopy
from ...text.amounts import Number, simplest
from ...values import changed
from .cells import book_of
from .sheet import Sheet
from .state import Side, State


class PadCopy(WorkingCopy[State, Side]):
    """Its players are the sides, each at its place."""

    players_field = "sides"
    round_ended = False
    corrected: int | None = None  # the seat whose field was changed

    def __init__(self, sheet: Sheet, state: State, now: int) -> None:
        super().__init__(state, now)
        self.sheet = sheet

    def add_points(self, place: int, change: Number) -> None:
        self.change(place, points=simplest(self.player(place).points + change))

    def write(self, **changes: Any) -> None:
        """Change fields of the book."""
        self.update(book=changed(book_of(self.state), changes))

    def set_terms(self, **changes: Any) -> None:
        self.update(terms=changed(self.state.terms, changes))
