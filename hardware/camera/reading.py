"""Reads every die in one picture: pipped ones by the networks, and the others by their lessons."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from companion.inputs.events import PIPPED, Reading
from hardware.camera import taught
from hardware.camera.networks import CLASSES, NO_DIE, OTHER_DIE, Networks
from hardware.camera.pictures import Array, Spot, cut
from hardware.camera.taught import TaughtDie

_TRAY, _NEARER, _CLOSE = 320, 112, 40  # how long a picture is made, for the finder to see its dice
_CLOSE_MARGIN = 16
_SMALL = 128  # pixels; too few for a tray
_LIKELY = 0.45  # these two are the finder's likelihoods
_CLEAR = 0.65
_TINY = 1 / 26  # of a picture's length
_PLAIN, _SURE, _AGREED = 0.985, 0.94, 0.75  # at every look so far; on average over all of them; at the worst of them
_LOOKS = ((1.04, 0), (0.96, 1), (0.9, 2), (1.1, 3))  # each a reach, and quarter turns. Every die gets two
_NEAR_MISS = 1.4  # a taught die that is nearer than this casts doubt on the pips
_SUGGESTIVE, _WORTH_OFFERING = 1.8, 4.0
_CUT_OFF = 0.3  # sizes from the picture's edge
_LEAN = 0.3  # sizes by which a top face seems to lean outwards, for each width of the picture from its middle
MOST_READINGS = 3

Found = tuple[Spot, Array]  # a die, and the odds of the reader's classes at each look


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


def all_sure(seen: list[Seen]) -> bool:
    """A picture with no die in it is not sure."""
    return bool(seen) and all(die.is_sure for die in seen)


class Reader:
    """For one thread at a time. Any other may put a new mapping in `dice`: the taught dice, by their ids."""

    def __init__(self) -> None:
        self.dice: Mapping[str, TaughtDie] = {}
        self._networks = Networks()

    def tray(self, picture: Array) -> list[Seen]:
        """The dice in a camera's frame, from left to right."""
        return [self._seen(picture, spot, odds, lean=_LEAN) for spot, odds in self._in_a_tray(picture)]

    def pipped(self, picture: Array) -> list[Seen]:
        """The dice in a tray or a close crop, taken for pipped ones."""
        found = self._framings(picture)[0]
        return [self._seen(picture, spot, odds, only=PIPPED) for spot, odds in found]

    def one_kind(self, picture: Array, die: str) -> list[Seen]:
        """The dice in a tray or a close crop, taken for that taught die."""
        framings = self._framings(picture)
        height, width = picture.shape[:2]
        whole = Spot((width - 1) / 2, (height - 1) / 2, min(width, height))
        as_found = ([self._seen(picture, spot, odds, only=die) for spot, odds in found] for found in framings)
        if not may_be_close(picture, [spot for found in framings for spot, _ in found]):
            return next(as_found)
        as_whole = [self._judged(whole, taught.whole_crop(picture), None, die)]
        if all_sure(as_whole):
            return as_whole
        # A framing that is a little off can put a neighbouring face in the middle, so it may not overrule a near miss.
        near = [face for far, face in self.dice[die].ranking(as_whole[0].crop)[:1] if far < _SUGGESTIVE]
        tried = []
        for seen in filter(None, as_found):
            if all_sure(seen) and near in ([], [each.sure_face for each in seen]):
                return seen
            tried.append(seen)
        return as_whole if near or (as_whole[0].readings and not tried) else next(iter(tried), [])

    def spots(self, picture: Array) -> list[Spot]:
        """Where the dice are, in a tray or a close crop that should have only one."""
        return [spot for spot, _ in min(self._framings(picture), key=lambda found: len(found) != 1)]

    def tiny_dice(self, picture: Array) -> list[Spot]:
        """Those that are too small for `tray` to find."""
        return [spot for spot, _ in self._dice_at(picture, 2 * _TRAY)]

    def fill(self, picture: Array) -> float:
        """How much of a close crop's width its die takes. One too near to be made out takes it all."""
        spots = self._networks.find(picture, _CLOSE, _CLOSE_MARGIN)
        return spots[0].size / min(picture.shape[:2]) if spots else float(max(picture.shape[:2]) <= _SMALL)

    def _in_a_tray(self, picture: Array) -> list[Found]:
        longest = max(picture.shape[:2])
        found = self._dice_at(picture, _TRAY) if longest > 0.6 * _TRAY else []
        if found and max(spot.size for spot, _ in found) < _TINY * longest:  # others may have been overlooked
            return self._dice_at(picture, 2 * _TRAY) or found
        return found or (self._dice_at(picture, _NEARER) if longest > _SMALL else [])

    def _framings(self, picture: Array) -> list[list[Found]]:
        """The dice if it is a tray, and the die if it is a close crop. The likelier comes first.

        A die's pips can pass for dice, and a square tray for a die.
        """
        tray, close = self._in_a_tray(picture), self._dice_at(picture, _CLOSE, _CLOSE_MARGIN)
        # Anything larger than that is the tray's own walls.
        fills_it = any(
            spot.likelihood > _CLEAR and 0.5 < spot.size / min(picture.shape[:2]) < 1.35 for spot, _ in close
        )
        if not fills_it:
            return [tray or close or self._dice_at(picture, 2 * _TRAY)]
        # A lone patch of colour is a die in a tray, rather than the one pip of a die.
        has_a_die = any(
            spot.likelihood > _CLEAR and (len(tray) == 1 or not _may_be_a_pip(picture, spot)) for spot, _ in tray
        )
        return [tray, close] if has_a_die else [close, tray]

    def _dice_at(self, picture: Array, longest: int, margin: int = 0) -> list[Found]:
        """None at all, unless one of them is plainly a die."""
        spots = sorted(self._networks.find(picture, longest, margin), key=lambda spot: spot.x)
        looks = [np.empty((0, CLASSES)) for _ in spots]
        for number, (reach, turns) in enumerate(_LOOKS):
            unclear = [index for index, odds in enumerate(looks) if number < 2 or odds.min(axis=0).max() < _PLAIN]
            again = self._networks.count_pips(picture, [spots[index] for index in unclear], reach, turns)
            for index, odds in zip(unclear, again, strict=True):
                looks[index] = np.vstack([looks[index], odds])
        found = [(spot, odds) for spot, odds in zip(spots, looks, strict=True) if _may_be_a_die(spot, odds)]
        return found if any(spot.likelihood > _LIKELY and odds[:, NO_DIE].mean() < 0.5 for spot, odds in found) else []

    def _seen(self, picture: Array, spot: Spot, looks: Array, only: str = "", lean: float = 0) -> Seen:
        """A photo gets no `lean`, since it may have been cut from anywhere in a frame."""
        height, width = picture.shape[:2]
        out = lean * spot.size / max(width, height)
        top = Spot(spot.x + (spot.x - width / 2) * out, spot.y + (spot.y - height / 2) * out, spot.size)
        seen = self._judged(spot, taught.crop_of(picture, top), looks if only in ("", PIPPED) else None, only)
        is_whole = min(spot.x, spot.y, width - spot.x, height - spot.y) > _CUT_OFF * spot.size
        return Seen(spot, seen.readings, seen.is_sure and is_whole, seen.crop)

    def _judged(self, spot: Spot, crop: Array, looks: Array | None, only: str) -> Seen:
        rankings = {name: die.ranking(crop) for name, die in self.dice.items() if name != PIPPED and only in ("", name)}
        near = sorted((far, Reading(name, face)) for name, ranking in rankings.items() for far, face in ranking)
        offered = [reading for _, reading in near] if near and near[0][0] < _WORTH_OFFERING else []
        if taught.is_sure([(far, reading.face) for far, reading in near]):
            return Seen(spot, tuple(offered[:MOST_READINGS]), True, crop)
        pips, is_sure = ([], False) if looks is None else _pips(looks, crop, self.dice.get(PIPPED))
        if near and near[0][0] < _NEAR_MISS:
            return Seen(spot, (*offered[: MOST_READINGS - bool(pips)], *pips)[:MOST_READINGS], False, crop)
        is_pipped = looks is not None and looks[:, OTHER_DIE].mean() < 0.5
        readings = [*pips, *offered] if is_pipped else [*offered[: MOST_READINGS - bool(pips)], *pips]
        return Seen(spot, tuple(readings[:MOST_READINGS]), is_sure, crop)


def _may_be_a_die(spot: Spot, looks: Array) -> bool:
    """The fainter the finder has it, the more the reader must say for it."""
    odds = looks.mean(axis=0)
    if spot.likelihood < _LIKELY:
        return bool(odds[:OTHER_DIE].sum() > 0.8)
    return bool(odds[NO_DIE] < (0.9 if spot.likelihood > _CLEAR else 0.6))


def _pips(looks: Array, crop: Array, answers: TaughtDie | None) -> tuple[list[Reading], bool]:
    """The likely counts, and whether the first is sure. An earlier answer that agrees settles a doubt."""
    odds = looks.mean(axis=0)
    counts = [Reading(PIPPED, str(index + 1)) for index in np.argsort(-odds[:OTHER_DIE])[:MOST_READINGS]]
    if odds[:OTHER_DIE].sum() < 0.1:
        return [], False
    best = int(counts[0].face) - 1
    if odds[best] > _SURE and looks[:, best].min() > _AGREED:
        return counts, True
    answered = answers.ranking(crop) if answers else []
    if taught.is_sure(answered) and (told := Reading(PIPPED, answered[0][1])) in counts:
        return [told, *(count for count in counts if count != told)], told == counts[0]
    return counts, False


def _may_be_a_pip(picture: Array, spot: Spot) -> bool:
    """Of a die that fills the picture: it is that large, and of one colour."""
    middle = cut(picture, spot.x, spot.y, spot.size * 0.5, 12)
    return bool(spot.size > min(picture.shape[:2]) / 10 and middle.std(axis=(0, 1)).max() < 12)


def may_be_close(picture: Array, spots: list[Spot]) -> bool:
    """Whether one die may fill the picture. On a small one, what was found may be that die's markings."""
    shorter, longer = sorted(picture.shape[:2])
    return longer < 1.5 * shorter and (longer <= _SMALL or not spots or max(spot.size for spot in spots) > shorter / 2)
