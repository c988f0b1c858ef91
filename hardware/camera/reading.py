"""Reads every die in one picture: pipped ones by the networks, and the others by their lessons."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from companion.inputs.events import PIPPED, Reading
from hardware.camera import taught
from hardware.camera.networks import NO_DIE, OTHER_DIE, Networks
from hardware.camera.pictures import Array, Spot
from hardware.camera.taught import TaughtDie

_TRAY, _NEARER, _CLOSE = 320, 112, 40  # how long a picture is made, for the finder to see its dice
_CLOSE_MARGIN = 16
_SMALL = 128  # pixels; too few for a tray
_LIKELY = 0.45  # for the finder. Anything fainter is a die only if the reader sees pips on it
_PLAIN, _SURE, _AGREED = 0.985, 0.9, 0.6  # at one look; on average over all of them; at the worst of them
_MORE_LOOKS = ((0.9, 1), (1.1, 2), (1.0, 3))  # each a reach, and quarter turns
_NEAR_MISS = 1.4  # a taught die that is nearer than this casts doubt on the pips
_WORTH_OFFERING = 4.0
_CUT_OFF = 0.3  # sizes from the picture's edge
MOST_READINGS = 3


@dataclass(frozen=True, slots=True)
class Seen:
    """One die, with its best readings first. It has none if it is of no kind that is known."""

    spot: Spot
    readings: tuple[Reading, ...]
    is_sure: bool
    crop: Array

    @property
    def sure_face(self) -> str:
        """Empty unless it is sure."""
        return self.readings[0].face if self.is_sure else ""


class Reader:
    """For one thread at a time. Any other may put a new mapping in `dice`: the taught dice, by their ids."""

    def __init__(self) -> None:
        self.dice: Mapping[str, TaughtDie] = {}
        self._networks = Networks()

    def tray(self, picture: Array) -> list[Seen]:
        """The dice in a camera's frame, from left to right."""
        found = next(filter(None, (self._dice_at(picture, longest) for longest in (_TRAY, _NEARER))), [])
        return [self._seen(picture, spot, odds) for spot, odds in found]

    def pipped(self, picture: Array) -> list[Seen]:
        """The dice in a tray or a close crop, taken for pipped ones."""
        found = next(self._framings(picture), [])
        return [self._seen(picture, spot, odds, only=PIPPED) for spot, odds in found]

    def one_kind(self, picture: Array, die: str) -> list[Seen]:
        """The dice in a tray or a close crop, taken for that taught die."""
        found = next(self._framings(picture), [])
        height, width = picture.shape[:2]
        whole = Spot((width - 1) / 2, (height - 1) / 2, min(width, height))
        as_found = (self._seen(picture, spot, odds, only=die) for spot, odds in found)
        if not may_be_close(picture, [spot for spot, _ in found]):
            return list(as_found)
        as_whole = [self._judged(whole, taught.whole_crop(picture), None, die)]
        if as_whole[0].is_sure:
            return as_whole
        seen = list(as_found)
        return seen if seen and (all(each.is_sure for each in seen) or not as_whole[0].readings) else as_whole

    def spots(self, picture: Array) -> list[Spot]:
        """Where the dice are, in a tray or a close crop."""
        return [spot for spot, _ in next(self._framings(picture), [])]

    def tiny_dice(self, picture: Array) -> list[Spot]:
        """Those that are too small for `tray` to find."""
        return [spot for spot, _ in self._dice_at(picture, 2 * _TRAY)]

    def fill(self, picture: Array) -> float:
        """How much of a close crop's width its die takes. One too near to be made out takes it all."""
        spots = self._networks.find(picture, _CLOSE, _CLOSE_MARGIN)
        return spots[0].size / min(picture.shape[:2]) if spots else float(max(picture.shape[:2]) <= _SMALL)

    def _framings(self, picture: Array) -> Iterator[list[tuple[Spot, Array]]]:
        """The dice at each scale at which there are any, the likeliest scale first."""
        longest = max(picture.shape[:2])
        for length, margin in ((_TRAY, 0), (_NEARER, 0), (_CLOSE, _CLOSE_MARGIN), (2 * _TRAY, 0)):
            if (margin or length < 1.1 * longest) and (found := self._dice_at(picture, length, margin)):
                yield found

    def _dice_at(self, picture: Array, longest: int, margin: int = 0) -> list[tuple[Spot, Array]]:
        """Each with the odds of its classes at each look. None at all, unless one of them is plainly a die."""
        spots = sorted(self._networks.find(picture, longest, margin), key=lambda spot: spot.x)
        looks = [odds[None] for odds in self._networks.count_pips(picture, spots)]
        unclear = [index for index, odds in enumerate(looks) if odds.max() < _PLAIN]
        for reach, turns in _MORE_LOOKS:
            again = self._networks.count_pips(picture, [spots[index] for index in unclear], reach, turns)
            for index, odds in zip(unclear, again, strict=True):
                looks[index] = np.vstack([looks[index], odds])
        found = [
            (spot, odds)
            for spot, odds in zip(spots, looks, strict=True)
            if (odds[:, NO_DIE].mean() < 0.9 if spot.likelihood > _LIKELY else odds[:, :OTHER_DIE].sum(1).mean() > 0.8)
        ]
        return found if any(spot.likelihood > _LIKELY and odds[:, NO_DIE].mean() < 0.5 for spot, odds in found) else []

    def _seen(self, picture: Array, spot: Spot, looks: Array, only: str = "") -> Seen:
        seen = self._judged(spot, taught.crop_of(picture, spot), looks if only in ("", PIPPED) else None, only)
        height, width = picture.shape[:2]
        is_whole = min(spot.x, spot.y, width - spot.x, height - spot.y) > _CUT_OFF * spot.size
        return Seen(spot, seen.readings, seen.is_sure and is_whole, seen.crop)

    def _judged(self, spot: Spot, crop: Array, looks: Array | None, only: str) -> Seen:
        rankings = {name: die.ranking(crop) for name, die in self.dice.items() if only in ("", name)}
        answered = rankings.pop(PIPPED, [])
        near = sorted((far, Reading(name, face)) for name, ranking in rankings.items() for far, face in ranking)
        offered = [reading for far, reading in near if far < _WORTH_OFFERING]
        if taught.is_sure([(far, reading.face) for far, reading in near]):
            return Seen(spot, tuple(offered[:MOST_READINGS]), True, crop)
        pips, is_sure = ([], False) if looks is None else _pips(looks, answered)
        if near and near[0][0] < _NEAR_MISS:
            return Seen(spot, (*offered[: MOST_READINGS - bool(pips)], *pips)[:MOST_READINGS], False, crop)
        is_pipped = looks is not None and looks[:, OTHER_DIE].mean() < 0.5
        readings = [*pips, *offered] if is_pipped else [*offered[: MOST_READINGS - bool(pips)], *pips]
        return Seen(spot, tuple(readings[:MOST_READINGS]), is_sure, crop)


def _pips(looks: Array, answered: taught.Ranking) -> tuple[list[Reading], bool]:
    """The likely counts, and whether the first is sure. What people have answered can settle a doubt."""
    odds = looks.mean(axis=0)
    counts = [Reading(PIPPED, str(index + 1)) for index in np.argsort(-odds[:OTHER_DIE])[:MOST_READINGS]]
    if odds[:OTHER_DIE].sum() < 0.1:
        return [], False
    best = int(counts[0].face) - 1
    if taught.is_sure(answered) and (told := Reading(PIPPED, answered[0][1])) in counts and odds[best] < _SURE:
        return [told, *(count for count in counts if count != told)], answered[0][0] < 0.7
    return counts, bool(odds[best] > _SURE and looks[:, best].min() > _AGREED)


def may_be_close(picture: Array, spots: list[Spot]) -> bool:
    """Whether one die may fill the picture. On a small one, what was found may be that die's markings."""
    shorter, longer = sorted(picture.shape[:2])
    return longer < 1.5 * shorter and (longer <= _SMALL or not spots or max(spot.size for spot in spots) > shorter / 2)
