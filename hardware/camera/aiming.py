"""What is wrong with the camera's view of the tray."""

from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from companion.rules.text.message import Message, msg
from hardware.camera.pictures import Array, Spot, blurred, cut, scaled

DARK = msg("Too dark: bring a lamp nearer.")
GLARE = msg("Glare: move the lamp to one side, or line the tray with felt.")
BLURRED = msg("Blurred: turn the lens to focus it, wipe it, or raise the camera.")
TILTED = msg("Tilted: point the camera straight down.")
SMALL = msg("The dice are too small: lower the camera.")
NO_DICE = msg("No die is in sight: put a few in the tray.")

_LEAST_LIGHT = 55  # grey levels, of the brightest hundredth
_WHITE, _MOST_WHITE = 250, 0.015  # of the picture, apart from the dice
_LEAST_SHARPNESS = 0.46
_LEAST_SIZE, _LEAST_SHARE = 30, 1 / 26  # a die's, in pixels and of the picture's width
_MOST_TILT = 10.5  # degrees
_SIDE, _REACH = 40, 1.1  # a die's crop, in pixels and in its sizes
_HALF_EDGE = 0.35  # sizes
_USUAL_HEIGHT = 1.2  # the camera's, in widths of its picture


def faults(picture: Array, dice: Sequence[Spot], pipped: Sequence[Spot]) -> list[Message]:
    """The worst first. Each says how to put it right. `pipped` are those of the dice that seem to have pips."""
    small = scaled(picture, 160)
    scale = max(small.shape) / max(picture.shape)
    if np.quantile(small.max(axis=2), 0.99) < _LEAST_LIGHT:
        return [DARK]
    is_white = (small.min(axis=2) >= _WHITE).astype(np.uint8)
    for die in dice:
        cv2.circle(is_white, (round(die.x * scale), round(die.y * scale)), round(die.size * scale * 0.6), 0, -1)
    found = [GLARE] * bool(is_white.mean() > _MOST_WHITE)
    if not dice:
        return [*found, NO_DICE]
    if median(die.size for die in dice) < max(_LEAST_SIZE, _LEAST_SHARE * max(picture.shape)):
        return [*found, SMALL]
    if median(sharpness(_crop(picture, die)) for die in dice) < _LEAST_SHARPNESS:
        found.append(BLURRED)
    elif len(pipped) >= 3 and tilt(picture, pipped) > _MOST_TILT:
        found.append(TILTED)
    return found


def sharpness(crop: Array) -> float:
    """How much of its edges' steepness a little more blur takes away."""
    steep, blunt = (float((_slopes(each) ** 2).sum()) for each in (crop, blurred(crop, 1.2)))
    return 1 - blunt / (steep + 1)


def tilt(picture: Array, pipped: Sequence[Spot]) -> float:
    """In degrees, at least. From aside, a die's top is seen away from its middle, and all the dice's the same way."""
    middle = np.array(picture.shape[1::-1]) / 2
    leans = np.array(
        [
            _top_of(_crop(picture, die)) / _HALF_EDGE - ((die.x, die.y) - middle) / (_USUAL_HEIGHT * 2 * middle.max())
            for die in pipped
        ]
    )
    doubt = np.hypot(*leans.std(axis=0)) / np.sqrt(len(leans) - 1)
    return float(np.degrees(np.arcsin(np.clip(np.hypot(*np.median(leans, axis=0)) - doubt, 0, 1))))


def _top_of(crop: Array) -> Array:
    """From the die's middle, in its sizes: the point about which its round pips are symmetric."""
    smooth = blurred(crop, 1.6)
    xx, yy, xy = (cv2.Sobel(smooth, -1, *order) for order in ((2, 0), (0, 2), (1, 1)))
    rows, columns = np.indices(crop.shape[:2]) - (_SIDE - 1) / 2
    roundness = (xx * yy - xy**2 - 0.12 * (xx + yy) ** 2).sum(axis=2).clip(0) * (np.hypot(rows, columns) < 0.4 * _SIDE)
    symmetry = np.fft.irfft2(np.fft.rfft2(roundness, (2 * _SIDE,) * 2) ** 2)
    row, column = np.unravel_index(symmetry.argmax(), symmetry.shape)
    return np.asarray((np.array([column, row]) - (_SIDE - 1)) / 2 * _REACH / _SIDE)


def _crop(picture: Array, die: Spot) -> Array:
    return cut(picture, die.x, die.y, die.size * _REACH, _SIDE).astype(np.float32)


def _slopes(crop: Array) -> Array:
    return np.array([cv2.Sobel(crop, -1, x, 1 - x) for x in (1, 0)])
