"""What several kinds of page are made of."""

from PIL import Image
from PIL.ImageDraw import ImageDraw

from ui.drawing import art, icons
from ui.drawing.art import raster
from ui.oled.lettering import SMALLEST, Box, Face, legible, shortened, write_line
from ui.oled.pages import Strip

SMALL = Face(SMALLEST)
LINE = 12  # the height of a line of small text
_ART_FROM = 28


def is_low(box: Box) -> bool:
    """Whether it is on a display of 32 rows."""
    return box.bottom <= 32


def bitmap(name: str, size: int) -> Image.Image:
    """The picture of this name if there is one and room for it, or else the icon. It is blank if there is neither."""
    if name in art.NAMES and size >= _ART_FROM:
        return raster.one_bit(name, size)
    return icons.render(name, size).convert("1", dither=Image.Dither.NONE)


def icon(pen: ImageDraw, name: str, left: int, top: int, size: int) -> None:
    pen.bitmap((left, top), bitmap(name, size), 255)


def fill(pen: ImageDraw, box: Box, radius: int = 0) -> None:
    pen.rounded_rectangle((box.left, box.top, box.right - 1, box.bottom - 1), radius, 255)


def strip(pen: ImageDraw, shown: Strip, box: Box) -> Box:
    """Returns the room below it."""
    line, ink = box._replace(bottom=LINE - 1), 0 if shown.is_alarm else 255
    if shown.is_alarm:
        fill(pen, line)
    if shown.corner:
        face = Face(12, bold=True)
        write_line(pen, shown.corner, line, face, "r", ink)
        line = line._replace(right=line.right - face.width(shown.corner) - 4)
    text, tail = legible(shown.text), legible(shown.tail and f" {shown.tail}")
    face = Face(11) if Face(11).width(text + tail) <= line.width else SMALL
    tail = shortened(tail, face, line.width * 2 // 3)
    write_line(pen, shortened(text, face, line.width - face.width(tail) - bool(tail)) + tail, line, face, ink=ink)
    return box._replace(top=LINE)


def scroll_bar(pen: ImageDraw, position: int, count: int, box: Box) -> Box:
    """Returns the room beside it."""
    for y in range(0, box.bottom, 2):
        pen.point((box.right - 2, y), 255)
    length = max(4, box.height // count)
    top = (box.height - length) * position // max(1, count - 1)
    fill(pen, Box(box.right - 3, top, box.right, top + length))
    return box._replace(right=box.right - 5)


def digits_face(digits: str, width: int, largest: int) -> Face:
    # Sized for the widest digits, so that a number does not jump as it changes.
    widest = "".join("0" if char.isdigit() else char for char in digits)
    faces = (Face(size, bold=True) for size in range(largest, SMALLEST, -2))
    return next((face for face in faces if face.width(widest) <= width), SMALL)
