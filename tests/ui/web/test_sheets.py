"""Score sheets and the pad editor on phones, in real Chromium."""

from playwright.sync_api import expect

from .browser import STOP_TIME
from .test_page import seated


def test_a_column_moves_on_by_itself_takes_sums_and_blanks_a_cell(table, new_phone):
    [ana] = seated(table.start("pad:seven-wonders Ana Ben Cy"), new_phone, "Ana", size=(320, 568))
    ana.tap("Score sheet", "−2", "14", "Other keys", "3", "+", "7", "Enter", "6", "+", "6", "−", "2")
    ana.photograph("own-column")
    ana.tap("Enter", "0", "0", "3", "2", "1")
    assert table["Ana.score"] == -2 + 4 + 10 + 10 + 21
    expect(ana.button("Ana: Wild symbols")).to_be_in_viewport(ratio=1)
    expect(ana.page.locator("thead th")).to_be_in_viewport()
    expect(ana.button("Ana: Total")).to_be_in_viewport()
    ana.photograph("own-column-end")
    ana.tap("Ana: Coins", "Leave blank", "Ana: Total").shows("3² + 2² + 1² + 7 × min(3, 2, 1)")
    ana.photograph("working")
    assert table["Ana.fields"]["coins"] is None


def test_everyone_enters_their_own_fields_and_the_last_ends_the_round(table, new_phone):
    phones = seated(table.start("pad:wizard Ana Ben Cy"), new_phone, "Ana", "Ben", "Cy")
    for phone, bid in zip(phones, "100", strict=True):
        phone.tap("Enter the round", bid)
    phones[0].photograph("own-round")
    phones[0].tap("1").shows("Waiting for Ben, Cy")
    phones[1].tap("0")
    assert table["round"] == 1
    phones[2].tap("0")
    assert (table["round"], table["Ana.score"], table["Cy.score"]) == (2, 30, 20)


def test_a_column_of_seven_wonders_takes_thirteen_touches(table, new_phone):
    [ana] = seated(table.start("pad:seven-wonders Ana Ben Cy Di"), new_phone, "Ana")
    touches = ("Score sheet", "6", "14", "10", "1", "3", "Enter", "4", "0", "3", "2", "1", "1")
    ana.tap(*touches)
    assert (table["Ana.score"], None in table["Ana.fields"].values()) == (68, False)
    assert len(touches) == 13 <= 2.2 * len(table["Ana.fields"])


def test_a_deal_of_tarot_takes_twelve_touches_and_the_result_has_its_chart(table, new_phone):
    [ana] = seated(table.start("pad:french-tarot Ana Ben Cy"), new_phone, "Ana")
    ana.tap("Enter the round", "Ben", "Garde")
    ana.photograph("tarot")
    ana.tap("2", "4", "9", "Enter", "Attack", "None", "Simple", "End the round…", "End the round")  # 12 in all
    assert table["Ben.score"] == 2 * 106
    table.play("set taker Cy; next; end")
    expect(ana.page.get_by_role("img", name="Round by round")).to_be_visible()
    ana.photograph("chart")


def test_a_sheet_of_turns_stays_open_for_the_next_player(table, new_phone):
    [ana] = seated(table.start("pad:darts Ana Ben"), new_phone, "Ana")
    ana.tap("Enter the turn", "6", "0", "+", "5", "Enter", "Ben: Bust", "4", "0", "Enter")
    assert (table["Ana.score"], table["Ben.score"], table["round"]) == (436, 501, 2)
    ana.photograph("darts")


def test_anothers_entry_does_not_move_the_cell_that_is_being_typed_in(table, new_phone):
    [ana] = seated(table.start("pad:seven-wonders Ana Ben Cy"), new_phone, "Ana")
    ana.tap("Score sheet")
    table.play("set Ana military 5")
    ana.tap("6")
    assert (table["Ana.fields"]["military"], table["Ana.fields"]["coins"]) == (6, None)


def test_a_tick_that_another_has_just_made_is_not_taken_in_silence(table, new_phone):
    [ana] = seated(table.start("pad:flip-7 Ana Ben"), new_phone, "Ana")
    spot = ana.tap("Enter the round").hesitate().spot("Ana: Bust")
    ana.page.evaluate(STOP_TIME)
    table.play("set Ana bust yes")
    ana.settle().touch(spot, 100).shows("changed under your finger")


def test_the_host_makes_a_pad(table, new_phone):
    host = new_phone().join(table.host_url, "More pads", "Make a pad")

    def write(text):
        host.page.get_by_role("textbox").fill(text)
        host.tap("Enter")

    write("Harbour")
    host.tap("Add a row")
    write("Gold")
    host.tap("Gold", "Points by a formula")
    write("floor(gold / 3")
    host.shows("should come")
    write("floor(gold / 3)")
    host.tap("Try it: Gold", "2", "0", "Enter").shows("6", "tr.strong")
    host.photograph("editor")
