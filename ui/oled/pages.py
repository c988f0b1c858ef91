"""The kinds of page, as plain data, and how each is laid out at 128x64 and 128x32."""

from dataclasses import dataclass

from PIL import Image, ImageDraw

from ui import icons
from ui.oled.lettering import SMALLEST, Box, Face, fitting, legible, squeezed, write_line, write_lines

_SMALL = Face(SMALLEST)
_LINE = 12  # the height of a line of small text
_LARGE_FACES = tuple(Face(size, bold=True) for size in (32, 26, 22, 19, 16, 14))
_ALL_FACES = (*_LARGE_FACES, Face(13), Face(12), Face(11), _SMALL)


@dataclass(frozen=True)
class Strip:
    """The small line across the top."""

    text: str
    corner: str = ""
    is_alarm: bool = False


@dataclass(frozen=True)
class Card:
    """A text as large as it will go."""

    strip: Strip | None
    text: str
    note: str = ""
    icon: str = ""
    place: tuple[int, int] | None = None  # the dial's position, and how many there are


@dataclass(frozen=True)
class Clock:
    strip: Strip
    digits: str


@dataclass(frozen=True)
class Row:
    name: str
    score: str
    is_active: bool


@dataclass(frozen=True)
class Standings:
    strip: Strip
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Resting:
    step: int


Page = Card | Clock | Standings | Resting


def draw(page: Page, size: tuple[int, int]) -> Image.Image:
    image = Image.new("1", size)
    pen, box = ImageDraw.Draw(image), Box(0, 0, *size)
    match page:
        case Card():
            _card(pen, page, box)
        case Clock() if _is_low(box):
            _clock_beside_text(pen, page, box)
        case Clock():
            _digits(pen, page.digits, _strip(pen, page.strip, box), 62)
        case Standings():
            _standings(pen, page, box)
        case Resting(step=step):
            _icon(pen, "die", step * 37 % (box.width - 16), step * 11 % (box.height - 16), 16)
    return image


def _is_low(box: Box) -> bool:
    return box.bottom <= 32


def _icon(pen: ImageDraw.ImageDraw, name: str, left: int, top: int, size: int) -> None:
    pen.bitmap((left, top), icons.render(name, size).convert("1", dither=Image.Dither.NONE), 255)


def _fill(pen: ImageDraw.ImageDraw, box: Box, radius: int = 0) -> None:
    pen.rounded_rectangle((box.left, box.top, box.right - 1, box.bottom - 1), radius, 255)


def _strip(pen: ImageDraw.ImageDraw, strip: Strip, box: Box) -> Box:
    """Returns the room below it."""
    line, ink = box._replace(bottom=_LINE - 1), 0 if strip.is_alarm else 255
    if strip.is_alarm:
        _fill(pen, line)
    if strip.corner:
        face = Face(12, bold=True)
        write_line(pen, strip.corner, line, face, "r", ink)
        line = line._replace(right=line.right - face.width(strip.corner) - 4)
    text = legible(strip.text)
    write_line(pen, text, line, Face(11) if Face(11).width(text) <= line.width else _SMALL, ink=ink)
    return box._replace(top=_LINE)


def _card(pen: ImageDraw.ImageDraw, card: Card, box: Box) -> None:
    text, note = legible(card.text), legible(card.note)
    if card.place:
        box = _scroll_bar(pen, *card.place, box)
    # A low display has room for one small line only, and an alarm needs it most.
    if card.strip and (card.strip.is_alarm or not (_is_low(box) and note)):
        box = _strip(pen, card.strip, box)
    elif card.strip and card.strip.corner:
        note = f"{card.strip.corner} · {note}"
    if note:
        above = box._replace(bottom=box.bottom - _LINE + 1)
        if not _is_low(box) or fitting(text, above, _ALL_FACES):
            box = _note(pen, note, text, box)
    size = min(box.height - 2, 34)
    beside = box._replace(left=size + 4)
    # The icon gives way to the words.
    if card.icon and icons.render(card.icon, size).getbbox() and fitting(text, beside, _ALL_FACES[:-1]):
        _icon(pen, card.icon, 0, box.top + (box.height - size) // 2, size)
        box = beside
    face, lines = fitting(text, box, _ALL_FACES) or squeezed(text, box)
    write_lines(pen, lines, box, face)


def _note(pen: ImageDraw.ImageDraw, note: str, text: str, box: Box) -> Box:
    """Takes two lines if it needs them and the text can spare them. Returns the room above it."""
    two_lines = box._replace(bottom=box.bottom - 2 * _SMALL.line_height - 1)
    is_long = _SMALL.width(note) > box.width and fitting(text, two_lines, _ALL_FACES) is not None
    above = two_lines if is_long else box._replace(bottom=box.bottom - _LINE + 1)
    below = box._replace(top=above.bottom)
    face, lines = squeezed(note, below)
    write_lines(pen, lines, below, face)
    return above


def _scroll_bar(pen: ImageDraw.ImageDraw, position: int, count: int, box: Box) -> Box:
    for y in range(0, box.bottom, 2):
        pen.point((box.right - 2, y), 255)
    length = max(4, box.height // count)
    top = (box.height - length) * position // max(1, count - 1)
    _fill(pen, Box(box.right - 3, top, box.right, top + length))
    return box._replace(right=box.right - 5)


def _digits(pen: ImageDraw.ImageDraw, digits: str, box: Box, largest: int) -> None:
    # Sized for the widest digits, so that the clock does not jump from second to second.
    widest = "".join("0" if char.isdigit() else char for char in digits)
    faces = (Face(size, bold=True) for size in range(largest, SMALLEST, -2))
    write_line(pen, digits, box, next((face for face in faces if face.width(widest) <= box.width), _SMALL))


def _clock_beside_text(pen: ImageDraw.ImageDraw, clock: Clock, box: Box) -> None:
    _digits(pen, clock.digits, box._replace(right=78), 40)
    side = box._replace(left=80)
    if clock.strip.is_alarm:
        _fill(pen, side)
    face, lines = squeezed(legible(clock.strip.text), side)
    write_lines(pen, lines, side, face, ink=0 if clock.strip.is_alarm else 255)


def _standings(pen: ImageDraw.ImageDraw, page: Standings, box: Box) -> None:
    if page.strip.is_alarm or not _is_low(box) or len(page.rows) <= 2:
        box = _strip(pen, page.strip, box)
    most_down = max(1, box.height // (10 if _is_low(box) else 13))
    across = 1 if len(page.rows) <= most_down and not _is_low(box) else 2
    rows = _around_the_turn(page.rows, across * most_down)
    down = -(-len(rows) // across)
    width, height = box.width // across, box.height // down
    for index, row in enumerate(rows):
        left, top = index % across * width, box.top + index // across * height
        size = max(SMALLEST, min(height - 1, 18 if across == 1 else 11))
        _row(pen, row, Box(left, top, left + width - (across > 1), top + height), size)


def _around_the_turn(rows: tuple[Row, ...], most: int) -> tuple[Row, ...]:
    """When not all fit, the screenful that holds the player whose turn it is."""
    start = next((index for index, row in enumerate(rows) if row.is_active), 0) // most * most
    return rows[start : start + most]


def _row(pen: ImageDraw.ImageDraw, row: Row, box: Box, size: int) -> None:
    ink = 0 if row.is_active else 255
    if row.is_active:
        _fill(pen, box, 2)
    inside, score_face = box._replace(left=box.left + 2, right=box.right - 2), Face(size, bold=True)
    write_line(pen, row.score, inside, score_face, "r", ink)
    name, room = legible(row.name), inside._replace(right=inside.right - score_face.width(row.score) - 3)
    faces = [Face(smaller) for smaller in range(size, max(SMALLEST, size - 6) - 1, -1)]
    write_line(pen, name, room, next((face for face in faces if face.width(name) <= room.width), faces[-1]), "l", ink)
