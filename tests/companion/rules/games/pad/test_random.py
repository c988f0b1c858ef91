"""The shared random-play test picks its pads by chance; this plays each shipped one for certain, and some odd ones."""

import random
from collections import Counter
from functools import partial

import pytest

from companion.rules.games.catalogue import defined
from tests.companion.random_play import pad as guide
from tests.companion.test_random_play import RandomGame

EVERYTHING = """
target = 60
out_when = "run > 12"
tie_breaks = ["-run", "gems"]
show = ["run", "pot"]
counters = [
    { name = "Gems", points = 0.5, unique = true },
    { name = "Hits", per_opponent = true, loses_at = 9 },
    { name = "Doom", shared = true },
]
categories = ["Ships", { name = "Docks", values = [0, 3], once = true }]
bonuses = { name = "Fleet", categories = ["Ships", "Docks"], at_least = 6, points = 2 }
fields = [
    { name = "Own", step = 0.5, points = "own * doom / 3", when = "not flag" },
    { name = "Ours", of = "team", choices = ["Low", "High"], points = 2 },
    { name = "Flag", kind = "yes-no", unique = true, optional = true },
    { name = "Boss", kind = "player", points = 1 },
    { name = "Last", of = "table", once = true, max = 5 },
]
checks = { "Few of its own" = "own < 5", "Not the last" = "last < 3" }
"""
LOOKING_BACK = 'formulas = { Run = "previous(run) + own", Pot = "total(own) + rank(score) * 0 + last" }'
ODD = {
    "once": EVERYTHING + 'formulas = { Run = "own", Pot = "total(own)" }',
    "rounds": f"rounds = 6\n{EVERYTHING}{LOOKING_BACK}",
    "rounds-and-turns": f"rounds = true\nturns = true\n{EVERYTHING}{LOOKING_BACK}",
    "turns": f'each = "turn"\n{EVERYTHING}{LOOKING_BACK}',
    "bare-turns": 'each = "turn"',
    "no-fields": 'each = "turn"\npoints = { Tax = "-round" }',
    "table-only": 'fields = { name = "Pot", of = "table", points = 1 }\nwins = "together"',
}
PADS = [*guide.PADS, *(defined(f"pad:{name}", f'title = "Odd"\n{text}'.strip()) for name, text in ODD.items())]


@pytest.mark.parametrize("pad", PADS, ids=lambda pad: pad.id)
def test_each_pad(pad, tmp_path, monkeypatch):
    monkeypatch.setattr(guide, "game_line", partial(guide.game_line, pad=pad))
    (tmp_path / "pads").mkdir()
    (tmp_path / "pads" / f"{pad.id.removeprefix('pad:')}.toml").write_text(pad.definition)
    game = RandomGame(guide, random.Random(1), tmp_path, seen := Counter())
    for _ in range(guide.MOVES):
        game.move()
    game.check_export()
    game.evening.database.close()
    assert (game.match.setup.game, seen["every menu"] > 0) == (pad.id, True)
