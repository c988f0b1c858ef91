"""The dial during a game."""

import random

import pytest

from tests.ui.oled.dialling import Hand
from ui.oled.dial.dial import IDLE, IDLE_IN_A_MENU
from ui.oled.dial.shots import NumberShot, PassageShot


@pytest.fixture
def hand(evening):
    return Hand(evening)


def scores(evening):
    return [panel.scores[0].value for panel in evening.shot.view.panels]


def test_the_first_touch_after_a_rest_only_wakes_it(evening, hand):
    evening.start()
    hand.press()
    assert (hand.label, evening.shot.can_undo) == ("Fire stone", False)
    evening.wait(IDLE)
    assert hand.shot is None
    assert hand.turn(1).label == "Fire stone"


def test_a_find_and_its_undo_one_click_back(evening, hand):
    evening.start()
    hand.pick("Water stone")
    assert (evening["Ada.loose"], hand.shot) == ({"water": 1}, None)
    assert hand.wake().turn(-1).label == "Undo"
    hand.press()
    assert evening["Ada.loose"] == {}


def test_any_board_can_be_reached(evening, hand):
    evening.start()
    hand.pick("More for Cy…", "Air mask")
    assert evening["Cy.masks"] == {"air": 0}


def test_a_fight_is_rolled_and_never_blocks_undo(evening, hand):
    evening.start("find Bo stone fire; fight Bo")
    labels = hand.labels()
    assert {"1", "12", "Undo", "Pause", "Corrections"} <= set(labels)
    assert "Fire mask" not in labels
    hand.pick("12").pick("1")
    assert "Ada" in evening.said
    assert evening.table.match.head == 4


def test_a_counter_keeps_its_place(evening, hand):
    evening.start()
    hand.pick("Corrections")
    while not hand.label.endswith("+"):
        hand.turn(1)
    label = hand.label
    hand.press()
    assert (hand.label, evening.table.match.head) == (label, 1)


def test_a_score_changes_in_three_moves_beside_its_clicks(evening, hand):
    evening.start(game="algomancy Ada Bo")
    hand.turn(1).press().turn(-4)
    assert (isinstance(hand.shot, NumberShot), hand.label, hand.detail) == (True, "26", "−4")
    assert scores(evening) == [30, 30]
    hand.press()
    assert (scores(evening), hand.moves, evening.table.match.head) == ([26, 30], 3 + 4, 1)


def test_it_wakes_on_the_last_score_changed_or_on_whose_turn_it_is(evening, hand):
    evening.start(game="primes Ada Bo Cy")
    hand.pick("Cy").turn(2).press()
    assert hand.wake().label == "Cy"
    evening.button("next")
    assert hand.wake().label == "Bo"


def test_turning_too_far_ends_no_game_and_holding_enters_nothing(evening, hand):
    evening.start(game="algomancy Ada Bo")
    hand.pick("Bo").turn(-35).turn(10).hold()
    assert (scores(evening), hand.label) == ([30, 30], "Bo")
    hand.press().turn(-3)
    evening.wait(IDLE_IN_A_MENU)
    assert (scores(evening), hand.wake().label) == ([30, 30], "Bo")


def test_a_spin_takes_longer_strides(evening, hand):
    evening.start(game="pad Ada Bo")
    hand.pick("Ada").turn(20, every=20).turn(1).press()
    assert scores(evening) == [10 + 10 * 5 + 1, 0]


def test_a_change_that_is_being_dialled_outlasts_another_action(evening, hand):
    evening.start(game="algomancy Ada Bo")
    hand.pick("Ada").turn(-2)
    evening.play("life Ada -10")
    hand.press()
    assert scores(evening) == [18, 30]


def test_a_menu_closes_when_something_else_plays(evening, hand):
    evening.start()
    hand.pick("Corrections")
    evening.button("next")
    assert hand.wake().label == "Fire stone"


def test_a_press_just_after_the_time_out_picks_nothing(evening, hand):
    evening.start("finale Ada; start").wait(242_000)
    hand.go_to("Claim the Ether")
    evening.wait(1000)
    hand.press()
    assert (evening["winners"], hand.label) == ([], "We made it in time")


def test_a_team_is_scored_by_its_title(evening, hand):
    evening.start(game="algomancy Ada Bo Cy Di mode=shared")
    before = scores(evening)
    hand.pick(evening.text(evening.shot.view.panels[1].title)).turn(-5).press()
    assert scores(evening) == [before[0], before[1] - 5]


def test_phases(evening, hand):
    evening.start(game="algomancy Ada Bo")
    hand.pick("Next phase")
    assert evening.shot.view.phase == 1


def test_an_entry_turns_a_win_into_a_draw(evening, hand):
    evening.start("life Bo -29; life Ada -30", game="algomancy Ada Bo")
    hand.pick("At the same time…", "Bo · 1").turn(-1).press()
    assert hand.label == "Enter"
    hand.press()
    assert (scores(evening), evening["over"], evening["winners"]) == ([0, 0], True, [])


def test_an_empty_entry_is_refused_and_stays_open(evening, hand):
    evening.start(game="algomancy Ada Bo")
    hand.pick("At the same time…", "Enter")
    assert (evening.said, hand.label) == ("Enter a number first.", "Enter")


def test_an_ordered_form_keeps_the_order_of_the_picks(evening, hand):
    evening.start(game="dreadforge Ada Bo Cy")
    hand.pick("Defeat or Room", "Ada", "Bo", "Cy", "Bo")
    assert hand.detail == "picked as no. 2"
    hand.pick("Score")
    assert scores(evening)[:3] == [0, 2, 4]


def test_a_grid_of_fields_recounts_a_finished_game(evening, hand):
    evening.start("power Ada +5; power Bo +4; end", game="dreadforge Ada Bo")
    hand.pick("Quests, Trophies, Crown…", "Bo · Quests").turn(2).press().pick("Count the score")
    assert evening["winners"] == ["Bo"]
    hand.pick("Final scores", "Bo")
    assert (hand.go_to("Total").title, hand.detail) == ("Bo", "8")


def test_a_score_sheet_stays_open_between_cells(evening, hand):
    evening.table.play("game pad:hearts Ada Bo Cy")
    hand.pick("Score sheet", "Round 1", "Bo").turn(6).press()
    assert (scores(evening), hand.title, hand.detail) == ([0, 6, 0], "Round 1", "6")


def test_a_cell_that_offers_its_values(evening, hand):
    evening.table.play("game pad:five-dice Ada Bo")
    hand.pick("Score sheet", "Twos", "Bo", "6")
    assert scores(evening) == [0, 6]


def test_a_time_is_spelt(evening, hand):
    evening.start(game="pad Ada Bo")
    hand.pick("Clocks", "Turn limit", "Other…", "1", ":", "1", "5", "Done")
    assert evening["clocks"] == {"turn_limit": 75}


def test_notes_scroll_and_checks_tick(evening, hand):
    evening.start(game="dreadforge Ada Bo")
    hand.pick("Rules in short").press().turn(200)
    assert isinstance(hand.shot, PassageShot)
    assert hand.shot.position == hand.shot.count - 1 > 0
    hand.press().hold().pick("Set-up checklist").press()
    assert (hand.detail, hand.turn(-1).detail) == (None, "done")


def test_an_unknown_tag_is_enrolled(evening, hand):
    evening.start().scan("04112233")
    hand.pick("Earth stone")
    assert evening.table.preferences.binding("04112233", "amos").action == "find stone earth"
    assert evening["Ada.loose"] == {"earth": 1}


@pytest.mark.parametrize("game", ["amos", "algomancy", "primes", "dreadforge", "pad", "pad:five-dice", "pad:rummy"])
def test_a_hand_that_wanders_is_offered_nothing_that_the_rules_refuse(evening, hand, game):
    rng = random.Random(game)
    evening.table.play(f"game {game} Ada Bo Cy")
    for _ in range(250):
        hand.wake().turn(rng.choice((0, 0, 1, 1, 2, 5, -1, -3, -7)))
        label, heard = hand.label, len(evening.notices)
        hand.hold() if label == "Tableside…" or rng.random() < 0.1 else hand.press()
        if any(notice.refused for notice in evening.notices[heard:]):
            assert evening.said == "Enter a number first." or label == "Done", label
    assert sum(notice.commits for notice in evening.notices) > 10
