"""What the games' states have in common: their seats, and how the game ended."""

from typing import Any, Protocol, TypeVar

from ..codec import stored


@stored("result")
class Result:
    """Who won, and when on the game clock."""

    at: int
    winners: tuple[int, ...]
    outcome: str | None = None
    honours: tuple[tuple[str, int], ...] = ()  # titles beside the win, each with its seat
    # These three are in seat order, with the game's own parties last.
    scores: tuple[float, ...] = ()  # empty where the game keeps none
    ranks: tuple[int, ...] = ()  # 1 is best and ties are equal; empty where there are only winners and the rest
    teams: tuple[int, ...] = ()  # empty where each plays alone

    @property
    def icon(self) -> str:
        return "trophy" if self.winners else "flag"


class Seated:
    """A base for a state that has one of `players` for each seat."""

    __slots__ = ()
    players: tuple[Any, ...]

    @property
    def seats(self) -> range:
        return range(len(self.players))

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.players)


class HasResult(Protocol):
    """Any game's state. Its `result` is None until the game is over."""

    @property
    def result(self) -> Result | None: ...


State = TypeVar("State", bound=HasResult)
