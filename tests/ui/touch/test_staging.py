"""Motion on the touchscreen costs the players nothing."""

import pytest
from kivy.clock import Clock

from scripts.contact_sheets import NEAR_THE_END
from tests.ui.touch.driver import launch


@pytest.fixture
def app(tmp_path):
    with launch(tmp_path) as app:
        app.start("amos", "Ana", "Ben", "Chloé", "Dev")
        app.play(*NEAR_THE_END)
        app.wait(9)
        yield app


@pytest.fixture
def race(app):
    app.play("finale Ana", "resume")
    app.wait(9)
    return app


def places(app):
    return {target.name: target.box for target in app.targets}


def movers(app):
    return app.app.surface.frame.movers


def test_a_stone_flies_by_the_clock_moves_no_target_and_then_all_rests(app):
    before = places(app)
    app.tap("Ben: Water stone")
    first = app.screenshot()
    app.clock.now += 400
    for mover in movers(app):
        mover.show(app.clock.now)
    assert app.screenshot() != first
    assert places(app) == before
    app.tap("Ben: Water stone")
    assert app.player("Ben")["masks"]["water"] == 4
    app.wait(9)
    assert not movers(app)
    assert app.app._animator._ticks not in Clock.get_events()


@pytest.mark.parametrize("action", ["find Ben mask fire", "find Ben stone water", "finale Ana", "end Ana"])
def test_under_calm_nothing_moves_and_all_is_in_its_place_at_once(app, action):
    app.play("prefer calm on", "set Ben fire none", action)
    assert not movers(app)
    app.wait(0.4)
    first = app.screenshot()
    app.wait(0.4)
    assert app.screenshot() == first


def test_start_is_in_reach_all_through_the_reveal(app):
    app.play("finale Ana")
    assert movers(app)
    app.tap("Start")
    app.wait(3)
    assert (app.state["paused"], app.state["seconds_left"]) == (False, 240)


def test_the_sky_darkens_and_the_last_seconds_hide_no_target(race):
    before, dusk = places(race), sum(race.screenshot().getpixel((400, 118)))
    assert {"10", "stones to find", "On pace", "Ana"} <= set(race.texts)
    race.wait(200)
    assert sum(race.screenshot().getpixel((400, 118))) < dusk / 2
    assert race.shows("Hurry!")
    race.wait(24)
    assert race.texts.count("7") == 2
    assert places(race) == before


def test_the_button_that_wins_never_takes_the_place_of_another(race):
    seen = {}
    for name in (
        "Ben: Water stone",
        "Ben: Water stone",
        "Ben: Earth stone",
        "Chloé: Air stone",
        "Dev: Claim the Ether",
    ):
        for target in race.targets:
            assert seen.setdefault(target.box, "Claim" in target.name) == ("Claim" in target.name)
        race.tap(name)
    claims = [box for box, wins in seen.items() if wins]
    assert len(claims) == 3
    assert not any(claim.holds(*box.centre) for claim in claims for box, wins in seen.items() if not wins)


def test_a_paused_race_stands_still(race):
    assert movers(race)
    race.tap("Pause")
    assert not movers(race)


def test_either_side_of_a_fight_rolls_first_and_the_outcome_stays_up(app):
    app.play("find Ben move 1", "fight Ben")
    app.tap("Other side")
    assert app.shows("Ben: roll the d12")
    app.tap("2", "9")
    app.wait(5)
    assert {"9 + 10", "19", "2 + 8", "10", "Ana wins · takes a Movement +1"} <= set(app.texts)
    assert app.offers("Ben: Fire stone")
