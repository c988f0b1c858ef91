"""Touches are counted, because the screen stays on the table only if it beats pen and paper."""

import pytest

from .conftest import NAMES
from .driver import launch


def test_an_ordinary_turn_takes_one_touch(app):
    for turn in range(8):
        name = NAMES[turn % 4]
        app.tap(f"{name}: Fire stone" if turn < 4 else f"{name}: Fire mask")
        assert app.state["turn"] == name
    assert app.touches == 8
    assert app.state["round"] == 2
    assert [player["masks"] for player in app.state["players"]] == [{"fire": 1}] * 4


def test_a_turn_that_finds_nothing_takes_one_touch(app):
    app.tap("Next")
    assert (app.state["turn"], app.touches) == ("Ben", 1)


def test_a_whole_finale_takes_one_touch_for_each_player(app):
    app.play("finale Ana")
    app.tap("Start")
    app.wait(3)
    for name in NAMES[1:]:
        app.wait(60)
        app.tap(f"{name}: Claim the Ether")
    assert app.touches == len(NAMES)
    assert (app.state["outcome"], app.state["seconds_left"]) == ("balance", 60)
    assert app.shows("Balance restored")


@pytest.mark.parametrize(
    ("yesterday", "touches"),
    [
        (["end"], ["Ben", "Start"]),
        (["find stone fire"], ["Menu", "Skip to the finale", "Ben", "Start"]),
        (["find dragon"], ["Menu", "Home", "Ben", "Start"]),
        (["finale Ana", "resume", "set clock 100"], ["Menu", "Home", "Ben", "Start"]),
    ],
)
def test_from_launch_to_a_running_finale_for_yesterdays_players(tmp_path, yesterday, touches):
    with launch(tmp_path) as app:
        app.start("amos", *NAMES)
        app.play(*yesterday)

    def resume_unfinished(table):
        for stored in table.journal.games(unfinished=True, limit=1):
            table.resume(stored.uuid)

    with launch(tmp_path, begin=resume_unfinished) as app:
        app.tap(*touches)
        app.wait(3)
        app.wait(1)
        assert app.touches <= 4
        assert (app.state["amos"], app.state["paused"], app.state["seconds_left"]) == ("Ben", False, 239)
        assert [player["name"] for player in app.state["players"]] == list(NAMES)
