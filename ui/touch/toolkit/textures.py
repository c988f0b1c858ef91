"""Text and icons as cached textures. Sizes here are pixels. Text is never read as markup."""

from functools import lru_cache
from typing import Any

from kivy.core.text import Label
from kivy.graphics.texture import Texture
from PIL import Image, ImageChops, ImageDraw

from ui.drawing import art, icons
from ui.drawing.art import raster
from ui.drawing.fonts import font_for
from ui.drawing.wrapping import wrap

from .theme import Colour


@lru_cache(maxsize=128)
def _ruler(font: str | None, size: int) -> Any:
    return Label(font_name=font, font_size=size)


@lru_cache(maxsize=4096)
def text_width(text: str, size: int, bold: bool) -> int:
    return int(_ruler(font_for(text, bold), size).get_extents(text)[0])


def _label(text: str, size: int, bold: bool) -> Any:
    label = Label(text=text, font_name=font_for(text, bold), font_size=size)
    label.refresh()
    label.texture.bind()  # Kivy draws the text at first use, and only while the label is alive
    return label


# A score or a clock takes a texture many times the size of a word's, and its old values are seldom seen again.
_LARGE_FROM = 40
_large_label, _small_label = lru_cache(maxsize=28)(_label), lru_cache(maxsize=400)(_label)


def text(text: str, size: int, bold: bool) -> Any:
    return (_large_label if size >= _LARGE_FROM else _small_label)(text, size, bold).texture


def picture(image: Image.Image) -> Any:
    texture = Texture.create(size=image.size, colorfmt="rgba")
    texture.blit_buffer(image.convert("RGBA").transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes(), colorfmt="rgba")
    return texture


def _white(mask: Image.Image) -> Any:
    white = Image.new("RGBA", mask.size, "white")
    white.putalpha(mask)
    return picture(white)


@lru_cache(maxsize=256)
def icon(name: str, size: int) -> Any:
    return _white(icons.render(name, size))


def has_art(name: str) -> bool:
    return name in art.NAMES


@lru_cache(maxsize=128)
def artwork(name: str, height: int) -> Any:
    return picture(raster.render(name, height))


@lru_cache(maxsize=36)
def collage(size: tuple[int, int], pieces: tuple[tuple[str, int, int, int, Colour | None], ...]) -> Any:
    """Each piece is a picture's name, its left, top and height, and the colour of any glow behind it."""
    image = Image.new("RGBA", size)
    for name, left, top, height, colour in pieces:
        if colour:
            glow = Image.new("RGBA", (2 * height,) * 2, tuple(round(255 * part) for part in colour))
            glow.putalpha(_glow(1.8).resize(glow.size))
            image.alpha_composite(glow, (left - height // 2, top - height // 2))
        image.alpha_composite(_small_picture(name, height), (left, top))
    return picture(image)


_small_picture = lru_cache(maxsize=32)(raster.render)


def _glow(falling: float) -> Image.Image:
    return Image.radial_gradient("L").point(lambda far: round(255 * max(0, 1 - far / 178) ** falling))


@lru_cache(maxsize=2)
def light(*, has_rays: bool) -> Any:
    """A white glow that fades from its middle, to be stretched and tinted."""
    mask = _glow(1 if has_rays else 1.6)
    if has_rays:
        rays = Image.new("L", (768, 768), 30)
        for start in range(0, 360, 30):
            ImageDraw.Draw(rays).pieslice((0, 0, *rays.size), start, start + 13, 255)
        mask = ImageChops.multiply(mask, rays.reduce(3))
    return _white(mask)


@lru_cache(maxsize=8)
def shades(colours: tuple[str, ...]) -> Any:
    """From the first of these hex colours at the top, through each to the last."""
    stops = Image.frombytes("RGB", (1, len(colours)), bytes.fromhex("".join(colours)))
    return picture(stops.resize((1, 128), Image.Resampling.BILINEAR, (0, 0.5, 1, len(colours) - 0.5)))


def _wrap(text: str, width: float, size: int, bold: bool) -> list[str]:
    return wrap(text, width, lambda line: text_width(line, size, bold))


@lru_cache(maxsize=256)
def paragraph(text: str, width: int, size: int) -> tuple[str, ...]:
    """Nothing is cut: a word that is too long, as any Chinese sentence is, goes on in the next line."""
    lines = []
    for line in (line for part in text.splitlines() for line in _wrap(part, width, size, False)):
        while text_width(line, size, False) > width and (kept := _shorten(line, width, size, False)[:-1]):
            lines.append(kept)
            line = line[len(kept) :].lstrip()
        lines.append(line)
    return tuple(lines)


def _shorten(text: str, width: float, size: int, bold: bool) -> str:
    if text_width(text, size, bold) <= width:
        return text
    low, high = 0, len(text)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if text_width(text[:middle] + "…", size, bold) <= width else (low, middle)
    return text[:low].rstrip() + "…"


LEADING = 1.17


@lru_cache(maxsize=1024)
def fit(
    text: str, width: int, height: int, size: int, smallest: int, bold: bool, most_lines: int
) -> tuple[int, tuple[str, ...]]:
    """The size and lines that fit: it wraps, then shrinks, and only then cuts."""
    while True:
        room = max(1, min(most_lines, int(height / (size * LEADING) + 0.15)))
        lines = _wrap(text, width, size, bold) if room > 1 else [text]
        if len(lines) <= room and all(text_width(line, size, bold) <= width for line in lines):
            return size, tuple(lines)
        if size <= smallest:
            kept = [*lines[: room - 1], " ".join(lines[room - 1 :])]
            return size, tuple(_shorten(line, width, size, bold) for line in kept if line)
        size = max(smallest, int(size * 0.93))
