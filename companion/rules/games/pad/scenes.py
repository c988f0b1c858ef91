"""Gives a pad's formulas the numbers that they name."""

from collections.abc import Callable, Sequence
from itertools import groupby

from ...text.amounts import Number
from .cells import amounts, book_of, cell_at, entry, slot
from .formula.scene import Column, Scene
from .formula.tree import Node, Owner
from .sheet import CHOICE, PLAYER, Count, Sheet
from .state import Cells, Deal, State

# The names that every pad has, unless a field of its own takes one.
GIVEN = {
    "score": Owner.TEAM,
    "points": Owner.TEAM,
    "players": Owner.TABLE,
    "round": Owner.TABLE,
    "target": Owner.TABLE,
    "turn": Owner.PLAYER,
}
_FACES = ("ones", "twos", "threes", "fours", "fives", "sixes")
TRAY_NAMES = (*_FACES, "pips", "alike", "faces", "straight")


class Moment:
    """The game as formulas see it: as it stands, or with `deal` as that round or turn is scored."""

    def __init__(
        self,
        sheet: Sheet,
        state: State,
        seats: Sequence[int],
        *,
        scores: Sequence[Number] | None = None,
        carried: Sequence[Cells] | None = None,
        deal: Deal | None = None,
        number: int = 0,
    ) -> None:
        self.seats = seats
        self.points: Sequence[Number] = ()  # by side, once the deal has been scored
        self._sheet = sheet
        self._state = state
        self._scores = scores
        self._carried = book_of(state).carried if carried is None else carried
        self._deal = deal
        self._number = number or state.round
        self.scene = Scene(sheet.maths.named, [state.side_of(seat) for seat in seats], self._read)

    def holds(self, node: Node, seat: int) -> bool:
        return seat in self.seats and bool(self.scene.value(node)[self.seats.index(seat)])

    def _each(self, value_of: Callable[[int], Number | None]) -> Column:
        return [value_of(seat) or 0 for seat in self.seats]

    def _read(self, node: Node) -> Column | None:
        sheet, state, name = self._sheet, self._state, node.name
        if node.op == "previous" or (self._deal is None and name in sheet.maths.as_last_dealt):
            for kept, cells in zip(sheet.maths.carried, self._carried, strict=False):
                if kept.name == name:
                    return [cell_at(cells, slot(state, kept.owner, seat)) or 0 for seat in self.seats]
        if name in sheet.fields:
            return self._each(lambda seat: self._field(sheet.fields[name], seat, node))
        if name in sheet.maths.named:
            return None
        for question, answer in zip(sheet.questions, state.terms.answers, strict=False):
            if question.key == name:
                return [int(answer == node.number) if node.op == "is" else answer] * len(self.seats)
        return self._given(name)

    def _field(self, count: Count, seat: int, node: Node) -> Number | None:
        state = self._state
        if count.per_opponent:
            return sum(amounts(state, count, state.side_of(seat)))
        value = entry(state, count, slot(state, count.owner, seat), self._deal)
        if node.op == "is":
            return int((value or 0) == node.number)
        if count.kind == CHOICE:
            return count.choices[int(value or 0)].value
        return int(value == seat) if count.kind == PLAYER else value

    def _given(self, name: str) -> Column:
        state, deal = self._state, self._deal
        if name in ("score", "points"):
            by_side = self.points if name == "points" else self._scores or state.totals
            return [by_side[side] for side in self.scene.teams]
        if name == "turn":
            turn = deal.turn if deal else state.turn if state.terms.turns else None
            return self._each(lambda seat: int(turn in (None, seat)))
        target = deal.target if deal else state.terms.target
        return self._each(lambda _: {"players": len(self.seats), "round": self._number, "target": target}[name])


def tray_scene(dice: Sequence[int]) -> Scene:
    """For what a throw would put in a box."""
    counts = [dice.count(face) for face in range(1, len(_FACES) + 1)]
    straight = max(len(list(run)) * is_there for is_there, run in groupby(map(bool, counts)))
    values = dict(zip(TRAY_NAMES, (*counts, sum(dice), max(counts), len(set(dice)), straight), strict=True))
    return Scene({}, [0], lambda node: [values[node.name]])
