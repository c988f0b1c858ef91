"""A touch does what its maker saw, whichever screen or button it comes from."""

import pytest

from companion.rules import Refusal
from companion.table import hands
from companion.table.touches import Touch

DONE = "Someone has just done that. If it happened twice, do it again."
TWICE = "Tapped twice: it counts once."
MOVED_ON = "Play has already moved on."


class Hand:
    """It sees the table only when it looks."""

    def __init__(self, evening, name):
        self.evening, self.name = evening, name
        self.look()

    def look(self):
        self.seen = self.evening.shot
        return self

    def touch(self, *actions, **more):
        """Why it was dropped, or None."""
        try:
            hands.play(self.evening.table, Touch(actions, self.name, self.seen.uuid, self.seen.view.revision, **more))
        except Refusal as refusal:
            return self.evening.text(refusal.reason)
        return None


def two_hands(evening, game, actions=""):
    evening.start(actions, game=game).wait(10_000)
    return Hand(evening, "one"), Hand(evening, "other")


@pytest.mark.parametrize("gap", [0, 150, 700])
@pytest.mark.parametrize(
    ("game", "action"),
    [("amos", "next"), ("amos", "find @1 stone fire"), ("algomancy", "step"), ("dreadforge", "quest @1 2")],
)
def test_a_deed_counts_once_from_one_hand_or_two(evening, game, action, gap):
    one, other = two_hands(evening, f"{game} Ada Bo Cy")
    assert one.touch(action) is None
    once = evening.table.match.head
    evening.wait(gap)
    assert [one.touch(action), other.touch(action)] == [TWICE, DONE]
    assert [one.look().touch(action), other.look().touch(action)] == [TWICE, DONE]
    assert evening.table.match.head == once


@pytest.mark.parametrize(("who", "gap"), [(0, 750), (1, 1250)])
def test_the_same_deed_counts_again_once_the_first_has_been_seen(evening, who, gap):
    both = two_hands(evening, "amos Ada Bo Cy")
    both[0].touch("next")
    evening.wait(gap)
    assert (both[who].look().touch("next"), evening["turn"]) == (None, "Cy")


def test_on_slow_wifi_what_counts_is_how_long_the_phone_had_shown_it(evening):
    one, other = two_hands(evening, "amos Ada Bo Cy")
    one.touch("next")
    evening.wait(6000)
    assert other.look().touch("next", shown_for=300) == DONE


def test_changes_of_score_all_count_however_late(evening):
    one, other = two_hands(evening, "algomancy Ada Bo")
    evening.play("next;step")
    assert [hand.touch("life @1 -1") for hand in (one, one, one, other)] == [None] * 4
    assert evening["Ada.life"] == 26


def test_a_counter_steps_from_where_it_stands_when_the_touch_arrives(evening):
    one, other = two_hands(evening, "dreadforge Ada Bo")
    menu = "correct @1"
    [quests] = [counter for counter in evening.shot.menu(menu).counters if "quests" in counter.up]
    assert [hand.touch(quests.up, menu=menu) for hand in (one, one, other)] == [None] * 3
    assert evening["Ada.quests"] == 3
    [quests] = [counter for counter in one.look().seen.menu(menu).counters if "quests" in counter.up]
    assert [one.touch(quests.down, menu=menu) for _ in range(4)] == [None, None, None, "Solved Quests goes no further."]


def test_two_reports_of_a_defeat_pay_once_even_if_they_differ(evening):
    one, other = two_hands(evening, "dreadforge Ada Bo Cy")
    assert one.touch("defeat @3 by @1 order @1 @2", menu="defeat @3 @1") is None
    paid = evening.table.match.report()
    evening.wait(20_000)
    report = ("defeat @3 by @2 order @2",), {"menu": "defeat @3 @2"}
    assert other.look().touch(*report[0], **report[1], took=25_000) == DONE
    assert evening.table.match.report() == paid
    evening.wait(1000)
    assert other.touch(*report[0], **report[1], took=25_000) is None  # having been told, they mean it


def test_a_find_that_passes_the_turn_is_the_same_event_as_one_that_need_not(evening):
    one, other = two_hands(evening, "amos Ada Bo Cy")
    one.touch("next", "find @2 stone air")
    assert [other.look().touch("find @2 stone air"), other.touch("next")] == [DONE, DONE]


def test_a_hand_that_comes_back_to_a_deed_means_it(evening):
    one, _ = two_hands(evening, "amos Ada Bo")
    assert [one.touch(f"find @1 stone {element}") for element in ("air", "fire", "air")] == [None] * 3


def test_what_was_undone_can_be_entered_again_at_once(evening):
    one, other = two_hands(evening, "amos Ada Bo")
    one.touch("find @1 mask fire")
    other.look().touch("undo")
    assert (one.look().touch("find @1 mask fire"), evening["Ada.masks"]) == (None, {"fire": 0})


def test_what_names_no_player_is_dropped_once_another_has_moved_play_on(evening):
    one, other = two_hands(evening, "amos Ada Bo Cy")
    one.touch("turn @2")
    assert (other.touch("next"), evening["turn"]) == (MOVED_ON, "Bo")
    assert other.touch("find @3 stone air") is None


def test_a_hands_own_touches_follow_each_other_before_any_is_answered(evening):
    one, _ = two_hands(evening, "amos Ada Bo Cy")
    assert [one.touch("turn @2"), one.touch("next"), evening["turn"]] == [None, None, "Cy"]


def test_next_does_not_drop_a_fight_that_its_maker_has_not_seen(evening):
    one, _ = two_hands(evening, "amos Ada Bo")
    evening.play("fight Bo")
    assert one.touch("next").startswith("A question has just come up")
    assert one.look().touch("next") is None
    assert "dropped" in evening.said


def test_both_sides_of_a_fight_roll_at_once_and_neither_twice(evening):
    one, other = two_hands(evening, "amos Ada Bo", "fight Bo")
    first, second = (panel.prompt for panel in evening.shot.view.panels)
    assert other.touch(second.form.action([6]), question=second.id) is None
    assert other.touch(second.form.action([2]), question=second.id) == "That question has passed."
    assert one.touch(first.form.action([6]), question=first.id) is None
    assert evening.table.match.head == 3


def test_numbers_that_were_typed_for_a_round_do_not_land_in_the_next(evening):
    one, _ = two_hands(evening, "pad:hearts Ada Bo Cy")
    evening.play("round Ada 26")
    assert one.look().touch("enter @1 5", round=1).startswith("A new round has begun")


def test_a_sheet_that_was_opened_from_the_log_takes_more_than_one_entry(evening):
    one, _ = two_hands(evening, "pad:hearts Ada Bo Cy", "round Ada 26")
    entries = [one.look().touch(f"set @{seat} round 1 13", menu="rounds 1", amends=1) for seat in (1, 2)]
    assert (entries, evening["Ada.score"], evening["Bo.score"]) == ([None, None], 13, 13)


def test_a_touch_from_before_the_end_changes_no_result(evening):
    one, other = two_hands(evening, "algomancy Ada Bo")
    one.touch("end @1")
    assert (other.touch("end @2"), other.touch("rematch"), evening["winners"]) == (MOVED_ON, MOVED_ON, ["Ada"])


def test_undo_takes_a_rematch_back_until_something_is_played_in_it(evening):
    one, _ = two_hands(evening, "algomancy Ada Bo", "end Ada")
    one.touch("rematch")
    assert (evening["over"], evening.shot.can_undo) == (False, True)
    assert (one.look().touch("undo"), evening["winners"]) == (None, ["Ada"])
    evening.play("rematch;life Ada -1").button("undo")
    assert (evening["over"], evening["Ada.life"]) == (False, 30)


def test_a_rematch_takes_options(evening):
    evening.start("end Ada", game="amos Ada Bo first=Bo").play("rematch finale=300")
    assert (evening.shot.setup.options, evening["turn"]) == ((("finale", "300"),), "Bo")


def test_a_touch_older_than_all_that_is_remembered_is_dropped(evening):
    one, _ = two_hands(evening, "algomancy Ada Bo")
    evening.play(";".join(["life Ada +1"] * 200))
    assert (one.touch("resource @1 fire"), one.touch("life @1 -1")) == (MOVED_ON, None)


@pytest.mark.parametrize(("action", "field", "once"), [("next", "turn", "Bo"), ("pause", "paused", True)])
def test_a_button_that_is_pressed_twice_counts_once_and_makes_no_fuss(evening, action, field, once):
    evening.start().button(action).wait(300).button(action)
    assert (evening[field], evening.said, evening.refused) == (once, TWICE, False)
    assert evening.wait(500).button(action)[field] != once


def test_typed_lines_scans_and_a_scores_button_all_count(evening):
    evening.bind("04A1B2C3", "next")
    assert evening.start("next;next", game="amos A B C D").scan("04A1B2C3")["turn"] == "D"
    evening.start(game="algomancy Ada Bo")
    for action in ("life @1 -1", "life @1 -1", "life Ada -1", "life Ada -1", "LIFE ada −1"):
        evening.button(action)
    assert evening["Ada.life"] == 25


def test_a_hand_takes_back_its_own_last_change_and_no_other(evening):
    one, other = two_hands(evening, "algomancy Ada Bo")
    one.touch("life @1 -5")
    evening.wait(5000)
    for hand in (one, one, other, one):
        hand.touch("life @1 -1")
    evening.play("step").wait(60_000)
    assert hands.own_change(evening.table, "one").amount == -3
    hands.take_back_own(evening.table, "one")
    assert (evening["Ada.life"], evening["phase"]) == (24, "draft")
    with pytest.raises(Refusal, match="taken back already"):
        hands.take_back_own(evening.table, "one")


def test_a_change_that_was_undone_is_not_taken_back_again(evening):
    one, _ = two_hands(evening, "algomancy Ada Bo")
    one.touch("life @1 -5")
    evening.play("undo;life Bo -1")
    assert hands.own_change(evening.table, "one") is None
