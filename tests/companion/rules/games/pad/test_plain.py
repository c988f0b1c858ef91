import pytest

from companion.rules import Refusal, replay
from companion.rules.games.pad.turns import MOST_PLAYED
from tests.companion.rules.sitting import Sitting

from .sitting import scores, table


def pad(options="", actions="", players="Ada Bo Cy"):
    return Sitting(actions, game=f"pad {players} {options}")


def test_a_table_that_wants_only_the_score_sees_only_the_score():
    view = pad().view
    assert (view.controls, view.prompt, view.track, view.turn) == ((), None, None, None)
    assert all(len(panel.scores) == 1 and not panel.select and not panel.status for panel in view.panels)


def test_one_touch_changes_a_score_and_the_keypad_sets_it():
    game = pad(actions="score ada 5 BO −2 ada +1")
    assert scores(game) == [6, -2, 0]
    game.play(game.view.panels[2].scores[0].step(-1)).play(game.view.panels[0].scores[0].set(-9999))
    assert scores(game) == [-9999, -2, -1]
    assert game.match.steps[2].action == "score @3 -1"


@pytest.mark.parametrize(("players", "accepted"), [(0, False), (1, True), (12, True), (13, False)])
def test_one_to_twelve_players(players, accepted):
    line = " ".join(["game pad", *(f"P{seat}" for seat in range(players))])
    if accepted:
        assert replay(f"{line}\nend")["winners"] == [f"P{seat}" for seat in range(players)]
    else:
        with pytest.raises(Refusal, match="1 to 12 players"):
            replay(line)


@pytest.mark.parametrize(
    ("options", "actions", "winners", "ranks"),
    [
        ("", "score Ada 3 Bo 7; end", ["Bo"], (2, 1, 3)),
        ("", "score Ada 7 Bo 7; end", ["Ada", "Bo"], (1, 1, 3)),
        ("", "score Ada 7 Bo 7; end; end Bo", ["Bo"], (2, 1, 3)),
        ("wins=lowest", "score Ada 3 Bo 7; end", ["Cy"], (2, 3, 1)),
        ("target=10", "score Ada 9; score Bo 12", ["Bo"], (2, 1, 3)),
        ("target=10", "score Ada 10 Bo 11", ["Bo"], (2, 1, 3)),
        ("target=10 wins=lowest", "score Cy 1; set Ada score 10", ["Bo"], (3, 1, 2)),
        ("start=501 target=0 wins=lowest", "score Bo -500; score Cy -501", ["Cy"], (3, 2, 1)),
        ("rounds=2", "round Ada 5; score Bo 6; next", ["Bo"], (2, 1, 3)),
        ("rounds=on target=10", "score Ada 10; score Bo 11; next", ["Bo"], (2, 1, 3)),
        ("teams=2", "score Ada 2 Cy 2 Bo 3; end", ["Ada", "Cy"], (1, 2, 1)),
        ("wins=together target=10", "score Ada 5; score Bo 5", ["Ada", "Bo", "Cy"], ()),
        ("wins=together target=10", "score Ada 9; end", [], ()),
        ("wins=together", "won", ["Ada", "Bo", "Cy"], ()),
        ("", "lost", [], ()),
    ],
)
def test_who_wins(options, actions, winners, ranks):
    game = pad(options, actions)
    assert (game["over"], game["winners"], game.match.result.ranks) == (True, winners, ranks)
    assert list(game.match.result.scores) == scores(game)


def test_a_target_reached_at_the_same_time_can_be_entered_from_the_ending():
    game = pad("target=10", "score Bo 9; score Ada 10")
    entry = game.match.menu()(game.view.ending.choices[0].opens).entry
    game.match.play(*entry.actions(entry.with_value(entry.values, 1, 1)))
    assert game["winners"] == ["Ada", "Bo"]


def test_a_team_shares_a_panel_and_is_named_whole_at_the_end():
    game = pad("teams=2", "score Cy 4", "Ada Bo Cy Di")
    assert [game.text(panel.title) for panel in game.view.panels] == ["Ada & Cy", "Bo & Di"]
    game.play(game.menu("end").form.action([1]))
    assert (scores(game), game["winners"], game.match.result.teams) == ([4, 0, 4, 0], ["Bo", "Di"], (0, 1, 0, 1))


def test_rounds_are_entered_together_and_corrected_in_the_sheet():
    game = pad("rounds=on", "score Ada 2")
    entry = game.menu(game.view.controls[-1].opens).entry
    assert entry.values == (2, 0, 0)
    game.match.play(*entry.actions((3, -1, 0)))
    game.play(game.menu("rounds").grid.rows[0].cells[1].set(8)).play("score Cy 1")
    assert table(game, game.menu("rounds").grid) == {
        "Round 1": [3, 8, 0],
        "Round 2": [None, None, 1],
        "Total": [3, 8, 1],
    }
    assert (game["round"], game["Bo.rounds"]) == (2, [8])


def test_without_rounds_a_round_adds_up_and_the_state_does_not_grow():
    game = pad(actions="round Ada 3; round Ada 4; next")
    assert (game["Ada.score"], game["Ada.rounds"], game["round"]) == (7, [], 4)


def test_turns_go_round_from_the_first_player():
    game = pad("turns=on first=Bo", "next; next")
    assert (game["turn"], game["round"]) == ("Ada", 1)
    assert (game.play("next")["turn"], game["round"]) == ("Bo", 2)
    assert game.play("set turns off")["turn"] is None


def test_a_chess_clock_brings_turns_with_it():
    assert pad("chess=60", "wait 5; next")["clocks"]["chess_running"] == "Bo"


def test_a_title_stays_text():
    game = pad('title="{x} [b]Uno"')
    assert game["title"] == game.text(game.view.title) == game.text(game.match.game.title_of(game.match.setup))
    assert game["title"] == "{x} [b]Uno"


def test_the_usual_dice_and_a_real_one():
    game = pad()
    form = game.menu("dice d20").form
    assert (form.die, game.play(form.action([19])).said) == (True, "d20: 20")
    assert game.match.game.live_roll(game.match.state, "action", "17", 0) == ("roll action 17",)


@pytest.mark.parametrize(
    ("options", "line", "reason"),
    [
        ("start=1000000", "score Ada 1", "within ±1,000,000"),
        ("", "score Di 1", "“Di” is not playing"),
        ("", "set Ada scor 1", "Did you mean score?"),
        ("", "won", "not won together"),
        ("", "roll d6 7", "1 to 6"),
        ("rounds=on", "set Ada round 2 1", "from 1 to 1"),
    ],
)
def test_refused_actions(options, line, reason):
    assert reason in str(pad(options).refusal(line))


def test_rounds_have_a_limit_and_the_game_can_still_end():
    game = pad("rounds=on", "next;" * (MOST_PLAYED - 1))
    assert "500 rounds at most" in str(game.refusal("next"))
    assert game.play("score Bo 1; end")["winners"] == ["Bo"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("wins=low", "Option wins"),
        ("teams=4", "4 teams need"),
        ("target=0", "starts there"),
        ("target=1,000", "not a whole number"),
        ("turns=maybe", "on, off"),
        (f"title={'x' * 41}", "1 to 40"),
    ],
)
def test_refused_options(options, reason):
    with pytest.raises(Refusal, match=reason):
        pad(options)
