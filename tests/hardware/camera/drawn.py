"""Photos of drawn dice, and lessons from them."""

from companion.store.lessons import Lesson
from hardware.camera.pictures import as_jpeg, cut, decoded
from hardware.camera.teaching import lessons_from
from hardware.sim import painted_dice as paint

COLOUR = paint.coloured(("red", "blue", "green", "yellow", "orange", "red/blue"))
PIPPED = paint.pipped(paint.COLOURS["red"], paint.WHITE)


def photo(tray, *dice):
    """Of the tray with these alone in it, each a design and a face."""
    tray.pieces = []
    for design, face in dice:
        tray.lay(design, face)
    return decoded(as_jpeg(tray.picture(), 80))


def close_up(tray, design, face, side=90):
    picture = photo(tray, (design, face))
    return cut(picture, *tray.pieces[0].place, tray.size * 1.05, side)


def lessons(reader, tray, design, faces=None, die="die"):
    faces = [face for face in faces or design.names for _ in range(3)]
    pictures = lessons_from((photo(tray, (design, face)) for face in faces), reader)
    return [Lesson(index, die, *each) for index, each in enumerate(zip(faces, pictures, strict=True))]


def faces(seen):
    """Of those that are sure."""
    return sorted(die.sure_face for die in seen if die.is_sure)
