"""The real dice that the table knows: their labels, roles and owners, and how each is doing tonight."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.inputs import events
from companion.rules.text import tidy
from companion.rules.text.message import Refusal, msg
from companion.store import Database
from companion.store.dice import DiceStore, Die

MAX_LABEL = 40
USUAL_SIDES = (4, 6, 8, 10, 12, 20)


@dataclass(frozen=True, slots=True)
class Tonight:
    """What a die has reported since the table opened."""

    is_heard: bool = False
    throws: int = 0
    face: str | None = None  # of the last throw
    pattern: str | None = None  # how its switches lie now
    battery: int | None = None
    is_charging: bool = False


@dataclass(frozen=True, slots=True)
class DieShot:
    """One die at a moment, with how often each face has come up."""

    die: Die
    tonight: Tonight
    counts: Counter[str]

    @property
    def faces(self) -> tuple[str, ...]:
        """A die that has never listed its faces is taken for the smallest usual one that fits its rolls."""
        if self.die.faces:
            return self.die.faces
        if not all(face.isdecimal() for face in self.counts):
            return tuple(sorted(self.counts))
        highest = max([12 if self.die.role == "action" else 6, *map(int, self.counts)])
        return numbered(next((sides for sides in USUAL_SIDES if sides >= highest), min(highest, 100)))


def numbered(sides: int) -> tuple[str, ...]:
    """The faces of an ordinary die: "1" to `sides`."""
    return tuple(str(face + 1) for face in range(sides))


def read_label(label: str) -> str:
    """The label as it will be kept."""
    parts = [" ".join(part.split()) for part in tidy(label).split("/")]
    if len(parts) > 2 or not all(parts):
        raise Refusal("label", msg("A face shows one thing or two, as in red or red/blue."))
    label = "/".join(parts)
    if len(label) > MAX_LABEL or not label.isprintable():
        raise Refusal("label", msg("A face’s label is 1 to {most} printable characters.", most=MAX_LABEL))
    return label


class DiceBox:
    """For the table's thread."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._store = DiceStore(database)
        self.dice = self._store.dice()
        self.tonight: dict[str, Tonight] = {}
        self._holds: list[Callable[[], bool]] = []

    def hold_throws(self, while_true: Callable[[], bool]) -> None:
        """While someone is setting dice up or testing them, their rolls are not moves."""
        self._holds = [hold for hold in self._holds if hold()] + [while_true]

    def is_being_tried(self) -> bool:
        return any(hold() for hold in self._holds)

    @property
    def paired(self) -> dict[str, str]:
        """The name of each."""
        return {die.id: die.name for die in self.dice.values() if die.is_paired}

    def shots(self) -> list[DieShot]:
        self.catch_up()
        return [
            DieShot(die, self.tonight.get(die.id, Tonight()), self._store.counts(die.id)) for die in self.dice.values()
        ]

    def meet(self, event: events.DieEvent) -> Die:
        """The die that this comes from. Whichever was changed last holds: the config, or what was taught here."""
        self.catch_up()
        die = self.dice.get(event.die) or Die(event.die, event.device)
        if isinstance(event, events.DieShaken):
            role = die.role or ("action" if len(event.faces) == 12 else "")
            die = replace(die, faces=event.faces, has_listed_faces=True)
            return self.keep(replace(die, name=event.device, role=role, is_paired=True))
        if not event.role and event.die not in self.dice:
            return die  # the last word of a die that has just been unpaired
        given: dict[str, Any] = {"role": event.role}
        if isinstance(event, events.DieFound):
            patterns = die.patterns if die.faces == event.faces else None
            die = replace(die, faces=event.faces, has_listed_faces=True)
            die = replace(die, patterns=None if event.patterns is None else patterns or {})
            given |= {"owner": event.owner, "labels": dict(zip(event.faces, event.labels, strict=False))}
            if event.patterns is not None:
                given["patterns"] = dict(zip(event.patterns, event.faces, strict=False))
        if die.is_paired and not event.role:
            given = {}  # it is in no config
        edited = {key: value for key, value in given.items() if (value or None) != (die.configured.get(key) or None)}
        return self.keep(replace(die, name=event.device, configured=die.configured | edited, **edited))

    def note(self, die: str, **news: Any) -> None:
        """Sets these fields of the die's `Tonight`."""
        self.tonight[die] = replace(self.tonight.get(die, Tonight(is_heard=True)), **news)

    def note_throw(self, die: str, face: str) -> None:
        self.note(die, face=face, throws=self.tonight.get(die, Tonight()).throws + 1)

    def add_roll(self, die: str, face: str) -> None:
        if die:
            self._store.add_roll(die, face)

    def change(self, die: str, **changes: Any) -> None:
        """Sets these fields of a known `Die`, and stores it."""
        self.catch_up()
        if die in self.dice:
            self.keep(replace(self.dice[die], **changes))

    def label(self, die: str, face: str, label: str) -> None:
        """Raises Refusal for a label that does not fit."""
        self.catch_up()
        if die in self.dice:
            self.change(die, labels={**self.dice[die].labels, face: read_label(label)})

    def learn(self, die: str, patterns: Sequence[str]) -> None:
        """One pattern for each face, in order."""
        self.change(die, patterns=dict(zip(patterns, self.dice[die].faces, strict=True)))

    def clear_rolls(self, die: str) -> None:
        self._store.clear_rolls(die)

    def forget(self, die: str) -> None:
        self.dice.pop(die, None)
        self.tonight.pop(die, None)
        self._store.remove(die)

    def keep(self, die: Die) -> Die:
        if die.id and die != self.dice.get(die.id):
            self.dice[die.id] = die
            self._store.save(die)
        return die

    def catch_up(self) -> None:
        """The command line may have changed a die meanwhile."""
        if self._database.failure is None:
            self.dice = self._store.dice()


def next_pattern(learnt: Sequence[str], pattern: str | None) -> str:
    """Checks the pattern in which a die of switches lies, for the face after those that have been learnt."""
    if pattern is None:
        raise Refusal("pattern", msg("The die has not been felt yet: set it down, and check its wires."))
    if pattern in learnt:
        reason = msg(
            "That feels the same as face {n}. Turn the die and let it rest. If it stays so, tilt a switch or add one.",
            n=learnt.index(pattern) + 1,
        )
        raise Refusal("pattern", reason)
    return pattern
