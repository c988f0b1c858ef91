"""What a picture is made of: closed or open curves on a grid 100 high, each with a fill, an outline or both."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

Point = tuple[float, float]
Curve = tuple[Point, ...]  # where it starts, then two handles and an end for each cubic

GRID = 100
INK = "1c1236"
OUTLINE = 2.0


@dataclass(frozen=True, slots=True)
class Shape:
    """Colours are hex. A `fill` of two runs from the first at its top to the second at its bottom."""

    curve: Curve
    fill: tuple[str, ...]  # with none, the curve is left open
    stroke: str
    width: float
    is_fine: bool = False  # too small or too faint to keep in one bit


Shapes = tuple[Shape, ...]


def _towards(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def curve(path: str) -> Curve:
    """From SVG's absolute commands M, L, Q and C, with spaces between all words."""
    points: list[Point] = []
    words = iter(path.split())
    for command in words:
        given = [(float(next(words)), float(next(words))) for _ in range({"Q": 2, "C": 3}.get(command, 1))]
        if command == "L":
            given = [points[-1], given[0], given[0]]
        elif command == "Q":
            given = [_towards(points[-1], given[0], 2 / 3), _towards(given[1], given[0], 2 / 3), given[1]]
        points += given
    return tuple(points)


def _mirrored(points: Curve) -> Curve:
    return tuple((GRID - x, y) for x, y in points)


def halves(path: str) -> Curve:
    """The whole of a symmetrical curve, from the half that starts and ends on the middle line."""
    half = curve(path)
    return half + _mirrored(half)[-2::-1]


def oval(x: float, y: float, across: float, down: float | None = None) -> Curve:
    handle = 0.5523
    quarter = [(1, handle), (handle, 1), (0, 1)]
    turns = [[(a, b), (-b, a), (-a, -b), (b, -a)] for a, b in quarter]
    unit = [(1, 0), *(turn[place] for place in range(4) for turn in turns)]
    return tuple((x + across * a, y + (down or across) * b) for a, b in unit)


def star(x: float, y: float, points: int, outer: float, inner: float) -> Curve:
    corners = (((inner if step % 2 else outer), step * math.pi / points) for step in range(2 * points + 1))
    return curve("M " + " L ".join(f"{x + r * math.sin(angle)} {y - r * math.cos(angle)}" for r, angle in corners))


def _read(path: str | Curve) -> Curve:
    return curve(path) if isinstance(path, str) else path


def solid(path: str | Curve, *fill: str, width: float = OUTLINE) -> Shape:
    """Filled and outlined."""
    return Shape(_read(path), fill, INK, width)


def patch(path: str | Curve, *fill: str) -> Shape:
    """Filled, with no outline."""
    return Shape(_read(path), fill, INK, 0)


def line(path: str | Curve, colour: str = INK, width: float = OUTLINE) -> Shape:
    return Shape(_read(path), (), colour, width)


def fine(*shapes: Shape) -> Shapes:
    return tuple(replace(shape, is_fine=True) for shape in shapes)


def pair(*shapes: Shape) -> Shapes:
    """Each shape, and its mirror image."""
    return tuple(each for shape in shapes for each in (shape, replace(shape, curve=_mirrored(shape.curve))))


def placed(shapes: Iterable[Shape], x: float, y: float, size: float, degrees: float = 0) -> Shapes:
    """A square picture, centred on this point of another. Its lines are thinned less than it is shrunk."""
    scale, angle = size / GRID, math.radians(degrees)
    cos, sin = scale * math.cos(angle), scale * math.sin(angle)

    def move(point: Point) -> Point:
        across, down = point[0] - GRID / 2, point[1] - GRID / 2
        return x + across * cos - down * sin, y + across * sin + down * cos

    return tuple(
        replace(shape, curve=tuple(map(move, shape.curve)), width=shape.width * scale**0.9) for shape in shapes
    )
