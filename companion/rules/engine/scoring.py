"""What the games that keep a score have in common."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

from ..text import MAX_NUMBER
from ..text.message import Message, Refusal, Seat, digits, msg


def within_limits(value: int) -> int:
    """The value itself, unless it is too large to be a score."""
    if abs(value) > MAX_NUMBER:
        raise Refusal("limit", msg("A score stays within ±{most}.", most=f"{MAX_NUMBER:,}"))
    return value


@lru_cache(maxsize=256)
def signed(amount: float) -> str:
    """With a plus, or a true minus."""
    return ("−" if amount < 0 else "+") + digits(abs(amount))


def ranks(merits: Sequence[Any]) -> tuple[int, ...]:
    """The greatest is 1, and equals share a rank."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def ranks_after(winners: Collection[int], merits: Sequence[Any]) -> tuple[int, ...]:
    """The winners are 1, whatever their merits, and the other seats follow by theirs."""
    return ranks([(True,) if seat in winners else (False, merit) for seat, merit in enumerate(merits)])


def won_by(winners: Sequence[int]) -> Message:
    if len(winners) == 1:
        return msg("{player} wins", player=Seat(winners[0]))
    return msg("Won by {winners}", winners=tuple(map(Seat, winners))) if winners else msg("Nobody wins")


def won_or_drawn(winners: Sequence[int]) -> Message:
    return won_by(winners) if winners else msg("The game is a draw")
