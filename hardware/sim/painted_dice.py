"""Draws dice as a camera above them sees them: for the simulated tray, the tests, and training the two networks."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Pixels = NDArray[Any]  # rows of blue, green and red, from 0 to 255
Colour = tuple[float, float, float]

FACE = 48  # pixels across a face's picture
MARGIN = 1.25  # a sprite is this much wider than its die
WHITE, BLACK = (238.0, 240.0, 240.0), (28.0, 26.0, 26.0)
COLOURS = {
    "red": (40.0, 40.0, 205.0),
    "blue": (190.0, 90.0, 30.0),
    "green": (70.0, 160.0, 40.0),
    "yellow": (40.0, 210.0, 235.0),
    "orange": (30.0, 130.0, 240.0),
    "purple": (150.0, 50.0, 120.0),
    "black": BLACK,
    "white": WHITE,
}
_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, 1), (-1, 1), (1, -1)],
    5: [(-1, -1), (1, 1), (-1, 1), (1, -1), (0, 0)],
    6: [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)],
}


@dataclass(frozen=True, eq=False)
class Design:
    """One die: the name and the picture of each of its 6, 8, 12 or 20 faces."""

    names: tuple[str, ...]
    pictures: tuple[Pixels, ...]
    body: Colour
    roundness: float = 0.3  # from 0, sharp corners, to 1


def _inked(ground: Colour | Pixels, ink: Colour, mask: Pixels) -> Pixels:
    cover = cv2.resize(mask, (FACE, FACE), interpolation=cv2.INTER_AREA)[..., None] / np.float32(255)
    return np.asarray(np.asarray(ground) * (1 - cover) + np.asarray(ink) * cover, np.float32)


def _blank() -> Pixels:
    return np.zeros((2 * FACE, 2 * FACE), np.uint8)


def pipped(
    body: Colour = WHITE, ink: Colour = BLACK, *, pip: float = 0.18, spread: float = 0.5, ace: float = 1.0
) -> Design:
    """`pip` and `spread` are in half edges. The single pip is `ace` times as wide as the others."""
    pictures = []
    for count, places in _PIPS.items():
        mask = _blank()
        for x, y in places:
            centre = round(FACE * (1 + x * spread)), round(FACE * (1 + y * spread))
            cv2.circle(mask, centre, round(FACE * pip * (ace if count == 1 else 1)), 255, -1, cv2.LINE_AA)
        pictures.append(_inked(body, ink, mask))
    return Design(tuple(map(str, _PIPS)), tuple(pictures), body)


def lettered(names: Sequence[str], body: Colour, ink: Colour, *, height: float = 0.7, bold: int = 2) -> Design:
    """Numerals or letters. A 6 and a 9 get their dot."""
    pictures = []
    for name in names:
        text = name + "." * (name in ("6", "9") and len(names) > 6)
        mask = Image.fromarray(_blank())
        font = ImageFont.load_default(round(2 * FACE * height))
        ImageDraw.Draw(mask).text((FACE, FACE), text, 255, font, "mm", stroke_width=bold)
        pictures.append(_inked(body, ink, np.asarray(mask)))
    return Design(tuple(names), tuple(pictures), body)


def numbered(sides: int, body: Colour, ink: Colour) -> Design:
    return lettered([str(face + 1) for face in range(sides)], body, ink)


def coloured(
    names: Sequence[str], body: Colour = WHITE, *, reach: float = 0.7, is_round: bool = True, palette: Any = COLOURS
) -> Design:
    """A patch of colour on each face, such as "red", or two halves, such as "red/blue"."""
    pictures = []
    near, far = round(FACE * (1 - reach)), round(FACE * (1 + reach))
    for name in names:
        mask = _blank()
        if is_round:
            cv2.circle(mask, (FACE, FACE), far - FACE, 255, -1, cv2.LINE_AA)
        else:
            cv2.rectangle(mask, (near, near), (far, far), 255, -1)
        first, _, second = name.partition("/")
        picture = _inked(body, palette[first], mask)
        mask[:, :FACE] = 0
        pictures.append(_inked(picture, palette[second or first], mask))
    return Design(tuple(names), tuple(pictures), body)


def pictured(seed: int, body: Colour = WHITE, inks: Sequence[Colour] = (BLACK,), sides: int = 6) -> Design:
    """A made-up emblem on each face, named A, B, C and so on."""
    random = np.random.default_rng(seed)
    pictures = []
    for _ in range(sides):
        picture: Any = body
        for _ in range(random.integers(2, 5)):
            mask, kind = _blank(), random.integers(4)
            points = (FACE * (1 + random.uniform(-0.7, 0.7, (random.integers(3, 6), 2)))).astype(np.int32)
            if kind == 0:
                cv2.fillPoly(mask, [points], 255, cv2.LINE_AA)
            elif kind == 1:
                axes = random.integers(FACE // 4, FACE * 2 // 3, 2).tolist()
                cv2.ellipse(mask, (FACE, FACE), axes, random.uniform(0, 360), 0, random.uniform(150, 400), 255, 7)
            elif kind == 2:
                turns = np.linspace(0, math.tau, 2 * random.integers(3, 7), endpoint=False)
                radii = np.resize([random.uniform(0.5, 0.75), random.uniform(0.15, 0.3)], len(turns))
                star = FACE * (1 + radii[:, None] * np.c_[np.cos(turns), np.sin(turns)])
                cv2.fillPoly(mask, [star.astype(np.int32)], 255, cv2.LINE_AA)
            else:
                cv2.polylines(mask, [points], False, 255, int(random.integers(5, 10)), cv2.LINE_AA)
            picture = _inked(picture, inks[int(random.integers(len(inks)))], mask)
        pictures.append(picture)
    return Design(tuple(chr(ord("A") + face) for face in range(sides)), tuple(pictures), body)


@cache
def _solid(sides: int) -> list[tuple[Pixels, Pixels, float]]:
    """For each face of a solid of radius 1: its corners in order, its three axes, and the half width of its picture."""
    golden = (1 + 5**0.5) / 2

    def signed(*point: float) -> list[tuple[float, ...]]:
        points = set(itertools.product(*[(part, -part) for part in point]))
        return sorted({each[turn:] + each[:turn] for each in points for turn in range(3)})

    cube, axes = signed(1, 1, 1), signed(0, 0, 1)
    twelve, twenty = signed(0, 1, golden), cube + signed(0, golden, 1 / golden)
    pairs = {6: (cube, axes), 8: (axes, cube), 12: (twenty, twelve), 20: (twelve, twenty)}
    points, normals = (np.array(each) / np.linalg.norm(each[0]) for each in pairs[sides])
    faces = []
    for normal in normals:
        corners = points[points @ normal > (points @ normal).max() - 1e-6]
        middle = corners.mean(axis=0)
        first = (corners[0] - middle) / np.linalg.norm(corners[0] - middle)
        corners = corners[np.argsort(np.arctan2(corners @ np.cross(normal, first), corners @ first))]
        down = corners[:2].mean(axis=0) - middle
        half = float(np.linalg.norm(down))
        frame = np.array([np.cross(down / half, normal), down / half, normal])
        faces.append((corners, frame, half * (1.15 if len(corners) == 3 else 1)))
    return faces


def sprite(design: Design, face: int, size: float, turn: float = 0, lean: tuple[float, float] = (0, 0)) -> Pixels:
    """The die with that face up, with its cover as a fourth channel. `size` is its width from corner to corner.

    `turn` and `lean` are in radians. A die seems to lean when it is not straight below the camera.
    """
    side, solid = 2 * math.ceil(size * MARGIN), _solid(len(design.names))  # twice as fine, for smooth edges
    is_cube = len(solid) == 6
    radius = size * (1.5**0.5 if is_cube else 1)
    view = cv2.Rodrigues(np.array([-lean[1], lean[0], 0.0]))[0] @ cv2.Rodrigues(np.array([0.0, 0.0, turn]))[0]
    view = view @ solid[face][1]
    canvas, cover = np.empty((side, side, 3), np.uint8), np.zeros((side, side), np.uint8)
    canvas[:] = np.multiply(design.body, 0.7)
    for (corners, frame, half), picture in zip(solid, design.pictures, strict=True):
        across, down, normal = frame @ view.T
        if normal[2] < 0.04:
            continue
        outline = (corners @ view.T)[:, :2] * radius + (side - 1) / 2
        steps = np.c_[across[:2], down[:2]] * (2 * half * radius / FACE)
        placing = np.c_[steps, outline.mean(axis=0) - steps.sum(axis=1) * (FACE - 1) / 2]
        shade = 0.55 + 0.45 * normal[2] + 0.08 * normal[0]
        shaded = cv2.convertScaleAbs(picture, alpha=shade)
        painted = cv2.warpAffine(shaded, placing, (side, side), borderMode=cv2.BORDER_REPLICATE)
        mask = np.zeros_like(cover)
        cv2.fillConvexPoly(mask, np.rint(outline * 16).astype(np.int32), 255, shift=4)
        cv2.copyTo(painted, mask, canvas)
        cover |= mask
    ball = np.zeros_like(cover)
    cv2.circle(
        ball, (side // 2, side // 2), round(size * (1.06 - design.roundness * (0.24 if is_cube else 0.1))), 255, -1
    )
    return cv2.resize(np.dstack([canvas, cover & ball]), (side // 2, side // 2), interpolation=cv2.INTER_AREA)


def put(scene: Pixels, die: Pixels, x: float, y: float, shadow: float = 0.3) -> None:
    """Lays a sprite on the scene, with its middle at that point, over a soft shadow."""
    pad = len(die) // 8 + 1
    side = len(die) + 2 * pad
    left, top = round(x - side / 2), round(y - side / 2)
    under = scene[max(top, 0) : max(top + side, 0), max(left, 0) : max(left + side, 0)]
    if not under.size:
        return
    window = np.s_[max(-top, 0) : max(-top, 0) + under.shape[0], max(-left, 0) : max(-left, 0) + under.shape[1]]
    die = cv2.copyMakeBorder(die, pad, pad, pad, pad, cv2.BORDER_CONSTANT)
    cover = die[..., 3] / np.float32(255)
    lit = 1 - shadow * cv2.blur(cv2.blur(cover, (pad | 1, pad | 1)), (pad | 1, pad | 1))
    under[:] = under * ((1 - cover) * lit)[window][..., None] + die[window][..., :3] * cover[window][..., None]


def put_hand(scene: Pixels, tip: tuple[float, float], heading: float, size: float, skin: Colour) -> None:
    """A hand that points along `heading` with its longest finger at `tip`, and its arm. `size` is that of a die."""
    along, across = np.array([math.cos(heading), math.sin(heading)]), np.array([-math.sin(heading), math.cos(heading)])

    def limb(start: tuple[float, float], end: tuple[float, float], width: float, shade: float) -> None:
        first, last = (np.rint(tip + size * (a * along + b * across)).astype(int).tolist() for a, b in (start, end))
        for narrower, light in ((1, 0.8), (0.7, 1)):
            colour = [part * shade * light for part in skin]
            cv2.line(scene, first, last, colour, max(1, round(width * size * narrower)), cv2.LINE_AA)

    for finger, short in enumerate((0.7, 0.35, 0.6, 1.2)):
        limb((-3.5, (finger - 1.5) * 0.7), (-short, (finger - 1) * 0.8), 0.75, 1 - 0.03 * finger)
    limb((-4.5, -1), (-2.4, -2.2), 0.85, 0.95)
    limb((-5, 0), (-40, 0), 2.5, 0.95)
    limb((-4, 0), (-5, 0), 3.2, 1)
