"""How each kind of page is laid out at 128x64 and 128x32."""

from PIL import Image, ImageChops
from PIL.ImageDraw import ImageDraw

from ui.oled import parts
from ui.oled.lettering import Box, Face, fitting, legible, shortened, squeezed, wrapped_small, write_line, write_lines
from ui.oled.pages import Card, Clock, Duel, Emblem, Figure, Page, Passage, Resting, Spelling, Standings
from ui.oled.parts import LINE, SMALL, is_low
from ui.oled.standings import draw_standings

_LARGE_FACES = tuple(Face(size, bold=True) for size in (32, 26, 22, 19, 16, 14))
_ALL_FACES = (*_LARGE_FACES, Face(13), Face(12), Face(11), SMALL)
# The controller is written in bands of eight rows. Digits of this size lie within five, so a tick sends few bytes.
CLOCK_SIZE = 54
_CLOCK_ROWS = (16, 56)
_FLASH_ROWS = 8
_BESIDE_CLOCK = 80


def draw(page: Page, size: tuple[int, int]) -> Image.Image:
    image = Image.new("1", size)
    pen, box = ImageDraw(image), Box(0, 0, *size)
    match page:
        case Card():
            _card(pen, page, box)
        case Clock():
            _clock(pen, page, box)
        case Emblem():
            _emblem(pen, page, box)
        case Duel():
            _duel(pen, page, box)
        case Figure():
            _figure(pen, page, box)
        case Spelling():
            _spelling(pen, page, box)
        case Passage():
            _passage(pen, page, box)
        case Standings():
            draw_standings(pen, page, box)
        case Resting(step=step):
            parts.icon(pen, "die", step * 37 % (box.width - 16), step * 11 % (box.height - 16), 16)
    return image


def flashed(page: Page, size: tuple[int, int]) -> Image.Image:
    """Inverted. A clock only lights a bar, so that its digits stay readable and the bus stays free."""
    image = draw(page, size)
    if not isinstance(page, Clock):
        return ImageChops.invert(image)
    width, height = size
    bar = (_BESIDE_CLOCK, 0, width, height) if is_low(Box(0, 0, *size)) else (0, height - _FLASH_ROWS, width, height)
    image.paste(ImageChops.invert(image.crop(bar)), bar)
    return image


def _card(pen: ImageDraw, card: Card, box: Box) -> None:
    text, note = legible(card.text), legible(card.note)
    if card.place:
        box = parts.scroll_bar(pen, *card.place, box)
    # A low display has room for one small line only, and an alarm needs it most.
    is_crowded = is_low(box) and (note or not fitting(text, box._replace(top=LINE), _ALL_FACES))
    if card.strip and (card.strip.is_alarm or not is_crowded):
        box = parts.strip(pen, card.strip, box)
    elif card.strip and card.strip.corner:
        note = " · ".join(filter(None, (card.strip.corner, note)))
    if note and box.height >= 2 * LINE:
        box = _note(pen, note, text, box, card.turn)
    size = min(box.height - 2, 34)
    beside = box._replace(left=size + 4)
    # The icon gives way to the words.
    if card.icon and parts.bitmap(card.icon, size).getbbox() and fitting(text, beside, _ALL_FACES[:-1]):
        parts.icon(pen, card.icon, 0, box.top + (box.height - size) // 2, size)
        box = beside
    face, lines = fitting(text, box, _ALL_FACES) or squeezed(text, box, card.turn)
    write_lines(pen, lines, box, face)


def _note(pen: ImageDraw, note: str, text: str, box: Box, turn: int) -> Box:
    """Takes two lines if it needs them and the text can spare them. Returns the room above it."""
    two_lines = box._replace(bottom=box.bottom - 2 * SMALL.line_height - 1)
    is_long = SMALL.width(note) > box.width and fitting(text, two_lines, _ALL_FACES) is not None
    above = two_lines if is_long else box._replace(bottom=box.bottom - LINE + 1)
    below = box._replace(top=above.bottom)
    face, lines = squeezed(note, below, turn)
    write_lines(pen, lines, below, face)
    return above


def _clock(pen: ImageDraw, clock: Clock, box: Box) -> None:
    if not is_low(box):
        parts.strip(pen, clock.strip, box)
        rows = box._replace(top=_CLOCK_ROWS[0], bottom=_CLOCK_ROWS[1])
        write_line(pen, clock.digits, rows, parts.digits_face(clock.digits, box.width, CLOCK_SIZE))
        if clock.closing is not None:
            _foes(pen, clock.closing, box)
        return
    digits, side = box._replace(right=_BESIDE_CLOCK - 2), box._replace(left=_BESIDE_CLOCK)
    write_line(pen, clock.digits, digits, parts.digits_face(clock.digits, digits.width, 40))
    if clock.strip.is_alarm:
        parts.fill(pen, side)
    words = legible(f"{clock.strip.text} {clock.strip.tail}").split()
    face, lines = squeezed(" ".join(shortened(word, SMALL, side.width) for word in words), side)
    write_lines(pen, lines, side, face, ink=0 if clock.strip.is_alarm else 255)


def _foes(pen: ImageDraw, closing: int, box: Box) -> None:
    """Two spears that close in on a star, within the lowest band."""
    y, middle = box.bottom - 4, box.right // 2
    pen.polygon([(middle - 3, y), (middle, y - 3), (middle + 3, y), (middle, y + 3)], 255)
    for edge, way in ((box.left, 1), (box.right - 1, -1)):
        base = edge + way * closing
        pen.line((edge, y, base, y), 255, 3)
        pen.polygon([(base, y - 3), (base + way * 5, y), (base, y + 3)], 255)


def _emblem(pen: ImageDraw, emblem: Emblem, box: Box) -> None:
    size = min(box.height, 56)
    parts.icon(pen, emblem.art, 0, (box.height - size) // 2, size)
    _card(pen, Card(None, emblem.text, emblem.note, turn=emblem.turn), box._replace(left=size + 3))


def _duel(pen: ImageDraw, duel: Duel, box: Box) -> None:
    """The winner's half is lit."""
    box = parts.strip(pen, duel.strip, box)
    for index, (name, added, total) in enumerate(duel.sides):
        half = box._replace(left=index * (box.width // 2 + 1), right=(index + 1) * box.width // 2)
        ink = 0 if index == duel.winner else 255
        if not ink:
            parts.fill(pen, half, 3)
        if is_low(box):
            write_line(pen, legible(name), half._replace(left=half.left + 2, right=half.right - 24), SMALL, ink=ink)
            write_line(pen, total, half._replace(left=half.right - 24), Face(18, bold=True), ink=ink)
        else:
            write_line(pen, legible(name), half._replace(bottom=half.top + LINE), SMALL, ink=ink)
            write_line(
                pen, total, half._replace(top=half.top + LINE, bottom=half.bottom - LINE), Face(32, bold=True), ink=ink
            )
            write_line(pen, added, half._replace(top=half.bottom - LINE), Face(11), ink=ink)


def _figure(pen: ImageDraw, figure: Figure, box: Box) -> None:
    box = parts.strip(pen, figure.strip, box)
    if figure.is_dialled:
        middle = (box.top + box.bottom) // 2
        for tip, base in ((box.left, box.left + 4), (box.right - 1, box.right - 5)):
            pen.polygon([(tip, middle), (base, middle - 4), (base, middle + 4)], 255)
        box = box._replace(left=box.left + 7, right=box.right - 7)
    if figure.change:
        face = Face(14 if is_low(box) else 18, bold=True)
        width = face.width(figure.change) + 8
        if is_low(box):
            badge = box._replace(left=box.right - width, top=box.top + 2, bottom=box.bottom - 2)
            box = box._replace(right=badge.left - 2)
        else:
            left = (box.left + box.right - width) // 2
            badge = Box(left, box.bottom - 17, left + width, box.bottom)
            box = box._replace(bottom=badge.top)
        parts.fill(pen, badge, 4)
        write_line(pen, figure.change, badge, face, ink=0)
    write_line(pen, figure.value, box, parts.digits_face(figure.value, box.width, min(54, box.height * 6 // 5)))


def _spelling(pen: ImageDraw, page: Spelling, box: Box) -> None:
    """The end of what has been spelt, then the letter on offer, lit. Any other offer stands below."""
    if page.strip.is_alarm or not is_low(box):
        box = parts.strip(pen, page.strip, box)
    face = Face(16 if is_low(box) else 24, bold=True)
    line = box._replace(bottom=box.bottom - (LINE if is_low(box) else 18))
    letter, spelt = legible(page.offer) if page.is_letter else "", legible(page.spelt)
    cursor = face.width(letter) + 4
    while spelt and face.width(spelt) + cursor + 1 > line.width:
        spelt = spelt[1:]
    write_line(pen, spelt, line, face, "l")
    left = face.width(spelt) + 1
    parts.fill(pen, line._replace(left=left, right=left + (cursor if letter else 2), top=line.top + 1), 2)
    write_line(pen, letter, line._replace(left=left, right=left + cursor), face, ink=0)
    if not letter:
        below = box._replace(top=line.bottom + 1)
        parts.fill(pen, below, 3)
        write_line(pen, legible(page.offer), below, SMALL if is_low(box) else Face(14, bold=True), ink=0)


def _passage(pen: ImageDraw, page: Passage, box: Box) -> None:
    box = parts.scroll_bar(pen, *page.place, box)
    if page.strip.is_alarm or not is_low(box):
        box = parts.strip(pen, page.strip, box)
    lines, most = wrapped_small(legible(page.text), box.width), (box.height + 1) // SMALL.line_height
    position, count = page.place
    first = -(-max(0, len(lines) - most) * position // max(1, count - 1))
    for row, line in enumerate(lines[first : first + most]):
        top = box.top + row * SMALL.line_height
        write_line(pen, line, box._replace(top=top, bottom=top + SMALL.line_height), SMALL, "l")
