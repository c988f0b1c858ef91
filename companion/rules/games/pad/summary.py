"""A pad in a few lines, for whoever wrote its file to see how it was read."""

from collections.abc import Iterator

from ...text import MAX_NUMBER, key_of
from ...text.amounts import shown
from ...text.message import Message, Value, msg, plain
from .formula.tree import Owner
from .options import PLAIN
from .sheet import FIELD, PLAYER, YES_NO, Count, Sheet


def _line(name: Message, value: Value) -> Message:
    return msg("{name}: {value}", name=name, value=value)


def _count(count: Count) -> Message:
    """In the file's own keys."""
    details = {
        "name": count.key if count.key != key_of(count.label.render()) else None,
        "start": count.start or None,
        "min": count.low if count.low > -MAX_NUMBER else None,
        "max": count.high if count.high < MAX_NUMBER else None,
        "values": "/".join(map(str, count.values)) or None,
        "points": shown(count.points) or None,
        "step": shown(count.step) if count.step not in (0, 1) else None,
        "kind": count.kind if count.kind in (YES_NO, PLAYER) else None,
        "of": count.owner.name.lower() if count.group == FIELD and count.owner is not Owner.PLAYER else None,
        "choices": "/".join(choice.key for choice in count.choices) or None,
        "wins_at": count.wins_at,
        "loses_at": count.loses_at,
    }
    return plain((count.label, *(f"{key} {value}" for key, value in details.items() if value is not None)))


def summary(sheet: Sheet) -> Iterator[Message]:
    terms = sheet.terms
    yield _line(sheet.title, sheet.blurb)
    yield _line(msg("Players"), "–".join(map(str, sorted({sheet.players[0], sheet.players[-1]}))))
    yield _line(PLAIN["wins"].label, dict(PLAIN["wins"].presets)[terms.wins])
    if terms.target is not None:
        yield _line(PLAIN["target"].label, terms.target)
    if terms.by_rounds:
        other = msg("by a formula") if sheet.maths.last_round else msg("any number")
        yield _line(PLAIN["rounds"].label, sheet.round_names or terms.last_round or other)
    if terms.teams:
        yield _line(PLAIN["teams"].label, terms.teams)
    if terms.turns:
        yield _line(PLAIN["turns"].label, msg("tracked"))
    yield _line(msg("Score"), _count(sheet.score))
    yield from (_line(msg("Counter"), _count(count)) for count in sheet.counters)
    yield from (_line(msg("Shared counter"), _count(count)) for count in sheet.shared)
    yield from (_line(msg("Category"), _count(count)) for count in sheet.categories)
    yield from (_line(msg("Field"), _count(count)) for count in sheet.fields.values() if count.group == FIELD)
    for heading, lines in (
        (msg("Counts at once"), sheet.maths.lines),
        (msg("Counts each turn") if sheet.by_turns else msg("Counts each round"), sheet.maths.round_lines),
        (msg("Tie-breaks"), sheet.maths.tie_breaks),
    ):
        yield from [_line(heading, tuple(line.label for line in lines))] * bool(lines)
    yield from (_line(msg("Must hold"), each.label) for each in (*sheet.maths.checks, *sheet.maths.round_checks))
    for bonus in sheet.bonuses:
        parts = tuple(count.label for count in bonus.categories)
        yield _line(bonus.label, msg("{points} for {n} in {parts}", points=bonus.points, n=bonus.at_least, parts=parts))
    yield from (_line(die.label, tuple(label for _, label in die.faces)) for die in sheet.dice)
    yield from (_line(each.label, tuple(answer.label for answer in each.answers)) for each in sheet.questions)
    yield from (_line(msg("Set-up"), item) for item in sheet.checklist)
    yield from (_line(note.title, note.text) for note in sheet.notes)
