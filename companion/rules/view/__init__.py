"""A game as plain data. Screens draw these and send their actions back; they hold no rules."""

from ..text.message import Message, Seat, plain
from ..values import value_class
from .forms import Entry, Score, Typed
from .forms import Form as Form
from .forms import Option as Option
from .moments import Finish, Race


@value_class
class Choice:
    """One target: it plays `actions` as one run, or opens the menu named by `opens`."""

    label: Message
    actions: tuple[str, ...] = ()
    opens: str = ""
    icon: str = ""
    detail: Message | None = None
    primary: bool = False
    key: str = ""  # the piece ("stone fire") or seat ("@2") whose tag picks this choice
    selected: bool = False  # it is the value in force, or a switch that is on
    colour: str = ""  # the name of a player's colour


@value_class
class Counter:
    """A value with a step each way. An empty action means that the limit is reached."""

    label: Message
    value: Message
    down: str
    up: str
    icon: str = ""


@value_class
class Fact:
    """A labelled value to read, such as one side's total in a fight."""

    label: Message
    value: Message
    detail: Message | None = None
    active: bool = False
    icon: str = ""


@value_class
class Note:
    """A short passage to look up."""

    title: Message
    text: Message
    ruling: bool = False  # the rulebook does not say it: it is our reading


@value_class
class Row:
    """One line of a Grid. A cell that is a Score can be touched, and a lone cell spans all the columns."""

    label: Message
    cells: tuple[Score | Message, ...]
    strong: bool = False  # a total, or a winner
    options: tuple[Option, ...] = ()  # what its cells can be set to by one touch
    detail: Message | None = None  # small, beside the label: how the row was worked out


@value_class
class Grid:
    """A table of numbers, such as a score sheet. `columns` has no head for the rows' labels."""

    columns: tuple[Message, ...]
    rows: tuple[Row, ...]
    focus: int = 0  # the row to show first, where not all fit
    cursor: tuple[int, int] | None = None  # a sheet that is being filled in: the row and column to start at
    then: tuple[str, ...] = ()  # played with the entry that leaves no cell to ask for
    lines: tuple[tuple[float, ...], ...] = ()  # for a chart: each column's total after each round


@value_class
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
    # Each of these takes the place of a form and counters. Up to four choices may stand beside one.
    entry: Entry | None = None
    typed: Typed | None = None
    grid: Grid | None = None
    notes: tuple[Note, ...] = ()
    checks: tuple[Message, ...] = ()  # to tick off; the ticks are not kept

    def only_adjusts(self, actions: tuple[str, ...]) -> bool:
        """Whether these come from a counter or a cell, which may be moved again and again."""
        return bool(self.counters or self.grid) and all(each.actions != actions for each in self.choices)


@value_class
class Tally:
    """A count of pieces beside their icon."""

    icon: str
    count: int
    label: Message
    choice: Choice | None = None


@value_class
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


@value_class
class Panel:
    """A player, a team that shares a score, or one of the game's own parties."""

    seat: int
    status: Message | None
    active: bool
    select: Choice | None  # a tap on the name
    masks: tuple[Mask, ...] = ()
    held: tuple[Tally, ...] = ()
    needs: tuple[Tally, ...] = ()
    buttons: tuple[Choice, ...] = ()
    banner: Message | None = None
    score: Message | None = None  # the standing in a few characters, where there are no `scores`
    scores: tuple[Score, ...] = ()  # the first is shown large
    name: Message | None = None  # in place of the seat's
    teammates: tuple[int, ...] = ()  # the other seats that share this panel
    out: bool = False
    # A screen that is this seat's own, such as a phone, shows these in place of the View's.
    prompt: Prompt | None = None
    controls: tuple[Choice, ...] = ()

    @property
    def title(self) -> Message:
        return self.name or plain(Seat(self.seat))


@value_class
class Track:
    """A line from 0 to `end` that each panel's first score moves along."""

    end: int
    marks: tuple[Tally, ...] = ()  # each stands at its count


@value_class
class Timer:
    """One of the table's clocks. It runs to `deadline` on the game clock, or with none stands at `length`."""

    kind: str
    label: Message
    length: int
    deadline: int | None
    seat: int | None = None

    def left(self, clock: int) -> int:
        return self.length if self.deadline is None else max(0, min(self.length, self.deadline - clock))


@value_class
class Briefing:
    """What the screens show before a countdown starts."""

    title: Message
    lines: tuple[Message, ...]
    choices: tuple[Choice, ...] = ()
    art: str = ""  # of whoever leads the table


@value_class
class Countdown:
    """A race against the clock that is part of the game, and ends it at zero."""

    deadline: int  # on the game clock, in milliseconds
    length: int
    briefing: Briefing
    race: Race | None = None


@value_class
class Ending:
    """The result screen. `won` says whether there is anything to celebrate."""

    title: Message
    lines: tuple[Message, ...]
    won: bool
    choices: tuple[Choice, ...] = ()
    grid: Grid | None = None  # the final scores, itemised
    icon: str = "trophy"
    art: str = ""  # a picture that tells it
    story: tuple[Fact, ...] = ()  # how the game went, in a few figures
    finish: Finish | None = None


@value_class
class View:
    """All that the screens show of a game at one moment."""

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
    phases: tuple[Message, ...] = ()  # a tap on them plays `step`
    phase: int = 0
    track: Track | None = None
    together: str = ""  # the action for changes that land at once; its `{}` takes "@1 -3 @2 -3"
    timers: tuple[Timer, ...] = ()
    revision: int = 0
    hint: Message | None = None  # for a table that is new to the game, at a step that it has not met yet

    def panel_of(self, seat: int) -> Panel:
        return next(panel for panel in self.panels if seat == panel.seat or seat in panel.teammates)
