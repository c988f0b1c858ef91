"""How unlike two crops of a die are in their markings, however the die is turned.

A quick search over every turn and shift finds the likely lessons. Each of those is then laid exactly on the crop, and
what is left over is the distance.
"""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from hardware.camera.pictures import Array, blurred

SIDE = 72  # of a crop, in pixels; the other lengths here are in the same
_MIDDLE = (SIDE - 1) / 2
_FINE, _BROAD = 0.6, 2.0  # the markings are what lies between these two blurs
_EVENED_OVER = 8.0
_FAINT = 4.0  # grey levels; less than this is noise
_REACH = 26  # of what is compared, from a lesson's middle
_FOCUS = 13.0  # the top face counts most, since the others shift against it
_FURTHEST_SHIFT = 12
_SCALES = np.array([0.88, 1, 1.13])  # the finder is that unsure of a die's size
_TURNS, _HARMONICS = 48, 16
_STEPS, _OVERSHOOT = 5, 1.3
_STIFFNESS = np.diag([1, 1, 0.02, 1, 1, 0.02]).astype(np.float32) * 0.003  # a top face is seen almost square on

# For the search: rings around each place that the lesson's middle may have in the crop.
_RINGS = np.arange(2.0, _REACH + 1, 2)
_ANGLES = np.linspace(0, math.tau, _TURNS, endpoint=False)
_POLAR = (np.dstack([np.outer(_RINGS, np.cos(_ANGLES)), np.outer(_RINGS, np.sin(_ANGLES))]) + _MIDDLE).astype("f4")
_RING_WEIGHTS = np.sqrt(_RINGS * np.exp(-((_RINGS / _FOCUS) ** 2) / 2))[:, None].astype("f4")
_SHIFTS = np.mgrid[(slice(-_FURTHEST_SHIFT, _FURTHEST_SHIFT + 1, 2),) * 2].reshape(2, -1).T.astype("f4")
_SHIFTS = _SHIFTS[np.hypot(*_SHIFTS.T) < _FURTHEST_SHIFT + 0.5]
_EVERY_POLAR = (_SHIFTS[:, None, None] + _POLAR).reshape(-1, _TURNS, 2)
_EVERY_SCALE = np.concatenate([(_POLAR - _MIDDLE) / scale + _MIDDLE for scale in _SCALES]).astype("f4")
# A Fourier transform and its inverse, as real matrices. At this size that beats an FFT.
_WAVES = np.exp(-1j * np.outer(_ANGLES, np.arange(_HARMONICS))).astype("c8").view("f4")
_UNWAVES = (_WAVES * np.r_[1, 1, [2] * (2 * _HARMONICS - 2)] / _TURNS).T.astype("f4")
_UNWAVES = np.concatenate([_UNWAVES[::2], _UNWAVES[1::2]])

# For the exact comparison: a grid over the lesson, as (x, y, 1) in units of _FOCUS.
_ACROSS = np.arange(-_REACH, _REACH + 1, 1.5) / _FOCUS
_POINTS = np.stack(np.meshgrid(_ACROSS, _ACROSS, 1), axis=-1).reshape(-1, 3).astype("f4")
_RADII = np.hypot(_POINTS[:, 0], _POINTS[:, 1])
_WINDOW = np.exp(-(_RADII**2) / 2) * (_RADII <= _REACH / _FOCUS)
UPRIGHT = np.array([[[_FOCUS, 0, _MIDDLE], [0, _FOCUS, _MIDDLE]]], np.float32)  # the placing that changes nothing


def placed(points: Array, placings: Array) -> Array:
    """For each placing, where these offsets from a lesson's middle come to lie."""
    return np.asarray(np.c_[points / _FOCUS, np.ones(len(points))] @ placings.mT, np.float32)


def _grey(crop: Array) -> Array:
    return cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY).astype(np.float32)


def clear_view(crops: Sequence[Array]) -> Array:
    """1 where these crops show the die, and 0 on whatever stays put as it turns, such as a caption."""
    if len(crops) < 8:
        return np.ones((SIDE, SIDE), np.float32)
    details = np.array([(grey := _grey(crop)) - blurred(grey, 1.2) for crop in crops])
    shared, total = np.median(details, axis=0) ** 2, (details**2).mean(axis=0)
    rows, columns = np.mgrid[:SIDE, :SIDE] - _MIDDLE
    radii = np.hypot(rows, columns)
    # A round patch also looks the same at every turn, and is told by being the same all the way round.
    rings = radii.round().astype(int)
    ring_means = np.bincount(rings.ravel(), np.median(details, axis=0).ravel()) / np.bincount(rings.ravel()).clip(1)
    shared = np.minimum(shared, (np.median(details, axis=0) - ring_means[rings]) ** 2)
    is_fixed = blurred(shared, 1.5) > (0.2 + 1.5 / len(crops)) * (blurred(total, 1.5) + _FAINT**2)
    hidden = cv2.morphologyEx((is_fixed & (radii > 12)).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 15), np.uint8))
    return 1 - hidden.astype(np.float32)


def _spectra(marked: Array, places: Array) -> Array:
    """Of the rings around each place, by harmonic, place and ring."""
    rings = cv2.remap(blurred(marked[..., 0], 0.8), places, None, cv2.INTER_LINEAR)
    rings = rings.reshape(-1, len(_RINGS), _TURNS) * _RING_WEIGHTS
    rings /= np.sqrt((rings**2).sum(axis=(1, 2), keepdims=True)) + 1e-3
    return np.asarray(rings.reshape(-1, _TURNS) @ _WAVES).view("c8").T.reshape(_HARMONICS, len(rings), -1)


def _sampled(marked: Array, placings: Array) -> Array:
    return np.asarray(cv2.remap(marked, _POINTS @ placings.mT, None, cv2.INTER_LINEAR))


class Markings:
    """Those of one die's lessons."""

    def __init__(self, crops: Sequence[Array]) -> None:
        self.view = clear_view(crops)
        self._in_view = {sigma: blurred(self.view, sigma) + 1e-3 for sigma in (_FINE, _BROAD, _EVENED_OVER)}
        marked = [self.of(crop) for crop in crops]
        self._spectra = np.concatenate([_spectra(each, _EVERY_SCALE) for each in marked], axis=1).conj()
        sampled = np.concatenate([_sampled(each, UPRIGHT) for each in marked])
        self._values, self._weights = sampled[..., 0].copy(), sampled[..., 3] * _WINDOW

    def of(self, crop: Array) -> Array:
        """Four channels: the crop's markings at an even contrast, their two slopes, and what is in view."""

        def around(values: Array, sigma: float) -> Array:
            return np.asarray(blurred(values * self.view, sigma) / self._in_view[sigma])

        grey = _grey(crop)
        detail = (around(grey, _FINE) - around(grey, _BROAD)) * self.view
        detail /= np.sqrt(around(detail**2, _EVENED_OVER) + _FAINT**2)
        return np.dstack([detail, *(cv2.Sobel(detail, -1, x, 1 - x, scale=1 / 8) for x in (1, 0)), self.view])

    def search(self, marked: Array) -> tuple[Array, Array]:
        """For each lesson: how well it fits at best, up to 1, and the matrix that then lays it on the crop."""
        products = self._spectra @ _spectra(marked, _EVERY_POLAR).mT
        products = products.reshape(_HARMONICS, -1)
        fits = np.concatenate([products.real, products.imag]).T @ _UNWAVES
        fits = fits.reshape(len(self._values), -1)
        scale, shift, turn = np.unravel_index(fits.argmax(axis=1), (len(_SCALES), len(_SHIFTS), _TURNS))
        x, y = (_SHIFTS[shift] + _MIDDLE).T
        cos, sin = (_FOCUS * _SCALES[scale] * wave(_ANGLES[turn]) for wave in (np.cos, np.sin))
        return fits.max(axis=1), np.array([[cos, -sin, x], [sin, cos, y]], np.float32).transpose(2, 0, 1)

    def distances(self, marked: Array, lessons: Array, placings: Array) -> tuple[Array, Array]:
        """From 0, the same, to about 1. Also the placings, as Lucas and Kanade's method has improved them."""
        wanted, start = self._values[lessons], placings
        for steps_left in reversed(range(_STEPS + 1)):
            seen = _sampled(marked, placings)
            weights = self._weights[lessons] * seen[..., 3]
            weights /= weights.sum(axis=1, keepdims=True) + 1e-6
            ours, theirs = (np.sqrt(np.vecdot(each**2, weights) + 0.02)[:, None] for each in (wanted, seen[..., 0]))
            left = wanted / ours - seen[..., 0] / theirs
            if steps_left:
                slopes = seen[..., 1:3].mT / theirs[..., None]
                effects = (slopes[:, :, None] * _POINTS.T).reshape(len(lessons), 6, -1)
                weighted = effects * weights[:, None]
                pull = weighted @ left[..., None] - _STIFFNESS @ (placings - start).reshape(-1, 6, 1)
                step = np.linalg.solve(weighted @ effects.mT + _STIFFNESS, pull).reshape(-1, 2, 3)
                placings = placings + _OVERSHOOT * step
        # The worst patch counts as much as the whole: a 6 and an 8 differ in only one place.
        squares = (left**2 * weights).reshape(-1, len(_ACROSS), len(_ACROSS))
        worst = np.array([blurred(each, 1.5).max() for each in squares])
        return np.sqrt(squares.sum(axis=(1, 2)) * worst * 50), placings
