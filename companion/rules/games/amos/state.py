"""Everything that is tracked in a game of Amos Daragon."""

from dataclasses import field, replace

from ...codec import stored
from ...engine.state import Result, Seated
from .items import ELEMENTS, MASKS, STONES, STONES_A_MASK, Bag, kind, which

D12 = 12
DRAGON_BONUS = 8
PREDICTED_NUMBERS = 3


@stored("amos.socket")
class Socket:
    """One element's place on a mask board."""

    mask: bool = False
    stones: int = 0
    fresh: int = 0  # inserted since its owner's turn last started

    @property
    def strength(self) -> int:
        return 3 if self.stones == STONES_A_MASK else int(self.mask)


@stored("amos.player")
class Player:
    """One seat's mask board and hand."""

    sockets: tuple[Socket, ...] = (Socket(),) * len(ELEMENTS)
    hand: Bag = field(default_factory=Bag)
    skips: int = 0
    ether: bool = False
    numbers: tuple[int, ...] = ()  # the last prediction
    has_tried: bool = False
    tried_this_turn: bool = False
    entered: bool = False  # something has been recorded on this board
    unknown: bool = False  # the finale began with nothing recorded
    gifts: int = 0  # stones found for others, as a helper

    def socket(self, element: str) -> Socket:
        return self.sockets[ELEMENTS.index(element)]

    def with_socket(self, element: str, socket: Socket) -> "Player":
        sockets = tuple(socket if name == element else old for name, old in zip(ELEMENTS, self.sockets, strict=True))
        return replace(self, sockets=sockets, entered=True)

    def owns(self, item: str) -> int:
        """How many, on the mask board and in hand together."""
        if kind(item) == "mask":
            return int(self.socket(which(item)).mask)
        return self.hand.count(item) + (self.socket(which(item)).stones if kind(item) == "stone" else 0)

    def lacks(self, item: str) -> int:
        """How many more of this mask or stone a full board takes."""
        return (1 if kind(item) == "mask" else STONES_A_MASK) - self.owns(item)

    @property
    def strength(self) -> int:
        return sum(socket.strength for socket in self.sockets)

    @property
    def inserted(self) -> int:
        return sum(socket.stones for socket in self.sockets)

    @property
    def missing(self) -> tuple[int, int]:
        """The masks, and the stones, that have yet to be found."""
        return sum(map(self.lacks, MASKS)), sum(map(self.lacks, STONES))

    @property
    def complete(self) -> bool:
        return self.inserted == STONES_A_MASK * len(ELEMENTS)


@stored("amos.fight")
class Fight:
    """An open fight, with the rolls that have been made."""

    against: str  # "player", "dragon", "raid" or "card"
    seat: int
    foe: int  # the opponent, or the player on the left, who rolls for one that is not at the table
    bonus: int = 0  # beside strength
    foe_bonus: int = 0
    stake: Bag = field(default_factory=Bag)  # it stays in the raider's hand until it is lost
    roll: int | None = None
    foe_roll: int | None = None

    @property
    def yet_to_roll(self) -> list[int]:
        return [seat for seat, rolled in ((self.seat, self.roll), (self.foe, self.foe_roll)) if rolled is None]


@stored("amos.fought")
class Fought:
    """How the last fight came out."""

    fight: Fight
    bonuses: tuple[int, int]  # strength included
    victory: bool  # for whoever started it
    bout: int
    taken: tuple[str, ...] = ()


@stored("amos.forfeit")
class Forfeit:
    """A loser has to give something up."""

    loser: int
    to: str  # "player", "dragon" or "card"
    picker: int
    by_table: bool = False  # what was named is lacking, so the Losses table decides the kind


@stored("amos.loot")
class Loot:
    """A winner has this many tokens to pick from the treasure."""

    seat: int
    count: int


@stored("amos.handover")
class Handover:
    """A helper has a mask or stone for someone else. One from the treasure stays there until it is given."""

    helper: int
    item: str
    from_treasure: bool = False


@stored("amos.swap")
class Swap:
    """A ninth loose stone may be kept, if another is given up."""

    seat: int
    item: str  # the ninth stone, now in the treasure


@stored("amos.challenge")
class Challenge:
    """A Combat token that may be used."""

    seat: int
    bonus: int


@stored("amos.prediction")
class Prediction:
    """An attempt at the Mask of Ether that is on offer."""

    seat: int
    numbers: tuple[int, ...] = ()  # empty until they are chosen


Question = Fight | Forfeit | Loot | Handover
Offer = Swap | Challenge | Prediction


@stored("amos.throw")
class Throw:
    """This turn's colour and movement dice."""

    colours: tuple[str, ...] = ()
    movement: str = ""
    extra: int = 0  # from Movement tokens
    at: int = 0


@stored("amos.state")
class State(Seated):
    """One moment of a game."""

    players: tuple[Player, ...]
    first: int
    turn: int  # with turns off, the last player touched
    turns: bool
    finale_length: int
    round: int = 1
    treasure: Bag = field(default_factory=Bag)
    throw: Throw = Throw()
    acted: bool = False
    questions: tuple[Question, ...] = ()  # to be answered in this order
    offers: tuple[Offer, ...] = ()
    bouts: int = 0  # each fight and each tie begins one, and so a new question
    fought: Fought | None = None
    tries: int = 0  # rolls for the Ether
    warned: bool = False
    amos: int | None = None
    deadline: int | None = None
    steps: int = 0  # that the finale had ahead of it when it began
    result: Result | None = None

    @property
    def question(self) -> Question | None:
        return self.questions[0] if self.questions else None

    @property
    def offer(self) -> Offer | None:
        return self.offers[0] if self.offers else None

    def may_try_ether(self, seat: int) -> bool:
        player = self.players[seat]
        if player.ether or not player.complete:
            return False
        return not self.turns or not player.has_tried or (seat == self.turn and not player.tried_this_turn)
