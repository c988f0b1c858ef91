from companion.events import DieRolled, TagSeen
from companion.store import Binding

from .conftest import NAMES


def add(app, name):
    app.tap("Add a player")
    app.app._on_text(None, name)
    app.settle()
    app.tap("Done")


def names(app):
    return [player["name"] for player in app.state["players"]]


def test_names_are_typed_on_screen_with_capitals_and_accents(home):
    home.tap("Amos Daragon", "Add a player", *"zoo", "Erase", "éàç", "é", "Done")
    home.tap("Add a player", "абв", *"ян", "space", "abc", "Shift", "b", "Done")
    home.tap("Start", "Ян b")
    assert names(home) == ["Zoé", "Ян b"]
    assert home.state["turn"] == "Ян b"


def test_a_bad_name_says_why_and_keeps_what_was_typed(home):
    home.tap("Amos Daragon")
    add(home, "Ana")
    assert not home.offers("Start")
    add(home, "ANA")
    assert home.shows("Two names read the same")
    home.tap("b", "Done", "Start", "Ana")
    assert names(home) == ["Ana", "ANAb"]


def test_the_last_players_and_options_come_back_and_can_be_changed(app):
    app.tap("Menu", "Home", "Amos Daragon", "Remove Ben", "Move Ana", "Finale", "Turns", "Ben", "Start", "Dev")
    assert names(app) == ["Chloé", "Ana", "Dev", "Ben"]
    assert app.state["turn"] is None
    app.tap("Menu", "Home", "Amos Daragon")
    assert app.shows("5:00")


def test_the_highest_roll_starts_and_those_tied_roll_again(app):
    app.tap("Menu", "Home", "Amos Daragon", "Start", "4", "9", "2", "9")
    assert app.shows("A tie at 9. Ben rolls again")
    for face in ("3", "5"):
        app.live.thread.emit(DieRolled("die", "action", face))
    app.settle()
    app.tap("Dev starts")
    assert app.state["turn"] == "Dev"


def test_rolling_for_everyone_names_a_starter(app):
    app.tap("Menu", "Home", "Amos Daragon", "Start", "Roll for everyone")
    [starter] = [name for name in NAMES if app.offers(f"{name} starts")]
    app.tap(f"{starter} starts")
    assert app.state["turn"] == starter


def test_players_join_by_their_tags(home):
    home.tap("Amos Daragon")
    for uid, name in (("01020304", "Ana"), ("01020305", "Ben")):
        home.ask(lambda table, uid=uid, name=name: table.preferences.bind(Binding(uid, f"player {name}")))
        home.live.thread.emit(TagSeen("reader", uid))
    home.settle()
    home.tap("Start", "Ana")
    assert names(home) == ["Ana", "Ben"]


def test_a_game_that_was_left_is_continued_and_a_finished_one_reopened(app):
    app.tap("Ana: Air mask", "Menu", "Home", "Continue Amos Daragon")
    assert (app.player("Ana")["masks"], app.state["paused"]) == ({"air": 0}, True)
    assert app.shows("Paused")
    app.tap("Next")
    assert not app.state["paused"]
    app.tap("Menu", "End the game", "Ben", "These won", "Home", "Earlier games", "Amos Daragon")
    assert app.shows("Ben wins")
