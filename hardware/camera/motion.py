"""What small copies of the frames can tell: whether anything moves, and where a hand is. Changing light is neither."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from hardware.camera.pictures import Array, Spot, decoded, scaled

SMALL = 160  # pixels along a small copy
_DARK = 40  # grey levels that are added before a logarithm, to keep the noise of dark places down
_COARSE = 8  # the light is judged from one pixel in this many, each way
_CHANGED, _STIRRED = 0.13, 0.09  # in logarithms, so about that share
_STIRRED_PIXELS = 3
_LEAST_HAND = 0.012  # of the picture
_EDGE = 10  # pixels; an arm has to cross this border
_SHARP, _SHARP_PIXELS = 0.055, 10  # an arm has an outline there, and a shadow has none
_ALIKE = 0.8
_WITHIN_REACH = 0.9  # sizes of a die, from its middle


class Frame:
    """One frame, as a JPEG or as pixels. It is decoded only as far as someone looks."""

    def __init__(self, content: bytes | Array) -> None:
        self._content = content

    @cached_property
    def whole(self) -> Array | None:
        """None if it is damaged."""
        return decoded(self._content) if isinstance(self._content, bytes) else self._content

    @cached_property
    def small(self) -> Array | None:
        """None if it is damaged."""
        picture = decoded(self._content, SMALL) if isinstance(self._content, bytes) else self._content
        return None if picture is None else scaled(picture, SMALL).astype(np.float32)


def _change(small: Array, before: Array) -> Array:
    """In logarithms, once `before` has been put in the same light, which may be stronger on one side."""
    gains = (small[::_COARSE, ::_COARSE] + 1) / (before[::_COARSE, ::_COARSE] + 1)
    places = np.dstack([np.ones(gains.shape[:2]), *np.indices(gains.shape[:2])]).reshape(-1, 3)
    wanted = gains.reshape(-1, 3)
    fitted = np.median(wanted, axis=0)
    for _ in range(2):  # a plane through the half that fits best, which leaves out hands and dice
        misfit = np.abs(wanted - fitted).sum(axis=1)
        best = np.argsort(misfit)[: len(misfit) // 2]
        fitted = places @ np.linalg.lstsq(places[best], wanted[best])[0]
    light = cv2.resize(fitted.reshape(gains.shape).clip(0.05, 20).astype(np.float32), small.shape[1::-1])
    return np.asarray(np.log((small + _DARK) / (before * light + _DARK)))


def _largest(change: Array) -> Array:
    blue, green, red = cv2.split(np.abs(change))
    return np.asarray(np.maximum(np.maximum(blue, green), red))


def _above_noise(change: Array, least: float) -> float:
    """A cheap camera in a dim room is never quite still."""
    return min(3 * least, max(least, 6 * float(np.median(change[::_COARSE, ::_COARSE]))))


def has_stirred(small: Array, before: Array) -> bool:
    if small.shape != before.shape:
        return True
    change = _largest(cv2.blur(_change(small, before), (2, 2)))  # against the specks that JPEG leaves along edges
    return bool(np.count_nonzero(change > _above_noise(change, _STIRRED)) >= _STIRRED_PIXELS)


def _patch(small: Array, spot: Spot) -> Array:
    side = max(5, round(spot.size))
    patch = cv2.getRectSubPix(small, (side, side), (spot.x, spot.y))
    patch = np.log(patch / (patch.mean(axis=(0, 1)) + 1) + 0.3)  # the same under any lamp
    return np.asarray(patch - patch.mean(axis=(0, 1)))


def looks_the_same(small: Array, other: Array, spot: Spot, least: float = _ALIKE) -> bool:
    """At that spot, given in pixels of the small copies."""
    ours, theirs = _patch(small, spot), _patch(other, spot)
    return bool(2 * (ours * theirs).sum() > least * ((ours**2).sum() + (theirs**2).sum()))


@dataclass(frozen=True)
class Glimpse:
    """A frame against the tray as it last rested. `hand` is a mask, and `loose` are the other things that differ."""

    small: Array
    hand: Array | None
    loose: list[Spot]
    is_clear: bool  # nothing at all crosses the edge: no fingertip, and no hand of the tray's own colour

    def hand_is_near(self, spot: Spot) -> bool:
        if self.hand is None:
            return False
        reach = _WITHIN_REACH * spot.size
        rows, columns = (slice(max(0, round(at - reach)), max(0, round(at + reach) + 1)) for at in (spot.y, spot.x))
        return bool(self.hand[rows, columns].any())


def glimpse(small: Array, rested: Array) -> Glimpse:
    change = _change(small, rested)
    amount = _largest(change)
    changed = (amount > _above_noise(amount, _CHANGED)).astype(np.uint8)
    joined = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    labels, boxes, middles = (np.asarray(each) for each in cv2.connectedComponentsWithStats(joined)[1:])
    is_sharp = _largest(change - cv2.blur(change, (5, 5))) > _SHARP
    at_edge = is_sharp.copy()
    at_edge[_EDGE:-_EDGE, _EDGE:-_EDGE] = False
    sharp, sharp_at_edge = (np.bincount(labels[where], minlength=len(boxes)) for where in (is_sharp, at_edge))
    areas = boxes[:, cv2.CC_STAT_AREA]
    is_hand = (areas > _LEAST_HAND * labels.size) & (sharp_at_edge >= _SHARP_PIXELS)
    is_hand[0] = False
    is_inside = (boxes[:, :2] > 0).all(axis=1) & (boxes[:, :2] + boxes[:, 2:4] < labels.shape[::-1]).all(axis=1)
    loose = [
        Spot(middles[label, 0], middles[label, 1], float(boxes[label, 2:4].max()))
        for label in np.flatnonzero(is_inside & ~is_hand & (areas >= 6) & (sharp >= 4))  # a fingertip is not inside
    ]
    is_clear = not is_hand.any() and int(np.count_nonzero(at_edge)) < _SHARP_PIXELS
    return Glimpse(small, np.isin(labels, np.flatnonzero(is_hand)) if is_hand.any() else None, loose, is_clear)
