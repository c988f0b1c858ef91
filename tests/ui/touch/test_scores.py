"""The games that keep a score, by touch alone."""

import pytest

from ui.app.backlight import Glow
from ui.touch import dimming
from ui.touch.toolkit import surface

from .conftest import NAMES


@pytest.fixture
def duel(home):
    home.start("algomancy", "Ana", "Ben")
    return home


def life(app):
    return [player["life"] for player in app.state["players"]]


def test_a_change_is_one_touch_and_quick_ones_are_undone_together(duel):
    duel.tap("Ben plus")
    duel.wait(5)
    duel.tap(*["Ana minus"] * 7)
    assert (life(duel), duel.touches) == ([23, 31], 8)
    assert duel.ask(lambda table: table.match.head) == 8
    assert duel.shows("−7")
    duel.tap("Undo")
    assert life(duel) == [30, 31]
    assert duel.shows("Undone: Ana 23 → 30")
    assert not duel.shows("−7")


def test_the_running_change_fades_and_the_next_tap_starts_another(duel):
    duel.tap("Ana minus", "Ana minus")
    duel.wait(5)
    assert not duel.offers("Ana: −2")
    duel.tap("Ana minus", "Undo")
    assert life(duel) == [28, 30]


def test_a_tap_on_the_running_change_takes_back_that_alone(duel):
    duel.tap("Ana minus", "Ben minus", "Ana minus", "Ben minus", "Ben minus", "Ana: −2")
    assert life(duel) == [30, 27]
    assert duel.offers("Ben: −3")
    assert not duel.offers("Ana: +2")


def test_a_change_that_is_taken_back_at_once_leaves_no_trace(duel):
    duel.tap("Ana minus", "Ana minus", "Ana: −2")
    assert duel.ask(lambda table: table.log()) == []


def test_holding_steps_by_five_while_another_player_taps(duel, monkeypatch):
    monkeypatch.setattr(surface, "_HOLD_AFTER", 0)
    monkeypatch.setattr(surface, "_HOLD_EVERY", 3600)
    finger = duel.finger("Ana minus")
    duel.settle()
    monkeypatch.setattr(surface, "_HOLD_AFTER", 3600)
    duel.tap("Ben plus")
    finger.lift()
    duel.settle()
    assert life(duel) == [25, 31]


def test_the_keypad_adds_subtracts_and_sets(duel):
    duel.tap("Ana: Life", "1", "2", "Subtract", "Ben: Life", "4", "9", "Erase", "0", "Set", "Ana: Life", "3", "Add")
    assert life(duel) == [21, 40]


def test_an_algomancy_draw_by_touch(duel):
    duel.play("set Ana life 2", "set Ben life 3")
    duel.tap(*["Ben minus"] * 3)
    assert duel.state["winners"] == ["Ana"]
    assert not duel.targets, "a fourth tap must not land on the result's buttons"
    duel.wait(1)
    duel.tap("At the same time…", "Ana · 2 minus", "Ana · 2 minus", "Enter")
    assert (duel.state["over"], duel.state["winners"], life(duel)) == (True, [], [0, 0])
    duel.tap("Undo")
    assert life(duel) == [2, 3]


def test_an_age_of_primes_tie_by_touch_plays_on(home):
    home.start("primes", "Ana", "Ben", "Chloé")
    home.play("prestige Ana +24 Ben +22")
    home.tap("Ana plus", "At the same time…", "Ben · 22", "3", "Enter")
    assert [player["prestige"] for player in home.state["players"]] == [25, 25, 0]
    assert not home.state["over"]
    home.tap("Ben plus")
    assert home.state["winners"] == ["Ben"]


def test_a_tap_on_the_phases_steps_through_them(duel):
    duel.tap("Step", "Step")
    assert duel.state["phase"] == "combat"


def test_the_log_sums_quick_taps(duel):
    duel.tap(*["Ana minus"] * 4, "Menu", "Log")
    assert sum("(×4)" in text for text in duel.texts) == 1


def test_any_other_game_starts_with_a_name_and_players(app):
    app.tap("Menu", "Home", "Score pad", "Title", *"go", "Done", "Start", "At random")
    starter = next(name for name in NAMES if app.offers(f"{name} starts"))
    app.tap(f"{starter} starts", "Ana plus", "Menu")
    assert app.ask(lambda table: table.match.setup.first) == NAMES.index(starter)
    assert app.player("Ana")["score"] == 1
    assert "Go" in app.texts


def test_clocks_are_set_before_a_game_and_during_one(app):
    app.tap("Menu", "Home", "Algomancy", "Options and clocks", "Chess clock", "5:00+5", "Back", "Start", "Ben")
    app.wait(20)
    assert app.shows("4:40")
    app.tap("Pass the clock", "Menu", "Clocks", "Other…", *"1:75", "Done")
    assert app.shows("is not a time")
    app.tap("Erase", "Erase", *"15", "Done")
    assert app.state["clocks"]["chess"]["Ben"] == 285
    assert app.state["clocks"]["countdown"] == 75
    app.tap("Countdown")
    assert app.state["paused"]


def test_a_checklist_is_ticked_and_the_rules_mark_our_rulings(app):
    app.tap("Menu", "Home", "Algomancy", "Set-up checklist")
    unticked = app.screenshot().tobytes()
    app.tap(app.targets[-1].name)
    assert app.screenshot().tobytes() != unticked
    app.tap("Back", "Rules in short")
    seen = set(app.texts)
    while app.offers("Further"):
        app.tap("Further")
        seen |= set(app.texts)
    assert "Our ruling" in seen


def test_a_pad_with_a_mistake_says_where_and_the_others_start(app):
    (app.live.data / "pads").mkdir()
    (app.live.data / "pads" / "broken.toml").write_text('title = "Broken"\ntarget = = 3\n')
    app.tap("Menu", "Home", "More pads", "pad:broken")
    assert app.shows("line 2")
    app.tap("Back")
    app.tap("H", "Hearts", "Start")
    assert app.shows("Who starts?")


def test_an_idle_screen_dims_and_the_touch_that_wakes_it_changes_nothing(duel):
    bright, where = duel.screenshot().getextrema(), duel.where("Ana minus")
    duel.wait(dimming.AFTER / 1000)
    assert duel.screenshot().getextrema()[0][1] < bright[0][1] / 2
    duel.touch(*where)
    assert (life(duel), duel.screenshot().getextrema()) == ([30, 30], bright)


def test_the_backlight_follows_and_neither_a_key_nor_a_touch_in_the_dark_changes_anything(duel, monkeypatch):
    monkeypatch.setattr(duel.app._backlight, "set", (glows := []).append)
    duel.tap("Ana minus")
    where = duel.where("Ana minus")
    duel.wait(dimming.AFTER / 1000)
    assert glows[-1] is Glow.DIM
    duel.app._on_key(None, ord("z"), 0, "z", ["ctrl"])
    duel.settle()
    assert glows[-1] is Glow.FULL
    duel.wait(dimming.DARK_AFTER / 1000)
    assert glows[-1] is Glow.OFF
    duel.touch(*where)
    assert (glows[-1], life(duel)) == (Glow.FULL, [29, 30])


def test_the_screen_never_dims_during_a_countdown(home):
    home.start("algomancy", "Ana", "Ben", "countdown=60:00")
    home.wait(1200)
    assert home.offers("Ana minus")


def test_each_player_has_their_own_colour_in_every_game(home):
    def stripe(name):
        box = next(target.box for target in home.targets if target.name == name)
        return home.screenshot().getpixel((int(box.x) + 30, int(box.y) + 2))

    home.play("prefer layout standing", "game algomancy Ana Ben")
    colours = stripe("Ana"), stripe("Ben")
    assert colours == ((0x4A, 0xA8, 0xF2), (0xF4, 0x83, 0x2C))
    home.play("game primes Ben Ana")
    assert (stripe("Ana"), stripe("Ben")) == colours


def test_the_track_tells_apart_two_names_with_one_initial(home):
    home.play("game dreadforge Ana Ben", "power Ana +2", "power Ben +4")
    assert {"A", "Be", "Bl"} <= set(home.texts)


def test_the_final_grid_leaves_blank_what_a_party_cannot_have(home):
    home.play("game dreadforge Ana Ben avatar=on", "end")
    home.tap("Quests, Trophies, Crown…")
    assert home.offers("Ben: Crown")
    assert not home.offers("Black Rose: Crown")
    assert home.texts.count("0") == 3 * 2 + 1  # Quests and Trophies for all, and Glyphs for the Black Rose alone


def test_the_longest_menu_is_one_page(home):
    home.play("game dreadforge Ana Ben scenario=catastrophe")
    home.tap("Menu")
    assert home.offers("Home")
