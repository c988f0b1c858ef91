"""The examples and lists in the pages about actions and pads."""

import re
from pathlib import Path

import pytest

from companion.rules import replay
from companion.rules.engine import record
from companion.rules.engine.match import all_help
from companion.rules.engine.setup import all_settings
from companion.rules.games.catalogue import GAMES, defined
from companion.rules.games.pad import reading
from companion.rules.games.pad.examples import run_examples
from companion.rules.games.pad.formula.functions import ARGUMENTS
from companion.rules.games.pad.reading_fields import CATEGORY_KEYS, COUNTER_KEYS, FIELD_KEYS, KEYS
from companion.rules.games.pad.scenes import GIVEN
from companion.store import pad_files

DOCS = Path(__file__).parents[3] / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text("utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_action_option_and_field_is_listed(game):
    text = page("actions") + page("pads" if game.id == "pad" else game.id)
    state = replay(f"game {game.id} Ana Ben countdown=9")
    words = {*all_help(game), *all_settings(game), *state, *state["players"][0]}
    assert words - set(re.findall(r"`(\w+)", text)) == set()


def test_the_example_records_play():
    plain, harbour = map(replay, blocks("actions", "text"))
    assert (plain["winners"], harbour["players"][0]["counters"]) == (["Ben"], {"coins": 2})


def test_the_example_pad_scores_as_described():
    pad = defined("pad:harbour", blocks("pads", "toml")[0])
    match = record.load("game pad:harbour Ana Ben\nset Ana ships 10\nset Ana debts 2", lambda _: pad)
    assert match.report()["players"][0]["score"] == 3 + 10 - 4


def test_the_example_of_formulas_holds():
    assert len(run_examples(defined("pad:market", blocks("formulas", "toml")[0]))) == 1


def test_every_key_and_shipped_pad_is_listed():
    listed = set(re.findall(r"`\[*([\w:-]+)", page("pads")))
    assert {*KEYS, *COUNTER_KEYS, *CATEGORY_KEYS} <= listed
    in_formulas = set(re.findall(r"\w+", " ".join(re.findall("`([^`\n]+)`", page("formulas")))))
    assert {*FIELD_KEYS, *reading.EXAMPLE_KEYS, *ARGUMENTS, *GIVEN} <= in_formulas
    assert set(map(pad_files.id_of_file, pad_files.SHIPPED.iterdir())) <= listed
