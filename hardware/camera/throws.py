"""Follows a tray through its frames, and says which dice have been thrown each time that it comes to rest.

Time is counted in frames, so that a late burst of them changes nothing.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise

from companion.inputs.events import Arrival
from hardware.camera.motion import SMALL, Frame, Glimpse, glimpse, has_stirred, looks_the_same
from hardware.camera.pictures import Array, Spot
from hardware.camera.reading import Seen

FRAME_RATE = 15
STILL_FRAMES = 3  # after the first one at rest
_IDLE_STRIDE = 3  # while nothing moves, one frame in this many is looked at
_PART_OF_THE_SCENE = 3 * FRAME_RATE  # a "hand" that is still for so long may be a cup, or the tray moved
_REMEMBERED = 4 * FRAME_RATE
_IN_PLACE, _NUDGE, _FAR = 0.2, 1.5, 2.5  # sizes of a die
_UNTOUCHED, _ARRIVED = 0.95, 0.85  # how alike a spot looks

_numbers = count(1)  # never the same twice, though a camera is opened again


@dataclass(frozen=True, slots=True, eq=False)
class Lying:
    """A die at rest. `place` is its spot on the small copies."""

    seen: Seen
    place: Spot
    number: int
    arrival: Arrival


class ThrowWatcher:
    """Whatever lies in the tray when it begins to watch has not been thrown."""

    def __init__(self, read: Callable[[Array], list[Seen]]) -> None:
        self.dice: list[Lying] = []
        self._read = read
        self._rested: list[Array] = []  # the last picture at rest, then any before it that had no hand
        self._skipped: list[Frame] = []
        self._trail: deque[Glimpse] = deque(maxlen=_REMEMBERED)
        self._anchor: Array | None = None  # what the frames are like while they are still; None when idle
        self._still = 0

    def feed(self, frame: Frame) -> list[Lying] | None:
        """Every die in the tray, if this frame shows it newly at rest."""
        if self._rested and self._anchor is None:
            self._skipped.append(frame)
            if len(self._skipped) < _IDLE_STRIDE:
                return None
            skipped, self._skipped = self._skipped, []
            if frame.small is None or not has_stirred(frame.small, self._rested[0]):
                return None
            for each in skipped[:-1]:
                self._follow(each)
        return self._follow(frame)

    def _follow(self, frame: Frame) -> list[Lying] | None:
        if (small := frame.small) is None:
            return None
        if self._rested and small.shape != self._rested[0].shape:
            self._rested, self.dice = [], []
            self._trail.clear()
        if self._anchor is None or has_stirred(small, self._anchor):
            self._anchor, self._still = small, 0
            if self._rested:
                self._trail.append(self._glimpse(small))
            return None
        self._still += 1
        # What looks like a hand is read once, since it may be dice.
        is_due = self._still == STILL_FRAMES or self._is_at_rest(self._trail)
        if not is_due or frame.whole is None:
            return None
        now = self._lying_in(frame.whole)
        places = [die.place for die in (*self.dice, *now) if die.seen.is_sure]
        if not self._is_at_rest(trail := [seen.apart_from(places) for seen in self._trail]):
            return None
        self.dice = _Story(trail, self._rested, small, self.dice, now).told() if self._rested else now
        self._rested = [small, *self._rested[-1:]] if _ends_with_a_hand(trail) else [small]
        self._anchor = None
        self._trail.clear()
        return self.dice

    def _is_at_rest(self, trail: Sequence[Glimpse]) -> bool:
        return self._still >= (_PART_OF_THE_SCENE if _ends_with_a_hand(trail) else STILL_FRAMES)

    def _glimpse(self, small: Array) -> Glimpse:
        """A hand that has been taken for a part of the scene leaves a hole like itself when it goes."""
        glimpses = [glimpse(small, rested) for rested in self._rested]
        return min(glimpses, key=lambda each: 0 if each.hand is None else int(each.hand.sum()))

    def _lying_in(self, picture: Array) -> list[Lying]:
        scale = SMALL / max(picture.shape[:2])

        def placed(spot: Spot) -> Spot:
            return Spot((spot.x + 0.5) * scale - 0.5, (spot.y + 0.5) * scale - 0.5, spot.size * scale)

        return [Lying(each, placed(each.spot), next(_numbers), Arrival.LYING) for each in self._read(picture)]


def _ends_with_a_hand(trail: Sequence[Glimpse]) -> bool:
    return bool(trail) and trail[-1].hand is not None


class _Story:
    """What happened between two rests, from the glimpses in between."""

    def __init__(
        self, trail: list[Glimpse], rested: list[Array], small: Array, before: list[Lying], now: list[Lying]
    ) -> None:
        self._trail, self._rested, self._small = trail, rested, small
        self._before, self._now = before, now

    def _is_under_the_hand(self, die: Lying) -> bool:
        return bool(self._trail) and self._trail[-1].hand_is_near(die.place)

    def told(self) -> list[Lying]:
        """Each die is one that was there, if it can be. The nearest pairs are made first."""
        pairs = sorted(
            (new.place.sizes_from(old.place), new.number, old.number, new, old)
            for new in self._now
            for old in self._before
            if self._is_untouched(new, old) or self._is_half_hidden(new, old) or _may_be_one(new.seen, old.seen)
        )
        earlier: dict[int, Lying] = {}
        for *_, new, old in pairs:
            if new.number not in earlier and all(old is not taken for taken in earlier.values()):
                earlier[new.number] = old
        # What is new beside a hand that has stayed may well be its fingers.
        self._now = [
            new for new in self._now if new.number in earlier or new.seen.is_sure or not self._is_under_the_hand(new)
        ]
        arrivals = {new.number: self._arrival(new) for new in self._now if new.number not in earlier}
        others_rolled = Arrival.THROWN in arrivals.values()
        dice = []
        for new in self._now:
            if (was := earlier.get(new.number)) is None:
                dice.append(replace(new, arrival=arrivals[new.number]))
            elif (arrival := self._return(new, was, others_rolled)) is not Arrival.LYING:
                dice.append(replace(new, arrival=arrival))
            else:
                kept = was if self._is_half_hidden(new, was) or self._is_untouched(new, was) else new
                best = was.seen if was.seen.is_sure or self._is_half_hidden(new, was) else new.seen
                seen = replace(kept.seen, readings=best.readings, is_sure=best.is_sure)
                dice.append(Lying(seen, kept.place, was.number, Arrival.LYING))
        found_again = {old.number for old in earlier.values()}
        hidden = [old for old in self._before if old.number not in found_again and self._is_under_the_hand(old)]
        return dice + [replace(old, arrival=Arrival.LYING) for old in hidden]

    def _looks_as_before(self, place: Spot) -> bool:
        return any(looks_the_same(self._small, rested, place, _UNTOUCHED) for rested in self._rested)

    def _is_untouched(self, new: Lying, old: Lying) -> bool:
        return new.place.sizes_from(old.place) < _IN_PLACE and self._looks_as_before(new.place)

    def _is_half_hidden(self, new: Lying, old: Lying) -> bool:
        return new.place.sizes_from(old.place) < 0.5 and self._is_under_the_hand(new)

    def _arrival(self, new: Lying) -> Arrival:
        if self._looks_as_before(new.place):
            return Arrival.LYING  # it was overlooked the last time
        is_held = self._is_under_the_hand(new) or (self._came_by_hand(new) and not self._something_rolled())
        return Arrival.PLACED if is_held else Arrival.THROWN

    def _return(self, new: Lying, old: Lying, others_rolled: bool) -> Arrival:
        """It shows the same face, so only the way that it came can tell."""
        moved = new.place.sizes_from(old.place)
        if self._is_under_the_hand(new) or (others_rolled and moved < _IN_PLACE):
            return Arrival.LYING
        away = [seen for seen in self._trail if self._was_away(seen, new, old)]
        if self._is_untouched(new, old) and len(away) <= STILL_FRAMES:
            return Arrival.LYING
        if not self._was_taken(old):  # by a hand that could be made out
            was_out_of_sight = moved > _IN_PLACE and sum(not self._has_a_roller(seen) for seen in away) >= 2
            mostly_clear = 2 * sum(seen.is_clear for seen in self._trail) > len(self._trail)
            no_hand = mostly_clear and all(seen.hand is None for seen in self._trail)
            rolled_far = moved > _FAR and no_hand and not others_rolled
            return Arrival.THROWN if (was_out_of_sight and self._something_rolled()) or rolled_far else Arrival.LYING
        if away:
            return Arrival.PLACED if self._came_by_hand(new) and not self._something_rolled() else Arrival.THROWN
        if moved < _NUDGE or self._came_by_hand(new):
            return Arrival.LYING
        rolled_freely = others_rolled or any(seen.is_clear and self._has_a_roller(seen) for seen in self._trail)
        return Arrival.THROWN if rolled_freely else Arrival.PLACED

    def _is_still_there(self, seen: Glimpse, old: Lying) -> bool:
        return any(looks_the_same(seen.small, rested, old.place) for rested in self._rested)

    def _has_arrived(self, seen: Glimpse, new: Lying) -> bool:
        return looks_the_same(seen.small, self._small, new.place, _ARRIVED)

    def _was_taken(self, old: Lying) -> bool:
        """It was gone from its place as a hand left that."""
        return any(
            first.hand_is_near(old.place) and not then.hand_is_near(old.place) and not self._is_still_there(then, old)
            for first, then in pairwise(self._trail)
        )

    def _was_away(self, seen: Glimpse, new: Lying, old: Lying) -> bool:
        """With no hand in sight, it was in neither place."""
        return seen.is_clear and not self._is_still_there(seen, old) and not self._has_arrived(seen, new)

    def _came_by_hand(self, new: Lying) -> bool:
        """A hand was at its place as it came to lie there, or just before."""
        missing = [
            index
            for index, seen in enumerate(self._trail)
            if not seen.hand_is_near(new.place) and not self._has_arrived(seen, new)
        ]
        following = self._trail[missing[-1] + 1 :] if missing else self._trail
        return bool(following) and following[0].hand_is_near(new.place)

    def _something_rolled(self) -> bool:
        return any(map(self._has_a_roller, self._trail))

    def _has_a_roller(self, seen: Glimpse) -> bool:
        """Something of a die's size is loose, where no die has rested."""
        places = [die.place for die in (*self._before, *self._now)]
        return any(
            all(loose.sizes_from(place) > 0.6 for place in places) and not seen.hand_is_near(loose)
            for loose in seen.loose
            if places and 0.5 < loose.size / places[-1].size < 3
        )


def _may_be_one(one: Seen, other: Seen) -> bool:
    """Whether both may be one die with one face up."""
    ours, theirs = (set(seen.readings[: 1 if seen.is_sure else 2]) for seen in (one, other))
    return bool(ours & theirs) or not (ours or theirs)
