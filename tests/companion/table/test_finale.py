import pytest

from tests.companion.evening import Evening
from tests.companion.rules.sitting import full_board

LEAD_IN = ["LEAD_IN"] * 3


@pytest.fixture
def briefed(evening):
    evening.start(f"{full_board('Ada')}; ether Ada 1 2 3").sounds()
    return evening.wait(5000).play("roll action 2")


@pytest.fixture
def running(briefed):
    briefed.play("start").wait(3000).sounds()
    return briefed


def test_the_winning_roll_stops_the_clock_for_the_briefing(briefed):
    assert briefed.sounds() == ["ALERT"]
    assert briefed.wait(600_000).shot.awaits_start
    assert (briefed["paused"], briefed["seconds_left"], briefed.sounds()) == (True, 240, [])
    assert "Ada" in briefed.text(briefed.shot.view.countdown.briefing.title)


def test_start_counts_three_two_one_at_no_cost_to_the_players(briefed):
    briefed.play("start; start")
    shown = []
    for _ in range(3):
        shown.append(briefed.shot.lead_in(briefed.now))
        assert briefed["paused"]
        briefed.wait(1000)
    assert shown == [3, 2, 1]
    assert briefed.sounds() == ["ALERT", *LEAD_IN, "GO"]
    assert (briefed["paused"], briefed["seconds_left"]) == (False, 240)
    assert not briefed.table.play("start")


@pytest.mark.parametrize("action", ["next", "pause", "start"])
def test_a_button_is_start_at_the_briefing(briefed, action):
    briefed.button(action).wait(4000)
    assert (briefed["seconds_left"], briefed["turn"]) == (239, "Ada")


def test_pause_calls_off_the_lead_in(briefed):
    briefed.play("start").wait(1500).button("pause").wait(10_000)
    assert briefed.shot.awaits_start
    assert "GO" not in briefed.sounds()


def test_the_briefing_outlasts_a_restart_and_a_correction(briefed):
    briefed.play("start").wait(2000).restart().play("set Bo cards 1").wait(10_000)
    assert briefed.shot.awaits_start


def test_undoing_the_winning_roll_lets_play_go_on(briefed):
    briefed.play("undo; next")
    assert (briefed["stage"], briefed["paused"]) == (1, False)


def test_a_script_gets_no_briefing(tmp_path):
    evening = Evening(tmp_path, on_screen=False).start("finale Ada").wait(1500)
    assert (evening["paused"], evening["seconds_left"]) == (False, 238.5)
    evening.database.close()


def test_each_sound_comes_once_at_its_second(running):
    heard = []
    running.table.listen(lambda _, notice: notice and heard.append((running["seconds_left"], notice.sound.name)))
    running.wait(300_000)
    assert heard == [
        (180, "THREE_MINUTES"),
        (120, "TWO_MINUTES"),
        (60, "ONE_MINUTE"),
        (30, "HALF_A_MINUTE"),
        *((second, "TICK") for second in range(10, 0, -1)),
        (0, "TIME_UP"),
    ]


@pytest.mark.parametrize("past_the_mark", [0, 400])
def test_no_sound_is_repeated_by_a_restart_a_pause_or_a_redo(running, past_the_mark):
    running.wait(210_000 + past_the_mark)
    assert running.sounds()[-1] == "HALF_A_MINUTE"
    running.restart().wait(60_000)
    assert (running["paused"], running["seconds_left"]) == (True, 30)
    running.play("resume; pause; resume; undo; redo").wait(60_000)
    assert running.sounds() == [*["TICK"] * 10, "TIME_UP"]


def test_after_a_restart_play_does_not_start_a_countdown_unasked(running):
    running.wait(5000).restart().play("set Bo ether yes").wait(5000)
    assert (running["paused"], running["seconds_left"]) == (True, 235)


def test_a_stalled_table_makes_only_the_latest_sound(running):
    running.now += 185_000
    running.table.tick()
    assert running.sounds() == ["ONE_MINUTE"]


def test_time_runs_out_once(running):
    running.wait(239_999).sounds()
    assert not running["over"]
    running.wait(1)
    assert [notice.commits for notice in running.notices] == [1]
    assert (running.sounds(), running["outcome"]) == (["TIME_UP"], "gods")
    running.wait(60_000).restart().wait(60_000).play("undo; redo").wait(1000)
    assert (running.sounds(), running["outcome"]) == ([], "gods")
    assert running.table.journal.games()[0].result.outcome == "gods"


def test_a_touch_after_the_deadline_is_late_even_if_the_table_had_not_woken(running):
    running.now += 240_000
    assert not running.table.play("set Bo ether yes")
    assert running.sounds() == ["TIME_UP", "REFUSED"]


def test_we_made_it_in_time(running):
    ending = running.wait(240_000).shot.view.ending
    (made_it,) = (choice for choice in ending.choices if running.text(choice.label) == "We made it in time")
    running.table.play(*made_it.actions)
    assert (running["winners"], running.sounds()[-1]) == (["Ada", "Bo", "Cy"], "WON")


def test_a_win_sounds_once_and_stops_the_clock(running):
    running.wait(10_000).play("set Bo ether yes").sounds()
    running.play("set Cy ether yes").wait(300_000).play("undo; redo")
    assert (running.sounds(), running["outcome"], running["seconds_left"]) == (["WON"], "balance", 230)
