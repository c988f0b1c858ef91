"""A picture as pixels: in colour, or in one bit."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from PIL import Image, ImageDraw

from . import Picture, pictures
from .shapes import GRID, Curve, Point, Shape

_LEAST_CANVAS = 200  # pixels. A picture is drawn larger than it is wanted, and reduced to smooth its edges.
_STEPS = 10
_WEIGHTS = [
    ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in (n / _STEPS for n in range(1, _STEPS + 1))
]
_DARK = 70  # of 255: anything dimmer is black in one bit


def _flattened(curve: Curve, unit: float) -> Iterator[Point]:
    yield curve[0][0] * unit, curve[0][1] * unit
    for start in range(0, len(curve) - 1, 3):
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = curve[start : start + 4]
        is_straight = (ax, ay, cx, cy) == (bx, by, dx, dy)
        for a, b, c, d in _WEIGHTS[-1:] if is_straight else _WEIGHTS:
            yield (a * ax + b * bx + c * cx + d * dx) * unit, (a * ay + b * by + c * cy + d * dy) * unit


def _shade(image: Image.Image, points: list[Point], top: str, bottom: str) -> None:
    xs, ys = zip(*points, strict=True)
    left, high = int(min(xs)), int(min(ys))
    size = int(max(xs)) - left + 2, int(max(ys)) - high + 2
    mask = Image.new("1", size)
    ImageDraw.Draw(mask).polygon([(x - left, y - high) for x, y in points], 1)
    ends = Image.frombytes("RGBA", (1, 2), bytes.fromhex(f"{top}ff{bottom}ff"))
    column = ends.resize((1, size[1]), Image.Resampling.BILINEAR, (0, 0.5, 1, 1.5))
    image.paste(column.resize(size, Image.Resampling.NEAREST), (left, high), mask)


def _paint(image: Image.Image, shape: Shape, unit: float) -> None:
    pen, points = ImageDraw.Draw(image), list(_flattened(shape.curve, unit))
    if len(shape.fill) == 2:
        _shade(image, points, *shape.fill)
    elif shape.fill:
        pen.polygon(points, f"#{shape.fill[0]}")
    if shape.width:
        colour, radius = f"#{shape.stroke}", max(0.5, shape.width * unit / 2)
        pen.line([*points, *points[: bool(shape.fill)]], colour, round(2 * radius))
        reach = radius - 0.5
        for x, y in points:
            pen.ellipse((x - reach, y - reach, x + reach, y + reach), colour)


def _draw(picture: Picture, height: int) -> Image.Image:
    times = max(3 if picture.width == GRID else 2, -(-_LEAST_CANVAS // height))
    image = Image.new("RGBA", (round(height * picture.width / GRID) * times, height * times))
    for shape in picture.shapes:
        _paint(image, shape, height * times / GRID)
    return image.reduce(times)


def render(name: str, height: int) -> Image.Image:
    """In mode "RGBA"."""
    return _draw(pictures()[name], height)


def _in_one_bit(colours: tuple[str, ...]) -> tuple[str, ...]:
    return tuple("ffffff" if max(bytes.fromhex(colour)[:2]) > _DARK else "000000" for colour in colours[:1])


@lru_cache(maxsize=32)
def one_bit(name: str, height: int) -> Image.Image:
    """In mode "1": light shapes parted by black lines of a whole pixel, without the finer details."""
    picture = pictures()[name]
    shapes = tuple(
        replace(
            shape,
            fill=_in_one_bit(shape.fill),
            stroke="ffffff" if min(bytes.fromhex(shape.stroke)) > 200 else "000000",
            width=shape.width and max(shape.width, 1.1 * GRID / height),
        )
        for shape in picture.small or picture.shapes
        if not shape.is_fine
    )
    drawn = _draw(replace(picture, shapes=shapes), height)
    lit = Image.alpha_composite(Image.new("RGBA", drawn.size, "black"), drawn)
    return lit.convert("L").point(lambda level: 255 * (level > 140), "1")
