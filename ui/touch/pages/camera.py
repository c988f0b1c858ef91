"""The camera's pictures: the live one for aiming, a die that is being taught or asked about, and its lessons."""

from functools import lru_cache, partial
from io import BytesIO

from PIL import Image, ImageDraw

from companion.inputs.sight import Sight
from companion.inputs.tray import DieQuestion
from companion.menus import Page
from companion.menus.pages.camera_lessons import Sitting
from companion.rules.view import Fact
from ui.i18n.language import tr

from ..prompt.choices import choice_button, choose
from ..prompt.drawing import Drawing
from ..screen import Screen
from ..toolkit import Box, Button, Pager, Painter, parts
from ..toolkit.theme import GAP, GOLD, GREEN, LINE, MUTED, PANEL, TARGET, TEXT

_AS_IT_IS = (1.0, 1.0, 1.0, 1.0)
_FACES_ACROSS = {6: 3, 12: 4, 20: 5}  # up to so many


@lru_cache(maxsize=64)
def _rounded(jpeg: bytes, side: int) -> Image.Image:
    picture = Image.open(BytesIO(jpeg)).convert("RGBA").resize((side, side), Image.Resampling.BICUBIC)
    corners = Image.new("L", (2 * side, 2 * side))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, 2 * side - 1, 2 * side - 1), side // 5, 255)
    picture.putalpha(corners.reduce(2))
    return picture


def _draw_die(painter: Painter, box: Box, jpeg: bytes | None) -> None:
    square = box.middle(min(box.w, box.h), min(box.w, box.h))
    if jpeg:
        painter.picture(_rounded(jpeg, max(1, round(square.w * painter.scale))), square, _AS_IT_IS)
    else:
        painter.rect(square, PANEL)
        painter.icon("die", square, square.w * 0.4, LINE)


def _ink(fact: Fact) -> tuple[float, float, float, float]:
    return GOLD if fact.active else GREEN if fact.icon else MUTED


class Aiming(Drawing):
    """The live picture, with the face of each die that is found in it, beside what is wrong."""

    def draw_body(self, painter: Painter, body: Box, page: Page) -> None:
        words, room = body.cut_right(236)
        sight: Sight | None = page.data
        if sight:
            self._draw_sight(painter, room, sight)
        else:
            painter.rect(room, PANEL)
            painter.icon("eye", room, 96, LINE)
        verdicts = [fact for fact in page.facts if fact.icon] or page.facts
        for fact, box in zip(verdicts, words.middle(h=190 * len(verdicts)).rows(len(verdicts)), strict=True):
            lines = len(painter.wrap(self.say(fact.value), box.w * 0.9, 21))
            icon, text = box.middle(h=60 + 26 * lines).cut_top(52, 8)
            if fact.icon:
                painter.icon(fact.icon, icon, 44, _ink(fact))
            painter.text(self.say(fact.value), text, 21, _ink(fact), lines=5, bold=True)

    def _draw_sight(self, painter: Painter, room: Box, sight: Sight) -> None:
        scale = min(room.w / sight.size[0], room.h / sight.size[1])
        box = room.middle(sight.size[0] * scale, sight.size[1] * scale)
        painter.picture(Image.frombytes("RGB", sight.size, sight.pixels), box, _AS_IT_IS)
        for x, y, size, face in sight.dice:
            width = min(96, max(26, painter.width(face, 16, True) + 14))
            left = min(max(box.x, box.x + x * box.w - width / 2), box.x + box.w - width)
            label = Box(left, max(box.y, box.y + (y - size / 2) * box.w - 24), width, 22)
            painter.rect(label, PANEL, 11)
            painter.text(face or "?", label, 16, GREEN if face else GOLD, bold=True)


class Teaching(Drawing):
    """The die that lies in the tray, beside a button for each face. Each shows its first lesson, if there is room."""

    def draw(self, painter: Painter, page: Page) -> None:
        sitting: Sitting = page.data
        left, right = self.draw_header(painter, page).cut_left(220)
        picture, words = left.cut_top(190)
        _draw_die(painter, picture, sitting.picture)
        said = [(self.say(page.note), GREEN)] if page.note and not page.note_is_bad else []
        said = [*said, *((self.say(fact.value), _ink(fact)) for fact in page.facts)][:2]
        for (text, ink), box in zip(said, words.rows(2), strict=False):
            painter.text(text, box, 17, ink, lines=4)
        faces, room = page.having("face"), self.above_foot(painter, right, page, 17)
        across = next((across for most, across in _FACES_ACROSS.items() if len(faces) <= most), 6)
        for choice, box in zip(faces, room.grid(max(len(faces), 2 * across), across, 6), strict=False):
            label, is_live = self.say(choice.label), bool(choice.actions or choice.opens)
            if choice.icon == "plus":
                parts.button(painter, box, self.button(choice), size=17)
                continue
            count, inner = self.card(painter, box, choice).inset(4).cut_bottom(18, 0)
            if label in sitting.samples and inner.h > 60:
                sample, inner = inner.cut_top(inner.h - 26, 0)
                _draw_die(painter, sample, sitting.samples[label])
            painter.text(label, inner, min(28, inner.h * 0.8), TEXT if is_live else MUTED, bold=True, smallest=12)
            if choice.icon:
                painter.icon(choice.icon, count, 18, GREEN)
            else:
                painter.text(self.say(choice.detail), count, 14, MUTED)


class Lessons(Drawing):
    """Each lesson's picture, over its face. A wrong one is lit."""

    def draw_body(self, painter: Painter, body: Box, page: Page) -> None:
        across, lessons = 6, list(zip(page.choices, page.data, strict=True))
        rows, body = self.pager.rows(painter, body, [104] * -(-len(lessons) // across))
        shown = [lesson for row in rows for lesson in lessons[row * across : (row + 1) * across]]
        for (choice, picture), box in zip(shown, body.grid(3 * across, across), strict=False):
            caption, top = self.card(painter, box, choice).inset(5).cut_bottom(22, 2)
            _draw_die(painter, top, picture)
            label = " · ".join(filter(None, map(self.say, (choice.label, choice.detail))))
            painter.text(label, caption, 16, GOLD if choice.detail else TEXT, bold=True, smallest=11)


class DieInDoubt:
    """The die that the camera is unsure of, beside its best readings. One touch answers."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._pager = Pager()

    def draw(self, painter: Painter, question: DieQuestion) -> None:
        screen, pick = self._screen, partial(choose, self._screen, prompt=question.id)
        top, body = painter.area.inset(GAP).cut_top(parts.HEADER + 8)
        parts.titled(painter, top, screen.say(question.title), screen.say(question.detail))
        foot, body = body.cut_bottom(TARGET + 8)
        picture, room = body.cut_left(260, 2 * GAP)
        _draw_die(painter, picture, question.picture)
        faces = [choice_button(screen, each, partial(pick, each)) for each in question.choices if not each.key]
        if len(faces) <= 3:
            parts.buttons(painter, room.middle(h=260).columns(max(1, len(faces))), faces, size=44)
        else:
            rows, room = self._pager.rows(painter, room, [TARGET + 12] * -(-len(faces) // 5))
            shown = [face for row in rows for face in faces[row * 5 : row * 5 + 5]]
            parts.buttons(painter, room.middle(h=100 * len(rows)).grid(len(shown), 5), shown, size=22)
        undo, more, dismiss = foot.columns(3)
        parts.button(painter, undo, Button(tr("Undo"), partial(screen.press, "undo")))
        listing = next((each for each in question.choices if each.key), None)
        for box, choice in ((more, listing), (dismiss, question.dismiss)):
            if choice:
                parts.button(painter, box, choice_button(screen, choice, partial(pick, choice)))
