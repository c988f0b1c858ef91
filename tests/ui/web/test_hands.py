"""Hurried hands on the real pages: each of these once gave a wrong result."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from companion.table.touches import Touches

from .crowd import KINDS, Crowd, Tally
from .wifi import SlowPhone

SMALL_PHONE = (320, 568)


def seated(table, new_phone, *names, **options):
    phones = [new_phone(kind=SlowPhone, **options).join(table.url, name) for name in names]
    for phone in phones:
        phone.stop_time()
    return phones


@pytest.mark.parametrize("gap", [150, 700])
def test_a_double_tap_passes_one_turn_and_enters_one_roll(table, new_phone, gap):
    [ana] = seated(table.start("amos Ana Ben Cy"), new_phone, "Ana")
    ana.double_tap("Next", gap)
    assert (table["turn"], ana.word) == ("Ben", "Tapped twice: it counts once.")
    table.play("turn Ana;fight Ben")
    ana.double_tap("7", gap)
    ana.shows("For Ben")
    assert table.ask(lambda table: table.match.head) == 4


def test_two_people_who_tap_next_a_moment_apart_pass_one_turn(table, new_phone):
    ana, ben = seated(table.start("amos Ana Ben Cy"), new_phone, "Ana", "Ben")
    ana.tap("Next")
    ben.tap("Next", after=900)
    assert (table["turn"], ben.word[:26]) == ("Ben", "Someone has just done that")
    ben.tap("Next")
    assert table["turn"] == "Cy"


def test_a_phone_that_has_just_come_back_has_not_long_been_looking(table, new_phone):
    [ben] = seated(table.start("amos Ana Ben Cy"), new_phone, "Ben")
    ben.page.evaluate('import("/static/app.js").then(({ app }) => { app.link.socket.onmessage = null; })')
    assert table.client().play("next") is None
    ben.page.evaluate('document.dispatchEvent(new Event("visibilitychange"))')
    ben.shows("Ben", ".panel.lit")
    ben.tap("Next", after=600)
    assert (table["turn"], ben.word[:26]) == ("Ben", "Someone has just done that")


def test_the_last_stone_tapped_twice_and_by_two_wins_nothing(table, new_phone):
    table.start("amos Ana Ben", "set Ben fire 4;set Ben water 4;set Ben air 4;set Ben earth 3;finale Ana;resume")
    ana, ben = seated(table, new_phone, "Ana", "Ben")
    spot = ana.spot("Ben: Earth stone")
    ben.double_tap("Ben: Earth stone")
    ana.settle().touch(spot, after=200)
    assert (table["over"], table["Ben.masks"]["earth"], table["Ben.loose"]) == (False, 4, {})
    assert ana.word


def test_no_tap_that_was_meant_for_the_game_starts_a_rematch_and_one_can_be_undone(table, new_phone):
    [ana] = seated(table.start("primes Ana Ben"), new_phone, "Ana")
    spots = [ana.spot(name) for name in ("Next", "Ana: Prestige: more", "Ana: Prestige: less", "Ben")]
    table.play("prestige Ben +25")
    for spot in spots:
        ana.settle().touch(spot)
    assert table["winners"] == ["Ben"]
    ana.page.reload()
    assert ana.tap("Rematch").text(".undo small") == ["Rematch"]
    ana.tap("Undo")
    assert table["winners"] == ["Ben"]


def test_a_defeat_that_two_people_report_pays_once(table, new_phone):
    ana, ben = seated(table.start("dreadforge Ana Ben Cy"), new_phone, "Ana", "Ben")
    ben.tap("Defeat or Room", "Cy")
    ana.tap("Defeat or Room", "Cy", "Ana", "Ana", "Ben", "Score")
    paid = table.state
    ben.tap("Ana", "Ana", "Score")
    assert (table.state, ben.word[:26], ben.text(".panel .name")) == (paid, "Someone has just done that", ["Ben"])


def test_everyone_enters_their_own_round(table, new_phone):
    table.start("pad:hearts Ana Ben Cy Di", "round Ana 95 Ben 16 Cy 35 Di 36")
    ana, ben = seated(table, new_phone, "Ana", "Ben")
    ben.tap("Enter the round", "2", "1")
    ana.tap("Enter the round", "5", "Enter").shows("Waiting for Ben, Cy, Di")
    ana.photograph("round")
    ben.tap("Enter")
    assert not table["over"]
    ben.tap("End the round…").shows("Cy gets 0, Di gets 0")
    ben.tap("End the round")
    assert ([player["score"] for player in table["players"]], table["winners"]) == ([100, 37, 35, 36], ["Cy"])


def test_quick_entry_always_wins_even_on_slow_wifi(table, new_phone):
    [ana] = seated(table.start("dreadforge Ana Ben"), new_phone, "Ana")
    spot = ana.hold().spot("Ana: Power: more")
    for _ in range(3):
        ana.tap_blindly(spot, 150)
    expect(ana.button("Ana: Power: more")).to_have_attribute("data-touch", "sent")
    ana.shows("+3", ".change.waiting")
    ana.shows("Sending… (3)", ".pills")
    ana.catch_up()
    expect(ana.button("Ana: Power: more")).to_have_attribute("data-touch", "arrived")
    spot = ana.tap("Menu", "Corrections", "Ana").hold().spot("Solved Quests: more")
    for _ in range(3):
        ana.tap_blindly(spot, 150)
    ana.catch_up()
    assert (table["Ana.power"], table["Ana.quests"]) == (3, 3)


def test_three_ether_numbers_are_taken_as_quickly_as_they_come(table, new_phone):
    full = ";".join(f"set Ana {element} 4" for element in ("fire", "water", "air", "earth"))
    [ana] = seated(table.start("amos Ana Ben", f"next;{full};next"), new_phone, "Ana")
    ana.tap("2").tap("3", "4", after=150).tap("3", after=300)
    assert table["amos"] == "Ana"


def test_an_impatient_finger_on_slow_wifi_is_told_to_wait(table, new_phone):
    [ana] = seated(table.start("amos Ana Ben Cy"), new_phone, "Ana")
    spot = ana.hold().spot("Next")
    ana.tap_blindly(spot, 1500).tap_blindly(spot, 2000)
    assert (len(ana.on_the_way), ana.word) == (1, "That is on its way to the table.")
    ana.catch_up()
    assert table["turn"] == "Ben"


def test_either_side_of_a_fight_rolls_first_and_its_keys_need_no_scrolling(table, new_phone):
    ana, ben = seated(table.start("amos Ana Ben", "find Ben stone fire"), new_phone, "Ana", "Ben", size=SMALL_PHONE)
    assert ben.page.locator("button.who").count() == 0
    ben.tap("Other…", "Combat +1", "Ana")
    for name in ("1", "12", "Roll for me"):
        expect(ana.button(name)).to_be_in_viewport(ratio=1)
        assert ana.spot(name)[1] < ana.page.locator("footer").bounding_box()["y"]
    ana.photograph("small-fight")
    ana.tap("12")
    ben.tap("1")
    assert table["Ana.loose"] == {"fire": 1}


def test_a_phone_takes_back_its_own_change_long_after_and_corrects_from_the_log(table, new_phone):
    [ana] = seated(table.start("algomancy Ana Ben"), new_phone, "Ana")
    ana.tap("Ana: Life: less", "Ana: Life: less")
    table.play("life Ben -4;step").skip(60)
    ana.tap("Menu", "Take back −2")
    assert (table["Ana.life"], table["Ben.life"], table["phase"]) == (30, 26, "draft")
    table.start("amos Ana Ben", "find Ana stone fire;find Ana mask fire;next")
    ana.tap("Menu", "Log").photograph("log")
    ana.hesitate().page.locator("button.line", has_text="fire mask").tap()
    ana.tap("Strike it out").shows("fire mask", ".struck")
    assert (table["Ana.masks"], table["Ana.loose"]) == ({}, {"fire": 1})


def test_the_browsers_back_closes_one_page(table, new_phone):
    [ana] = seated(table.start("dreadforge Ana Ben Cy"), new_phone, "Ana")
    ana.tap("Menu", "Clocks", "Other…")
    for title in ("Clocks", "Black Rose Wars", "Black Rose Wars"):
        assert ana.button("Back").is_visible()
        ana.page.go_back()
        ana.settle().shows(title, "h1")
    assert (ana.button("Back").count(), ana.page.evaluate("history.state")) == (0, None)
    ana.tap("Defeat or Room", "Cy", "Ana", "Ana", "Score")
    ana.page.wait_for_function("() => history.state === null")


@pytest.fixture
def crowd(table, browser):
    with closing(Crowd(table, browser, size=3)) as crowd:
        yield crowd
        assert [fault for phone in crowd.phones for fault in phone.faults] == []


def test_a_crowd_gets_no_game_wrong(crowd):
    tally = Tally()
    for seed, kind in enumerate(KINDS):
        crowd.play(kind, seed, tally, events=5)
    assert (tally.wrong, tally.silent) == ([], [])
    assert min(tally.counts[each] for each in ("double taps", "second reports", "slow")) > 5


def test_the_crowd_notices_a_table_that_takes_every_touch(crowd, monkeypatch):
    monkeypatch.setattr(Touches, "admit", lambda _, touch, *more: (touch.actions, False))
    crowd.play("Amos Daragon", 0, tally := Tally())
    assert tally.wrong
