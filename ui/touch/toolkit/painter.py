"""Draws one frame onto a Kivy canvas, and notes what can be touched in it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from kivy.graphics import BorderImage, Color, PopMatrix, PushMatrix, Rectangle, Rotate
from PIL.Image import Image

from . import textures
from .box import Box
from .theme import RADIUS, TEXT, Colour

Tap = Callable[[], object]
Align = Literal["left", "centre", "right"]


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

    def _stamp(self, texture: Any, x: float, y: float, colour: Colour) -> None:
        """Centred on this point."""
        across, up = self._point(x, y)
        self._canvas.add(Color(*colour))
        position = (across - texture.width // 2, up - texture.height // 2)
        self._canvas.add(Rectangle(texture=texture, pos=position, size=texture.size))

    def rect(self, box: Box, colour: Colour, radius: float = RADIUS) -> None:
        (left, top), (right, bottom) = self._point(box.x, box.y), self._point(box.x + box.w, box.y + box.h)
        place = {"pos": (left, bottom), "size": (right - left, top - bottom)}
        corner = min(round(radius * self.scale), (right - left) // 2, (top - bottom) // 2)
        self._canvas.add(Color(*colour))
        if corner < 1:
            self._canvas.add(Rectangle(**place))
        else:
            self._canvas.add(BorderImage(texture=textures.icon("disc", 2 * corner + 2), border=(corner,) * 4, **place))

    def icon(self, name: str, box: Box, size: float, colour: Colour = TEXT) -> None:
        self._stamp(textures.icon(name, self._pixels(size)), *box.centre, colour)

    def picture(self, image: Image, box: Box, colour: Colour = TEXT) -> None:
        """Enlarged without smoothing."""
        texture = textures.picture(image)
        texture.mag_filter = "nearest"
        self._canvas.add(Color(*colour))
        size = (self._pixels(box.w), self._pixels(box.h))
        self._canvas.add(Rectangle(texture=texture, pos=self._point(box.x, box.y + box.h), size=size))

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
            self._stamp(texture, x, box.centre[1] + (index - (len(fitted) - 1) / 2) * step, colour)

    def target(self, name: str, box: Box, tap: Tap, hold: Tap | None = None, *, repeats: bool = False) -> None:
        """Make a box touchable. Where two overlap, the later one is touched."""
        for frame in reversed(self._turned_in):
            box = box.turned_in(frame)
        self.targets.append(Target(name, box, tap, hold, repeats))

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
