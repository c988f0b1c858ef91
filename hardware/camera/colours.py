"""How unlike two crops of a die are in colour, whatever the lamp.

A lamp tints the whole crop. The tint is read off something that should not have changed: the tray in the crop's
corners, or the rim of a die whose faces all have the same.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from hardware.camera.markings import SIDE, UPRIGHT, placed
from hardware.camera.pictures import Array, blurred

_RADII = np.hypot(*(np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2)) / SIDE
_RIM, _TRAY = (_RADII > 0.26) & (_RADII < 0.31), _RADII > 0.56
_FACE = np.argwhere(_RADII[::2, ::2] < 0.22) * 2 - (SIDE - 1) / 2
# A lamp's gain on blue, green and red, in logarithms: its brightness, its warmth and its tinge, and the most of each.
_LAMP = np.array([[1, 1, 1], [-1, 0, 1], [-1 / 3, 2 / 3, -1 / 3]])
_MOST_CHANGE = np.array([0.9, 0.55, 0.14])
# Directions in L*a*b*. Lightness counts for less, since gloss and shade change it.
_AXES = np.array([[0.55, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0.7, 0.7], [0, 0.7, -0.7]], np.float32)
_BANDS = (np.array([0, 0.12, 0.4, 0.6, 0.88, 1]) * len(_FACE)).astype(int)  # of the pixels in order along an axis
_STEADY = [0, 1, 3, 4]  # on a face of two colours, the least shift tips the middle band from one to the other


def _level(crop: Array, where: Array) -> Array:
    return np.asarray(np.log(np.median(crop[where], axis=0) + 4))


def _lamp(change: Array) -> Array:
    """As much of a change as a lamp could have made."""
    return np.asarray((change @ np.linalg.inv(_LAMP)).clip(-_MOST_CHANGE, _MOST_CHANGE) @ _LAMP)


def _spread(coloured: list[Array], placings: Array) -> Array:
    """For each reference and placing, how the face's colours spread along each axis. No turn changes that."""
    places = placed(_FACE, placings)
    along = np.sort(_AXES @ np.array([cv2.remap(lab, places, None, cv2.INTER_NEAREST) for lab in coloured]).mT)
    bands = np.add.reduceat(along, _BANDS[:-1], axis=-1) / np.diff(_BANDS)
    return np.asarray(bands[..., _STEADY]).reshape(*along.shape[:2], -1)


class Colours:
    """Those of one die's lessons."""

    def __init__(self, crops: Sequence[Array], view: Array) -> None:
        self._view = view
        self._references: list[tuple[Array, Array]] = []
        for zone in (_TRAY, _RIM):
            where = zone & (view > 0) if (zone & (view > 0)).sum() > 20 else zone
            levels = np.array([_level(crop, where) for crop in crops])
            changes = levels - (usual := np.median(levels, axis=0))
            if zone is _TRAY or (len(crops) > 3 and np.quantile(np.abs(changes - _lamp(changes)), 0.95) < 0.03):
                self._references.append((where, usual))
        self._lessons = np.concatenate([_spread(self.of(crop), UPRIGHT) for crop in crops], axis=1)

    def of(self, crop: Array) -> list[Array]:
        """The crop in L*a*b* under the lessons' lamp, as each reference has it. What is out of view is filled in."""
        around = blurred(crop * self._view[..., None], 4) / (blurred(self._view, 4)[..., None] + 1e-3)
        filled = np.where(self._view[..., None] > 0, crop, around)
        gains = (np.exp(_lamp(usual - _level(crop, where))) / 255 for where, usual in self._references)
        return [cv2.cvtColor((filled * gain).astype(np.float32), cv2.COLOR_BGR2Lab) for gain in gains]

    def distances(
        self, coloured: list[Array], lessons: Array | slice = slice(None), placings: Array = UPRIGHT
    ) -> Array:
        """To those lessons, as each is laid on the crop. The eye just sees 3, and blue is 15 from purple."""
        differences = self._lessons[:, lessons] - _spread(coloured, placings)
        return np.asarray(np.sqrt((differences**2).mean(axis=2)).min(axis=0))
