"""A table with nothing but the OLED, the dial and buttons."""

import pytest

from companion.rules.text.message import Refusal, msg
from tests.ui.oled.dialling import Hand
from ui.oled.dial.dial import IDLE_IN_A_MENU


@pytest.fixture
def hand(evening):
    return Hand(evening)


def test_from_nothing_through_the_finale_to_shutting_down(evening, hand):
    powered_off = []
    evening.table.room.power_off = lambda: powered_off.append(evening.table.snapshot.shutting_down)
    hand.pick("Amos Daragon", "Just seats…", "3 players", "Options and clocks", "Finale", "2:00", "Back")
    hand.pick("Start", "P1")
    assert (evening.shot.setup.names, evening.shot.setup.options) == (("P1", "P2", "P3"), (("finale", "120"),))
    hand.pick("Fire mask", "Skip to the finale", "P2", "Start")
    evening.wait(63_000)
    for _ in range(2):
        hand.pick("Claim the Ether")
    assert evening["outcome"] == "balance"
    hand.pick("Tableside…", "Settings", "Shut down")
    assert powered_off == []
    hand.pick("Shut down now")
    assert powered_off == [True]


def test_a_name_is_spelt_and_corrected(evening, hand):
    hand.pick("Score pad", "Add a player", "Z", "o", "x").hold().pick("ë", "Space", "M", "c")
    hand.pick("Capital letter", "A", "y", "Delete", "Done")
    assert (hand.label, hand.go_to("Start").detail) == ("Add a player", "Zoë McA")
    hand.press()
    assert evening.shot.setup.names == ("Zoë McA",)


def test_a_name_that_the_game_refuses_can_be_fixed(evening, hand):
    hand.pick("Amos Daragon", "Add a player", *"Board", "Done")
    assert "cannot be a name" in evening.said
    hand.pick("y", "Done")
    assert hand.go_to("Boardy").detail == "seat 1"


def test_yesterdays_players_are_seated_already_and_the_first_starts_in_two_presses(evening, hand):
    evening.start(game="amos Ada Bo Cy").table.leave()
    hand.pick("Algomancy").press().press()
    assert (evening["game"], evening.shot.setup.names) == ("algomancy", ("Ada", "Bo", "Cy"))


def test_known_names_are_seated_in_the_order_picked(evening, hand):
    evening.start(game="amos P1 P2").start(game="amos Ada Bo Cy")
    hand.pick("Tableside…", "Home", "Age of Primes")
    assert "P1" not in hand.labels()
    hand.pick("Clear the seats", "Cy", "Ada", "Bo", "Ada", "Start", "Bo")
    assert (evening.shot.setup.names, evening["turn"]) == (("Cy", "Bo"), "Bo")


def test_a_random_first_player(evening, hand, monkeypatch):
    monkeypatch.setattr("random.choice", max)
    hand.pick("Age of Primes", "Just seats…", "2 players", "Start", "At random", "P2 starts")
    assert evening["turn"] == "P2"


def test_badges_seat_their_owners_once_and_no_more_than_fit(evening, hand):
    uids = [f"0400000{n}" for n in range(5)]
    for uid, name in zip(uids, ("Ada", '"Marie Claire"', "Cy", "Di", "Ed"), strict=True):
        evening.bind(uid, f"player {name}")
    evening.start(game="pad Zed")
    hand.pick("Tableside…", "Home", "Amos Daragon")
    evening.scan(uids[1], uids[0], uids[1])
    assert (hand.detail, hand.label) == ("Marie Claire, Ada", "Start")
    evening.scan(*uids[2:])
    assert hand.label == "Start"
    assert any("4 players at most" in evening.text(notice.news[0].message) for notice in evening.notices[-2:])
    hand.press().press()
    assert evening.shot.setup.names == ("Marie Claire", "Ada", "Cy", "Di")


def test_set_up_outlasts_a_rest_and_a_stray_tag(evening, hand):
    hand.pick("Amos Daragon", "Add a player", "A", "Done")
    evening.wait(IDLE_IN_A_MENU).scan("04112233")
    hand.pick("Not now")
    assert hand.go_to("A").detail == "seat 1"


def test_backing_out_of_set_up_leads_to_the_game_that_was_left(evening, hand):
    evening.start("find stone fire")
    hand.pick("Tableside…", "Home", "Score pad").hold().go_to("Continue Amos Daragon")
    assert hand.detail.endswith("Ada, Bo, Cy")
    hand.press()
    assert evening["Ada.loose"] == {"fire": 1}


def test_a_broken_pad_is_named_and_the_others_start(evening, hand):
    (evening.folder / "pads").mkdir()
    (evening.folder / "pads" / "bad.toml").write_text("title = ")
    assert "bad.toml" in hand.pick("More pads", "pad:bad").press().label
    hand.hold().hold().pick("Hearts", "Just seats…").press().pick("Start", "P1")
    assert evening["game"] == "pad:hearts"


def test_volume_and_mute(evening, hand):
    assert hand.pick("Settings", "Sound", "Louder").detail == "not available"
    assert hand.pick("Quieter").press().title == "Sound · 60%"
    hand.pick("Mute")
    assert (evening.table.preferences.settings(), hand.label) == ({"volume": "60", "sound": "off"}, "Sound on")
    hand.press()
    assert evening.table.preferences.settings()["sound"] == "on"


def test_the_log_reads_newest_first(evening, hand):
    evening.start("find stone fire; find mask air")
    assert "air" in hand.pick("Tableside…", "Log").label.lower()


def test_a_refused_shutdown_leaves_the_dial_working(evening, hand):
    def refuse():
        raise Refusal("power", msg("Not allowed."))

    evening.table.room.power_off = refuse
    evening.start()
    hand.pick("Tableside…", "Settings", "Shut down", "Shut down now")
    assert (evening.said, evening.table.snapshot.shutting_down) == ("Not allowed.", False)
    hand.pick("Continue Amos Daragon")
    assert evening["game"] == "amos"


@pytest.mark.parametrize(
    ("game", "hint"), [("Amos Daragon", "The highest d12 starts."), ("Algomancy", "Pick a name, or draw lots")]
)
def test_who_starts_is_asked_with_no_word_of_touching(hand, game, hint):
    assert hint in hand.pick(game, "Just seats…", "2 players", "Start").labels()
