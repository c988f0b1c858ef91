"""Shows the working of a formula: the branch that was taken, with one player's numbers in place of the names."""

from collections.abc import Iterator

from ....text.amounts import Number, shown
from ....text.message import digits
from .scene import Scene
from .tree import Node

_SUM, _PRODUCT, _POWER, _VALUE = range(4)  # how tightly each binds
_SIGNS = {"*": "×", "/": "÷"}
_WRITTEN_OUT = ("min", "max", "abs", "floor", "ceil", "round", "mod")


def working(scene: Scene, node: Node, place: int) -> str:
    """For the player at this place in the scene. Empty where there is only the result."""
    node = _taken(scene, node, place)
    text = _spelt(scene, node, place)[0]
    if node.op == "lookup":
        return f"{_spelt(scene, node.args[0], place)[0]} → {text}"
    return "" if text == _numeral(scene.value(node)[place]) else text


def steps(scene: Scene, node: Node, place: int, seen: set[str] | None = None) -> Iterator[tuple[str, str]]:
    """The named formulas whose results stand in its working, the innermost first, each with its own working."""
    node, seen = _taken(scene, node, place), set() if seen is None else seen
    if node.op == "name" and node.name in scene.formulas and node.name not in seen:
        seen.add(node.name)
        yield from steps(scene, scene.formulas[node.name], place, seen)
        if how := working(scene, scene.formulas[node.name], place):
            yield node.name, how if "→" in how else f"{how} = {_numeral(scene.value(node)[place])}"
    elif node.op in ("+", "-", "^", "lookup", *_SIGNS, *_WRITTEN_OUT):
        for arg in node.args:
            yield from steps(scene, arg, place, seen)


def _numeral(value: Number) -> str:
    return digits(shown(value)).replace("-", "−")


def _taken(scene: Scene, node: Node, place: int) -> Node:
    while node.op == "if":
        node = node.args[1] if scene.value(node.args[0])[place] else node.args[2]
    return node


def _spelt(scene: Scene, node: Node, place: int) -> tuple[str, int]:
    def part(arg: Node, binding: int = _SUM) -> str:
        text, own = _spelt(scene, arg, place)
        return text if own >= binding else f"({text})"

    node = _taken(scene, node, place)
    op, args = node.op, node.args
    if op == "best":
        formula = scene.formulas.get(args[0].name, args[0]) if args[0].op == "name" else args[0]
        return _spelt(scene.best(node)[place][1], formula, place)
    if op == "+":
        first, *rest = [arg for arg in args if scene.value(arg)[place]] or args[:1]  # what adds nothing is left out
        if not rest:
            return _spelt(scene, first, place)
        return " + ".join(map(part, (first, *rest))).replace("+ −", "− "), _SUM
    if op == "-":
        inner = part(args[0], _PRODUCT)
        return f"−({inner})" if inner.startswith("−") else f"−{inner}", _PRODUCT
    if op in _SIGNS:
        return f"{part(args[0], _PRODUCT)} {_SIGNS[op]} {part(args[1], _POWER)}", _PRODUCT
    if op == "^":
        exponent = part(args[1], _VALUE)
        return part(args[0], _VALUE) + ("²" if exponent == "2" else f"^{exponent}"), _POWER
    if op in _WRITTEN_OUT and len(args) == 1 and scene.value(node)[place] == scene.value(args[0])[place]:
        return _spelt(scene, args[0], place)
    if op in _WRITTEN_OUT:
        return f"{op}({', '.join(map(part, args))})", _VALUE
    value = scene.value(node)[place]
    return _numeral(value), _PRODUCT if value < 0 else _VALUE
