import signal

import pytest

from hardware.sim.em4100 import SimulatedId12

JSON = ("--ui", "terminal", "--json")
UNIMPORTABLE = """
import sys
for name in ("kivy", "gpiozero", "RPi", "lgpio", "serial", "luma", "smbus2", "bleak"):
    sys.modules[name] = None
"""


def test_a_line_of_state_for_each_action_and_refusals_apart(companion):
    ran = companion("play", "amos", "Ana", "Marie Claire", *JSON, stdin="next\n# nothing\nfly\nfinale Ana\n")
    assert [state["turn"] for state in ran.states[:2]] == ["Ana", "Marie Claire"]
    assert (len(ran.states), ran.states[-1]["stage"], ran.states[-1]["paused"]) == (3, 2, False)
    assert (ran.status, ran.err.startswith("line 3: “fly” is not an action")) == (0, True)


def test_the_last_game_resumes_paused_and_none_is_overwritten(companion):
    companion("play", "algomancy", "Ana", "Ben", *JSON, stdin="life Ana -3")
    companion("play", "amos", "Cy", "Di", *JSON, stdin="next")
    resumed, undone = companion("play", *JSON, stdin="undo").states
    assert (resumed["turn"], resumed["paused"], undone["turn"]) == ("Di", True, "Cy")
    assert companion("games").out.count("unfinished") == 2


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (JSON, "No game is stored"),
        (("amso", "Ana", "Ben", *JSON), "Did you mean amos?"),
        (("amos", "Ana", "ana", *JSON), "Two names read the same"),
        (("amos", "Ana", "Ben", "first=random", "first=Ana", *JSON), "given twice"),
        (("amos", "Ana", "Ben", "--ui", "oled", "--json"), "--json goes with --ui terminal"),
        (("amos", "Ana", "Ben", "--ui", "oled"), "No OLED is configured"),
    ],
)
def test_a_bad_start_says_why_and_stores_nothing(companion, data, arguments, said):
    ran = companion("play", *arguments)
    assert (ran.status, ran.out, said in ran.err, data.exists()) == (1, "", True, False)


@pytest.mark.parametrize(("names", "starter"), [(("Ana", "Ben", "Cy"), "Cy"), (("Ana", "RANDOM", "Cy"), "RANDOM")])
def test_a_random_first_player_unless_someone_is_called_that(companion, monkeypatch, names, starter):
    monkeypatch.setattr("random.randrange", lambda count: count - 1)
    assert companion("play", "amos", *names, "first=random", *JSON).states[0]["turn"] == starter
    assert f"first={starter}" in companion("export").out


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ('driver = "pn523"', 'line 2: driver: unknown driver "pn523". Did you mean "pn532"?'),
        ('driver = "id12"\nport = /dev/serial0', "line 3: "),
        ('driver = "button"\npin = 17\npress = "nxet"', "line 4: “nxet” is not an action"),
    ],
)
def test_a_bad_config_line_is_named_and_nothing_starts(companion, config, data, lines, said):
    config.write_text(f"[[device]]\n{lines}\n")
    ran = companion("play", "amos", "Ana", "Ben", *JSON)
    assert (ran.status, ran.out, data.exists()) == (1, "", False)
    assert ran.err.startswith(f"{config} {said}")


def test_a_tag_on_a_pty_and_the_line_at_a_time_out(companion, launch, config, tmp_path):
    companion("tags", "add", "0a:00:12:34:56", "find stone fire")
    config.write_text(f'[[device]]\ndriver = "id12"\nport = "{tmp_path / "reader"}"\n')
    with SimulatedId12(tmp_path / "reader") as reader:
        running = launch("play", "amos", "Ana", "Ben", "finale=0.2", *JSON)
        assert running.state()["players"][0]["loose"] == {}
        reader.place("0A00123456")
        assert running.state()["players"][0]["loose"] == {"fire": 1}
        assert running.type("finale Ana").state()["over"] is False
        timed_out = running.state()
        assert (timed_out["over"], timed_out["seconds_left"], timed_out["winners"]) == (True, 0, [])
        ran = running.finish()
    assert (ran.status, ran.out, ran.err) == (0, "", "")


def test_a_second_table_is_refused_and_a_kill_loses_nothing(companion, launch):
    running = launch("play", "algomancy", "Ana", "Ben", *JSON)
    running.state()
    shown = running.type("life Ben -7").state()
    second = companion("play", *JSON)
    assert (second.status, "already" in second.err) == (1, True)
    assert "Ben −7" in companion("log").out
    running.process.send_signal(signal.SIGKILL)
    running.finish()
    assert companion("play", *JSON).states == [{**shown, "paused": True}]


def test_the_terminal_and_the_core_play_with_no_kivy_gpio_or_serial(launch):
    running = launch("play", "amos", "Ana", "Ben", "--ui", "terminal", before=UNIMPORTABLE)
    ran = running.type("find mask fire\nfinale Ana\na").type("end Ana Ben").finish()
    assert (ran.status, ran.err, "Balance restored" in ran.out) == (0, "", True)


def test_replay_loads_nothing_heavy(launch):
    heavy = UNIMPORTABLE + "sys.modules.update(dict.fromkeys(['pydantic', 'PIL', 'prompt_toolkit', 'sqlite3']))"
    ran = launch("replay", "-", "--json", before=heavy).type("game algomancy Ana Ben\nlife Ana -30").finish()
    assert (ran.err, ran.states[0]["winners"]) == ("", ["Ben"])


def test_a_script_resumes_from_the_backup_of_a_damaged_store(companion, data):
    companion("play", "algomancy", "Ana", "Ben", *JSON, stdin="life Ana -3")
    (data / "tableside.sqlite3").write_bytes(b"not a database" * 1000)
    ran = companion("play", *JSON)
    assert (ran.status, ran.states[0]["players"][0]["life"]) == (0, 27)
    assert "damaged" in ran.err
    assert list((data / "set-aside").iterdir())


def test_an_argument_that_starts_like_a_formula_is_a_name(companion):
    [state] = companion("play", "pad", "=1+1", "Ben", *JSON).states
    assert [player["name"] for player in state["players"]] == ["=1+1", "Ben"]
