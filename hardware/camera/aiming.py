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
_LEAST_SHARPNESS = 0.5
_LEAST_SIZE, _LEAST_SHARE = 30, 1 / 26  # a die's, in pixels and of the picture's width
_MOST_SQUASH = 0.075


def faults(picture: Array, dice: Sequence[Spot]) -> list[Message]:
    """The worst first. Each says how to put it right."""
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
    crops = [cut(picture, die.x, die.y, die.size * 1.1, 40).astype(np.float32) for die in dice]
    if median(map(sharpness, crops)) < _LEAST_SHARPNESS:
        found.append(BLURRED)
    elif len(crops) >= 3 and squash(crops) > _MOST_SQUASH:
        found.append(TILTED)
    return found


def sharpness(crop: Array) -> float:
    """How much of its edges' steepness a little more blur takes away."""
    steep, blunt = (float((_slopes(each) ** 2).sum()) for each in (crop, blurred(crop, 1.2)))
    return 1 - blunt / (steep + 1)


def squash(crops: Sequence[Array]) -> float:
    """How far the dice's edges favour one direction. Seen from straight above, dice at random turns favour none."""
    rows, columns = np.indices(crops[0].shape[:2]) - (len(crops[0]) - 1) / 2
    on_the_die = np.hypot(rows, columns) < 0.45 * len(crops[0])
    leanings = []
    for crop in crops:
        across, down = _slopes(crop)[:, on_the_die]
        doubled = (across + 1j * down) ** 2
        leanings.append(doubled.sum() / (np.abs(doubled).sum() + 1))
    doubt = np.std(leanings) / np.sqrt(len(leanings) - 1)
    return float(abs(np.mean(leanings)) - doubt)


def _slopes(crop: Array) -> Array:
    return np.array([cv2.Sobel(crop, -1, x, 1 - x) for x in (1, 0)])
