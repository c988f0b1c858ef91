"""Double taps on the touchscreen, and taps that were meant for what has just gone."""

import pytest

from companion.table.tables import reopen_other_tables

from .driver import launch

GAPS = [150, 700]


@pytest.fixture
def app(tmp_path):
    with launch(tmp_path) as app:
        yield app


def double_tap(app, name, gap):
    spot = app.where(name)
    app.touch(*spot)
    app.touch(*spot, after=gap)


@pytest.mark.parametrize("gap", GAPS)
def test_a_double_tap_passes_one_turn_and_enters_one_roll(app, gap):
    app.start("amos", "Ana", "Ben", "Cy")
    double_tap(app, "Next", gap)
    assert (app.state["turn"], app.shows("Tapped twice")) == ("Ben", True)
    app.wait(5)
    app.ask(lambda table: table.set_preference("layout", "standing"))
    app.play("fight Cy")
    double_tap(app, "7", gap)
    assert (app.ask(lambda table: table.match.head), app.shows("Tapped twice")) == (3, True)


@pytest.mark.parametrize("gap", GAPS)
def test_a_double_tap_opens_one_page(app, gap):
    app.start("algomancy", "Ana", "Ben")
    app.tap("Menu")
    double_tap(app, "Settings", gap)
    assert app.offers("Sound")
    double_tap(app, "Back", gap)
    assert app.offers("Settings")


def test_quick_entry_always_wins(app):
    app.start("dreadforge", "Ana", "Ben")
    plus = next(target.name for target in app.targets if target.name.startswith("Ana") and target.name.endswith("plus"))
    app.tap(plus)
    app.tap(plus, plus, after=150)
    assert app.player("Ana")["power"] == 3
    app.tap("Menu", "Corrections", "Ana", after=150)
    app.tap(*["Solved Quests quest plus"] * 3, after=150)
    assert app.player("Ana")["quests"] == 3


def test_a_tap_that_was_meant_for_the_game_does_not_land_on_its_ending(app):
    app.start("algomancy", "Ana", "Ben")
    app.play("end Ana")
    spots, game = [app.app.surface.frame.to_window(target.box) for target in app.targets], app.state
    for spot in spots:
        app.play("undo")
        app.clock.hesitated += 2000
        app.play("end Ana")
        app.touch(*spot, after=300)
        app.app.screen.close_pages()
        assert app.state == game
    assert app.shows("The screen changed under your finger")


def test_what_every_games_menu_has_keeps_its_place(app):
    places = set()
    for game in ("amos", "algomancy", "primes", "dreadforge", "pad"):
        app.start(game, "Ana", "Ben")
        for line in ("pause", "end Ana"):
            app.play(line)
            app.tap("Menu")
            places.add(tuple(map(app.where, ("Log", "Game night", "Settings", "Home"))))
            app.tap("Back")
    assert len(places) == 1


def test_the_touchscreen_switches_between_tables_which_outlive_a_restart(tmp_path):
    with launch(tmp_path) as app:
        app.start("algomancy", "Ana", "Ben")
        app.tap("Menu", "Tables", "Another table", "Age of Primes", "Start", "Ana", "Next")
        assert all(map(app.shows, ("Table 2", "Middle")))
        assert app.state["game"] == "algomancy"
        app.tap("Menu", "Tables", "1. Algomancy")
        assert all(map(app.shows, ("Table 1", "Ana")))
    with launch(tmp_path, begin=reopen_other_tables) as app:
        app.tap("Tables", "2. Age of Primes")
        assert all(map(app.shows, ("Table 2", "Paused", "Middle")))
