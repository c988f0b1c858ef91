"""People come and go, and change their minds."""

import pytest

from companion.rules import Refusal, replay
from companion.rules.engine import record
from companion.store import pad_files
from tests.companion.rules.sitting import Sitting

from .sitting import on_pad, on_shipped, scores
from .test_shipped import FOUR, places


def plain(actions, options=""):
    return Sitting(actions, game=f"pad Ada Bo Cy {options}")


def test_a_newcomer_is_seated_last_and_undo_unseats_them():
    game = plain("round Ada 4; join “Di D”; score @4 1", "start=5 rounds=on chess=60")
    assert (scores(game), game["Di D.rounds"], game["clocks"]["chess"]["Di D"]) == ([9, 5, 5, 6], [0], 60)
    assert replay(record.export(game.match)) == game.match.report()
    assert game.play("undo 2").match.names == ("Ada", "Bo", "Cy")
    assert game.play("redo").match.setup.names[-1] == "Di D"


@pytest.mark.parametrize(
    ("actions", "line", "reason"),
    [
        ("", "join ADA", "read the same"),
        ("", "join @2", "stands for a seat"),
        ("; ".join(f"join P{n}" for n in range(9)), "join Zed", "12 players at most"),
        ("leave Bo", "leave Bo", "has left already"),
        ("leave Bo", "turn Bo", "takes no turns"),
        ("leave Bo; leave Cy", "leave Ada", "last at the table"),
    ],
)
def test_who_cannot_join_or_leave(actions, line, reason):
    assert reason in str(plain(actions).refusal(line))


def test_one_who_left_keeps_their_score_cannot_win_and_may_come_back():
    game = plain("score Ada 1 Bo 9 Cy 5; leave Bo; leave Cy; end")
    assert (game["winners"], places(game), scores(game)) == (["Ada"], [1, 3, 2], [1, 9, 5])
    assert game.play("undo; join bo; end")["winners"] == ["Bo"]
    assert game.match.rematch().names == ("Ada", "Bo")


def test_one_who_leaves_in_their_turn_hands_it_on_and_is_not_waited_for():
    assert plain("leave Ada", "turns=on")["turn"] == plain("leave Ada; set turns on")["turn"] == "Bo"
    assert plain("enter Ada 1; leave Bo; enter Cy 2", "rounds=on")["round"] == 2


def test_those_who_are_out_are_placed_the_later_the_better_and_before_those_who_left():
    game = on_shipped("life", "score Ada -20; leave Bo; score Cy -30", FOUR)
    assert (game["winners"], places(game)) == (["Di"], [3, 4, 2, 1])
    assert places(on_shipped("life", "score Ada -20 Bo -25")) == [2, 2, 1]


def test_a_newcomer_fills_the_team_that_someone_left():
    game = on_shipped("belote", "round Ada 5 Bo 9; leave Bo; join Ed; end", FOUR)
    assert (game["winners"], places(game), game["Ed.score"]) == (["Di", "Ed"], [2, 3, 2, 1, 1], 9)


def test_a_round_is_scored_among_those_who_sat_in_it():
    deal = "set taker Ada; set oudlers 3; set card-points 36; next; "
    game = on_shipped("french-tarot", f"{deal} join Di; set round 1 contract garde")
    assert scores(game) == [100, -50, -50, 0]
    assert "played without Di" in str(game.refusal("set round 1 taker Di"))
    assert scores(game.play(f"leave Bo; {deal}")) == [150, -50, -75, -25]


def test_a_sheet_is_scored_among_those_who_sit_now():
    game = on_shipped("cascadia", "set Ada rivers 3; set Bo rivers 2", "Ada Bo")
    assert (scores(game), scores(game.play("join Cy"))) == ([5, 2], [6, 3, 0])
    assert scores(game.play("leave Ada; set Cy rivers 9")) == [6, 2, 11]


def test_the_target_and_who_wins_change_in_mid_game():
    game = plain("score Ada 9 Bo 3 Cy 4; set target 50", "target=10")
    assert not game.play("score Ada 5").play(*game.menu("terms").choices[1].actions)["over"]
    assert (game.play("set target off; set target 12")["winners"], game["target"]) == (["Bo"], 12)


def test_points_are_added_exactly():
    game = plain("score Ada 0.1; score Ada 0,2; set Bo score 6+6-2.5; round Cy −1.25", "rounds=on")
    assert scores(game) == [0.3, 9.5, -1.25]
    assert (game.view.panels[0].scores[0].step(1), game.match.steps[3].action) == ("score @1 +1", "set @2 score 9.5")
    for number in ("1,000", "10.000", "1e3", "2+", "0.1234567"):
        assert "is not a number" in str(game.refusal(f"score Ada {number}"))


def test_categories_start_blank_each_round_and_add_up():
    bonus = 'bonuses = { name = "Fleet", categories = ["Ships"], at_least = 6, points = 10 }'
    game = on_pad(f'rounds = 3\ncategories = ["Ships"]\n{bonus}', "set Ada ships 5")
    assert scores(game.play("round Ada 1; set Ada ships 3"))[0] == 19
    assert (scores(game.play("next; set Ada ships 1; end"))[0], game["Ada.categories"]) == (20, {"ships": 9})


@pytest.mark.parametrize("path", sorted(pad_files.SHIPPED.iterdir()), ids=lambda path: path.stem)
def test_every_pad_takes_the_plain_pads_options(path):
    game = on_shipped(path.stem, players=f"{FOUR} start=3 teams=2 target=15 wins=lowest")
    assert (game["Cy.team"], game["target"], game["wins"]) == (1, 15, "lowest")


def test_a_start_that_is_already_out_is_refused():
    with pytest.raises(Refusal, match="over at once"):
        on_shipped("life", players="Ada Bo start=0")


def test_a_hundred_sided_die():
    game = plain("")
    assert game.play(*game.menu("dice d100").entry.actions((73,)))["rolls"] == {"d100": "73"}
