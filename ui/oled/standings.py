"""Lays out the standings: up to twelve at once at 128x64, and six at 128x32."""

from PIL.ImageDraw import ImageDraw

from ui.oled import parts
from ui.oled.lettering import SMALLEST, Box, Face, legible, write_line
from ui.oled.pages import Row, Standings

_ROOMY, _TIGHT = 13, 10  # heights of a row


def draw_standings(pen: ImageDraw, page: Standings, box: Box) -> None:
    is_low, count = parts.is_low(box), len(page.rows)
    # The scores matter more than the headline.
    if page.strip.is_alarm or count <= (1 if is_low else 10):
        box = parts.strip(pen, page.strip, box)
    across = 1 if count <= box.height // _ROOMY else 2
    most = across * (box.height // _TIGHT)
    rows, down = _screenful(page, most), -(-min(count, most) // across)
    width, height = box.width // across, box.height // down
    size = max(SMALLEST, min(height - 1, 22 if across == 1 else 11))
    for index, row in enumerate(rows):
        left, top = index % across * (width + 1), box.top + index // across * height
        _row(pen, row, Box(left, top, left + width - (across > 1), top + height), size)
    if across > 1:
        pen.point([(width - 1, y) for y in range(box.top, box.bottom, 2)], 255)


def _screenful(page: Standings, most: int) -> tuple[Row, ...]:
    """When not all fit they take turns, from the screenful that holds the player whose turn it is."""
    first = next((index for index, row in enumerate(page.rows) if row.is_active), 0) // most
    start = (first + page.turn) % -(-len(page.rows) // most) * most
    return page.rows[start : start + most]


def _row(pen: ImageDraw, row: Row, box: Box, size: int) -> None:
    ink = 0 if row.is_active else 255
    if row.is_active:
        parts.fill(pen, box, 2)
    inside, score = box._replace(left=box.left + 2, right=box.right - 2), legible(row.score)
    if row.progress and box.height >= _ROOMY:
        end = inside.left + round(row.progress * (inside.width - 1))
        pen.line((inside.left, box.bottom - 2, end, box.bottom - 2), ink)
    if row.progress is not None and box.height >= _ROOMY:
        inside = inside._replace(bottom=inside.bottom - 2)
    score_face = parts.digits_face(score, inside.width * 2 // 3, size) if size > 11 else Face(size)
    write_line(pen, score, inside, score_face, "r", ink)
    name, room = legible(row.name), inside._replace(right=inside.right - score_face.width(score) - 3)
    faces = [Face(smaller) for smaller in range(min(size, 18), max(SMALLEST, size - 9) - 1, -1)]
    face = next((face for face in faces if face.width(name) <= room.width), faces[-1])
    # In a narrow column an ellipsis would cost two of four letters.
    while box.width < 100 and name and face.width(name) > room.width:
        name = name[:-1]
    write_line(pen, name, room, face, "l", ink)
    if row.is_out:
        middle = (inside.top + inside.bottom) // 2
        pen.line((room.left, middle, min(room.right, room.left + face.width(name)), middle), ink)
