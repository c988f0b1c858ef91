"""What the live table publishes: the newest picture of it, and notices of what just happened."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from companion.rules.engine.game import Setup
from companion.rules.text.message import Message, News, msg
from companion.rules.view import Choice, Prompt, Timer, View
from companion.rules.view.forms import Score
from companion.rules.view.moments import Moment
from companion.table.changes import RunningChange
from companion.table.staging import Staged, foremost


class Sound(Enum):
    """What a notice sounds like. Each output has its own tune or flash for it."""

    SCAN = auto()
    REFUSED = auto()
    ALERT = auto()
    LEAD_IN = auto()
    GO = auto()
    THREE_MINUTES = auto()
    TWO_MINUTES = auto()
    ONE_MINUTE = auto()
    HALF_A_MINUTE = auto()
    TICK = auto()
    TIME_UP = auto()
    WON = auto()


@dataclass(frozen=True, slots=True)
class Roll:
    """A real die's throw. `face` is its label."""

    role: str
    face: str


@dataclass(frozen=True, slots=True)
class Notice:
    """Delivered once and in order, so a sound is never repeated."""

    news: tuple[News, ...] = ()
    sound: Sound | None = None
    refused: bool = False
    commits: int = 0  # how many changes of state this reports
    roll: Roll | None = None  # a roll between games, for choosing who starts
    player: str | None = None  # a player's tag between games
    moments: tuple[Moment, ...] = ()

    @property
    def cue(self) -> str:
        """The name of what is to be heard, or empty."""
        if self.moments:
            moment = foremost(self.moments)
            if self.sound in (None, Sound.SCAN) or moment.kind == "reveal":
                is_an_elements = moment.kind in ("gain", "keep", "fill", "complete")
                return f"{moment.kind} {moment.art.split()[-1]}" if is_an_elements else moment.kind
        return self.sound.name.lower() if self.sound else ""


@dataclass(frozen=True, slots=True)
class GameShot:
    """Times are whole milliseconds. `now` is the table's monotonic clock, and `taken` its reading for `clock`."""

    uuid: str
    setup: Setup
    view: View
    menu: Callable[[str], Prompt]
    paused: bool
    clock: int
    taken: int
    can_undo: bool
    can_redo: bool
    lead_in_end: int | None = None
    names: tuple[str, ...] = ()  # the players, then the game's own parties
    changes: Mapping[str, RunningChange] = field(default_factory=dict)  # by the `change` of each Score
    staged: tuple[Staged, ...] = ()
    is_first: bool = False  # of its kind at this table, and it has a hint to give

    def on_stage(self, now: int) -> list[Staged]:
        """With those whose time has yet to come."""
        return [each for each in self.staged if each.until > now]

    def told(self, now: int) -> Staged | None:
        """The moment that is being told in words."""
        return next((each for each in self.on_stage(now) if not each.is_piece), None)

    def clock_at(self, now: int) -> int:
        """The game clock at a later reading of the table's."""
        return self.clock + (0 if self.paused or self.view.ending else max(0, now - self.taken))

    def timer_left(self, timer: Timer, now: int) -> int:
        return timer.left(self.clock_at(now))

    def running_change(self, score: Score, now: int) -> float:
        change = self.changes.get(score.change)
        return change.amount if change and change.until > now else 0

    def next_redraw(self, now: int) -> int | None:
        """In how many milliseconds a clock's digits or a running change will look different."""
        lefts = [self.time_left(now), *(self.timer_left(t, now) for t in self.view.timers if t.deadline is not None)]
        waits = [] if self.paused or self.view.ending else [(left - 1) % 1000 + 1 for left in lefts if left]
        return min(waits + [change.until - now for change in self.changes.values() if change.until > now], default=None)

    def time_left(self, now: int) -> int | None:
        """Of the game's own countdown, if it has one."""
        if self.view.countdown is None:
            return None
        return max(0, self.view.countdown.deadline - self.clock_at(now))

    @property
    def awaits_start(self) -> bool:
        """A countdown is ready, and none of it has run."""
        countdown = self.view.countdown
        return countdown is not None and self.paused and countdown.deadline - self.clock >= countdown.length

    @property
    def controls(self) -> list[Choice]:
        """For a front end that lists them: all that is in reach beside the panels, with the phases and the pool."""
        view = self.view
        choices = list(view.controls)
        if view.phases and not view.ending and not any(control.actions == ("step",) for control in choices):
            choices.append(
                Choice(msg("Next phase"), ("step",), detail=msg("now: {phase}", phase=view.phases[view.phase]))
            )
        return [*choices, *(tally.choice for tally in view.pool if tally.choice)]

    def lead_in(self, now: int) -> int | None:
        """3, 2 or 1."""
        return None if self.lead_in_end is None else max(1, -((now - self.lead_in_end) // 1000))


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A whole table at one moment. It never changes, so any thread may read it."""

    now: int
    game: GameShot | None = None
    latest: Notice | None = None  # the last notice that said something
    latest_at: int = 0
    unsaved: Message | None = None  # why the journal cannot be written
    repaired: bool = False  # the store was damaged or missing a few minutes ago
    devices: Mapping[str, Message | None] = field(default_factory=dict)  # each with its problem, if it has one
    settings: Mapping[str, str] = field(default_factory=dict)
    enrolment: Prompt | None = None
    shutting_down: bool = False
    colours: tuple[str, ...] = ()  # of the open game's players, in hex; empty for a guest

    @property
    def names(self) -> tuple[str, ...]:
        return self.game.names if self.game else ()

    @property
    def volume(self) -> int:
        """From 0, which is muted, to 100."""
        return 0 if self.settings.get("sound") == "off" else self._percent("volume", 100)

    @property
    def music_volume(self) -> int:
        """Its share of `volume`, from 0 to 100."""
        return self._percent("music", 80)

    def _percent(self, key: str, otherwise: int) -> int:
        stored = self.settings.get(key, "")
        return min(100, int(stored)) if stored.isdecimal() else otherwise

    @property
    def is_calm(self) -> bool:
        """Nothing is to move."""
        return self.settings.get("calm") == "on"

    @property
    def hint(self) -> Message | None:
        """Hints are for a first game, unless they have been switched on for all games, or off."""
        wish = self.settings.get("hints")
        return self.game.view.hint if self.game and (wish == "on" or (wish != "off" and self.game.is_first)) else None

    @property
    def problems(self) -> dict[str, Message]:
        return {device: problem for device, problem in self.devices.items() if problem}


Listener = Callable[[Snapshot, Notice | None], None]
