"""What a pad keeps track of, as its file defines it."""

from collections.abc import Mapping
from dataclasses import field

from ...codec import stored
from ...text import MAX_NUMBER
from ...text.amounts import Number
from ...text.message import Message, msg
from ...values import value_class
from ...view import Note
from . import LISTING
from .formula.tree import Node, Owner

MOST_PLAYERS = LISTING.players[-1]
MOST_ROUNDS = 200
WINS = ("highest", "lowest", "together")
NUMBER, YES_NO, PLAYER, CHOICE = "number", "yes-no", "player", "choice"
COUNTER, CATEGORY, FIELD = "counters", "categories", "fields"


@value_class
class Answer:
    """One of a field's choices, or one way to answer a Question."""

    key: str
    label: Message
    value: Number = 0  # what it counts as in a formula
    checklist: tuple[Message, ...] = ()  # what it adds to the set-up


@value_class
class Count:
    """Anything that is entered: the score, a counter, a category or a field."""

    key: str
    label: Message
    start: int = 0
    low: int = -MAX_NUMBER
    high: int = MAX_NUMBER
    points: Number = 0  # what each one adds to the score
    wins_at: int | None = None
    loses_at: int | None = None
    values: tuple[int, ...] = ()  # all that it may be, where there are only a few
    icon: str = ""
    group: str = ""  # the key under which its file lists it
    kind: str = NUMBER
    owner: Owner = Owner.TEAM
    choices: tuple[Answer, ...] = ()
    step: Number = 1  # 0 takes any decimals
    per_round: bool = False
    per_opponent: bool = False
    unique: bool = False  # one side holds it at a time
    quick: int | None = None  # numbers up to this are offered as one touch
    optional: bool = False
    place: int = 0  # among those that are kept with it: for the game, or for a round

    def reached(self, mark: int | None, value: Number) -> bool:
        """Whether this value is at the mark or past it, coming from the start."""
        return mark is not None and (value >= mark if mark > self.start else value <= mark)


@value_class
class Line:
    """A formula with a name to show: a part of the score, or a check."""

    label: Message
    node: Node
    field: str = ""  # whose points it is


@value_class
class Bonus:
    """Points for a side whose categories add up to `at_least`."""

    label: Message
    categories: tuple[Count, ...]
    at_least: int
    points: int


@value_class
class Die:
    """A die that the pad can roll and log."""

    key: str
    label: Message
    faces: tuple[tuple[str, Message], ...]  # each with its word; one may come more than once


@value_class
class Question:
    """Something that the table chooses at set-up."""

    key: str
    label: Message
    answers: tuple[Answer, ...]


@value_class
class Example:
    """A short game with its known result, for `pads check` to play."""

    name: str
    line: int
    scores: tuple[tuple[str, Number], ...]  # in seat order
    options: str
    actions: tuple[tuple[int, str], ...]  # each with its line in the file
    winners: tuple[str, ...] | None
    warnings: int


@value_class
class Maths:
    """A pad's formulas, sorted by when they are worked out."""

    named: Mapping[str, Node] = field(default_factory=dict)
    labels: Mapping[str, Message] = field(default_factory=dict)
    lines: tuple[Line, ...] = ()  # these count at once
    round_lines: tuple[Line, ...] = ()  # and these as each round or turn ends
    checks: tuple[Line, ...] = ()
    round_checks: tuple[Line, ...] = ()
    out_when: Node | None = None
    wins_when: Node | None = None
    tie_breaks: tuple[Line, ...] = ()
    shown: tuple[Line, ...] = ()
    last_round: Node | None = None
    asked: Mapping[str, Node] = field(default_factory=dict)  # by field: whether it is worth asking for
    from_tray: Mapping[str, Node] = field(default_factory=dict)  # by field: what the dice would put in it
    carried: tuple[Node, ...] = ()  # the names whose last values are kept from one round to the next
    as_last_dealt: frozenset[str] = frozenset()  # those of them that stand for that value between rounds
    rounds_read: frozenset[str] = frozenset()  # all that a round's scoring rests on
    win_needs_target: bool = False
    steps: int = 0  # that all of them take, for one player


@stored("pad.terms")
class Terms:
    """How one game is played: what the file says, changed by the options of the `game` line."""

    title: str = ""  # in place of the sheet's
    wins: str = "highest"
    start: int = 0
    target: int | None = None
    by_rounds: bool = False  # each round's points are kept apart
    last_round: int = 0
    teams: int = 0
    turns: bool = False
    answers: tuple[int, ...] = ()  # to each Question

    @property
    def together(self) -> bool:
        return self.wins == "together"


SCORE = Count("score", msg("Score"), step=0)


@value_class
class Sheet:
    """A pad as its file defines it. It is read again from that text, and never stored."""

    title: Message
    blurb: Message
    icon: str = "pad"
    players: range = LISTING.players
    terms: Terms = Terms()
    score: Count = SCORE
    fields: Mapping[str, Count] = field(default_factory=dict)  # counters, categories and fields, by key
    bonuses: tuple[Bonus, ...] = ()
    maths: Maths = Maths()
    round_names: tuple[Message, ...] = ()
    dice: tuple[Die, ...] = ()
    questions: tuple[Question, ...] = ()
    checklist: tuple[Message, ...] = ()
    notes: tuple[Note, ...] = ()
    by_turns: bool = False  # the fields of a round are entered, and scored, turn by turn
    plays_on: bool = False
    types_points: bool = False  # a round is asked for as points, though it has fields
    tray: int = 0  # how many dice are thrown together

    def round_name(self, number: int) -> Message:
        return self.round_names[number - 1] if number <= len(self.round_names) else msg("Round {n}", n=number)

    @property
    def counters(self) -> list[Count]:
        return [each for each in self.fields.values() if each.group == COUNTER and each.owner is not Owner.TABLE]

    @property
    def shared(self) -> list[Count]:
        """The counters that belong to the table."""
        return [each for each in self.fields.values() if each.group == COUNTER and each.owner is Owner.TABLE]

    @property
    def categories(self) -> list[Count]:
        return [each for each in self.fields.values() if each.group == CATEGORY]

    @property
    def rows(self) -> list[Count]:
        """Those of the sheet that is filled in once."""
        return [each for each in self.fields.values() if each.group != COUNTER and not each.per_round]

    @property
    def round_rows(self) -> list[Count]:
        return [each for each in self.fields.values() if each.per_round]

    @property
    def scores_rounds(self) -> bool:
        return bool(self.maths.round_lines or self.maths.round_checks or self.maths.carried or self.round_rows)

    @property
    def counts_at_once(self) -> bool:
        """A category counts as it is entered, even in a round."""
        return any(each.per_round and each.group == CATEGORY for each in self.fields.values())
