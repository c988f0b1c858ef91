"""What is known of each real die, and every roll that it has made."""

import json
from collections import Counter
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

from .database import Database

_KEY = "die:"


@dataclass(frozen=True, slots=True)
class Die:
    """A face is what the device calls it. Its label is what the players call it."""

    id: str
    name: str
    faces: tuple[str, ...] = ()  # empty until the die or its owner has said
    has_listed_faces: bool = False
    role: str = ""
    owner: str = ""
    labels: dict[str, str] = field(default_factory=dict)
    patterns: dict[str, str] | None = None  # the face that each stands for, in a die of switches
    is_paired: bool = False
    configured: dict[str, Any] = field(default_factory=dict)  # what the config last gave, to tell when that is edited

    def label(self, face: str) -> str:
        return self.labels.get(face, face)


class DiceStore:
    """Dice are kept as JSON among the preferences, and their rolls in a table of their own."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def dice(self) -> dict[str, Die]:
        rows = self._database.query("SELECT value FROM preferences WHERE key GLOB ? ORDER BY key", _KEY + "*")
        dice = {}
        for (value,) in rows:
            try:
                fields = json.loads(value)
                die = Die(**{**fields, "faces": tuple(fields["faces"])})
            except (ValueError, TypeError, KeyError):
                continue  # a damaged entry costs one die its set-up, and must not stop the table from opening
            dice[die.id] = die
        return dice

    def save(self, die: Die) -> None:
        values = (_KEY + die.id, json.dumps(asdict(die)))
        self._database.commit([("INSERT OR REPLACE INTO preferences (key, value) VALUES (?, ?)", values)])

    def remove(self, die: str) -> None:
        """Its lessons go with it. Its rolls stay, in case it comes back."""
        lessons = ("DELETE FROM lessons WHERE die = ?", (die,))
        self._database.commit([("DELETE FROM preferences WHERE key = ?", (_KEY + die,)), lessons])

    def add_roll(self, die: str, face: str) -> None:
        at = datetime.now().astimezone().isoformat(timespec="seconds")
        self._database.commit([("INSERT INTO rolls (die, face, at) VALUES (?, ?, ?)", (die, face, at))])

    def counts(self, die: str) -> Counter[str]:
        return Counter(dict(self._database.query("SELECT face, count(*) FROM rolls WHERE die = ? GROUP BY face", die)))

    def clear_rolls(self, die: str) -> None:
        self._database.commit([("DELETE FROM rolls WHERE die = ?", (die,))])
