"""The operators and functions. All are exact, yes is 1 and no is 0, and dividing by 0 gives 0."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from ....text.amounts import Number, simplest
from ....text.message import Refusal, msg

MOST_DIGITS = 30
_TOO_LARGE = 10**MOST_DIGITS
_MANY = 24


def _too_large() -> Refusal:
    return Refusal("limit", msg("A formula of this pad would need more than {most} digits.", most=MOST_DIGITS))


def bounded(value: Number) -> Number:
    """Without a bound, a few lines that square each other would fill the memory."""
    if abs(value.numerator) >= _TOO_LARGE or value.denominator >= _TOO_LARGE:
        raise _too_large()
    return simplest(value)


def _divided(top: Number, bottom: Number) -> Number:
    return bounded(Fraction(top, bottom)) if bottom else 0


def _power(base: Number, exponent: Number) -> Number:
    times = math.floor(exponent)
    if base not in (-1, 0, 1) and abs(times) > 4 * MOST_DIGITS:
        raise _too_large()
    result: Number = bounded(base ** abs(times))
    return result if times >= 0 else _divided(1, result)


def _rounded(value: Number) -> int:
    """A half goes away from 0, as in a spreadsheet."""
    return math.floor(abs(Fraction(value)) + Fraction(1, 2)) * (1 if value > 0 else -1)


def _prize(own: Number, everyone: Sequence[Number], *prizes: Number) -> Number:
    ahead, level = sum(other > own for other in everyone), everyone.count(own)
    return _divided(sum(prizes[ahead : ahead + level]), level)


# Each takes one player's values.
OF_ONE: dict[str, Callable[..., Number]] = {
    "+": lambda *terms: sum(terms),
    "-": lambda value: -value,
    "*": lambda left, right: bounded(left * right),
    "/": _divided,
    "^": _power,
    "=": lambda left, right: int(left == right),
    "<>": lambda left, right: int(left != right),
    "<": lambda left, right: int(left < right),
    ">": lambda left, right: int(left > right),
    "<=": lambda left, right: int(left <= right),
    ">=": lambda left, right: int(left >= right),
    "in": lambda value, *listed: int(value in listed),
    "not": lambda value: int(not value),
    "and": lambda *values: int(all(values)),
    "or": lambda *values: int(any(values)),
    "if": lambda condition, so, otherwise: so if condition else otherwise,
    "min": min,
    "max": max,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": _rounded,
    "mod": lambda value, by: value % by if by else 0,
}
# Each takes everyone's values, and gives the table one.
OF_ALL: dict[str, Callable[[Sequence[Number]], Number]] = {
    "total": sum,
    "highest": max,
    "lowest": min,
    "count": lambda values: sum(map(bool, values)),
}
# Each takes one player's value and everyone's.
AMONG_ALL: dict[str, Callable[..., Number]] = {
    "others": lambda own, everyone: sum(everyone) - own,
    "most": lambda own, everyone: int(0 < own == max(everyone)),
    "least": lambda own, everyone: int(own == min(everyone)),
    "tied": lambda own, everyone: everyone.count(own) - 1,
    "rank": lambda own, everyone: 1 + sum(other > own for other in everyone),
    "prizes": _prize,
}
# The fewest and the most that each function takes, and how that is written.
ARGUMENTS = {
    **dict.fromkeys(("abs", "floor", "ceil", "round", "team", *OF_ALL, *AMONG_ALL), (1, 1, "x")),
    **dict.fromkeys(("min", "max"), (2, _MANY, "a, b…")),
    "mod": (2, 2, "a, b"),
    "prizes": (2, _MANY, "x, first, second…"),
    "previous": (1, 1, "NAME"),
    "best": (4, _MANY, "x, WILD, FIELD, FIELD…"),
}
