"""The shared menus, with an encoder and one button."""

import random
from datetime import date

import pytest

from companion.inputs.dice import numbered
from companion.inputs.events import DieFound, DieRested
from tests.companion.history.logs import bg_stats_export, written
from tests.ui import every_page
from tests.ui.sticks import plug_in
from ui.oled.dial.dial import IDLE_IN_A_MENU
from ui.oled.display import render

from .dialling import Hand


@pytest.fixture
def hand(evening):
    return Hand(evening)


@pytest.fixture
def history(evening):
    return evening.table.journal.history


def test_every_page_is_reached_and_shows_all_that_it_holds(evening, hand):
    every_page.furnish(evening.table, evening.inputs, hand.equipment, evening.folder)
    game = evening.shot.uuid

    def follow(route):
        evening.table.resume(game)
        evening.wait(IDLE_IN_A_MENU)
        hand.pick("Tableside…", *route)
        shown, page = hand.title, hand.navigator.show()
        for size in ((128, 64), (128, 32)):
            assert render(evening.table.snapshot, evening.now + 10_000, size, hand.shot).getbbox()
        if page.choices or not (page.typed or page.entry):
            shown += "".join(hand.labels())
        assert [said for said in map(evening.text, every_page.held_by(page)) if said not in shown] == [], route
        return page

    every_page.walk(follow)


def test_a_result_is_entered_with_words_numbers_and_a_date(hand, history):
    hand.pick("Game night", "History", "Add", "Which game", "Another game…", "G", "o", "Done")
    hand.pick("Add a player", "Someone new…", "A", "l", "Done", "Al’s score").turn(7).press()
    assert (hand.label, hand.detail) == ("Al’s score", "7")
    hand.pick("Date", "Year −").press()
    hand.evening.wait(IDLE_IN_A_MENU)
    hand.pick("Done", "Save")
    [play] = history.plays()
    assert (play.title, play.seats[0].score, play.date[:4]) == ("Go", 7, str(date.today().year - 2))


def test_a_note_is_shown_and_its_undo_is_the_next_stop(evening, hand, history):
    evening.start("end Ada").table.leave()
    hand.pick("Game night", "History", "Amos Daragon", "Delete")
    assert (hand.label, hand.press().label, history.count()) == ("Deleted Amos Daragon", "Deleted Amos Daragon", 0)
    hand.turn(1).press()
    assert history.count() == 1


def test_a_log_is_imported_from_a_stick(evening, hand, tmp_path, monkeypatch):
    written(plug_in(tmp_path, monkeypatch), bg_stats_export(3), "ours.json")
    evening.start("end Ada").table.leave()
    assert hand.pick("Game night", "Import plays", "ours.json").label.startswith("Added 3 plays")


def test_slow_work_tells_how_it_ended(evening, hand):
    evening.start("end Ada").table.leave()
    assert hand.pick("Game night", "Back up and export", "CSV: On this device").label.startswith("Saved as ")


def test_a_night_starts_on_a_date_that_is_dialled(hand, history, monkeypatch):
    monkeypatch.setattr("companion.menus.pages.tonight.clock_is_trusted", bool)
    hand.pick("Game night", "Tonight", "Start a game night", "Year +", "Done")
    assert history.nights.latest().date[:4] == str(date.today().year + 1)


def test_badges_come_before_the_game(evening, hand):
    evening.bind("04000001", "player Ada")
    evening.bind("04000002", "player Bo")
    hand.wake()
    evening.scan("04000001", "04000002")
    assert hand.wake().title == "Ada, Bo"
    assert hand.pick("Algomancy").detail == "Ada, Bo"


def test_a_new_tag_becomes_a_badge_and_is_not_asked_about(evening, hand, history):
    history.players.add("Ada")
    hand.pick("Game night", "Players", "Ada", "Give a badge")
    evening.scan("04112233")
    assert (hand.title, history.players.named("Ada").badges) == ("Ada", ("04112233",))


def test_a_lesson_keeps_its_instruction_in_view(evening, hand):
    evening.inputs.handle(DieFound("pins", "movement", "pins:1", numbered(2), patterns=()))
    hand.pick("Settings", "Dice").press().pick("Learn its switches")
    for face, pattern in enumerate(("00", "01"), 1):
        evening.inputs.handle(DieRested("pins", "movement", "pins:1", pattern, False))
        assert (hand.label, hand.detail) == (f"Put face {face} on top: {pattern}", "Press: It is at rest")
        hand.press()
    assert evening.inputs.dice.dice["pins:1"].patterns == {"00": "1", "01": "2"}


def test_a_dice_page_that_is_left_open_gives_throws_back_to_the_game(evening, hand):
    evening.start()
    hand.pick("Tableside…", "Settings", "Dice")
    assert evening.throw(movement=3).table.match.head == 0
    evening.wait(IDLE_IN_A_MENU)
    assert (hand.shot, evening.throw(movement=3).table.match.head) == (None, 1)


def test_the_menus_stay_open_while_someone_else_scores_and_close_with_the_game(evening, hand):
    evening.start(game="algomancy Ada Bo")
    hand.pick("Tableside…", "Settings")
    evening.play("life Ada -1")
    assert hand.title == "Settings"
    evening.play("life Ada -40")
    assert (hand.shot, hand.navigator.paths) == (None, [])


def test_a_guided_run_of_tags_is_begun_and_finished(evening, hand):
    hand.pick("Settings", "Tags", "Enrol the cards")
    assert hand.wake().title.startswith("Scan the card")
    hand.pick("Finish")
    assert (evening.table.snapshot.enrolment, hand.wake().title) == (None, "Tableside")


def test_the_login_is_two_presses_into_the_settings(hand):
    left = []
    hand.equipment.has_login, hand.equipment.leave_for_login = True, lambda: left.append(True)
    hand.pick("Settings", "Login")
    assert left == []
    hand.pick("Go to the login")
    assert left == [True]


@pytest.mark.parametrize("seed", range(2))
def test_a_hand_that_wanders_through_them_meets_no_fault(evening, hand, monkeypatch, caplog, seed):
    monkeypatch.setattr("companion.menus.pages.tonight.clock_is_trusted", lambda: True)
    every_page.furnish(evening.table, evening.inputs, hand.equipment, evening.folder)
    evening.table.room.power_off, hand.equipment.has_login = None, False
    rng, seen = random.Random(seed), set()
    for _ in range(150):
        if not hand.wake().navigator.paths and not evening.table.snapshot.enrolment:
            evening.wait(IDLE_IN_A_MENU)
            hand.pick("Tableside…") if evening.shot else hand.wake()
        label = hand.turn(rng.choice((0, 1, 2, 3, -2, -3))).label
        seen.update(path.partition(" ")[0] for path in hand.navigator.paths)
        hand.hold() if "USB" in label or rng.random() < 0.1 else hand.press()
    assert (caplog.records, len(seen) > 5) == ([], True)


@pytest.mark.parametrize(("label", "is_struck"), [("Combat", True), ("Turn +", False)])
def test_a_choice_strikes_out_the_line_that_it_corrects_and_a_counter_does_not(evening, hand, label, is_struck):
    evening.start("next", game="algomancy Ada Bo")
    line = [each for each in evening.table.log() if each.news.amend][-1]
    hand.pick("Tableside…", "Log", evening.text(line.news.message), label)
    corrected = next(each for each in evening.table.log() if each.depth == line.depth)
    assert (evening.table.match.head, corrected.struck) == (2, is_struck)
