"""What is worth saying aloud: a countdown's warnings, whose turn it is, and the result."""

from typing import NamedTuple

from companion.rules.engine.match import Match
from companion.rules.text.message import Message, Seat, msg, plain
from companion.table.countdown import shown_second
from companion.table.snapshot import GameShot, Notice, Sound
from companion.table.staging import minutes_left

_LAST_CALL = 10  # seconds


class Line(NamedTuple):
    """Something to say. A line that is not urgent waits behind one that is."""

    message: Message
    is_urgent: bool = True


def _seconds(left: int) -> Message:
    return msg("{n} seconds left", n=left)


_WARNINGS = {
    Sound.GO: msg("Go!"),
    Sound.THREE_MINUTES: minutes_left(3),
    Sound.TWO_MINUTES: minutes_left(2),
    Sound.ONE_MINUTE: minutes_left(1),
    Sound.HALF_A_MINUTE: _seconds(30),
}


def situation(game: GameShot | None) -> tuple[object, ...]:
    """Once this has changed, whatever was being said no longer holds."""
    return (game.uuid, game.view.turn, game.view.ending is None, game.view.countdown is None) if game else ()


def line_for(before: GameShot | None, game: GameShot, match: Match, notice: Notice | None) -> Line | None:
    """What to say now that the game has changed from `before`, if anything."""
    if notice is None:
        is_new = (before is None or before.uuid != game.uuid) and not (game.paused or game.can_undo or game.can_redo)
        return _turn(game) if is_new else None
    if warning := _warning(game, notice):
        return Line(warning)
    # Undo, redo, pause and resume move the revision on without making a step.
    if not notice.commits or match.steps[match.head].revision != match.revision:
        return None
    if game.view.countdown and not (before and before.view.countdown):
        return Line(game.view.countdown.briefing.title)
    return None if before and before.view.turn == game.view.turn else _turn(game)


def _warning(game: GameShot, notice: Notice) -> Message | None:
    if notice.sound in (Sound.WON, Sound.TIME_UP):
        return game.view.ending.title if game.view.ending else plain(tuple(news.message for news in notice.news))
    if notice.sound is Sound.TICK:
        countdowns = [timer.left(game.clock) for timer in game.view.timers if timer.kind == "countdown"]
        lefts = filter(None, [game.time_left(game.taken), *countdowns])
        return _seconds(_LAST_CALL) if _LAST_CALL in map(shown_second, lefts) else None
    return _WARNINGS.get(notice.sound) if notice.sound else None


def _turn(game: GameShot) -> Line | None:
    if game.view.turn is None or game.view.ending or game.awaits_start:
        return None
    return Line(msg("{player}’s turn", player=Seat(game.view.turn)), is_urgent=False)
