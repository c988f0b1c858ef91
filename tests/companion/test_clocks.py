import pytest

from companion.rules import Refusal, replay
from companion.rules.engine import record
from tests.companion.rules.sitting import Sitting


def sit(options, actions="", game="amos Ada Bo Cy"):
    return Sitting(actions, game=f"{game} {options}")


@pytest.mark.parametrize(("written", "seconds"), [("90", 90), ("1:30", 90), ("0.25", 0.25), ("60:00", 3600)])
def test_a_length_is_seconds_or_minutes_and_seconds(written, seconds):
    assert sit(f"countdown={written}")["clocks"] == {"countdown": seconds}


@pytest.mark.parametrize(
    "option", ["countdown=0", "countdown=1:75", "countdown=-5", "turn_limit=soon", "chess=5+x", "chess=+5", "chess="]
)
def test_a_bad_length_names_its_option(option):
    with pytest.raises(Refusal, match=f"Option {option.partition('=')[0]}"):
        sit(option)


def test_a_game_without_clocks_reports_none():
    assert "clocks" not in sit("countdown=off").match.report()


def test_a_countdown_runs_out_once_and_play_goes_on():
    game = sit("countdown=10", "wait 4; pause; wait 99; resume", "pad Ada Bo")
    assert game["seconds_left"] == 6
    assert game.play("wait 7").said == "Time is up"
    assert game.play("wait 7").said == ""
    assert (game.play("score Ada +1")["over"], game["seconds_left"]) == (False, 0)


def test_each_turn_has_the_whole_limit_and_undo_gives_no_time_back():
    game = sit("turn_limit=30", "wait 20; next; wait 5")
    assert game["clocks"] == {"turn_limit": 25}
    assert game.play("undo")["clocks"] == {"turn_limit": 5}
    assert game.play("redo")["clocks"] == {"turn_limit": 25}
    assert game.play("wait 25").said == "This turn’s time is up"


def test_a_chess_clock_follows_the_turn_and_adds_its_increment():
    game = sit("chess=60+2 first=Bo", "wait 10; next; wait 1.5")
    assert game["clocks"] == {"chess": {"Ada": 60, "Bo": 52, "Cy": 58.5}, "chess_running": "Cy"}
    assert game.play("wait 60").said == "Cy is out of time"
    assert game.play("next")["clocks"]["chess"]["Cy"] == 0


def test_where_all_play_at_once_the_chess_clock_is_passed_by_hand_and_skips_the_fallen():
    game = sit("chess=60", "life Bo -30; wait 5; clock pass; wait 2; next", "algomancy Ada Bo Cy")
    assert game["clocks"] == {"chess": {"Ada": 55, "Bo": 60, "Cy": 58}, "chess_running": "Cy"}
    assert game.play("clock pass Ada")["clocks"]["chess_running"] == "Ada"


def test_a_clock_can_be_started_and_stopped_in_play():
    game = sit("", "wait 100; clock countdown 1:00; wait 15")
    assert game["clocks"] == {"countdown": 45}
    assert "clocks" not in game.play("clock countdown off").match.report()
    assert "no chess clock" in str(game.refusal("clock pass"))


def test_the_clocks_stop_with_the_game_and_give_way_to_the_finale():
    assert sit("countdown=60", "wait 5; end Ada; wait 20")["clocks"] == {"countdown": 55}
    game = sit("turn_limit=5", "finale Ada; wait 10")
    assert (game.said, game.view.timers, game["seconds_left"]) == ("", (), 230)


def test_an_export_keeps_every_clock():
    game = sit("chess=60+2 turn_limit=20", "wait 3.21; next; clock countdown 9; wait 30; next; wait 1; undo; pause")
    assert replay(record.export(game.match)) == game.match.report()


def test_the_table_sounds_a_clock_once_and_keeps_it_through_a_power_cut(evening):
    evening.start(game="pad Ada Bo countdown=40").wait(29_500)
    assert evening.sounds() == ["HALF_A_MINUTE"]
    evening.restart().play("score Ada +1").wait(60_000)
    assert (evening["paused"], evening["seconds_left"]) == (True, 11)
    evening.play("resume").wait(60_000)
    assert evening.sounds() == [*["TICK"] * 10, "TIME_UP"]
    assert evening.table.tick() is None


def test_a_turn_limit_ticks_only_at_the_very_end(evening):
    evening.start(game="amos Ada Bo turn_limit=70").wait(90_000)
    assert evening.sounds() == [*["TICK"] * 5, "TIME_UP"]


def chess(game):
    return list(game["clocks"]["chess"].values())


def test_a_time_may_have_hours():
    assert sit("countdown=1:30:05.5")["clocks"] == {"countdown": 5405.5}
    for time in ("1:60:00", "1:00:60", "1:1:1:1", "999:00:00"):
        assert "is not a time" in str(sit("").refusal(f"clock countdown {time}"))


def test_one_players_clock_is_set_alone():
    game = sit("chess=5:00", "wait 120; clock set Ada 4:30; clock set Cy 1:00:00; wait 10", "pad Ada Bo Cy")
    assert chess(game) == [260, 300, 3600]
    typed = game.match.menu()(game.match.menu()("clocks chess").choices[-2].opens).typed
    assert chess(game.play(typed.action("9"))) == [260, 9, 3600]


def test_a_delay_leaves_the_start_of_each_turn_free():
    game = sit("chess=5:00d5", "wait 3", "pad Ada Bo")
    assert chess(game) == chess(game.play("next; wait 5")) == [300, 300]
    assert chess(game.play("wait 2; next; wait 6")) == [299, 298]


@pytest.mark.parametrize(("control", "after"), [("90/2+30", 90 + 90 + 40), ("90/2,45", 90 + 45 - 20)])
def test_a_second_period_comes_once_after_its_move(control, after):
    game = sit(f"chess={control}", "wait 10; next; next; wait 10; next", "pad Ada Bo")
    assert chess(game)[0] == after
    assert chess(game.play("next; next"))[0] == after + 30 * ("+" in control)


def test_one_who_goes_out_in_their_own_turn_keeps_the_clock_with_the_turn(evening):
    game = evening.start("next; score Bo -20", game="pad:life Ada Bo Cy chess=10:00+5")
    assert (game["turn"], game["clocks"]["chess_running"]) == ("Bo", "Bo")
    assert (game.play("next")["turn"], game["clocks"]["chess_running"], chess(game)[2]) == ("Cy", "Cy", 600)
