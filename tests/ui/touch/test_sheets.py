"""Score sheets and the pad editor by touch, with the touches counted."""

import pytest

from companion.rules import Refusal
from companion.store import pad_files

from .conftest import NAMES

# A four-player game, row by row as the sheet asks for it.
WONDERS = {
    "military": (6, -2, 13, -6),
    "coins": (14, 3, 27, 8),
    "wonder": (10, 3, 7, 15),
    "civilian": (13, 31, 8, 22),
    "commercial": (4, 0, 6, 2),
    "guilds": (0, 9, 12, 5),
    "compasses": (3, 0, 1, 0),
    "gears": (2, 0, 1, 1),
    "tablets": (1, 1, 0, 0),
    "wilds": (1, 0, 0, 0),
}


def enter(app, value):
    """By one touch where the sheet offers it."""
    key = str(value).replace("-", "−")
    if not app.offers("Erase") and app.offers(key):
        app.tap(key)
    else:
        app.tap(*["Other keys"] * (not app.offers("Erase")), *key, "Enter")


def test_a_sheet_of_seven_wonders_takes_little_more_than_a_touch_a_cell(home):
    home.play(f"game pad:seven-wonders {' '.join(NAMES)}")
    home.tap("Score sheet")
    for value in (value for row in WONDERS.values() for value in row):
        enter(home, value)
        assert all(home.offers(f"{name}: Total") for name in NAMES)
    entered = {key: tuple(player["fields"][key] for player in home.state["players"]) for key in WONDERS}
    assert entered == WONDERS
    assert home.touches == 51 <= 2.2 * 40
    home.tap("Finish")
    assert (home.state["winners"], home.player("Ana")["score"]) == (["Ana"], 68)


def test_a_deal_of_tarot_takes_fourteen_touches_at_most(home):
    home.play(f"game pad:french-tarot {' '.join(NAMES)}")
    home.tap("Enter the round", "Dev", "Garde", "2", "4", "9", "Enter", "Attack", "None")
    home.tap("None", "None", "None", "Simple", "End the round")
    assert (home.touches, home.player("Dev")["score"]) == (14, 318)
    home.tap("Enter the round", "Ana", "Petite", "3", "3", "6", "End the round")
    assert (home.touches - 14, home.player("Ana")["score"]) == (7, -106 + 75)


def test_quick_zeros_all_count_and_a_cell_takes_a_sum_or_is_blanked(home):
    home.play("game pad:seven-wonders Ana Ben Cy")
    home.tap("Score sheet", "Ana: Wonder")
    home.tap("0", "0", "0", after=150)
    home.tap("6", "+", "6", "−", "2", "Ben: Wonder", "Leave blank")
    fields = [player["fields"] for player in home.state["players"]]
    assert ([each["wonder"] for each in fields], fields[0]["civilian"]) == ([0, None, 0], 10)


def test_a_throw_is_one_touch_and_the_sheet_closes_with_the_game(home):
    home.play("game pad:molkky Ana Ben start=40")
    home.tap("Enter the turn", "12", "0", "5", "10")
    assert (home.state["winners"], home.player("Ana")["score"]) == (["Ben"], 30)
    home.wait(10)
    assert home.offers("Rematch")


def test_a_round_of_points_keeps_what_is_typed_while_a_phone_enters_its_own(home):
    home.play("game pad:rummy Ana Ben Cy")
    home.tap("Enter the round", "5", "+", "5", "Next number", "2", ".", "5")
    home.play("enter Cy 7")
    home.tap("End the round")
    assert [player["score"] for player in home.state["players"]] == [10, 2.5, 7]


def test_a_total_is_in_sight_on_every_page_and_opens_its_working(home):
    home.play("game pad:french-tarot Ana Ben Cy", *["set taker Ana", "next"] * 22, "end")
    home.wait(10)
    while home.offers("Further"):
        home.tap("Further")
        assert (home.shows("Total"), home.shows("Round ")) == (True, True)
    home.tap("Ben: Total", "Points: Round 1")
    assert home.shows("(25 + abs(−56)) × 1 = 81")


def test_commander_damage_is_named_on_the_panel(home):
    home.play(f"game pad:commander {' '.join(NAMES)}")
    home.tap("Ben: Commander damage", "Now: Commander damage from Dev", "7", "Add", "Done")
    assert (home.shows("Dev 7"), home.shows("Poison"), home.player("Ben")["score"]) == (True, True, 33)


def test_joining_leaving_and_the_target_by_touch(home):
    home.play("game pad Ana Ben target=10", "score Ben 8")
    home.tap("Menu", "Join or leave…", "Someone joins…", *"cy", "Done", "Cy plus")
    home.tap("Menu", "Join or leave…", "Let Ben leave", "Menu", "Scores by rank")
    assert [text for text in home.texts if text in ("Ana", "Ben", "Cy")] == ["Cy", "Ana", "Ben"]
    home.tap("Back", "Target and who wins…", "Play to", "1", "Set")
    assert home.state["winners"] == ["Cy"]


def test_a_false_start_is_thrown_away_and_brought_back(home):
    home.play("game pad Ana Ben title=Oops", "score Ana 3")
    home.tap("Menu", "Throw this game away")
    assert not home.shows("Oops")
    home.tap("Undo")
    assert home.player("Ana")["score"] == 3


def test_play_to_opens_a_keypad(home):
    home.tap("Score pad", "Play to", "5", "0", "Done")
    assert (home.shows("50"), home.offers("q")) == (True, False)


def test_a_simple_game_is_made_in_seven_touches_besides_its_name(home):
    home.tap("More pads", "Make a pad", *"uno", "Done", "Who wins", "The end", "At 500 points", "Scored")
    terms = pad_files.shelf(home.live.data).find("pad:uno").sheet.terms
    assert (home.touches - len("uno"), terms.wins, terms.target, terms.by_rounds) == (7, "lowest", 500, True)
    home.tap("Add a row", *"cards", "Done", "Try it: Cards", "4", "2", "Enter")
    assert home.texts.count("42") == 3
    home.tap("Next", "Delete")
    with pytest.raises(Refusal):
        pad_files.shelf(home.live.data).find("pad:uno")
    home.tap("Undo", "U", "Uno")
    assert home.offers("Add a player")


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_the_black_rose_moves_nobody_from_their_side_of_the_table(home, count):
    names = [*NAMES, "Eve"][:count]

    def far_side():
        return [name for name in names if home.where(f"{name} plus")[1] > 240]

    home.play("prefer layout standing", f"game pad {' '.join(names)}")
    expected = far_side()
    home.play(f"game dreadforge {' '.join(names)}")
    assert far_side() == expected
