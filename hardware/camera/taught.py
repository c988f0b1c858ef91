"""A die that is known from lessons: which face a crop shows, and whether that is sure."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from companion.inputs.events import Progress
from companion.store.lessons import Lesson
from hardware.camera.colours import Colours
from hardware.camera.markings import SIDE, Markings
from hardware.camera.pictures import Array, Spot, as_jpeg, cut, decoded, scaled

_KEPT_SIDE, _REACH = 96, 1.05  # a lesson's crop in pixels, and in sizes of its die
_LOOKED_AT, _OF_ONE_FACE = 10, 3  # how many lessons are compared exactly
_CLEAR_LEAD, _LEAST_LEAD = 1.1, 0.12  # the second face must be so many times as far as the first, and so much more
_USUAL_NEAR, _USUAL_FAR = 0.06, 0.45  # markings of one face and of two, for want of lessons that tell
_LEAST_MARKING_LIMIT = 0.1
_LEAST_COLOUR_LIMIT, _MOST_COLOUR_LIMIT = 7.5, 24.0
_FAR = 9.0  # limits

Ranking = list[tuple[float, str]]  # faces, the nearest first. A distance of 1 is the limit of what is the same face


def crop_of(picture: Array, spot: Spot) -> Array:
    return cut(picture, spot.x, spot.y, spot.size * _REACH, _KEPT_SIDE)


def whole_crop(picture: Array) -> Array:
    """For a picture that is a crop already."""
    height, width = picture.shape[:2]
    return cut(picture, (width - 1) / 2, (height - 1) / 2, min(width, height), _KEPT_SIDE)


def as_lesson(crop: Array) -> bytes:
    return as_jpeg(crop)


def _leads(near: float, far: float) -> bool:
    return far > _CLEAR_LEAD * near + _LEAST_LEAD


def is_sure(ranking: Ranking) -> bool:
    return bool(ranking) and ranking[0][0] < 1 and all(_leads(ranking[0][0], far) for far, _ in ranking[1:2])


def _median(values: Array, otherwise: float) -> float:
    """The lower of two middle values, since a wrong lesson makes two distances long."""
    known = values[np.isfinite(values)]
    return float(np.quantile(known, 0.5, method="lower")) if len(known) else otherwise


class TaughtDie:
    """It sets its own limits, by reading each lesson with the others. One that shows another face is not used."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        """Raises ValueError if none of them has a whole picture."""
        whole = [(lesson, crop) for lesson in lessons if (crop := decoded(lesson.picture)) is not None]
        if not whole:
            raise ValueError("no lesson")
        crops = [scaled(whole_crop(crop), SIDE) for _, crop in whole]
        self._lessons = [lesson for lesson, _ in whole]
        self._faces = np.array([lesson.face for lesson in self._lessons], object)
        self._markings = Markings(crops)
        self._colours = Colours(crops, self._markings.view)
        self._colour_limit = 2 * _LEAST_COLOUR_LIMIT
        is_other = ~np.eye(len(crops), dtype=bool)
        measured = [
            self._measure(crop, others, own=lesson.face)
            for crop, others, lesson in zip(crops, is_other, self._lessons, strict=True)
        ]
        markings, colours = np.array(measured).transpose(1, 0, 2)
        is_same = self._faces[:, None] == self._faces
        self._set_limits(markings, colours, is_same)
        apart = np.maximum(markings / self._marking_limit, colours / self._colour_limit)
        self._is_used = ~self._wrong(apart, is_same)
        self.progress = self._progress(apart)

    def ranking(self, crop: Array) -> Ranking:
        """Empty if its colour alone shows it to be another die."""
        markings, colours = self._measure(scaled(crop, SIDE), self._is_used)
        ranking = self._ranked(np.maximum(markings / self._marking_limit, colours / self._colour_limit))
        if tuple(sorted(face for far, face in ranking[:2] if far < 1)) in self.progress.confused:
            ranking[0] = ranking[1][0], ranking[0][1]  # between these two, a lead is mere luck
        return ranking

    def _ranked(self, apart: Array) -> Ranking:
        """A face's second lesson has a say too, since one alone may fit by luck."""
        by_face: dict[str, list[float]] = {}
        for index in np.argsort(apart):
            if self._is_used[index] and np.isfinite(apart[index]):
                by_face.setdefault(self._faces[index], []).append(float(apart[index]))
        return sorted((0.6 * best + 0.4 * min([1.6 * best, *rest]), face) for face, (best, *rest) in by_face.items())

    def _measure(self, crop: Array, among: Array, own: str | None = None) -> tuple[Array, Array]:
        """The two distances to each of the likely lessons, and to those of the face `own`. The rest are infinite."""
        markings, colours = np.full((2, len(self._lessons)), np.inf)
        coloured = self._colours.of(crop)
        roughly = self._colours.distances(coloured) / self._colour_limit
        if roughly.min() > 4 or not among.any():
            return markings, colours
        marked = self._markings.of(crop)
        fits, placings = self._markings.search(marked)
        taken: Counter[str] = Counter()
        likely: list[int] = []
        for index in np.argsort(0.1 * np.maximum(roughly, 1) - fits):
            face = self._faces[index]
            if among[index] and taken[face] < _OF_ONE_FACE and (len(likely) < _LOOKED_AT or face == own):
                taken[face] += 1
                likely.append(index)
        markings[likely], placings = self._markings.distances(marked, np.array(likely), placings[likely])
        colours[likely] = self._colours.distances(coloured, np.array(likely), placings)
        return markings, colours

    def _set_limits(self, markings: Array, colours: Array, is_same: Array) -> None:
        """Between how far a lesson usually is from its own face, and how far from the nearest other."""

        def usual(distances: Array, among: Array, otherwise: float) -> float:
            return _median(np.where(among, distances, np.inf).min(axis=1), otherwise)

        near, far = usual(markings, is_same, _USUAL_NEAR), min(usual(markings, ~is_same, _USUAL_FAR), _USUAL_FAR)
        self._colour_limit = min(max(_LEAST_COLOUR_LIMIT, 4 * usual(colours, is_same, 2)), _MOST_COLOUR_LIMIT)
        self._marking_limit = max(_LEAST_MARKING_LIMIT, 1.09 * math.sqrt((near + 0.01) * far))
        differ_in_colour = _median(colours[~is_same], 0) > self._colour_limit
        if not differ_in_colour:
            self._colour_limit *= 2  # it need only tell this die from others
        elif far < 2.5 * near + 0.03:  # they differ in nothing else
            self._marking_limit = max(_USUAL_FAR, 4 * near)

    def _wrong(self, apart: Array, is_same: Array) -> Array:
        """The lessons that are like two of another face, and unlike the rest of their own."""
        own = np.where(is_same, apart, np.inf).min(axis=1).clip(max=_FAR)
        has_company = own < 1
        other = np.where(~is_same & has_company, apart, np.inf).min(axis=1)
        return np.asarray((other < 1) & (own > np.maximum(1, 1.5 * other)))

    def _progress(self, apart: Array) -> Progress:
        wrong, confused, known = {}, set(), set()
        for lesson, is_used, row in zip(self._lessons, self._is_used, apart, strict=True):
            ranking = self._ranked(row)
            own = next((distance for distance, face in ranking if face == lesson.face), _FAR)
            rival_distance, rival = next((each for each in ranking if each[1] != lesson.face), (_FAR, ""))
            if not is_used:
                wrong[lesson.id] = rival
            elif rival_distance < 1 and not _leads(own, rival_distance):
                confused.add((min(lesson.face, rival), max(lesson.face, rival)))
            elif own < 1:
                known.add(lesson.face)
        counts = Counter(self._faces[self._is_used])
        known = {face for face in known if counts[face] >= Progress.WANTED} - {face for two in confused for face in two}
        return Progress(tuple(lesson.id for lesson in self._lessons), frozenset(known), tuple(sorted(confused)), wrong)
