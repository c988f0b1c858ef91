"""The corners of each shipped pad's rules. Each expected score was worked out from the rules, not by the pad."""

import pytest

from companion.store import pad_files

from .sitting import on_shipped, scores

FOUR = "Ada Bo Cy Di"


def each(field, *values):
    """Sets a field for the players in seat order."""
    return "; ".join(f"set @{seat} {field} {value}" for seat, value in enumerate(values, 1)) + "; "


def seats(count):
    return " ".join(f"P{seat}" for seat in range(count))


def places(game):
    return [player["place"] for player in game["players"]]


@pytest.mark.parametrize("path", sorted(pad_files.SHIPPED.iterdir()), ids=lambda path: path.stem)
def test_each_file_is_short_and_its_examples_hold(path):
    pad, examples = pad_files.check(path)
    assert len(pad.definition.splitlines()) <= 80
    assert examples or not pad.sheet.maths.named


TAROT = "set taker Ada; set oudlers 2; "
SCORED = [
    ("seven-wonders", 3, "set @1 wilds 2; set @2 wilds 2; set @2 gears 1; set @3 wilds 2; set @3 gears 4", [4, 10, 36]),
    ("seven-wonders", 3, each("coins", 2, 3, 8) + "set @1 military -6", [-6, 1, 2]),
    ("wingspan", 4, each("goal-two", 2, 2, 2, 2), [2, 2, 2, 2]),
    ("wingspan", 4, each("goal-three", 5, 4, 1, 1), [6, 3, 1, 1]),
    ("wingspan", 2, each("goal-four", 9, 0) + "set goal-side blue", [5, 0]),
    ("agricola", 1, "set @1 fields 1; set @1 boar 7; set @1 rooms 5; set @1 card-points -3", [-5]),
    ("ticket-to-ride", 2, each("longest-path", 0, 0), [0, 0]),
    ("cascadia", 1, "set @1 rivers 7; set @1 forests 6", [15]),
    ("cascadia", 2, each("rivers", 3, 3) + each("forests", 1, 0), [7, 4]),
    ("cascadia", 4, each("rivers", 3, 3, 3, 2) + each("forests", 5, 0, 0, 0), [12, 4, 4, 2]),
    ("cascadia", 4, each("rivers", 6, 4, 4, 1), [9, 4, 4, 1]),
    ("skull-king", 8, "next; " * 9 + "set @1 tricks 8; next", [360, *[520] * 7]),
    ("french-tarot", 3, TAROT + "set card-points 41; next", [50, -25, -25]),
    ("french-tarot", 3, TAROT + "set card-points 40.5; set contract garde-contre; next", [-312, 156, 156]),
    ("french-tarot", 4, TAROT + "set partner Bo; set card-points 41; next", [75, -25, -25, -25]),
    ("french-tarot", 5, TAROT + "set partner Ada; set card-points 41; next", [100, -25, -25, -25, -25]),
    ("french-tarot", 3, TAROT + "set card-points 71; set chelem announced-failed; next", [-290, 145, 145]),
    ("french-tarot", 3, "set card-points 60; set @1 poignee triple; next", [0, 0, 0]),
    ("belote-deals", 4, "set taker Ada; set card-points 150; set capot Bo; set belote Cy; next", [20, 252] * 2),
    ("belote-deals", 4, "set taker Ada; set card-points 71; set belote Ada; next", [0, 91] * 2),
    ("belote-deals", 4, "set taker Ada; set card-points 90; set belote Bo; next", [0, 182] * 2),
    (
        "belote-deals",
        4,
        "set taker Ada; set card-points 81; next; next; set taker Bo; set card-points 81; next; "
        "set taker Bo; set card-points 100; next",
        [81 + 62, 81 + 100 + 162] * 2,
    ),
    ("belote-deals", 4, "set card-points 100; set belote Ada; next", [0] * 4),
    ("spades", 4, each("bid", 0, 0, 0, 1) + each("tricks", 0, 0, 0, 13) + "set Ada blind yes; next", [300, 22] * 2),
    ("spades", 4, each("bid", 3, 3, 3, 3) + each("tricks", 3, 4, 3, 3) + "set Ada blind yes; next", [60, 61] * 2),
    ("skyjo", 2, each("cards", -2, -5) + "set closer Ada; next", [-2, -5]),
    ("flip-7", 2, each("numbers", 10, 10) + each("seven", "yes", "yes") + "set Bo bust yes; next", [25, 0]),
    ("hearts", 3, "set Ada hearts 13; set queen Bo; next", [13, 13, 0]),
    ("hearts", 3, "round Ada 26", [26, 0, 0]),
    ("hearts", 3, "set Ada hearts 4; round Ada 4 Bo 22", [4, 22, 0]),
    ("hearts", 3, "set Ada hearts 13; set queen Ada; next; set Bo round 1 5", [0, 5, 26]),
    ("hearts", 3, "set Ada hearts 13; set queen Ada; next; set Bo round 1 5; set Bo round 1 none", [0, 26, 26]),
    ("hearts", 3, "score Ada 2; set Ada hearts 3; next; add Ada round 1 +1; set Ada round 1 hearts 5", [8, 0, 0]),
    ("catan", 3, "add Ada longest-road 1; add Bo longest-road 1; add Ada longest-road -1", [2, 4, 2]),
    ("five-dice", 1, "set Ada five-of-a-kind 50; set Ada extra-five-of-a-kind 12; set Ada five-of-a-kind 0", [0]),
    ("belote", 4, "round Ada 100; set Ada score 120; round Ada 82; set Ada round 1 90", [192, 0] * 2),
    ("commander", 2, "add Ada commander-damage Bo 9; set Ada commander-damage Bo 4; set Bo life 3", [36, 3]),
    ("darts", 1, "set Ada visit 180; next; set Ada visit 60; set Ada bust yes; next; set visit 21; end", [321]),
]


@pytest.mark.parametrize(("pad", "players", "actions", "expected"), SCORED)
def test_scores(pad, players, actions, expected):
    names = " ".join([*FOUR.split(), "Ed", "Flo", "Gus", "Hal"][:players])
    assert scores(on_shipped(pad, actions, names)) == expected


@pytest.mark.parametrize(
    ("pad", "players", "rounds"),
    [("wizard", 3, 20), ("wizard", 6, 10), ("oh-hell", 5, 19), ("oh-hell", 6, 15), ("oh-hell", 7, 13)],
)
def test_how_many_rounds(pad, players, rounds):
    game = on_shipped(pad, "next;" * (rounds - 1), seats(players))
    assert (game["over"], game.play("next")["over"], game["round"]) == (False, True, rounds)


@pytest.mark.parametrize(
    ("pad", "line", "reason"),
    [
        ("seven-wonders", "set Ada wilds 3", "cannot go above 2"),
        ("seven-wonders", "set Ada coins -1", "cannot go below 0"),
        ("seven-wonders", "set Ada coins 2.5", "steps of 1"),
        ("french-tarot", "set card-points 40.25", "steps of 0.5"),
        ("french-tarot", "set contract gard", "Did you mean garde?"),
        ("french-tarot", "set taker Zed", "“Zed” is not playing"),
        ("french-tarot", "set Ada taker Ada", "belongs to the table"),
        ("french-tarot", "add contract 1", "can only be set"),
        ("wizard", "set Ada round 2 bid 1", "from 1 to 1"),
        ("flip-7", "set Ada bust 7", "yes, no"),
        ("darts", "set Bo visit 20", "It is Ada’s turn"),
        ("darts", "set Bo round 1 visit 20", "Round 1 is played without Bo"),
        ("darts", "set turns off", "turn by turn"),
        ("molkky", "set target off", "needs a target"),
        ("commander", "add Ada commander-damage Ada 1", "each opponent"),
        ("commander", "add Ada commander-damage Bo -1", "cannot go below 0"),
    ],
)
def test_refusals(pad, line, reason):
    assert reason in str(on_shipped(pad).refusal(line))


def test_tie_breaks_order_every_place_and_the_result_names_the_one_that_decided():
    game = on_shipped("ticket-to-ride", each("tickets-made", 10, 0, 10, 10) + "set Bo longest-path 1; end", FOUR)
    assert (places(game), game.text(game.view.ending.lines[0])) == (
        [2, 1, 2, 2],
        "Level on points. Decided by: Longest",
    )
    assert places(game.play("undo; set Di ticket-count 1; end")) == [3, 2, 3, 1]


def test_a_tie_at_the_target_plays_on():
    game = on_shipped("flip-7", "round Ada 200 Bo 200")
    assert (game["over"], game.text(game.view.headline)) == (False, "Round 2 · Level at the target: play on")
    assert game.play("round Cy 201")["winners"] == ["Cy"]
    assert on_shipped("ligretto", "round Ada 99 Bo 99")["winners"] == ["Ada", "Bo"]


def test_a_correction_redoes_what_was_carried():
    game = on_shipped("spades", (each("bid", 1, 3, 1, 3) + each("tricks", 6, 3, 1, 3) + "next;") * 2, FOUR)
    assert scores(game)[0] == 2 * 25 - 100
    game.play("set Ada round 1 bid 2")
    assert (scores(game)[0], game["Ada.rounds"], game.text(game.view.panels[0].status)) == (
        59,
        [34, 25],
        "Bags: 9, Last round: 25",
    )


def test_checks_count_once_a_round_has_ended_and_follow_corrections():
    game = on_shipped("oh-hell", "set Ada bid 10")
    assert game["warnings"] == 0
    assert (game.play("next")["warnings"], "Please check: The tricks" in game.said) == (2, True)
    assert game.menu("checks").choices[0].opens == "fields 1"
    assert game.play("set Bo round 1 tricks 10")["warnings"] == 1
    assert on_shipped("hearts", "round Bo 26 Cy 26; round Ada 26; round Ada 25")["warnings"] == 1
    assert on_shipped("ticket-to-ride", each("length-five", 10, 9, 10))["warnings"] == 2
    assert on_shipped("darts", "set visit 179; next; set visit 180; next; set visit 163")["warnings"] == 1


def test_a_corrected_dart_can_turn_a_later_visit_into_a_bust():
    game = on_shipped("darts", "set visit 20; next; set visit 70; next", "Ada start=101")
    assert (scores(game), scores(game.play("set Ada round 1 visit 30"))) == ([11], [71])
    game.play("set Ada score 40; set visit 38; next; set Ada round 1 visit 29")
    assert scores(game) == [101 - 29 - 70 - 31]


def test_a_correction_puts_a_thrower_out_or_brings_them_back():
    rounds = "".join(f"set throw {throw}; next; " for throw in (0, 1, 1, 0, 1, 1, 0, 1, 1, 1))
    game = on_shipped("molkky", rounds)
    assert (game["Ada.out"], game["turn"]) == (True, "Cy")
    assert not game.play("set Ada round 2 throw 4")["Ada.out"]
    game.play("set Cy round 1 throw 0; set Cy round 2 throw 0; set Cy round 3 throw 0")
    assert (game["Cy.out"], game["turn"], game["round"], scores(game)) == (True, "Ada", 5, [4, 4, 0])
    game.play("set Ada round 2 throw 0")
    assert (game["winners"], places(game)) == (["Bo"], [3, 1, 2])


def test_catan_is_won_at_once_where_turns_are_not_tracked():
    assert on_shipped("catan", "set turns off; set Cy cities 4")["winners"] == ["Cy"]
    assert on_shipped("catan", "set Cy cities 4", "Ada Bo Cy turns=off")["winners"] == ["Cy"]
    game = on_shipped("catan", "set Bo cities 4; set Bo point-cards 1; set Ada cities 4")
    assert (game["winners"], places(game)) == (["Ada"], [1, 2, 3])


def test_a_tray_offers_what_each_box_would_score():
    game = on_shipped("five-dice", "set Ada chance 9", "Ada")
    game.play(*game.match.game.live_roll(game.match.state, "tray", "3 3 3 5 5", 0))
    cells = {game.text(row.label): row.cells[0] for row in game.menu("categories").grid.rows}
    offers = {name: game.text(cell.shown) for name, cell in cells.items() if getattr(cell, "offer", "")}
    assert (offers["Threes"], offers["Three of a kind"], offers["Small straight"]) == ("9", "19", "0")
    assert ("Chance" not in offers, scores(game.play(cells["Full house"].offer))) == (True, [34])
    assert not game.menu("categories").grid.rows[0].cells[0].offer
    assert "Leave all 5 dice" in game.play("roll tray 1 2").said
