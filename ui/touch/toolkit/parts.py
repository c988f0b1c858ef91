"""The pieces that pages are made of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ui.i18n.language import tr

from . import theme
from .box import Box
from .painter import Painter, Tap
from .theme import GAP, GOLD, LINE, MUTED, NIGHT, PANEL, TEXT, Colour, faded

HEADER = 56
HOLD_STEP = 5


@dataclass(frozen=True, slots=True)
class Button:
    """What `button` draws. Its target is known by its `name`, or else by its label."""

    label: str
    tap: Tap | None  # None greys it out
    icon: str = ""
    detail: str = ""
    primary: bool = False
    name: str = ""  # where the label is missing, or is not the only one of its kind
    repeats: bool = False  # see Target

    def without_detail(self) -> "Button":
        return replace(self, detail="")


def _heights(painter: Painter, room: Box, spec: Button, size: float) -> tuple[float, float]:
    """Of the label and the detail. Each takes a second line where shrinking it a little would not do."""
    long_label = painter.width(spec.label, size * 0.8, True) > room.w
    long_detail = painter.width(spec.detail, size * 0.66) > room.w
    return size * (2.1 if long_label else 1.3), size * (1.7 if long_detail else 1)


def button(painter: Painter, box: Box, spec: Button, *, size: float = 19, fill: Colour = PANEL) -> None:
    """Its icon stands above the label in a tall box, and beside it in a wide one."""
    lit = spec.primary and spec.tap is not None
    ink = NIGHT if lit else TEXT if spec.tap else LINE
    painter.rect(box, GOLD if lit else fill)
    inner = box.inset(8, 3)
    if spec.icon:
        tint = theme.icon_colour(spec.icon) if ink == TEXT else ink
        if not spec.label:
            painter.icon(spec.icon, box, min(30, box.h * 0.55), tint)
        elif box.h >= (80 if spec.detail else 66) and box.w < 2.4 * box.h:
            side = min(72, box.h * 0.38)
            heights = _heights(painter, inner, spec, size) if spec.detail else (size * 2.1,)
            place, inner = inner.middle(h=side + size * 0.4 + sum(heights)).cut_top(side + 6, 0)
            painter.icon(spec.icon, place._replace(y=place.y + 3), side, tint)
        else:
            side = min(34, box.h * 0.46)
            words = max(painter.width(spec.label, size, True), painter.width(spec.detail, size * 0.76))
            place, inner = inner.middle(w=side + 10 + words + 2).cut_left(side, 10)
            painter.icon(spec.icon, place, side, tint)
    if spec.detail:
        heights = _heights(painter, inner, spec, size)
        inner, detail = inner.middle(h=sum(heights)).rows(heights, 0)
        painter.text(spec.detail, detail, size * 0.76, faded(ink, 0.72), lines=2, smallest=11)
    painter.text(spec.label, inner, size, ink, bold=True, lines=2)
    if spec.tap:
        painter.target(spec.name or spec.label, box, spec.tap, repeats=spec.repeats)


def buttons(
    painter: Painter, boxes: Sequence[Box], specs: Sequence[Button], *, size: float = 19, fill: Colour = PANEL
) -> None:
    for box, spec in zip(boxes, specs, strict=False):
        button(painter, box, spec, size=size, fill=fill)


def stepper(painter: Painter, box: Box, name: str, by: int, tap: Tap | None, hold: Tap, size: float = 24) -> None:
    """A plus or a minus, which repeats while it is held."""
    sign = "plus" if by > 0 else "minus"
    painter.icon(sign, box, size, MUTED if tap else theme.RAISED)
    if tap:
        painter.target(f"{name} {sign}", box, tap, hold)


def numeral(number: float) -> str:
    """With a true minus sign."""
    return f"{number:z.6f}".rstrip("0").rstrip(".").replace("-", "−")


def card(painter: Painter, box: Box, *, lit: bool = False) -> None:
    """A plain background, with a gold rim if it is lit."""
    if lit:
        painter.rect(box.inset(-1), GOLD, theme.RADIUS + 1)
    painter.rect(box.inset(2) if lit else box, PANEL, theme.RADIUS - 2 * lit)


def titled(painter: Painter, box: Box, title: str, detail: str = "") -> None:
    """A title, above its detail in small type."""
    if detail:
        below, box = box.cut_bottom(20, 0)
        painter.text(detail, below, 15, MUTED, smallest=11)
    painter.text(title, box, 25, bold=True, lines=2, smallest=14)


def back_button(back: Tap) -> Button:
    return Button(tr("Back"), back, "back")


def header(painter: Painter, title: str, back: Tap, *, detail: str = "", action: Button | None = None) -> Box:
    """Draws a page's top row, and returns the room below it."""
    top, body = painter.area.inset(GAP).cut_top(HEADER)
    left, top = top.cut_left(124)
    right, top = top.cut_right(124)
    button(painter, left, back_button(back))
    titled(painter, top, title, detail)
    if action:
        button(painter, right, action)
    return body
