"""Looks over all the formulas of a pad before any is played: whose each is, what it reads, and what it costs."""

import math
from collections.abc import Iterator, Mapping

from ....text.message import msg
from .functions import AMONG_ALL, OF_ALL
from .tree import FormulaError, Node, Owner

MOST_STEPS = 2000
DEEPEST = 60
MOST_WILDS = 12
PREVIOUS = "previous()"  # among what a formula reads, if it looks back


def walk(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += node.args


class Survey:
    """`given` has the owner of each name that is no formula, and `highest` the most that each field can be."""

    def __init__(self, formulas: Mapping[str, Node], given: Mapping[str, Owner], highest: Mapping[str, int]) -> None:
        """Raises FormulaError."""
        self._formulas = formulas
        self._highest = highest
        self._depths: dict[str, int] = {}
        self._reads: dict[str, frozenset[str]] = {}
        self.owners = {**given, **dict.fromkeys(formulas, Owner.TABLE)}
        for name in formulas:
            self._depth_of(name, (), 0)
        # Through `previous` a formula may read itself, so owners are narrowed until none changes.
        before = None
        while before != self.owners:
            before = dict(self.owners)
            for name in self._depths:
                self.owners[name] = self._own(formulas[name])

    def _depth_of(self, name: str, within: tuple[str, ...], above: int) -> int:
        if name in within:
            circle = " → ".join((*within[within.index(name) :], name))
            cause = msg("This goes round in a circle: {names}. For the round before, use previous.", names=circle)
            raise FormulaError(cause, within=name)
        if name not in self._depths:
            self._depths[name] = self._depth(self._formulas[name], (*within, name), above)
        return self._depths[name]

    def _depth(self, node: Node, within: tuple[str, ...], above: int) -> int:
        below = 0
        if above <= DEEPEST and node.op == "name" and node.name in self._formulas:
            below = self._depth_of(node.name, within, above + 1)
        elif above <= DEEPEST:
            below = max((self._depth(arg, within, above + 1) for arg in node.args), default=0)
        if above + below > DEEPEST:
            cause = msg("Formulas can build on each other {most} steps deep at most.", most=DEEPEST)
            raise FormulaError(cause, within=within[0] if within else "")
        return below + 1

    def _own(self, node: Node) -> Owner:
        node.owner = max(map(self._own, node.args), default=self.owners.get(node.name, Owner.TABLE))
        if node.op in OF_ALL:
            node.owner = Owner.TABLE
        elif node.op == "team":
            node.owner = Owner.TEAM
        elif node.op in AMONG_ALL and node.owner is Owner.TABLE:
            node.owner = Owner.PLAYER
        return node.owner

    def admit(self, node: Node) -> None:
        """Marks a formula that has no name with its owners. Raises FormulaError."""
        self._depth(node, (), 0)
        self._own(node)

    def _with_formulas(self, node: Node) -> Iterator[Node]:
        """Its parts, and once each those of the formulas that it names."""
        waiting, seen = [node], set[str]()
        while waiting:
            for part in walk(waiting.pop()):
                yield part
                if part.op == "name" and part.name in self._formulas and part.name not in seen:
                    seen.add(part.name)
                    waiting.append(self._formulas[part.name])

    def reads(self, node: Node) -> frozenset[str]:
        """The names that it rests on, however indirectly."""
        if node.op == "name" and node.name in self._reads:
            return self._reads[node.name]
        found = frozenset(PREVIOUS if part.op == "previous" else part.name for part in self._with_formulas(node))
        return self._reads.setdefault(node.name, found) if node.op == "name" else found

    def extra_steps(self, node: Node) -> int:
        """The most work that it takes beyond one step for each of its parts. Raises FormulaError."""
        return sum(self._tries(part) for part in walk(node) if part.op == "best")

    def _tries(self, best: Node) -> int:
        formula, wilds, *fields = best.args
        parts = list(self._with_formulas(formula))
        if (
            self._highest.get(wilds.name, MOST_WILDS + 1) > MOST_WILDS
            or any(field.name not in self._highest for field in fields)
            or len({field.name for field in fields}) < len(fields)
            or any(part.op == "best" for part in parts)
        ):
            cause = msg(
                "Give best a field with a max of {most} or less, then other fields, once each.", most=MOST_WILDS
            )
            raise FormulaError(cause, best.offset)
        return math.comb(max(0, self._highest[wilds.name]) + len(fields), len(fields)) * (len(parts) + len(fields))
