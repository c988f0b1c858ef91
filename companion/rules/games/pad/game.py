"""The parts of a score pad, put together."""

from collections.abc import Collection
from functools import lru_cache
from types import MappingProxyType
from typing import Any

from ...engine.game import Game, Setup
from ...engine.listing import Listing
from ...text.message import Message, plain
from ...view import Note, Prompt, View
from . import LISTING, actions, dice, ending, menus, options, panels, reading, reference, standings
from .report import report
from .sheet import Sheet
from .state import State
from .upgrade import current
from .working_copy import PadCopy

_PLAIN = Sheet(LISTING.title, LISTING.blurb, dice=dice.USUAL)


class Pad(Game[State]):
    """One pad: with no arguments, the plain one."""

    verbs = actions.VERBS
    apply = staticmethod(actions.apply)
    end = staticmethod(ending.end)

    def __init__(self, game_id: str = LISTING.id, sheet: Sheet = _PLAIN, definition: str = "") -> None:
        super().__init__(Listing(game_id, sheet.title, sheet.blurb, (sheet.icon,), sheet.players))
        self.sheet = sheet
        self.definition = definition
        self.settings = MappingProxyType(options.PLAIN if sheet is _PLAIN else options.settings(sheet))

    def title_of(self, setup: Setup) -> Message:
        title = dict(setup.options).get("title", "").strip()
        return plain(title) if title else self.title

    def defined_by(self, game_id: str, definition: str) -> "Pad":
        return defined(game_id, definition)

    def start(self, setup: Setup) -> State:
        return options.start(self.sheet, setup)

    def working_copy(self, state: State, now: int) -> PadCopy:
        return PadCopy(self.sheet, current(self.sheet, state), now)

    def view(self, state: State) -> View:
        return panels.view(self.sheet, current(self.sheet, state))

    def menu(self, state: State, path: str) -> Prompt:
        return menus.menu(self.sheet, current(self.sheet, state), path)

    def lowest_wins(self, state: State) -> bool:
        return state.terms.wins == "lowest"

    def newcomers(self, state: State) -> tuple[str, ...]:
        return tuple(name for name, _ in state.joined) if state.joined else ()

    def leavers(self, state: State) -> tuple[int, ...]:
        return state.left

    def leader(self, state: State, view: View) -> int | None:
        leading = () if state.terms.together else standings.leaders(self.sheet, current(self.sheet, state))
        return leading[0] if len(leading) == 1 < len(state.sides) else None

    def checklist(self, setup: Setup) -> tuple[Message, ...]:
        return reference.checklist(self.sheet, setup)

    def reference(self, setup: Setup) -> tuple[Note, ...]:
        return self.sheet.notes

    def live_roll(
        self, state: State, role: str, face: str, now: int, owner: int | None = None, equipped: Collection[int] = ()
    ) -> tuple[str, ...]:
        return dice.live_roll(self.sheet, role, face)

    def report(self, state: State, setup: Setup, now: int) -> dict[str, Any]:
        return report(self.sheet, current(self.sheet, state), setup)


@lru_cache(maxsize=128)
def defined(game_id: str, definition: str) -> Pad:
    """The pad that this TOML defines. A mistake in it is refused with its line."""
    return Pad(game_id, reading.read(definition), definition)


GAME = Pad()
