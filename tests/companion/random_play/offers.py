"""Everything that the screens could show and touch at one moment."""

from dataclasses import fields, is_dataclass

from companion.rules.text.message import Message, plain
from companion.rules.view import Choice, Counter
from companion.rules.view.forms import Entry, Form, Score, Typed


def parts(value):
    """Each dataclass within this value, messages being taken whole."""
    if isinstance(value, tuple | list):
        for part in value:
            yield from parts(part)
    elif is_dataclass(value):
        yield value
        if not isinstance(value, Message):
            yield from parts([getattr(value, field.name) for field in fields(value)])


def in_reach(view):
    """The parts of a view that no question or ending covers."""
    if view.ending:
        return [view.ending]
    covered = view.prompt and not (view.prompt.optional or view.prompt.quiet)
    return [view.prompt, view.menus, view.countdown, *([] if covered else [view.panels, view.controls, view.pool])]


def least_entered(entry, rng):
    """What it is filled in with, and just enough more to be played."""
    values = entry.values
    for index in rng.sample(range(len(values)), len(values)):
        if not entry.actions(values):
            values = entry.with_value(
                values, index, values[index] + (1 if values[index] < entry.fields[index].high else -1)
            )
    assert entry.actions(values)
    return entry.actions(values)


def choices(shown, rng):
    """Each target as a Choice. A form gives its smallest answer and its largest, picked at random."""
    for part in parts(shown):
        if isinstance(part, Choice):
            # One that does nothing is greyed out, to keep its place. A rematch is the table's, and not the game's.
            if (part.actions or part.opens) and not "".join(part.actions).startswith("rematch"):
                yield part
        elif isinstance(part, Counter):
            yield from (Choice(part.label, (action,)) for action in (part.down, part.up) if action)
        elif isinstance(part, Score):
            actions = [part.step(by) for by in (-5, -1, 1, 5)] + [part.set(max(part.low, min(part.high, 7)))]
            yield from (Choice(part.label, (action,)) for action in actions if action)
            yield from [Choice(part.label, opens=part.opens)] if part.opens else []
        elif isinstance(part, Entry):
            yield Choice(part.submit, least_entered(part, rng))
        elif isinstance(part, Typed):
            yield Choice(
                plain("typed"), (part.action("1:30" if part.digits else f"Zoë’s [b]word {rng.randrange(10**9)}"),)
            )
        elif isinstance(part, Form):
            assert 1 <= part.least <= part.most <= len(part.options)
            assert part.submit or part.least == part.most
            for count in (part.least, part.most):
                yield Choice(part.options[0].label, (part.action(rng.sample(range(len(part.options)), count)),))
