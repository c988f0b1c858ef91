"""Random games, each with the state that the rules alone give after every line."""

import importlib
import json
import random
from dataclasses import dataclass

from companion.rules import Refusal, text
from companion.rules.engine import record
from companion.rules.engine.match import Match
from companion.rules.games.catalogue import FindGame, find_game
from tests.companion.random_play import offers
from tests.endurance.runs.process import State

GAMES = (
    "amos Ana Ben Chloé",
    "algomancy Ana Ben Chloé Dev",
    "primes Ana Ben",
    "dreadforge Ana Ben Chloé",
    "pad Ana Ben",
)
_ABOUT_TIME = ("wait", "pause", "resume", "clock")


@dataclass(frozen=True)
class Script:
    game: str
    lines: list[str]
    states: list[State]  # before the first line, then after each


def timeless(state: State) -> State:
    return {key: value for key, value in state.items() if key not in ("paused", "clocks") and "seconds" not in key}


def random_line(rng: random.Random, match: Match) -> str:
    """It may well be refused."""
    view = match.view()
    if view.ending or rng.random() < 0.1:
        return f"{rng.choice(('undo', 'undo', 'redo'))} {rng.randint(1, 3)}"
    if view.prompt and (answers := [each.actions[0] for each in offers.choices(view.prompt, rng) if each.actions]):
        return rng.choice(answers)
    guide = importlib.import_module(f"tests.companion.random_play.{match.setup.game.partition(':')[0]}")
    return guide.action(rng, match)


def make_script(
    rng: random.Random, game: str, length: int, find: FindGame = find_game, *, rewinds: bool = True
) -> Script:
    """With no `rewinds`, there is no undo or redo, the game never ends, and its players stay the same."""
    match = record.load(f"game {game}", find)
    script = Script(game, [], [_state(match)])
    left_out = _ABOUT_TIME if rewinds else (*_ABOUT_TIME, "undo", "redo", "end", "join", "leave")
    while len(script.lines) < length:
        line = random_line(rng, match)
        try:
            if text.spelling(line).startswith(left_out) or not text.split(line):
                continue
            match.play(line)
        except Refusal:
            continue
        if match.result and not rewinds:
            match.play("undo")
            continue
        script.lines.append(line)
        script.states.append(_state(match))
    return script


def _state(match: Match) -> State:
    return timeless(json.loads(json.dumps(match.report())))
