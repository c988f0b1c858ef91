"""What small copies of the frames can tell: whether anything moves, and where a hand is. Changing light is neither."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from hardware.camera.pictures import Array, Spot, decoded, scaled

SMALL = 160  # pixels along a small copy
_DARK = 40  # grey levels that are added before a logarithm, to keep the noise of dark places down
_COARSE = 8  # the light is judged from one pixel in this many, each way
_CHANGED, _STIRRED = 0.13, 0.08  # in logarithms, so about that share
_STIRRED_PIXELS = 3
_LEAST_HAND = 0.012  # of the picture
_EDGE = 10  # pixels; an arm has to cross this border
_SHARP, _SHARP_PIXELS = 0.055, 10  # an arm has an outline there, and a shadow has none
_ALIKE = 0.8
_WITHIN_REACH, _WITH_SHADOW = 0.9, 0.7  # sizes of a die, from its middle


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
    change = cv2.blur(_change(small, before), (2, 2))  # against the specks that JPEG leaves along edges
    change = np.maximum(np.abs(sum(cv2.split(change))) / 3, _largest(change) / 2)  # its colours flicker most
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
    at_edge: Array  # a mask of the new outlines in the border

    @property
    def is_clear(self) -> bool:
        """Nothing at all crosses the edge: no fingertip, and no hand of the tray's own colour."""
        return self.hand is None and int(np.count_nonzero(self.at_edge)) < _SHARP_PIXELS

    def apart_from(self, dice: Iterable[Spot]) -> "Glimpse":
        """Dice by the wall, and the holes that they leave, are no hand."""
        at_edge = self.at_edge.astype(np.uint8)
        for die in dice:
            cv2.circle(at_edge, (round(die.x), round(die.y)), round(_WITH_SHADOW * die.size), 0, cv2.FILLED)
        hand = None
        if self.hand is not None:
            labels = np.asarray(cv2.connectedComponents(self.hand.astype(np.uint8))[1])
            hand = _crossing(labels, at_edge > 0)
        return replace(self, hand=hand, at_edge=at_edge > 0)

    def hand_is_near(self, spot: Spot) -> bool:
        if self.hand is None:
            return False
        reach = _WITHIN_REACH * spot.size
        rows, columns = (slice(max(0, round(at - reach)), max(0, round(at + reach) + 1)) for at in (spot.y, spot.x))
        return bool(self.hand[rows, columns].any())


def _crossing(labels: Array, at_edge: Array) -> Array | None:
    """The mask of the large shapes that have an outline in the border."""
    areas = np.bincount(labels.ravel())
    outlines = np.bincount(labels[at_edge], minlength=len(areas))
    is_hand = (areas > _LEAST_HAND * labels.size) & (outlines >= _SHARP_PIXELS)
    is_hand[0] = False
    return np.asarray(is_hand[labels]) if is_hand.any() else None


def glimpse(small: Array, rested: Array) -> Glimpse:
    change = _change(small, rested)
    amount = _largest(change)
    changed = (amount > _above_noise(amount, _CHANGED)).astype(np.uint8)
    joined = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    labels, boxes, middles = (np.asarray(each) for each in cv2.connectedComponentsWithStats(joined)[1:])
    is_sharp = _largest(change - cv2.blur(change, (5, 5))) > _SHARP
    at_edge = is_sharp & (labels > 0)  # JPEG leaves faint specks along the walls
    at_edge[_EDGE:-_EDGE, _EDGE:-_EDGE] = False
    hand = _crossing(labels, at_edge)
    sharp = np.bincount(labels[is_sharp if hand is None else is_sharp & ~hand], minlength=len(boxes))
    areas = boxes[:, cv2.CC_STAT_AREA]
    is_inside = (boxes[:, :2] > 0).all(axis=1) & (boxes[:, :2] + boxes[:, 2:4] < labels.shape[::-1]).all(axis=1)
    loose = [
        Spot(middles[label, 0], middles[label, 1], float(boxes[label, 2:4].max()))
        for label in np.flatnonzero(is_inside & (areas >= 6) & (sharp >= 4))  # a fingertip is not inside
    ]
    return Glimpse(small, hand, loose, at_edge)
