"""The icons, drawn once for the touchscreen, the OLED and the printed cards.

Each is a path on a 24 by 24 grid: M moves, L draws a line, C a cubic curve, O a ring (x, y, radius) and D a dot.
"""

import math
from collections.abc import Iterator
from functools import lru_cache

from PIL import Image, ImageDraw

Point = tuple[float, float]

_GRID = 24
_SUPERSAMPLING = 4


def _through(points: list[Point]) -> str:
    return "M " + " L ".join(f"{x:.2f} {y:.2f}" for x, y in points)


def _wave(y: float) -> str:
    return _through([(3 + step * 0.5, y - 1.3 * math.sin(step * math.pi / 9)) for step in range(37)])


def _spiral() -> str:
    turns = [(0.9 + 0.125 * step, step * 0.19) for step in range(68)]
    return _through([(11.2 + radius * math.cos(angle), 12.9 + radius * math.sin(angle)) for radius, angle in turns])


def _polygon(sides: int, radius: float, inner: float | None = None, y: float = 12) -> str:
    radii = [radius, inner] if inner else [radius]
    corners = [
        (radii[step % len(radii)], step * math.tau / sides / len(radii)) for step in range(sides * len(radii) + 1)
    ]
    return _through([(12 + reach * math.sin(angle), y - reach * math.cos(angle)) for reach, angle in corners])


_PATHS = {
    "fire": "M 12.5 2.5 C 13 7 18.5 9.5 18.5 15 C 18.5 19 15.5 21.5 12 21.5 C 8.5 21.5 5.5 19 5.5 15 "
    "C 5.5 12.5 6.5 10.5 8 9 C 8.3 11 9 12 10.2 12.5 C 9.5 8.5 10.3 5 12.5 2.5",
    "water": " ".join(_wave(y) for y in (6.5, 12, 17.5)),
    "air": _spiral(),
    "earth": "M 2 19 L 9.5 5 L 13.6 12.6 L 16.3 9.3 L 22 19 L 2 19",
    "stone": "M 7 4.5 L 17 4.5 L 21.5 10 L 12 21 L 2.5 10 L 7 4.5 M 2.5 10 L 21.5 10",
    "ether": _polygon(4, 10.5, 3.4),
    "move": "M 4.5 5.5 L 11 12 L 4.5 18.5 M 13 5.5 L 19.5 12 L 13 18.5",
    "combat": "M 4 3.5 L 20 20.5 M 20 3.5 L 4 20.5 M 14 19.5 L 19.5 14.3 M 10 19.5 L 4.5 14.3",
    "dragon": "M 5 21.5 C 3.5 17 4 12 6.5 9 L 4.5 2.5 L 10 6.8 L 11 3 L 14 7.5 L 21.5 11 L 21 13.5 L 14.5 13.8 "
    "L 19 17 L 13 17 C 12 18.5 12 20 12.5 21.5 D 12 10.6 1",
    "adventure": "O 12 12 9.5 M 16.2 7.8 L 13.8 13.8 L 7.8 16.2 L 10.2 10.2 L 16.2 7.8",
    "oubliette": "M 5 21 L 5 10 C 5 0.8 19 0.8 19 10 L 19 21 L 15.5 18 L 12 21 L 8.5 18 "
    "L 5 21 D 9.4 10.5 1.3 D 14.6 10.5 1.3",
    "card": "M 5.5 2.5 L 18.5 2.5 L 18.5 21.5 L 5.5 21.5 L 5.5 2.5 M 9 16 L 12 7.5 L 15 16 M 10 13.8 L 14 13.8",
    "treasure": "M 3 20 L 3 10 C 3 6.5 5 5 8 5 L 16 5 C 19 5 21 6.5 21 10 L 21 20 L 3 20 M 3 11.5 L 21 11.5 "
    "M 12 10 L 12 15",
    "skip": "O 12 12 9 M 5.7 18.3 L 18.3 5.7",
    "turn": "O 12 7.5 4 M 4.5 21 C 4.5 12.5 19.5 12.5 19.5 21",
    "die": f"{_polygon(5, 10.3, y=12.8)} {_polygon(5, 4.6, y=12.8)}",
    "clock": "O 12 13.5 8 M 12 9 L 12 13.5 L 15 15.3 M 9.5 2.3 L 14.5 2.3",
    "tag": "M 5 9 C 6.3 10.8 6.3 13.2 5 15 M 10 6.5 C 12.5 9.8 12.5 14.2 10 17.5 M 15.3 3.8 "
    "C 19.2 8.8 19.2 15.2 15.3 20.2",
    "next": "M 4 12 L 20 12 M 13.5 5.5 L 20 12 L 13.5 18.5",
    "back": "M 20 12 L 4 12 M 10.5 5.5 L 4 12 L 10.5 18.5",
    "undo": "M 8.5 4 L 3.5 9 L 8.5 14 M 3.5 9 L 14.5 9 C 22 9 22 20 14.5 20 L 10 20",
    "redo": "M 15.5 4 L 20.5 9 L 15.5 14 M 20.5 9 L 9.5 9 C 2 9 2 20 9.5 20 L 14 20",
    "up": "M 5 15.5 L 12 8.5 L 19 15.5",
    "down": "M 5 8.5 L 12 15.5 L 19 8.5",
    "more": "D 5 12 1.9 D 12 12 1.9 D 19 12 1.9",
    "edit": "M 4 20 L 5 15 L 16.5 3.5 L 20.5 7.5 L 9 19 L 4 20 M 14 6 L 18 10",
    "flag": "M 5.5 21.5 L 5.5 3.5 L 19.5 3.5 L 16 8.5 L 19.5 13.5 L 5.5 13.5",
    "close": "M 6 6 L 18 18 M 18 6 L 6 18",
    "check": "M 4 13 L 9.5 18.5 L 20 6",
    "plus": "M 12 5 L 12 19 M 5 12 L 19 12",
    "minus": "M 5 12 L 19 12",
    "pause": "M 8.5 5 L 8.5 19 M 15.5 5 L 15.5 19",
    "play": "M 7 4 L 20 12 L 7 20 L 7 4",
    "log": "M 9 6 L 20 6 M 9 12 L 20 12 M 9 18 L 20 18 D 4.5 6 1.3 D 4.5 12 1.3 D 4.5 18 1.3",
    "home": "M 3 11.5 L 12 3.5 L 21 11.5 M 5.5 9.5 L 5.5 20.5 L 18.5 20.5 L 18.5 9.5",
    "sound": "M 3.5 9.5 L 7.5 9.5 L 12.5 5 L 12.5 19 L 7.5 14.5 L 3.5 14.5 L 3.5 9.5 M 17 8 "
    "C 19.7 10.3 19.7 13.7 17 16",
    "screen": "M 3 4.5 L 21 4.5 L 21 16.5 L 3 16.5 L 3 4.5 M 8 20.5 L 16 20.5",
    "warning": "M 12 3.5 L 22 20.5 L 2 20.5 L 12 3.5 M 12 10 L 12 14 D 12 17.3 1.1",
    "save": "M 12 3.5 L 12 15 M 7 10.5 L 12 15.5 L 17 10.5 M 4 16 L 4 20.5 L 20 20.5 L 20 16",
    "erase": "M 8.5 5.5 L 21.5 5.5 L 21.5 18.5 L 8.5 18.5 L 2.5 12 L 8.5 5.5 M 11.5 9.5 L 16.5 14.5 M 16.5 9.5 "
    "L 11.5 14.5",
    "shift": "M 12 3.5 L 20.5 12.5 L 16 12.5 L 16 20 L 8 20 L 8 12.5 L 3.5 12.5 L 12 3.5",
    "book": "M 12 6 C 9 4 6 4 3 4.5 L 3 19 C 6 18.5 9 18.5 12 20.5 C 15 18.5 18 18.5 21 19 L 21 4.5 "
    "C 18 4 15 4 12 6 L 12 20.5",
    "heart": "M 12 20.5 C 5 15.5 2.5 12 2.5 8.7 C 2.5 3 10 2 12 7.3 C 14 2 21.5 3 21.5 8.7 C 21.5 12 19 15.5 12 20.5",
    "crown": "M 4.5 19 L 2.5 6.5 L 8 11.5 L 12 4.5 L 16 11.5 L 21.5 6.5 L 19.5 19 L 4.5 19",
    "rose": "M 12 15 C 6.5 15 5.5 10 6 4.5 C 12 5.5 16 9 14.5 14.5 M 12 15 C 17.5 15 18.5 10 18 4.5 "
    "C 15.5 5 13.5 6 12 7 M 9 5 L 12 2 L 15 5 M 12 15 L 12 22 M 12 21 C 13 18.5 15 17.5 17.5 18",
    "moon": "M 10 3 C 0 6 1.5 21 12 21 C 16 21 19.7 18.5 21 14.5 C 13.5 17 7 10.5 10 3",
    "shield": "M 12 2.5 L 20 5.5 C 20.5 13 18 18.5 12 21.5 C 6 18.5 3.5 13 4 5.5 L 12 2.5",
    "trophy": "M 7 3.5 L 17 3.5 C 17.5 18 6.5 18 7 3.5 M 7 5.5 L 3 5.5 C 3 9.5 5 11 8 11.5 M 17 5.5 L 21 5.5 "
    "C 21 9.5 19 11 16 11.5 M 12 14.5 L 12 20.5 M 8 20.5 L 16 20.5",
    "quest": "M 6 3 L 18 3 L 18 21 L 12 16.5 L 6 21 L 6 3 M 9.3 9.3 L 11.3 11.3 L 14.8 7.3",
    "skull": "M 8 21 L 8 17 C 0 13.5 3.5 2.5 12 2.5 C 20.5 2.5 24 13.5 16 17 L 16 21 L 8 21 M 12 18 "
    "L 12 21 D 8.8 11 2 D 15.2 11 2",
    "pad": "M 4.5 4.5 L 19.5 4.5 L 19.5 21.5 L 4.5 21.5 L 4.5 4.5 M 9 2 L 9 6.5 M 15 2 L 15 6.5 M 8.5 11.5 "
    "L 15.5 11.5 M 8.5 16.5 L 13 16.5",
    "metal": "M 2.5 18 L 6.5 7 L 17.5 7 L 21.5 18 L 2.5 18 M 9.5 11 L 14.5 11",
    "plant": "M 6 18 C 1.5 8 11 3.5 20.5 3.5 C 20.5 14 16 21.5 6 18 M 3.5 20.5 L 14 10",
    "eye": "M 2 12 C 7 3.5 17 3.5 22 12 C 17 20.5 7 20.5 2 12 O 12 12 2.7",
    "people": "O 9 8 3.5 M 2.5 20 C 2.5 12.5 15.5 12.5 15.5 20 M 15.5 4.8 C 19.5 5.5 19.5 10.5 15.5 11.2 "
    "M 18 14.8 C 20.3 15.7 21.5 17.5 21.5 20",
    "chart": "M 3.5 3.5 L 3.5 20.5 L 21 20.5 M 7.5 15.5 L 11.5 10 L 15 13 L 20 6",
    "phone": "M 6.5 2.5 L 17.5 2.5 L 17.5 21.5 L 6.5 21.5 L 6.5 2.5 D 12 17.8 1.1",
    "power": "M 12 2.5 L 12 11.5 M 7 6 C -1 12 5 21 12 21 C 19 21 25 12 17 6",
    "globe": "O 12 12 9.5 M 2.5 12 L 21.5 12 M 12 2.5 C 6.5 8 6.5 16 12 21.5 C 17.5 16 17.5 8 12 2.5",
    "star": _polygon(5, 10.5, 4.8, 13),
    "glyph": f"{_polygon(6, 10.3)} M 10 7 L 10 17 M 10 7.5 L 14.5 10.3 L 10 13 L 14.5 16.5",
    "music": "M 9 18 L 9 5.5 L 19.5 3 L 19.5 15.5 M 9 9.5 L 19.5 7 D 6.5 18 3.3 D 17 15.5 3.3",
    "bulb": "M 9 17 C 9 14 5.5 13 5.5 9 C 5.5 0.5 18.5 0.5 18.5 9 C 18.5 13 15 14 15 17 L 9 17 M 10 21 L 14 21",
    "disc": "D 12 12 12",
}
_ARGUMENTS = {"M": 2, "L": 2, "C": 6, "O": 3, "D": 3}


def element_of(icon: str) -> str | None:
    """The element of "stone fire", "mask fire" or "fire"."""
    last = icon.rpartition(" ")[2]
    return last if last in ("fire", "water", "air", "earth") else None


def _commands(path: str) -> Iterator[tuple[str, list[float]]]:
    words = iter(path.split())
    for command in words:
        yield command, [float(next(words)) for _ in range(_ARGUMENTS[command])]


def _curve(start: Point, numbers: list[float]) -> Iterator[Point]:
    xs, ys = [start[0], *numbers[0::2]], [start[1], *numbers[1::2]]
    for step in range(1, 17):
        t = step / 16
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
        yield sum(map(float.__mul__, weights, xs)), sum(map(float.__mul__, weights, ys))


def _draw(pen: ImageDraw.ImageDraw, path: str, unit: float, margin: float, stroke: float) -> None:
    def box(x: float, y: float, radius: float) -> list[float]:
        return [margin + unit * value for value in (x - radius, y - radius, x + radius, y + radius)]

    here: Point = (0, 0)
    for command, numbers in _commands(path):
        if command == "D":
            pen.ellipse(box(*numbers), 255)
        elif command == "O":
            pen.ellipse(box(numbers[0], numbers[1], numbers[2] + stroke / 2), None, 255, round(stroke * unit))
        else:
            for point in list(_curve(here, numbers)) if command == "C" else [(numbers[0], numbers[1])]:
                if command != "M":
                    pen.line([margin + unit * value for value in (*here, *point)], 255, round(stroke * unit))
                pen.ellipse(box(*point, stroke / 2), 255)
                here = point


@lru_cache(maxsize=256)
def render(icon: str, size: int, stroke: float = 1.9) -> Image.Image:
    """A square mode "L" mask. "mask fire" is the element in a ring, and a name with no icon is blank."""
    large = size * _SUPERSAMPLING
    image = Image.new("L", (large, large))
    pen, unit = ImageDraw.Draw(image), large / _GRID
    path = _PATHS.get(element_of(icon) or icon.partition(" ")[0], "")
    if icon.startswith("mask ") or icon == "ring":
        _draw(pen, f"O 12 12 {12 - stroke * 0.4}", unit, 0, stroke * 0.75)
        _draw(pen, path, unit * 0.62, large * 0.19, stroke * 1.2)
    else:
        _draw(pen, path, unit, 0, stroke)
    return image.reduce(_SUPERSAMPLING)
