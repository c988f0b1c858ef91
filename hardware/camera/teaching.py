"""Turns photos of a die into lessons."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import median

from companion.store.lessons import Lesson
from hardware.camera import taught
from hardware.camera.pictures import Array, BadPicture, load
from hardware.camera.reading import Reader, may_be_close

_FILLS = 0.72  # of a photo's width


def lessons_from(photos: Iterable[Array], reader: Reader) -> list[bytes | int]:
    """For each photo its lesson, or else how many dice it shows, which is not one.

    Photos that the die mostly fills are all taken whole, so that each is at the same scale.
    """
    as_found: list[bytes | int] = []
    as_whole: list[bytes | None] = []
    fills = []
    for photo in photos:
        spots = reader.spots(photo)
        is_close = may_be_close(photo, spots) and photo.std(axis=(0, 1)).max() > 8
        as_found.append(taught.as_lesson(taught.crop_of(photo, spots[0])) if len(spots) == 1 else len(spots))
        as_whole.append(taught.as_lesson(taught.whole_crop(photo)) if is_close else None)
        fills.append(reader.fill(photo) if is_close else 0)
    if fills and median(fills) > _FILLS:
        return [whole or found for whole, found in zip(as_whole, as_found, strict=True)]
    return as_found


def lessons_from_files(
    die: str, photos: Sequence[tuple[str, Path]], most: int
) -> tuple[list[Lesson], list[Path], list[str]]:
    """Up to `most` lessons for each face. A lesson's id is its place among the files. Last, why any was not used."""
    loaded: list[tuple[str, Path]] = []
    refusals = []

    def pictures() -> Iterator[Array]:
        for face, file in photos:
            try:
                if sum(face == other for other, _ in loaded) < most:
                    yield load(file)
                    loaded.append((face, file))
            except BadPicture as refusal:
                refusals.append(str(refusal))

    lessons = []
    for index, picture in enumerate(lessons_from(pictures(), Reader())):
        face, file = loaded[index]
        if isinstance(picture, bytes):
            lessons.append(Lesson(index, die, face, picture))
        else:
            refusals.append(f"{file} was left out: it shows {f'{picture} dice' if picture else 'no die'}.")
    return lessons, [file for _, file in loaded], refusals
