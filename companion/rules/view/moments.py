"""What is worth staging, as plain data. Each screen and the sound stage it in their own way, and none knows a game."""

from typing import Literal

from ..text.message import Message
from ..values import value_class

Kind = Literal[
    "gain",  # a piece is won, such as a mask
    "keep",  # a piece is won, and has no socket yet
    "fill",  # a piece goes into a socket
    "complete",  # and it was the last of its sockets
    "last",  # and the last of the whole board
    "duel",  # two sides have rolled
    "take",  # the winner of one has picked a prize
    "miss",  # a roll that failed
    "honour",  # a player has reached their own goal, and the game goes on
    "reveal",  # the game turns: a countdown is about to begin
    "minute",  # of a countdown, gone
    "out",
    "lead",
    "win",
    "loss",
]


def sum_text(roll: int | None, bonus: int, die: str = "d12") -> str:
    """Such as "7 + 2 = 9", or before the roll "d12 + 2"."""
    added = f"{'−' if bonus < 0 else '+'} {abs(bonus)}"
    return f"{die} {added}" if roll is None else f"{roll} {added} = {roll + bonus}".replace("-", "−")


@value_class
class Side:
    """One side of a duel. It has no roll if the table only said who won."""

    name: Message
    art: str
    roll: int | None
    bonus: int
    won: bool

    @property
    def sum_text(self) -> str:
        return sum_text(self.roll, self.bonus)


@value_class
class Moment:
    """Something that has just happened. `art` names a picture, or else an icon."""

    kind: Kind
    title: Message
    detail: Message | None = None
    seat: int | None = None  # whom it happened to
    art: str = ""
    socket: int = 0  # counted from 0
    sides: tuple[Side, ...] = ()


@value_class
class Race:
    """How far the table has come in a countdown, and who is racing whom."""

    done: int
    total: int  # in the same steps as `done`, each of which takes about as long as another
    needs: Message  # in a few words
    count: int  # of what is needed
    piece: str  # its art
    # These two are shares of the countdown's length.
    held_back: float  # how long what is done keeps the foes away
    on_pace_until: float  # 0 where too little is known to say
    ward: str  # the art of whoever is to be saved,
    foes: tuple[str, str]  # and of those who close in from each side

    def nearness(self, left: int, length: int) -> float:
        """Of the foes, from 0 to 1. However far they are held back, they arrive as the time runs out."""
        return max(0.0, (1 - left / length - self.held_back) / (1 - self.held_back))


@value_class
class Finish:
    """How a countdown came out, to compare with the table's others."""

    length: int  # in milliseconds, as it was set
    used: int
    done: int
    total: int
    option: str  # of the `game` line, which sets the length in seconds
