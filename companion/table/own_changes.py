"""Each hand's last change of a score, which it can take back however much has been played since."""

from dataclasses import dataclass

from companion.rules.engine.match import Match
from companion.rules.text.message import Message, Refusal, msg
from companion.rules.view import View
from companion.table.changes import SHOWN_FOR, changes_one_of, score_named

_MOST_HANDS = 200


@dataclass(frozen=True, slots=True)
class OwnChange:
    """The sum of one hand's quick taps on a score. Its last step is at `depth`, and has this `revision`."""

    score: str  # the `change` of its Score
    whose: Message
    amount: float
    at: int
    depth: int
    revision: int

    def stands_in(self, match: Match) -> bool:
        return self.depth <= match.head and match.steps[self.depth].revision == self.revision


class OwnChanges:
    """Those of one game."""

    def __init__(self) -> None:
        self._changes: dict[str, OwnChange] = {}

    def of(self, hand: str, match: Match) -> OwnChange | None:
        change = self._changes.get(hand)
        return change if change and change.amount and change.stands_in(match) else None

    def note(self, hand: str, action: str, before: View, after: View, match: Match, now: int) -> None:
        """An action that changes no score leaves the hand's last change as it is."""
        for panel in before.panels:
            if (old := changes_one_of(action, panel.scores)) and (new := score_named(after, old.change)):
                last, amount = self.of(hand, match), new.value - old.value
                so_far = last.amount if last and last.score == old.change and now - last.at < SHOWN_FOR else 0
                self._changes.pop(hand, None)
                step = match.head, match.steps[match.head].revision
                self._changes[hand] = OwnChange(old.change, panel.title, round(so_far + amount, 6), now, *step)
        if len(self._changes) > _MOST_HANDS:
            del self._changes[next(iter(self._changes))]

    def take_back(self, hand: str, match: Match, view: View) -> str:
        """The action that makes up for it. Raises Refusal."""
        change = self.of(hand, match)
        if not (change and (score := score_named(view, change.score)) and (action := score.step(-change.amount))):
            raise Refusal("stale", msg("That change has been taken back already."))
        del self._changes[hand]
        return action

    def clear(self) -> None:
        self._changes.clear()
