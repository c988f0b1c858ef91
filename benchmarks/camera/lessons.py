"""Teaches a die as the command or the live camera does, and counts how it then reads."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from companion.store.lessons import Lesson
from hardware.camera.pictures import Array
from hardware.camera.reading import Reader, all_sure
from hardware.camera.taught import TaughtDie, as_lesson
from hardware.camera.teaching import lessons_from

Photos = Mapping[str, Sequence[Array]]  # by face
_LEFT_OUT_IN_TURN = 6  # groups of faces


@dataclass
class Tally:
    read: int = 0
    sure: int = 0
    wrong: int = 0

    def add(self, is_sure: bool, is_right: bool) -> None:
        self.read += 1
        self.sure += is_sure
        self.wrong += is_sure and not is_right

    @property
    def share_sure(self) -> str:
        return f"{self.sure} of {self.read} sure ({self.sure / max(1, self.read):.1%})"

    def __str__(self) -> str:
        return f"{self.share_sure}, {self.wrong} of them wrong"


def _taught_by_touch(photos: Iterable[Array], reader: Reader) -> list[bytes | int]:
    return [as_lesson(seen[0].crop) if len(seen) == 1 else len(seen) for seen in map(reader.tray, photos)]


def judge(lessons: Photos, others: Photos, known: Tally, untaught: Tally, *, is_live: bool = False) -> None:
    """Reads `others` with every face taught, and again with their own face left out of the teaching."""
    reader = Reader()
    faces = [face for face, photos in lessons.items() for _ in photos]
    teach = _taught_by_touch if is_live else lessons_from
    pictures = teach((photo for photos in lessons.values() for photo in photos), reader)
    learnt = [
        Lesson(index, "die", face, picture)
        for index, (face, picture) in enumerate(zip(faces, pictures, strict=True))
        if isinstance(picture, bytes)
    ]

    def read(wanted: Sequence[str], left_out: Sequence[str], tally: Tally) -> None:
        reader.dice = {"die": TaughtDie([lesson for lesson in learnt if lesson.face not in left_out])}
        for face in wanted:
            for photo in others[face]:
                seen = reader.tray(photo) if is_live else reader.one_kind(photo, "die")
                is_sure = all_sure(seen)
                tally.add(is_sure, [each.readings[0].face for each in seen if each.readings] == [face])

    read(list(others), (), known)
    for group in range(_LEFT_OUT_IN_TURN):
        left_out = list(others)[group::_LEFT_OUT_IN_TURN]
        read(left_out, left_out, untaught)
