"""A game as plain data. Screens draw these and send their actions back; they hold no rules."""

from collections.abc import Iterable
from dataclasses import dataclass

from .message import Message


@dataclass(frozen=True, slots=True)
class Choice:
    """One target: it plays `actions` as one run, or opens the menu named by `opens`."""

    label: Message
    actions: tuple[str, ...] = ()
    opens: str = ""
    icon: str = ""
    detail: Message | None = None
    primary: bool = False
    key: str = ""  # the piece ("stone fire") or seat ("@2") whose tag picks this choice


@dataclass(frozen=True, slots=True)
class Option:
    label: Message
    words: str
    icon: str = ""


@dataclass(frozen=True, slots=True)
class Form:
    """Pick from `least` to `most` of the options; their words fill the `{}` of `template`."""

    template: str
    options: tuple[Option, ...]
    least: int = 1
    most: int = 1
    submit: Message | None = None  # needed only where the number of picks is open
    die: bool = False  # the options are a die's faces, so a screen may roll it

    def action(self, picked: Iterable[int]) -> str:
        return self.template.replace("{}", " ".join(self.options[index].words for index in picked))


@dataclass(frozen=True, slots=True)
class Counter:
    """A value with a step each way. An empty action means that the limit is reached."""

    label: Message
    value: Message
    down: str
    up: str
    icon: str = ""


@dataclass(frozen=True, slots=True)
class Fact:
    label: Message
    value: Message
    detail: Message | None = None
    active: bool = False
    icon: str = ""


@dataclass(frozen=True, slots=True)
class Prompt:
    """A question from the game, or a menu that someone opened.

    Unless it is optional or quiet it covers the panels and controls, as an ending does: they may be refused under it.
    """

    id: str
    title: Message
    detail: Message | None = None
    seat: int | None = None  # whom it addresses
    choices: tuple[Choice, ...] = ()
    form: Form | None = None
    counters: tuple[Counter, ...] = ()
    facts: tuple[Fact, ...] = ()
    tabs: tuple[Choice, ...] = ()
    dismiss: Choice | None = None
    optional: bool = False  # it lapses at the next other action
    quiet: bool = False  # the panels carry its answers, so it need not cover them


@dataclass(frozen=True, slots=True)
class Tally:
    """A count of pieces beside their icon."""

    icon: str
    count: int
    label: Message
    choice: Choice | None = None


@dataclass(frozen=True, slots=True)
class Mask:
    """One element of a mask board, with one target for its mask and one for a stone."""

    element: str
    label: Message
    owned: bool
    inserted: int
    sockets: int
    loose: int
    find_mask: Choice
    find_stone: Choice


@dataclass(frozen=True, slots=True)
class Panel:
    seat: int
    status: Message | None
    active: bool
    select: Choice | None  # a tap on the name
    masks: tuple[Mask, ...] = ()
    held: tuple[Tally, ...] = ()
    needs: tuple[Tally, ...] = ()
    buttons: tuple[Choice, ...] = ()
    banner: Message | None = None
    score: Message | None = None  # the standing in a few characters


@dataclass(frozen=True, slots=True)
class Briefing:
    """What the screens show before a countdown starts."""

    title: Message
    lines: tuple[Message, ...]
    choices: tuple[Choice, ...] = ()


@dataclass(frozen=True, slots=True)
class Countdown:
    deadline: int  # on the game clock, in milliseconds
    length: int
    briefing: Briefing


@dataclass(frozen=True, slots=True)
class Ending:
    title: Message
    lines: tuple[Message, ...]
    won: bool
    choices: tuple[Choice, ...] = ()


@dataclass(frozen=True, slots=True)
class View:
    title: Message
    headline: Message  # what to do next
    panels: tuple[Panel, ...]
    turn: int | None
    round: int
    pool_label: Message | None = None
    pool: tuple[Tally, ...] = ()  # what belongs to nobody
    controls: tuple[Choice, ...] = ()  # always in reach
    menus: tuple[Choice, ...] = ()  # one touch further
    prompt: Prompt | None = None
    countdown: Countdown | None = None
    ending: Ending | None = None
    revision: int = 0
