"""Which moments are on stage, and from when until when. All screens read the same times, so none can repeat one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.rules.text.message import Message, msg, plural
from companion.rules.view import Panel, View
from companion.rules.view.moments import Kind, Moment

# In milliseconds: how long each lasts, and how long the next piece waits for it.
_PIECES: dict[Kind, tuple[int, int]] = {"gain": (1500, 700), "keep": (1100, 140), "fill": (1100, 140)}
_LENGTHS: dict[Kind, int] = {"duel": 7000, "take": 5000, "reveal": 3200, "win": 6000, "loss": 4000, "minute": 2500}
_USUAL_LENGTH = 3000
_LEAST_TOLD = 2500  # once play has moved on
_WEIGHTS: dict[Kind, int] = {"keep": 0, "fill": 0, "gain": 1, "duel": 3, "take": 3, "win": 4, "loss": 4}
_MINUTE = 60_000


@dataclass(frozen=True, slots=True)
class Staged:
    """A moment with its times, on the table's clock."""

    moment: Moment
    at: int
    until: int

    @property
    def is_piece(self) -> bool:
        """It is shown by a piece that moves, and needs no words."""
        return self.moment.kind in _PIECES


def foremost(moments: Sequence[Moment]) -> Moment:
    """The one to tell, of several that one action led to: the weightiest, and of those the last."""
    return max(reversed(moments), key=lambda moment: _WEIGHTS.get(moment.kind, 2))


class Stage:
    """Pieces move side by side. Of the moments that are told in words, the newest takes the place of the last."""

    def __init__(self) -> None:
        self._staged: list[Staged] = []

    def put(self, moments: Sequence[Moment], now: int) -> None:
        pieces = [moment for moment in moments if moment.kind in _PIECES]
        told = [moment for moment in moments if moment.kind not in _PIECES]
        self._staged = [
            each if each.is_piece else replace(each, until=min(each.until, each.at + _LEAST_TOLD))
            for each in self.live(now)
            if each.is_piece or not told
        ]
        at = now
        for moment in pieces:
            length, lead = _PIECES[moment.kind]
            self._staged.append(Staged(moment, at, at + length))
            at += lead
        if told:
            moment = foremost(told)
            self._staged.append(Staged(moment, now, now + _LENGTHS.get(moment.kind, _USUAL_LENGTH)))

    def clear(self) -> None:
        self._staged = []

    def live(self, now: int) -> tuple[Staged, ...]:
        return tuple(each for each in self._staged if each.until > now)


def of_any_game(before: View, after: View, new_leader: Panel | None) -> Iterator[Moment]:
    """What shows in the View alone: the ending, or else a knock-out and a new leader."""
    if ending := after.ending:
        yield Moment("win" if ending.won else "loss", ending.title, art=ending.art or ending.icon)
        return
    if new_leader:
        yield Moment("lead", msg("{player} takes the lead!", player=new_leader.title), None, new_leader.seat, "crown")
    for was, panel in zip(before.panels, after.panels, strict=False):
        if panel.out and not was.out:
            yield Moment("out", msg("{player} is out!", player=panel.title), None, panel.seat, "skull")


def minutes_left(count: int) -> Message:
    return plural("One minute left", "{n} minutes left", count)


def minute_gone(left_before: int, left_now: int) -> tuple[Moment, ...]:
    """If a countdown has just passed a whole minute."""
    minutes = -(-left_now // _MINUTE)
    has_passed = 0 < minutes * _MINUTE < min(left_before, left_now + _LEAST_TOLD)
    return (Moment("minute", minutes_left(minutes), art="clock"),) if has_passed else ()
