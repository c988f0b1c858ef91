"""What a game must provide: pure functions over its own immutable state."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from types import MappingProxyType
from typing import Any, ClassVar, Generic

from ..codec import stored
from ..text.message import Message, News, msg
from ..text.words import Words
from ..values import value_class
from ..view import Note, Prompt, View
from ..view.moments import Moment
from ..view.parts import END, Menu
from .dice import DieRole
from .listing import Listing
from .listing import Shortcut as Shortcut
from .state import Result as Result
from .state import State
from .verbs import Help as Help
from .verbs import Verb
from .working_copy import WorkingCopy


@stored("setup")
class Setup:
    """A checked `game` line. `options` holds all but `first`, as they were given."""

    game: str
    names: tuple[str, ...]
    first: int = 0
    options: tuple[tuple[str, str], ...] = ()
    definition: str = ""  # a score pad's, so that the game outlives its file


@value_class
class Setting:
    """An option of the `game` line. `presets` are what set-up offers, the default first; with none, it is typed."""

    label: Message
    read: Callable[[str], object]
    presets: tuple[tuple[str, Message], ...]
    is_number: bool = False  # it is asked for on a keypad


@value_class
class Token:
    """A kind of thing on the table that a tag can stand for."""

    key: str
    label: Message
    action: str
    copies: int = 0  # how many the box holds; 0 where only a card makes sense


STEP_NEXT_UNDO = (
    Token("step", msg("Step"), "step"),
    Token("next", msg("Next"), "next"),
    Token("undo", msg("Undo"), "undo"),
)


class Game(ABC, Generic[State]):
    """A game's rules. It holds nothing that changes, so one serves every table and thread."""

    verbs: Mapping[str, Verb]
    settings: Mapping[str, Setting] = MappingProxyType({})
    menus: Mapping[str, Menu]  # by the first word of their path
    only_result_changes = False  # once the game is over, every path opens the `end` menu
    copy_class: ClassVar[type[WorkingCopy[Any, Any]]] = WorkingCopy
    tokens: tuple[Token, ...] = ()
    starting_die: int = 0  # the sides of the die that is rolled to see who starts
    dice: tuple[DieRole, ...] = ()  # the roles that real dice can be given
    definition: str = ""

    def __init__(self, listing: Listing) -> None:
        self.id, self.title, self.blurb, self.emblem = listing.id, listing.title, listing.blurb, listing.emblem
        self.players, self.parties, self.shortcut = listing.players, listing.parties, listing.shortcut

    @abstractmethod
    def start(self, setup: Setup) -> State:
        """Raises a Refusal if the options do not go together."""

    @abstractmethod
    def end(self, work: Any, winners: tuple[int, ...]) -> None:
        """End by hand, on a working copy. With no winners named, the game's own scoring decides."""

    @abstractmethod
    def report(self, state: State, setup: Setup, now: int) -> dict[str, Any]:
        """The game's fields of the JSON state, `turn`, `round` and `players` among them."""

    @abstractmethod
    def view(self, state: State) -> View: ...

    @property
    def help(self) -> Mapping[str, Help]:
        return self.verbs

    def working_copy(self, state: State, now: int) -> WorkingCopy[State, Any]:
        """What an action at this time on the game clock is played on."""
        return self.copy_class(state, now)

    def apply(self, work: Any, name: str, words: Words) -> None:
        """Play the verb of this name on a working copy, or raise a Refusal."""
        self.verbs[name].run(work, words)

    def result(self, state: State) -> Result | None:
        return state.result

    def menu(self, state: State, path: str) -> Prompt:
        """The menu that a Choice opens."""
        name, *chosen = (END.opens if self.only_result_changes and state.result else path).split()
        return self.menus[name](state, *chosen)

    def defined_by(self, game_id: str, definition: str) -> "Game[State]":
        """The game that this text makes of this one. Only a score pad reads one."""
        return self

    def title_of(self, setup: Setup) -> Message:
        """The name that this one game goes by."""
        return self.title

    def names(self, setup: Setup) -> tuple[str, ...]:
        """The players, then those of the game's own parties that score. A seat is a place in this."""
        return setup.names

    def lowest_wins(self, state: State) -> bool:
        return False

    def newcomers(self, state: State) -> tuple[str, ...]:
        """Those who have joined since the start. They take the seats after the set-up's."""
        return ()

    def leavers(self, state: State) -> tuple[int, ...]:
        """The seats of those who have left the table."""
        return ()

    def aliases(self, setup: Setup) -> Mapping[str, int]:
        """Other names for a seat, in lower case."""
        return {}

    def checklist(self, setup: Setup) -> tuple[Message, ...]:
        """What to do before the first turn."""
        return ()

    def reference(self, setup: Setup) -> tuple[Note, ...]:
        """The rules in short."""
        return ()

    def moments(self, before: State, after: State) -> tuple[Moment, ...]:
        """What is worth staging in this change. A knock-out, a new leader and the ending are seen from the View."""
        return ()

    def leader(self, state: State, view: View) -> int | None:
        """The seat that is alone in front."""
        ranked = sorted((panel.scores[0].value, panel.seat) for panel in view.panels if panel.scores and not panel.out)
        return ranked[-1][1] if ranked[1:] and ranked[-1][0] > ranked[-2][0] else None

    def deadline(self, state: State) -> int | None:
        """When the running countdown ends."""
        return None

    def expire(self, state: State) -> tuple[State, list[News]]:
        """The state once its deadline has passed."""
        return state, []

    def due_rolls(self, state: State) -> list[tuple[str, int]]:
        """The role of each die that the table is waiting for, with the seat that is to throw it."""
        return []

    def live_roll(
        self, state: State, role: str, face: str, now: int, owner: int | None = None, equipped: Collection[int] = ()
    ) -> tuple[str, ...]:
        """The actions that a real die's roll amounts to; none if nobody is due to make it.

        `owner` is the seat whose die it is, and `equipped` are the seats that have a working die of this role.
        """
        return ()

    def in_play(self, state: State, key: str) -> int:
        """How many of this token have been taken from the board and are still about."""
        return 0
