"""The running change of a score: quick taps on it add up, show for a few seconds, and are undone as one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from companion.rules.text.message import Message, msg
from companion.rules.view import View
from companion.rules.view.forms import Score

SHOWN_FOR = 4000  # milliseconds after the last tap
_SIGNED = re.compile(r"(?<= )[+-][0-9]+(?:\.[0-9]+)?$")


@dataclass(frozen=True, slots=True)
class RunningChange:
    """The sum of the quick taps on one score, which is shown `until` then on the table's clock."""

    score: str  # the `change` of its Score
    amount: float
    until: int
    depths: tuple[int, ...]  # its steps


def score_named(view: View, change: str) -> Score | None:
    return next((score for panel in view.panels for score in panel.scores if change and score.change == change), None)


def is_a_change(action: str) -> bool:
    """Of an action in its stored spelling."""
    return _SIGNED.search(action) is not None


def changes_one_of(action: str, scores: Iterable[Score]) -> Score | None:
    change = _SIGNED.sub("{}", action)
    return next((score for score in scores if change and score.change == change), None)


def _score_changed_by(action: str, view: View) -> Score | None:
    return changes_one_of(action, (score for panel in view.panels for score in panel.scores))


def scores_moved(before: View, after: View) -> tuple[Message, ...]:
    """ "Ana 30 → 27" for each score that differs."""
    return tuple(
        msg("{player} {old} → {new}", player=panel.title, old=old.value, new=new.value)
        for earlier, panel in zip(before.panels, after.panels, strict=False)
        for old, new in zip(earlier.scores, panel.scores, strict=False)
        if old.value != new.value
    )


class RunningChanges:
    """Those of one game, by the `change` of each Score."""

    def __init__(self) -> None:
        self._changes: dict[str, RunningChange] = {}

    def live(self, now: int) -> dict[str, RunningChange]:
        """Those that are still shown."""
        return {score: change for score, change in self._changes.items() if change.until > now}

    def continues(self, action: str, view: View, head: int, now: int) -> bool:
        """Whether this action adds to the change that the step at `head` was part of."""
        score = _score_changed_by(action, view)
        change = self.live(now).get(score.change) if score else None
        return change is not None and change.depths[-1] == head

    def note(self, action: str, before: View, after: View, depth: int, now: int) -> None:
        """Any action but a change of one score ends them all."""
        old = _score_changed_by(action, before)
        if old is None or (new := score_named(after, old.change)) is None:
            self._changes.clear()
            return
        so_far = self.live(now).get(old.change) or RunningChange(old.change, 0, now, ())
        amount = round(so_far.amount + new.value - old.value, 6)
        self._changes[old.change] = RunningChange(old.change, amount, now + SHOWN_FOR, (*so_far.depths, depth))

    def forget(self, score: str) -> None:
        self._changes.pop(score, None)

    def cut_at(self, head: int) -> None:
        """Those that an undo has reached into are over."""
        self._changes = {score: change for score, change in self._changes.items() if change.depths[-1] <= head}
