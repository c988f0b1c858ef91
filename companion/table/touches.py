"""A touch does what its maker saw. This is the one judge of that, for the touchscreen, the buttons and the phones.

Typed lines, records, scans and dice do not come this way: each of them counts.
"""

import logging
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from companion.rules import text
from companion.rules.engine.verbs import Help
from companion.rules.text.message import Refusal, msg
from companion.rules.view import Prompt, View
from companion.rules.view.forms import Score
from companion.table.changes import changes_one_of
from companion.table.snapshot import GameShot

# In milliseconds, how soon after a deed the same one is taken for a second report of it.
BOUNCE = 750  # from the same hand
_TOGETHER = 1250  # from another
_FROM_A_MENU = 5000  # from another, who has opened a menu and so is not watching the game
_PICTURES = 128
_DEEDS = 64
_log = logging.getLogger(__name__)

TWICE = "twice"  # the code of a refusal whose deed is done already
TAPPED_TWICE = msg("Tapped twice: it counts once.")
JUST_APPEARED = msg("The screen changed under your finger. Touch again.")


@dataclass(frozen=True, slots=True)
class Touch:
    """Actions to play as one run, with what their maker was looking at."""

    actions: tuple[str, ...]
    hand: str  # one screen, one phone, or the table's buttons
    game: str
    revision: int
    shown_for: int | None = None  # how long that revision had been on a screen that gets it late
    question: str | None = None  # the id of the one that it answers
    menu: str = ""  # the path of the game's menu that it was made in
    took: int = 0  # since the first of the menus was opened
    round: int | None = None  # in which its numbers were first touched
    amends: int | None = None


@dataclass(slots=True)
class _Picture:
    """One revision of the game. `hand` made it, if a touch did."""

    game: GameShot
    at: int
    hand: str = ""


@dataclass(slots=True)
class _Deed:
    subjects: set[str]
    hand: str
    at: int
    revision: int
    told: dict[str, int] = field(default_factory=dict)  # when each hand heard that it was done already


class Touches:
    """What lately happened in one table's game, and by whose hand."""

    def __init__(self) -> None:
        self._pictures: deque[_Picture] = deque(maxlen=_PICTURES)
        self._deeds: deque[_Deed] = deque(maxlen=_DEEDS)

    def note(self, game: GameShot | None, now: int) -> None:
        """Give it everything that the table shows."""
        last = self._pictures[-1].game if self._pictures else None
        if not (game and last and game.uuid == last.uuid):
            self._pictures.clear()
            self._deeds.clear()
        elif game.view.revision == last.view.revision:
            return
        if game:
            self._pictures.append(_Picture(game, now))

    def admit(self, touch: Touch, verbs: Mapping[str, Help], now: int) -> tuple[tuple[str, ...], bool]:
        """The actions to play, and whether they are a step of a number, of which each counts. Raises Refusal."""
        if not self._pictures or self._pictures[-1].game.uuid != touch.game:
            raise Refusal("stale", msg("That game is no longer on the table."))
        since = self._since(touch.revision)
        seen, game = since[0].game, since[-1].game
        if touch.question is not None and not all(_asked(each.game.view, touch.question) for each in since):
            raise Refusal("stale", msg("That question has passed."))
        if touch.round not in (None, game.view.round):
            raise Refusal("stale", msg("A new round has begun. Check that nobody has entered this already."))
        if stepped := _step_of_a_number(touch, seen, game):
            return stepped, True
        if seen.view.revision != touch.revision:
            raise Refusal("stale", msg("Play has already moved on."))
        made_at = now if touch.shown_for is None else since[0].at + touch.shown_for
        self._refuse_a_repeat(touch, _subject(_main_action(touch.actions), verbs), made_at, now)
        _refuse_if_moved_on(touch, since)
        return touch.actions, False

    def played(self, touch: Touch, verbs: Mapping[str, Help], *, is_a_step: bool) -> None:
        """The newest picture is this touch's doing."""
        if not self._pictures or (newest := self._pictures[-1]).game.uuid != touch.game:
            return
        newest.hand = touch.hand
        if _verb(touch.actions) in ("undo", "redo"):
            self._deeds.clear()  # what was taken back may be entered again at once
        if not is_a_step:
            subjects = {_subject(action, verbs) for action in touch.actions}
            self._deeds.append(_Deed(subjects, touch.hand, newest.at, newest.game.view.revision))

    def _since(self, revision: int) -> list[_Picture]:
        """From that revision to the newest, or from the oldest that is kept."""
        found = []
        for picture in reversed(self._pictures):
            found.append(picture)
            if picture.game.view.revision <= revision:
                break
        return found[::-1]

    def _refuse_a_repeat(self, touch: Touch, subject: str, made_at: int, now: int) -> None:
        deed = next((deed for deed in reversed(self._deeds) if subject in deed.subjects), None)
        if deed is None:
            return
        is_unseen = deed.revision > touch.revision
        if deed.hand == touch.hand:
            is_its_last = deed is next(each for each in reversed(self._deeds) if each.hand == touch.hand)
            if is_its_last and (is_unseen or made_at - deed.at < BOUNCE):
                raise Refusal(TWICE, TAPPED_TWICE)
            return
        is_recent = made_at - touch.took - deed.at < (_FROM_A_MENU if touch.menu else _TOGETHER)
        means_it = now - deed.told.get(touch.hand, now) >= BOUNCE
        if is_unseen or (is_recent and not means_it):
            deed.told.setdefault(touch.hand, now)
            raise Refusal(TWICE, msg("Someone has just done that. If it happened twice, do it again."))


def _verb(actions: tuple[str, ...]) -> str:
    return text.spelling(actions[0]).partition(" ")[0] if len(actions) == 1 else ""


def _subject(action: str, verbs: Mapping[str, Help]) -> str:
    """What two reports of one event have in common."""
    verb, *words = text.spelling(action).split() or [""]
    count = 0 if verb in ("undo", "redo") else (verb in verbs and verbs[verb].event_words) or len(words)
    return " ".join([verb, *words[:count]])


def _main_action(actions: tuple[str, ...]) -> str:
    """A run may also pass the turn, before or after what it is about."""
    return next(filter(_names_a_seat, reversed(actions)), "".join(actions[-1:]))


def _questions(view: View) -> Iterator[Prompt]:
    yield from filter(None, (view.prompt, *(panel.prompt for panel in view.panels)))


def _asked(view: View, question: str) -> Prompt | None:
    return next((prompt for prompt in _questions(view) if prompt.id == question), None)


def _prompt_of(touch: Touch, game: GameShot) -> Prompt | None:
    if touch.menu:
        return menu_or_none(game, touch.menu)
    return game.view.prompt if touch.question is None else _asked(game.view, touch.question)


def amended_by(touch: Touch, game: GameShot | None) -> int | None:
    """The step of the log that it strikes out."""
    prompt = _prompt_of(touch, game) if touch.amends and game else None
    return None if prompt and prompt.only_adjusts(touch.actions) else touch.amends


def menu_or_none(game: GameShot, path: str) -> Prompt | None:
    """The rules trust a path to be one that they have just offered. A touch's may be out of date, or made up."""
    try:
        return game.menu(path)
    except Exception:
        _log.debug("There is no menu %r", path, exc_info=True)
        return None


def _step_of_a_number(touch: Touch, seen: GameShot, game: GameShot) -> tuple[str, ...]:
    """What to play if this is a change of a score or a counter. A counter steps from where it stands now."""
    if len(touch.actions) != 1:
        return ()
    [action] = touch.actions
    if changes_one_of(action, (score for panel in seen.view.panels for score in panel.scores)):
        return touch.actions
    if (then := _prompt_of(touch, seen)) is None:
        return ()
    cells = (cell for row in then.grid.rows for cell in row.cells) if then.grid else ()
    if changes_one_of(action, (cell for cell in cells if isinstance(cell, Score))):
        return touch.actions
    if (touched := next((each for each in then.counters if action in (each.down, each.up)), None)) is None:
        return ()
    latest = then if seen is game else _prompt_of(touch, game)
    for counter in latest.counters if latest else ():
        is_same = (counter.label, counter.icon) == (touched.label, touched.icon)
        if is_same and (step := counter.up if action == touched.up else counter.down):
            return (step,)
    raise Refusal("stale", msg("{name} goes no further.", name=touched.label))


def _refuse_if_moved_on(touch: Touch, since: list[_Picture]) -> None:
    if len(since) == 1:
        return
    if text.spelling("".join(touch.actions[:1])).startswith(("undo", "redo")):
        raise Refusal("stale", msg("Something else has just happened. Look again before you undo or redo."))
    if scene_of(since[0].game) != scene_of(since[-1].game):
        raise Refusal("stale", msg("Play has already moved on."))
    # What names its player, or answers a question that is still open, means the same whoever's turn it is.
    if touch.question is not None or all(map(_names_a_seat, touch.actions)):
        return
    for before, after in pairwise(since):
        if after.hand != touch.hand and _turn(before.game.view) != _turn(after.game.view):
            raise Refusal("stale", msg("Play has already moved on."))
    if (asked := since[-1].game.view.prompt) and not asked.optional and _verb(touch.actions) in ("next", "cancel"):
        raise Refusal("stale", msg("A question has just come up: {question}", question=asked.title))


def _names_a_seat(action: str) -> bool:
    return any(text.seat_number(word.text) is not None for word in text.split(action))


def scene_of(game: GameShot | None) -> str:
    """When this changes, whatever was open gives way: nobody should be in a menu as a countdown starts or ends."""
    return f"{game.uuid} {game.awaits_start} {game.view.ending is None}" if game else ""


def _turn(view: View) -> tuple[int | None, ...]:
    return view.round, view.turn, view.phase, *(timer.seat for timer in view.timers if timer.deadline is not None)
