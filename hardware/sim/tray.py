"""A tray of drawn dice, and what hands do in it, as the frames that a camera above it would give."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from hardware.sim import painted_dice as paint
from hardware.sim.painted_dice import Colour, Design, Pixels

Point = tuple[float, float]
Clip = Iterator[Pixels]

FELT, CARD = (70.0, 105.0, 45.0), (175.0, 182.0, 186.0)
DAYLIGHT, WARM, COLD = (1.0, 1.0, 1.0), (0.68, 0.88, 1.05), (1.05, 0.95, 0.78)  # gains on blue, green and red
_SKINS = ((150.0, 175.0, 225.0), (95.0, 130.0, 185.0), (50.0, 70.0, 110.0))
_HEIGHT = 1.5  # of the camera, in widths of its picture
_HAND_SPEED = 1.1  # sizes of a die, in a frame


@dataclass(eq=False)
class Piece:
    """One die in the tray."""

    design: Design
    face: int
    place: Point
    turn: float
    drawn: tuple[object, Pixels] | None = field(default=None, repr=False)

    @property
    def shows(self) -> str:
        return self.design.names[self.face]


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Tray:
    """Each deed gives its frames, and takes effect as they are drawn."""

    def __init__(
        self, seed: int = 0, ground: Colour = FELT, size: float = 56, shape: tuple[int, int] = (640, 480)
    ) -> None:
        """`size` is a die's width from corner to corner, in pixels."""
        self.pieces: list[Piece] = []
        self.size = size
        self.tilt = 0.0  # the camera's, in radians
        self.random = random.Random(seed)
        self._width, self._height = shape
        noise = np.random.default_rng(seed)
        self._ground = (ground + noise.normal(0, 2.5, (self._height, self._width, 1))).clip(0, 255).astype(np.uint8)
        cv2.rectangle(self._ground, (0, 0), shape, np.multiply(ground, 0.6).tolist(), self._width // 25)
        self._grain = noise.integers(0, 6, (self._height + 32, self._width, 3), np.uint8)
        self._tip: Point | None = None
        self._heading, self._skin = 0.0, _SKINS[0]
        self.light(DAYLIGHT)

    def light(self, gains: Colour, slope: float = 0) -> None:
        """With `slope`, one side is that much darker than the other."""
        self._light = (gains, slope)
        across = 1 - abs(slope) / 2 + slope * np.linspace(-0.5, 0.5, self._width)
        self._lamp = np.repeat((across[None, :, None] * gains * 200).astype(np.uint8), self._height, axis=0)

    def picture(self) -> Pixels:
        scene = self._ground.copy()
        for piece in self.pieces:
            (x, y), pose = piece.place, (piece.face, piece.place, piece.turn, self.size, self.tilt)
            if piece.drawn is None or piece.drawn[0] != pose:
                across, down = ((at - side / 2) / self._width for at, side in ((x, self._width), (y, self._height)))
                lean = across / _HEIGHT, down / _HEIGHT + self.tilt
                piece.drawn = pose, paint.sprite(piece.design, piece.face, self.size, piece.turn, lean)
            paint.put(scene, piece.drawn[1], x, y)
        if self._tip:
            paint.put_hand(scene, self._tip, self._heading, self.size * 0.8, self._skin)
        top = self.random.randrange(32)
        return cv2.add(cv2.multiply(scene, self._lamp, scale=1 / 200), self._grain[top : top + self._height])

    def lay(self, design: Design, face: str) -> Piece:
        """Has a die lie somewhere free, at once."""
        piece = Piece(design, design.names.index(face), self._free_place(), self.random.uniform(0, math.tau))
        self.pieces.append(piece)
        return piece

    def wait(self, frames: int) -> Clip:
        for _ in range(frames):
            yield self.picture()

    def throw(self, dice: Sequence[tuple[Design, str]], linger: int = 0) -> Clip:
        """A hand lets them go at the tray's edge, and they tumble to those faces. It stays for `linger` frames."""
        thrown = [self.lay(design, face) for design, face in dice]
        ends = [(piece.face, piece.place, piece.turn, self.random.randint(5, 10)) for piece in thrown]
        self.pieces = [piece for piece in self.pieces if piece not in thrown]
        outside = self._come_from_any_side()
        release = _between(outside, (self._width / 2, self._height / 2), self.random.uniform(0.35, 0.6))
        yield from self._reach(release)
        self.pieces += thrown
        for frame in range(1, max(frames for *_, frames in ends) + 1):
            for piece, (face, place, turn, frames) in zip(thrown, ends, strict=True):
                left = max(0, 1 - frame / frames)
                piece.place, piece.turn = _between(place, release, left**2), turn + 6 * left**2
                piece.face = face if left < 0.25 else self.random.randrange(len(piece.design.names))
            if frame > linger and self._tip:
                self._step_towards(outside)
            yield self.picture()
        yield from self.wait(max(0, linger - 10))
        yield from self._leave(outside)

    def pick_up(self, pieces: Iterable[Piece]) -> Clip:
        outside = self._come_from_any_side()
        for piece in list(pieces):
            yield from self._reach(self._over(piece.place))
            self.pieces.remove(piece)
        yield from self._leave(outside)

    def nudge(self, piece: Piece, sizes: float) -> Clip:
        """A finger pushes it about that far, with the same face up."""
        outside, start = self._come_from_any_side(), piece.place
        end, frames = self._free_place(piece, sizes * self.size), 2 + round(2 * sizes)
        yield from self._reach(self._over(start, -0.25))
        for frame in range(1, frames + 1):
            piece.place, piece.turn = _between(start, end, frame / frames), piece.turn + self.random.uniform(0, 0.15)
            self._tip = self._over(piece.place, -0.25)
            yield self.picture()
        yield from self._leave(outside)

    def set_down(self, design: Design, face: str) -> Clip:
        """A hand brings a die, and leaves it without a roll."""
        self.pieces.remove(piece := self.lay(design, face))
        outside = self._come_from_any_side()
        yield from self._reach(self._over(piece.place))
        self.pieces.append(piece)
        yield from self._leave(outside)

    def hover(self, frames: int) -> Clip:
        """A hand covers a die, if there is one, and is still for that long."""
        outside = self._come_from_any_side()
        place = self.random.choice(self.pieces).place if self.pieces else self._free_place()
        yield from self._reach(self._over(place))
        yield from self.wait(frames)
        yield from self._leave(outside)

    def change_light(self, gains: Colour, slope: float, frames: int) -> Clip:
        before = np.array([*self._light[0], self._light[1]])
        for blue, green, red, tilt in np.linspace(before, [*gains, slope], frames + 1)[1:]:
            self.light((blue, green, red), tilt)
            yield self.picture()

    def _free_place(self, moving: Piece | None = None, distance: float = 0) -> Point:
        others = [piece.place for piece in self.pieces if piece is not moving]
        for _ in range(500):
            x, y = (self.random.uniform(self.size, side - self.size) for side in (self._width, self._height))
            place = (
                _between(moving.place, (x, y), min(1, distance / math.dist(moving.place, (x, y)))) if moving else (x, y)
            )
            if all(math.dist(place, other) > self.size for other in others):
                break
        return place

    def _come_from_any_side(self) -> Point:
        """Gives the place outside the picture at which the hand now is."""
        self._heading = self.random.randrange(4) * math.pi / 2 + self.random.uniform(-0.4, 0.4)
        self._skin = self.random.choice(_SKINS)
        along_x, along_y = math.cos(self._heading), math.sin(self._heading)
        far = self._width / 2 * abs(along_x) + self._height / 2 * abs(along_y) + self.size
        self._tip = self._width / 2 - far * along_x, self._height / 2 - far * along_y
        return self._tip

    def _over(self, place: Point, beyond: float = 1.6) -> Point:
        """Where the fingertip is when the hand is that many sizes past a place."""
        reach = beyond * self.size
        return place[0] + reach * math.cos(self._heading), place[1] + reach * math.sin(self._heading)

    def _step_towards(self, goal: Point) -> None:
        if self._tip and self._tip != goal:
            share = _HAND_SPEED * self.size / math.dist(self._tip, goal)
            self._tip = goal if share >= 1 else _between(self._tip, goal, share)

    def _reach(self, goal: Point) -> Clip:
        while self._tip != goal:
            self._step_towards(goal)
            yield self.picture()

    def _leave(self, outside: Point) -> Clip:
        yield from self._reach(outside)
        self._tip = None
