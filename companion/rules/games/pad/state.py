"""Everything that is tracked on a pad. A side is a player, or a team that shares its numbers."""

from ...codec import stored
from ...engine.state import Result
from ...text.message import Message, Seat, msg, plain
from .sheet import Terms


@stored("pad.side")
class Side:
    """The numbers of one player or team."""

    points: int = 0  # in no category, and in no round that has ended
    rounds: tuple[int, ...] = ()
    counters: tuple[int, ...] = ()
    categories: tuple[int | None, ...] = ()
    entered: bool = False  # its part of the open round is in


@stored("pad.state")
class State:
    """One moment of a game. `players` is how many there are."""

    terms: Terms
    players: int
    sides: tuple[Side, ...]
    first: int
    turn: int
    round: int = 1
    shared: tuple[int, ...] = ()
    rolls: tuple[tuple[str, str], ...] = ()  # the last face of each die that has been rolled
    result: Result | None = None

    @property
    def places(self) -> range:
        """Each side's number, which is also its first player's seat."""
        return range(len(self.sides))

    def side_of(self, seat: int) -> int:
        return seat % len(self.sides)

    def seats_of(self, side: int) -> range:
        return range(side, self.players, len(self.sides))

    def name_of(self, side: int) -> Message:
        seats = self.seats_of(side)
        if len(seats) == 2:
            return msg("{first} & {second}", first=Seat(seats[0]), second=Seat(seats[1]))
        return plain(tuple(map(Seat, seats)) if len(seats) > 1 else Seat(side))
