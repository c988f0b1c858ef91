"""How unlike two crops of a die are in colour, whatever the lamp.

A lamp tints the whole crop. The tint is read off something that should not have changed: the tray in the crop's
corners, or the rim of a die whose faces all have the same.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from hardware.camera.markings import SIDE
from hardware.camera.pictures import Array

_RADII = np.hypot(*(np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2)) / SIDE
_FACE, _RIM, _TRAY = _RADII < 0.25, (_RADII > 0.26) & (_RADII < 0.31), _RADII > 0.56
# A lamp's gain on blue, green and red, in logarithms: its brightness, its warmth and its tinge, and the most of each.
_LAMP = np.array([[1, 1, 1], [-1, 0, 1], [-1 / 3, 2 / 3, -1 / 3]])
_MOST_CHANGE = np.array([0.9, 0.55, 0.14])
# Directions in L*a*b*. Lightness counts for less, since gloss and shade change it.
_AXES = np.array([[0.55, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0.7, 0.7], [0, 0.7, -0.7]], np.float32)
_SHARES = np.array([0.06, 0.25, 0.75, 0.94])  # not a half, at which a face of two colours could give either


def _level(crop: Array, where: Array) -> Array:
    return np.asarray(np.log(np.median(crop[where], axis=0) + 4))


def _lamp(change: Array) -> Array:
    """As much of a change as a lamp could have made."""
    return np.asarray((change @ np.linalg.inv(_LAMP)).clip(-_MOST_CHANGE, _MOST_CHANGE) @ _LAMP)


class Colours:
    """Those of one die's lessons."""

    def __init__(self, crops: Sequence[Array], view: Array) -> None:
        self._face = _FACE & (view > 0)
        self._references: list[tuple[Array, Array]] = []
        for zone in (_TRAY, _RIM):
            where = zone & (view > 0) if (zone & (view > 0)).sum() > 20 else zone
            levels = np.array([_level(crop, where) for crop in crops])
            changes = levels - (usual := np.median(levels, axis=0))
            if zone is _TRAY or (len(crops) > 3 and np.quantile(np.abs(changes - _lamp(changes)), 0.95) < 0.03):
                self._references.append((where, usual))
        self._lessons = np.array([self._described(crop) for crop in crops])

    def _described(self, crop: Array) -> Array:
        """For each reference, the spread of the face's colours along each axis. No turn or shift changes that."""
        described = []
        for where, usual in self._references:
            gain = np.exp(_lamp(usual - _level(crop, where))) / 255
            lab = cv2.cvtColor((crop[self._face][None] * gain).astype(np.float32), cv2.COLOR_BGR2Lab)[0]
            described.append(np.sort(_AXES @ lab.T)[:, (_SHARES * len(lab)).astype(int)].ravel())
        return np.array(described)

    def distances(self, crop: Array) -> Array:
        """To each lesson. About 3 is the least that the eye sees, and red is 20 from orange."""
        return np.asarray(np.sqrt(((self._lessons - self._described(crop)) ** 2).mean(axis=2)).min(axis=1))
