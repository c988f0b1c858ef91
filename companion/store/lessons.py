"""What the camera has been taught: crops of dice, each with the face that it shows."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .database import Database

_ADD = "INSERT INTO lessons (die, face, picture) VALUES (?, ?, ?)"


@dataclass(frozen=True, slots=True)
class Lesson:
    """`picture` is a JPEG of the die alone."""

    id: int
    die: str
    face: str
    picture: bytes = field(repr=False)


class LessonStore:
    """They are rows of the database, so that every backup has them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def by_die(self) -> dict[str, tuple[Lesson, ...]]:
        """Each die's, the oldest first."""
        dice: dict[str, tuple[Lesson, ...]] = {}
        for row in self._database.query("SELECT id, die, face, picture FROM lessons ORDER BY id"):
            dice[row[1]] = (*dice.get(row[1], ()), Lesson(*row))
        return dice

    def add(self, die: str, face: str, picture: bytes) -> None:
        self._database.commit([(_ADD, (die, face, picture))])

    def strike_out(self, lesson: int) -> None:
        self._database.commit([("DELETE FROM lessons WHERE id = ?", (lesson,))])

    def replace(self, die: str, pictures: Iterable[tuple[str, bytes]] = ()) -> None:
        """Has the die know these faces and pictures, and no others."""
        added = [(_ADD, (die, face, picture)) for face, picture in pictures]
        self._database.commit([("DELETE FROM lessons WHERE die = ?", (die,)), *added])
