"""What this table's earlier countdowns say about the one that has just ended: its record, and a length to try next."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import median

from companion.rules.engine.game import Setup
from companion.rules.text import clock_text
from companion.rules.text.message import msg, plain
from companion.rules.view import Choice, Ending, Fact
from companion.rules.view.moments import Finish
from companion.store import Journal, StoreError

_STEP = 30_000  # milliseconds
_SHORTEST, _LONGEST = 60_000, 900_000
_RECENT = 3
_MARGIN = 1.1  # on what the table seems to need, so that it wins more often than not
_LATELY = 100  # games


def is_new_to(journal: Journal, setup: Setup) -> bool:
    """Whether no game of this kind has been finished here lately."""
    with suppress(StoreError):
        return not any(game.result and game.setup.game == setup.game for game in journal.games(limit=_LATELY))
    return False


def earlier_finishes(journal: Journal, setup: Setup, apart_from: str) -> list[Finish]:
    """Of this game with as many players, the newest first. One that cannot be read is left out."""
    finishes = []
    with suppress(StoreError):
        for game in journal.games():
            is_alike = game.setup.game == setup.game and len(game.setup.names) == len(setup.names)
            if is_alike and game.result and game.uuid != apart_from:
                with suppress(StoreError):
                    match = journal.open(game.uuid).match
                    if (ending := match.game.view(match.state).ending) and ending.finish:
                        finishes.append(ending.finish)
    return finishes


def _is_won(finish: Finish) -> bool:
    return finish.done == finish.total


def _time_needed(finish: Finish) -> float:
    """For one that was lost, what it would have taken at the same pace, up to twice as long."""
    return finish.used / max(0.5, finish.done / finish.total)


def suggested_length(finish: Finish, earlier: Sequence[Finish]) -> int:
    """Longer after a loss, and never longer after a win. It moves by a half at most."""
    needed = median(map(_time_needed, [finish, *earlier][:_RECENT])) * _MARGIN
    low, high = (finish.length / 2, finish.length) if _is_won(finish) else (finish.length + _STEP, finish.length * 1.5)
    length = max(_SHORTEST, min(_LONGEST, round(max(low, min(needed, high)) / _STEP) * _STEP))
    return min(length, finish.length) if _is_won(finish) else max(length, finish.length)


def _taken(used: int) -> str:
    """Rounded down, since the time to spare is rounded up and the two must add up."""
    return clock_text(used // 1000 * 1000)


def _record(finish: Finish, earlier: Sequence[Finish]) -> tuple[Fact, ...]:
    best = min((each.used for each in earlier if _is_won(each)), default=None)
    if _is_won(finish) and (best is None or finish.used < best):
        before = msg("your first win") if best is None else msg("it was {time}", time=_taken(best))
        return (Fact(msg("New record!"), plain(_taken(finish.used)), before, True, "trophy"),)
    if best is None:
        return ()
    now = msg("this time {time}", time=_taken(finish.used)) if _is_won(finish) else None
    return (Fact(msg("Table’s record"), plain(_taken(best)), now, icon="trophy"),)


def compared(ending: Ending, finish: Finish, earlier: Sequence[Finish]) -> Ending:
    """With the table's record in its story, and a rematch of another length among its choices."""
    choices = ending.choices
    if (length := suggested_length(finish, earlier)) != finish.length:
        time = clock_text(length)
        is_gentler = length > finish.length
        label = msg("Try again with {time}", time=time) if is_gentler else msg("Try it in {time}", time=time)
        detail = msg("A gentler rematch") if is_gentler else msg("A harder rematch")
        choices += (Choice(label, (f"rematch {finish.option}={length // 1000}",), icon="clock", detail=detail),)
    return replace(ending, story=(*ending.story, *_record(finish, earlier)), choices=choices)
