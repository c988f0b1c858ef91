"""A formula once it has been read."""

from dataclasses import dataclass, field
from enum import IntEnum

from ....errors import TablesideError
from ....text.amounts import Number
from ....text.message import Message


class Owner(IntEnum):
    """Whose a value is. A formula belongs to the narrowest of what it reads."""

    TABLE = 0
    TEAM = 1
    PLAYER = 2


@dataclass(slots=True)
class Node:
    """`op` is an operator, a function, or one of: number, name, previous, is, lookup."""

    op: str
    args: tuple["Node", ...] = ()
    name: str = ""
    number: Number = 0  # for `is`, the place of the choice
    steps: tuple[tuple[int, Number], ...] = ()  # of a look-up table, in rising order
    offset: int = field(default=0, compare=False)  # in the formula's text
    owner: Owner = Owner.TABLE  # filled in once the whole pad has been read


class FormulaError(TablesideError, ValueError):
    """A mistake, with how far into the formula it is. `within` is the named formula, where it is in another."""

    def __init__(self, cause: Message, offset: int = 0, within: str = "") -> None:
        super().__init__(cause.render())
        self.cause = cause
        self.offset = offset
        self.within = within


def number(value: Number) -> Node:
    return Node("number", number=value)


def named(name: str) -> Node:
    return Node("name", name=name)


def made(op: str, *args: Node) -> Node:
    return Node(op, args)
