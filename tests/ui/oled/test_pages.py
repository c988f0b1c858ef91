from dataclasses import replace
from itertools import count

import pytest
from PIL import ImageChops

from companion.inputs import events
from companion.rules.text.message import plain
from tests.ui.oled.dialling import Hand
from tests.waiting import until
from ui.oled.choosing import NEWS_MS, REST_AFTER_MS, TAKING_TURNS_MS, choose_page
from ui.oled.display import Display, render
from ui.oled.drawing import draw
from ui.oled.lettering import Box, squeezed
from ui.oled.pages import Card, Clock, Emblem, Figure, Passage, Resting, Row, Spelling, Standings, Strip

LONG = "Wolfeschlegelsteinhausenbergerdorff-Anne"
SIZES = [(128, 64), (128, 32)]


def page(evening, later=0, hand=None):
    return choose_page(evening.table.snapshot, evening.now + later, hand and hand.shot)


def test_a_change_shows_large_and_then_the_standings(evening):
    evening.start("life Bo -1; life Bo -2", game="algomancy Ada Bo")
    assert page(evening) == Figure(Strip("Bo", tail="· Life"), "27", "−3")
    assert page(evening, NEWS_MS).rows == (Row("Ada", "30"), Row("Bo", "27"))


def test_a_find_and_a_refusal(evening):
    evening.start("find stone fire")
    assert page(evening) == Card(Strip("Ada"), "Fire stone", icon="stone fire")
    evening.start("life Bo -1", game="algomancy Ada Bo").table.play("life Zed -1")
    assert (page(evening).icon, "Zed" in page(evening).text) == ("warning", True)


def test_the_clock_that_runs_out_first_comes_before_a_change(evening):
    evening.start(game="primes Ada Bo countdown=10:00 turn_limit=30").wait(1000).play("prestige Bo +2")
    assert page(evening) == Clock(Strip("Bo", tail="2 (+2)"), "0:29")
    evening.wait(29_000)
    assert (page(evening).digits, page(evening).strip.text) == ("9:30", "Time!")
    strips = {page(evening, turn * TAKING_TURNS_MS).strip for turn in range(2, 5)}
    assert strips == {Strip("Countdown"), Strip("Ada", tail="0"), Strip("Bo", tail="2")}
    evening.play("pause")
    assert page(evening, NEWS_MS).strip == Strip("Paused")


def test_a_chess_clock_is_headed_by_its_owner_alone(evening):
    evening.start("next", game="primes Ada Bo chess=5:00")
    assert {page(evening, turn * TAKING_TURNS_MS).strip.text for turn in range(2, 6)} == {"Bo"}


def test_the_finale_waits_counts_in_and_runs(evening):
    evening.start("finale Ada")
    assert page(evening) == Emblem("ether", "Ada is Amos Daragon")
    assert page(evening.wait(6000)) == Clock(Strip("Press Next to start"), "4:00", closing=0)
    assert page(evening.button("next")) == Clock(Strip("Get ready"), "3")
    assert page(evening.wait(13_000)).digits == "3:50"
    assert page(evening, hand=Hand(evening).wake()).strip.corner == "3:50"


def test_a_games_own_party_and_its_track(evening):
    evening.start('power "Black Rose" +15', game="dreadforge Ada Bo")
    assert page(evening, NEWS_MS).rows[-1] == Row("Black Rose", "15", progress=0.5)


def test_an_ending_takes_turns_with_the_scores_and_then_rests(evening):
    evening.start("life Bo -30", game="algomancy Ada Bo")
    assert page(evening).text == "Ada wins"
    assert Row("Bo", "0", is_out=True) in page(evening, TAKING_TURNS_MS).rows
    assert isinstance(page(evening, REST_AFTER_MS), Resting)


def test_trouble_is_always_shown(evening):
    evening.start("life Bo -1", game="algomancy Ada Bo")
    unsaved = replace(evening.table.snapshot, unsaved="the disk is full")
    for later in (0, NEWS_MS):
        assert choose_page(unsaved, evening.now + later).strip == Strip("NOT SAVED", is_alarm=True)
    evening.inputs.handle(events.DeviceStatus("pn532 on /dev/ttyUSB0", plain("It is unplugged.")))
    assert page(evening, 10_000).strip == Strip("Check pn532 on ttyUSB0", is_alarm=True)


def test_between_games_it_points_to_the_dial_and_follows_it(evening):
    assert page(evening).note == "No game is open"
    assert choose_page(evening.table.snapshot, evening.now, has_dial=True).note == "Turn the dial to begin"
    hand = Hand(evening).pick("Score pad", "Add a player", "B").turn(14)
    assert page(evening, hand=hand) == Spelling(Strip("Player 1"), "B", "p", is_letter=True)
    hand.pick("Done", "Start")
    evening.table.play("shutdown")
    assert page(evening).text == "Shutting down"


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("players", [1, 2, 3, 4, 5, 8, 10, 11, 12])
def test_every_digit_of_every_score_shows_beside_the_longest_names(players, size):
    def screenfuls(rows):
        return [draw(Standings(Strip("Round 1"), tuple(rows), turn), size).tobytes() for turn in range(2)]

    rows = [Row(f"{seat}{LONG}", "-9999") for seat in range(players)]
    shown = screenfuls(rows)
    for seat in {0, players - 1}:
        for other in ("9999", "-1999", "-9991"):
            assert screenfuls([*rows[:seat], replace(rows[seat], score=other), *rows[seat + 1 :]]) != shown
    assert (shown[0] == shown[1]) == (size == (128, 64) or players <= 6)


def test_a_long_text_is_shown_whole_by_turns():
    text = f"Lay out the rooms, give {LONG} the crown, and then shuffle each of the three decks of events."
    parts = []
    for turn in count():
        parts += squeezed(text, Box(0, 0, 123, 22), turn)[1]
        if not parts[-1].endswith("…"):
            break
    assert "".join(parts).replace("…", "").replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize("size", SIZES)
def test_a_passage_scrolls_to_its_last_word(size):
    def last_screen(word):
        return draw(Passage(Strip("Rules"), "The second Moon starts at seven. " * 9 + word, (11, 12)), size)

    assert last_screen("End").tobytes() != last_screen("Fin").tobytes()


@pytest.mark.parametrize("game", ["amos", "algomancy", "primes", "dreadforge", "pad:five-dice"])
def test_each_stop_of_the_dial_is_drawn(evening, game):
    evening.table.play(f"game {game} {LONG} Дмитрий")
    hand = Hand(evening)
    for _ in range(hand.wake().shot.count):
        for size in SIZES:
            assert render(evening.table.snapshot, evening.now, size, hand.shot).crop((0, 12, 120, size[1])).getbbox()
        hand.turn(1)


def test_the_display_flashes_for_a_sound_and_moves_on_by_itself(evening):
    frames = []
    evening.start("life Bo -1", game="algomancy Ada Bo")
    snapshot = evening.table.snapshot
    display = Display(lambda drawing: frames.append(drawing((128, 64))), lambda: evening.now)
    display.update(snapshot, flash=True)
    until(lambda: len(frames) == 2)
    evening.now += NEWS_MS
    until(lambda: len(frames) == 3)
    display.close()
    assert frames[0].tobytes() == ImageChops.invert(frames[1]).tobytes()
    assert frames[2].tobytes() == render(snapshot, evening.now).tobytes() != frames[1].tobytes()
