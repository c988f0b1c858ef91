"""The parts of Amos Daragon, put together, and its state as JSON."""

from typing import Any

from ... import text
from ...engine.game import Game, Setup
from ...text.message import News, msg
from . import LISTING, actions, ending, items, menus, moments, options, panels, reference
from .dice import DICE, due_rolls, live_roll
from .items import CARD, ELEMENTS, MOVES, STONES, Bag
from .state import D12, Player, State
from .tokens import TOKENS, in_play
from .working_copy import AmosCopy


def _stones(bag: Bag) -> dict[str, int]:
    return {element: count for element, stone in zip(ELEMENTS, STONES, strict=True) if (count := bag.count(stone))}


def _moves(bag: Bag) -> list[int]:
    return [int(items.which(item)) for item in bag if item in MOVES]


def _player_report(name: str, player: Player) -> dict[str, Any]:
    return {
        "name": name,
        "strength": player.strength,
        "masks": {element: socket.stones for element in ELEMENTS if (socket := player.socket(element)).mask},
        "loose": _stones(player.hand),
        "moves": _moves(player.hand),
        "cards": player.hand.count(CARD),
        "skips": player.skips,
        "ether": player.ether,
    }


class Amos(Game[State]):
    """The rules of Amos Daragon."""

    verbs = actions.VERBS
    settings = options.SETTINGS
    menus = menus.MENUS
    copy_class = AmosCopy
    tokens = TOKENS
    starting_die = D12
    dice = DICE

    start = staticmethod(options.start)
    end = staticmethod(ending.end)
    view = staticmethod(panels.view)
    moments = staticmethod(moments.between)
    checklist = staticmethod(reference.checklist)
    reference = staticmethod(reference.notes)
    apply = staticmethod(actions.apply)
    due_rolls = staticmethod(due_rolls)
    live_roll = staticmethod(live_roll)
    in_play = staticmethod(in_play)

    def deadline(self, state: State) -> int | None:
        return None if state.result else state.deadline

    def expire(self, state: State) -> tuple[State, list[News]]:
        ending.end(work := AmosCopy(state, state.deadline or 0))
        return work.state, [News(msg("Time is up: the gods prevail"), "clock")]

    def report(self, state: State, setup: Setup, now: int) -> dict[str, Any]:
        return {
            "turn": setup.names[state.turn] if state.turns else None,
            "round": state.round,
            "stage": 1 if state.amos is None else 2,
            "amos": None if state.amos is None else setup.names[state.amos],
            "seconds_left": None if state.deadline is None else text.json_seconds(max(0, state.deadline - now)),
            "outcome": state.result and state.result.outcome,
            "treasure": _stones(state.treasure),
            "treasure_moves": _moves(state.treasure),
            "players": [_player_report(name, player) for name, player in zip(setup.names, state.players, strict=True)],
        }


GAME = Amos(LISTING)
