"""Who wins."""

from collections.abc import Collection

from ...engine.scoring import won_by
from ...engine.state import Result
from ...text.amounts import shown
from ...text.message import Message, msg
from .sheet import Sheet
from .standings import decided, leaders, places, target_reached
from .state import State
from .working_copy import PadCopy


def by_the_scores(sheet: Sheet, state: State) -> list[int]:
    """The seats that win if the game ends now."""
    sides = decided(sheet, state)
    if sides is None and state.terms.together:
        sides = list(state.places) if target_reached(sheet, state) else []
    elif sides is None:
        sides = leaders(sheet, state)
    return [seat for seat in state.seated if state.side_of(seat) in sides]


def _result(sheet: Sheet, state: State, winners: Collection[int], now: int) -> Result:
    sides = [state.side_of(seat) for seat in range(state.players)]
    scores = tuple(shown(state.total(side)) for side in sides)
    if state.terms.together:
        return Result(now, tuple(winners), "won" if winners else "lost", scores=scores, teams=(0,) * state.players)
    winning = {sides[seat] for seat in winners}
    return Result(
        now,
        tuple(winners),
        "win" if len(winning) == 1 else "tie" if winning else "lost",
        scores=scores,
        ranks=places(sheet, state, winners) if winners else (),
        teams=tuple(sides) if len(state.sides) < state.players else (),
    )


def verdict(state: State, winners: tuple[int, ...]) -> Message:
    if state.terms.together and len(winners) in (0, len(state.seated)):
        return msg("You all win") if winners else msg("You all lose")
    return won_by(winners)


def finish(work: PadCopy, winners: Collection[int]) -> None:
    """With no winners, everyone has lost."""
    result = _result(work.sheet, work.state, winners, work.now)
    work.finish(result, verdict(work.state, result.winners))


def end(work: PadCopy, winners: tuple[int, ...] = ()) -> None:
    finish(work, winners or by_the_scores(work.sheet, work.state))
