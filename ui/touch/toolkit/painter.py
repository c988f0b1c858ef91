"""Draws one frame onto a Kivy canvas, and notes what can be touched in it."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from kivy.graphics import BorderImage, Color, PopMatrix, PushMatrix, Rectangle, Rotate
from PIL.Image import Image

from . import textures
from .box import Box
from .motion import Mover, Pose
from .theme import LINE, RADIUS, TEXT, WHITE, Colour, faded

Tap = Callable[[], object]
Align = Literal["left", "centre", "right"]

_ART_FROM = 20  # units; a smaller icon is drawn as a line even if it has a picture


@dataclass(frozen=True, slots=True)
class Target:
    """Something to touch. Between frames it is known by its name and its place."""

    name: str
    box: Box
    tap: Tap
    hold: Tap | None = None  # repeats while the finger stays down
    repeats: bool = False  # it is made for quick entry, so a second tap counts even if the page around it has changed


class Painter:
    """Takes units, and places everything on whole pixels so that it stays sharp at any scale."""

    def __init__(self, canvas: Any, area: Box, scale: float, corner: tuple[float, float]) -> None:
        self.area = area
        self.targets: list[Target] = []
        self.texts: list[str] = []
        self.movers: list[Mover] = []
        self.marks: dict[Hashable, tuple[Box, bool]] = {}  # places, each with whether it is upside down
        self._moving: Mover | None = None
        self._inked: tuple[Colour, Mover | None] | None = None
        self._canvas = canvas
        self.scale = scale  # pixels to a unit
        self._corner = corner  # the window position of the top left
        self._turned_in: list[Box] = []

    def _pixels(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def _point(self, x: float, y: float) -> tuple[int, int]:
        return round(self._corner[0] + x * self.scale), round(self._corner[1] - y * self.scale)

    def to_units(self, x: float, y: float) -> tuple[float, float]:
        return (x - self._corner[0]) / self.scale, (self._corner[1] - y) / self.scale

    def to_window(self, box: Box) -> tuple[int, int]:
        return self._point(*box.centre)

    def _ink(self, colour: Colour) -> None:
        """Each instruction takes time in every frame, so a colour that is in force is not set again."""
        if (colour, self._moving) == self._inked:
            return
        self._inked = colour, self._moving
        self._canvas.add(ink := Color(*colour))
        if self._moving:
            self._moving.inks.append((ink, colour[3]))

    def _stretch(self, texture: Any, box: Box, colour: Colour) -> None:
        self._ink(colour)
        size = (self._pixels(box.w), self._pixels(box.h))
        self._canvas.add(Rectangle(texture=texture, pos=self._point(box.x, box.y + box.h), size=size))

    def _stamp(self, texture: Any, x: float, y: float, colour: Colour) -> None:
        """Centred on this point."""
        across, up = self._point(x, y)
        self._ink(colour)
        position = (across - texture.width // 2, up - texture.height // 2)
        self._canvas.add(Rectangle(texture=texture, pos=position, size=texture.size))

    def rect(self, box: Box, colour: Colour, radius: float = RADIUS) -> None:
        (left, top), (right, bottom) = self._point(box.x, box.y), self._point(box.x + box.w, box.y + box.h)
        place = {"pos": (left, bottom), "size": (right - left, top - bottom)}
        corner = min(round(radius * self.scale), (right - left) // 2, (top - bottom) // 2)
        self._ink(colour)
        if corner < 1:
            self._canvas.add(Rectangle(**place))
        else:
            self._canvas.add(BorderImage(texture=textures.icon("disc", 2 * corner + 2), border=(corner,) * 4, **place))

    def icon(self, name: str, box: Box, size: float, colour: Colour = TEXT) -> None:
        """One that has a picture is drawn as that, a little larger and in its own colours."""
        if size >= _ART_FROM and textures.has_art(name):
            self.art(name, box, size * 1.15, faded(WHITE, 0.3 if colour == LINE else colour[3]))
        else:
            self._stamp(textures.icon(name, self._pixels(size)), *box.centre, colour)

    def art(self, name: str, box: Box, size: float, tint: Colour = WHITE) -> None:
        """A picture of this height, or the icon of its name if there is none."""
        drawn = textures.artwork if textures.has_art(name) else textures.icon
        self._stamp(drawn(name, self._pixels(size)), *box.centre, tint)

    def collage(self, box: Box, pieces: Sequence[tuple[str, Box, Colour | None]], tint: Colour = WHITE) -> None:
        """Small pictures within a box, each with the colour of any glow. They cost a frame what one picture does."""
        placed = tuple(
            (name, round((at.x - box.x) * self.scale), round((at.y - box.y) * self.scale), self._pixels(at.h), glow)
            for name, at, glow in pieces
        )
        self._stamp(textures.collage((self._pixels(box.w), self._pixels(box.h)), placed), *box.centre, tint)

    def glow(self, box: Box, size: float, colour: Colour, *, has_rays: bool = False) -> None:
        x, y = box.centre
        self._stretch(textures.light(has_rays=has_rays), Box(x - size / 2, y - size / 2, size, size), colour)

    def shade(self, box: Box, colours: tuple[str, ...], tint: Colour = WHITE) -> None:
        """From the first of these hex colours at the top, through each to the last."""
        self._stretch(textures.shades(colours), box, tint)

    def picture(self, image: Image, box: Box, colour: Colour = TEXT) -> None:
        """Enlarged without smoothing."""
        texture = textures.picture(image)
        texture.mag_filter = "nearest"
        self._stretch(texture, box, colour)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return textures.text_width(text, self._pixels(size), bold) / self.scale if text else 0

    def wrap(self, text: str, width: float, size: float) -> tuple[str, ...]:
        return textures.paragraph(text, self._pixels(width), self._pixels(size))

    def text(
        self,
        text: str,
        box: Box,
        size: float,
        colour: Colour = TEXT,
        *,
        bold: bool = False,
        align: Align = "centre",
        lines: int = 1,
        smallest: float | None = None,
        shadow: Colour | None = None,
    ) -> None:
        """Fitted to the box: wrapped on up to `lines` lines, and shrunk as far as `smallest`."""
        if not text.strip() or box.w <= 0:
            return
        self.texts.append(text)
        least = self._pixels(smallest or min(size, max(12, size * 0.66)))
        room = (self._pixels(box.w) + 1, self._pixels(box.h))
        pixels, fitted = textures.fit(text, *room, self._pixels(size), least, bold, lines)
        step = pixels * textures.LEADING / self.scale
        for index, line in enumerate(fitted):
            texture = textures.text(line, pixels, bold)
            half = texture.width / self.scale / 2
            x = {"left": box.x + half, "centre": box.centre[0], "right": box.x + box.w - half}[align]
            y = box.centre[1] + (index - (len(fitted) - 1) / 2) * step
            if shadow:
                self._stamp(texture, x, y + size / 24, shadow)
            self._stamp(texture, x, y, colour)

    def target(self, name: str, box: Box, tap: Tap, hold: Tap | None = None, *, repeats: bool = False) -> None:
        """Make a box touchable. Where two overlap, the later one is touched."""
        self.targets.append(Target(name, self._on_screen(box), tap, hold, repeats))

    def mark(self, key: Hashable, box: Box) -> None:
        """Note a place, for something that is drawn later to fly to."""
        self.marks[key] = self._on_screen(box), len(self._turned_in) % 2 == 1

    def _on_screen(self, box: Box) -> Box:
        for frame in reversed(self._turned_in):
            box = box.turned_in(frame)
        return box

    @contextmanager
    def moving(self, about: Box, pose: Callable[[int], Pose], now: int, until: int) -> Iterator[None]:
        """Whatever is drawn inside takes each time's pose, about the middle of a box. Targets never move."""
        outer, mover = self._moving, Mover(self.to_window(about), self.scale, pose, until)
        for instruction in (PushMatrix(), *mover.transforms):
            self._canvas.add(instruction)
        self._moving = mover
        try:
            yield
        finally:
            self._moving = outer
            self._canvas.add(PopMatrix())
        mover.show(now)
        if until > now:
            self.movers.append(mover)

    @contextmanager
    def turned(self, frame: Box, upside_down: bool = True) -> Iterator[None]:
        """Whatever is drawn inside faces the far side of the table."""
        if not upside_down:
            yield
            return
        (left, top), (right, bottom) = self._point(frame.x, frame.y), self._point(frame.x + frame.w, frame.y + frame.h)
        self._canvas.add(PushMatrix())
        self._canvas.add(Rotate(angle=180, origin=((left + right) / 2, (top + bottom) / 2)))
        self._turned_in.append(frame)
        try:
            yield
        finally:
            self._turned_in.pop()
            self._canvas.add(PopMatrix())
