"""`add` and `set`: any number that a pad keeps."""

from ...engine.scoring import within_limits
from ...text import key_of
from ...text.message import Message, Refusal, msg
from ...text.words import Words, unknown
from ...values import with_item
from . import turns
from .sheet import Count
from .working_copy import PadCopy


def checked(count: Count, value: int) -> int:
    """The value itself, unless this count cannot have it."""
    if count.values and value not in count.values:
        reason = msg("{name} is one of {values}, not {value}.", name=count.label, values=count.values, value=value)
        raise Refusal("limit", reason)
    if not count.low <= within_limits(value) <= count.high:
        if value < count.low:
            raise Refusal("limit", msg("{name} cannot go below {n}.", name=count.label, n=count.low))
        raise Refusal("limit", msg("{name} cannot go above {n}.", name=count.label, n=count.high))
    return value


def add(work: PadCopy, words: Words) -> None:
    _count(work, words, adding=True)


def set_field(work: PadCopy, words: Words) -> None:
    if len(words) == 2 and words.accept("turns"):
        turns.track(work, words)
    else:
        _count(work, words, adding=False)


def _count(work: PadCopy, words: Words, *, adding: bool) -> None:
    def read(count: Count, old: int) -> int:
        return checked(count, old + words.number(signed=True) if adding else words.number())

    sheet, state = work.sheet, work.state
    shared = [count.key for count in sheet.shared]
    if key_of(words.peek()) in shared and (len(words) <= 2 or not words.at_player()):
        index = shared.index(key_of(words.label(msg("a counter"))))
        count = sheet.shared[index]
        work.update(shared=with_item(state.shared, index, value := read(count, state.shared[index])))
        said = msg("{name}: {value}", name=count.label, value=value)
        work.say(said, count.icon or "pad", amend="table", brief=said)
        return
    place = state.side_of(words.player())
    side, key = state.sides[place], key_of(name := words.label(msg("what to change")))
    counters, categories = ([count.key for count in counts] for counts in (sheet.counters, sheet.categories))
    if key in ("score", sheet.score.key):
        work.add_points(place, (value := read(sheet.score, work.total(place))) - work.total(place))
        _tell(work, place, sheet.score.label, value)
    elif key in counters:
        count = sheet.counters[index := counters.index(key)]
        value = read(count, side.counters[index])
        work.change(place, counters=with_item(side.counters, index, value))
        _tell(work, place, count.label, value, f"side {place}")
    elif key in categories:
        count = sheet.categories[index := categories.index(key)]
        cell = None if not adding and words.accept("none") else read(count, side.categories[index] or 0)
        work.change(place, categories=with_item(side.categories, index, cell))
        _tell(work, place, count.label, cell, f"categories {index}")
    elif key == "round" and state.terms.by_rounds:
        number, cells = words.number(1, state.round), (*side.rounds, side.points)
        label = sheet.round_name(number)
        cell = None if not adding and words.accept("none") else read(Count(key, label), cells[number - 1])
        cells = with_item(cells, number - 1, cell or 0)
        is_in = cell is not None if number == state.round else side.entered
        work.change(place, rounds=cells[:-1], points=cells[-1], entered=is_in)
        _tell(work, place, label, cell, f"rounds {number}")
    elif key in shared:
        raise Refusal("syntax", msg("“{word}” belongs to the table, so it takes no player.", word=name))
    else:
        known = ["score", *counters, *categories, *["round"] * state.terms.by_rounds]
        raise unknown("counter", msg("on this pad"), name, known)


def _tell(work: PadCopy, place: int, label: Message, value: int | None, amend: str = "") -> None:
    name, shown = work.state.name_of(place), msg("blank") if value is None else value
    said = msg("{player} · {name}: {value}", player=name, name=label, value=shown)
    work.say(said, "edit", amend=amend, brief=msg("{name}: {value}", name=label, value=shown))
