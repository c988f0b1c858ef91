"""The checks that fail. They warn, and never refuse."""

from ...text.message import Message, Seat, msg
from .formula.tree import Owner
from .sheet import Line, Sheet
from .state import State


def count(state: State) -> int:
    return len(state.book.failed) + len(state.book.failing) if state.book else 0


def worded(state: State, check: Line, whose: int) -> Message:
    if whose < 0:
        return check.label
    name = Seat(whose) if check.node.owner is Owner.PLAYER else state.name_of(whose)
    return msg("{name}: {value}", name=name, value=check.label)


def asking(rule: Message) -> Message:
    return msg("Please check: {rule}", rule=rule)


def failing(sheet: Sheet, state: State) -> list[tuple[int, Message]]:
    """Each with its round, or 0 if it is about the whole game."""
    if not (book := state.book):
        return []
    of_rounds = [
        (number, worded(state, sheet.maths.round_checks[place], whose)) for number, place, whose in book.failed
    ]
    return [*of_rounds, *((0, worded(state, sheet.maths.checks[place], whose)) for place, whose in book.failing)]


def since(sheet: Sheet, before: State, state: State) -> list[Message]:
    """Those that have just begun to fail."""
    if not before.book or not state.book:
        return []
    maths, was, now = sheet.maths, before.book, state.book
    added = now.failed[len(was.failed) :]
    if now.dealt == was.dealt and now.failed != was.failed:  # an earlier round was corrected
        added = tuple(sorted({*now.failed} - {*was.failed}))
    new = [(maths.round_checks[place], whose) for _, place, whose in added]
    new += [(maths.checks[place], whose) for place, whose in now.failing if (place, whose) not in was.failing]
    return [asking(worded(state, *each)) for each in new[:3]]
