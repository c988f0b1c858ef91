"""Works formulas out, for some players at one moment."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations_with_replacement
from operator import itemgetter

from ....text.amounts import Number
from .functions import AMONG_ALL, OF_ALL, OF_ONE, bounded
from .tree import Node, Owner

Column = Sequence[Number]  # a value for each player in the scene


class Scene:
    """`teams` has each player's team. `read` answers a name, `previous` or `is`, or gives None for a formula's name."""

    def __init__(
        self, formulas: Mapping[str, Node], teams: Sequence[int], read: Callable[[Node], Column | None]
    ) -> None:
        self.teams = teams
        self.formulas = formulas
        self._read = read
        self._known: dict[str, Column] = {}

    def value(self, node: Node) -> Column:
        op = node.op
        if op == "number":
            return [node.number] * len(self.teams)
        if op == "name":
            if node.name not in self._known:
                self._known[node.name] = self._read(node) or list(map(bounded, self.value(self.formulas[node.name])))
            return self._known[node.name]
        if op in OF_ONE:
            return list(map(OF_ONE[op], *map(self.value, node.args)))
        if op in ("previous", "is"):
            return self._read(node) or ()
        if op == "best":
            return [value for value, _ in self.best(node)]
        first, *rest = map(self.value, node.args)
        if op == "lookup":
            places = (bisect_right(node.steps, value, key=itemgetter(0)) for value in first)
            return [node.steps[place - 1][1] if place else 0 for place in places]
        if op == "team":
            sums = self.by_team(node.args[0], first)
            return [sums[team] for team in self.teams]
        everyone = list(self.by_team(node.args[0], first).values() if node.args[0].owner is Owner.TEAM else first)
        if op in OF_ALL:
            return [OF_ALL[op](everyone)] * len(first)
        return [AMONG_ALL[op](own, everyone, *more) for own, *more in zip(first, *rest, strict=True)]

    def by_team(self, node: Node, values: Column | None = None) -> dict[int, Number]:
        """Players' own values are added up. One that is the team's or the table's counts once."""
        sums: dict[int, Number] = {}
        for team, value in zip(self.teams, values or self.value(node), strict=True):
            sums[team] = bounded(value + sums.get(team, 0)) if node.owner is Owner.PLAYER else value
        return sums

    def best(self, node: Node) -> list[tuple[Number, "Scene"]]:
        """For each player, the most that their wilds can make of a formula, and the scene in which they do."""
        formula, wilds, *_ = node.args
        counts = [max(0, int(count)) for count in self.value(wilds)]
        tries = {count: [(scene.value(formula), scene) for scene in self._spread(node, count)] for count in set(counts)}
        return [
            max(((values[place], scene) for values, scene in tries[count]), key=itemgetter(0))
            for place, count in enumerate(counts)
        ]

    def _spread(self, node: Node, count: int) -> Iterator["Scene"]:
        fields = node.args[2:]
        for picks in combinations_with_replacement(fields, count):
            scene = Scene(self.formulas, self.teams, self._read)
            scene._known = {field.name: [own + picks.count(field) for own in self.value(field)] for field in fields}
            yield scene
