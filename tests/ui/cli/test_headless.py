"""The command on a simulated encoder and OLED, through the real drivers."""

import json
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.request import ProxyHandler, build_opener

import pytest

import ui.touch
from hardware.sim.rig import Rig
from tests.waiting import until
from ui.app import appliance, display, wiring
from ui.app.live import Live
from ui.cli import headless
from ui.i18n.language import say
from ui.oled.choosing import choose_page
from ui.oled.display import render
from ui.oled.drawing import draw
from ui.web import address


@pytest.fixture
def rig(config, monkeypatch):
    def no_screen():
        raise ui.touch.NoScreen("No display was found.")

    config.write_text('[[device]]\ndriver = "ssd1306"\n')
    monkeypatch.setattr(ui.touch, "prepare", no_screen)
    monkeypatch.setattr(headless, "FAREWELL_SECONDS", 0)
    with Rig() as rig:
        monkeypatch.setattr(wiring, "devices_of", lambda settings: rig.open)
        yield rig


@pytest.fixture
def with_a_player(companion, monkeypatch):
    """Runs the command while `player` has the table. If the player fails, the command is stopped."""

    def run(player, *arguments):
        real_run, playing, lives = headless.run, [], []
        monkeypatch.setattr(wiring, "Live", lambda *parts: lives.append(Live(*parts)) or lives[0])

        def play(live):
            try:
                player(live)
            except BaseException:
                signal.pthread_kill(threading.main_thread().ident, signal.SIGTERM)
                raise

        def run_beside(thread, *until):
            thread.table.room.power_off = lambda: None
            playing.append(pool.submit(play, lives[0]))
            return real_run(thread, *until)

        monkeypatch.setattr(headless, "run", run_beside)
        with ThreadPoolExecutor(1) as pool:
            ran = companion(*arguments)
        playing[0].result()
        return ran

    return run


def pick(rig, live, *labels):
    def label():
        dial, names = live.thread.call(lambda table: (live.outputs.dial, table.snapshot.names)).result()
        return dial and say(dial.label, names)

    for wanted in labels:
        assert any(label() == wanted or rig.turn_dial(1) for _ in range(60)), wanted
        rig.press("dial")


def test_a_game_is_chosen_scored_and_shut_down_on_the_dial(rig, with_a_player, companion):
    def player(live):
        pick(rig, live, "Score pad", "Just seats…", "2 players", "Start", "P1", "P2", "3")
        table = live.thread.table
        until(lambda: rig.oled_image().tobytes() == render(table.snapshot, table.clock()).tobytes())
        pick(rig, live, "Tableside…", "Settings", "Shut down", "Shut down now")

    ran = with_a_player(player, "play", "--ui", "oled")
    assert (ran.status, ran.out, ran.err) == (0, "", "")
    assert "P2 +3" in companion("log").out


def test_with_no_display_it_plays_on_the_oled_until_it_is_stopped(rig, with_a_player):
    def player(live):
        until(lambda: rig.oled_image().getbbox())
        pick(rig, live, "Settings")
        signal.pthread_kill(threading.main_thread().ident, signal.SIGTERM)

    ran = with_a_player(player)
    assert (ran.status, ran.err) == (0, "No display was found.\nPlaying on the OLED.\n")


def test_a_late_display_takes_over_the_game_from_the_oled(rig, with_a_player, monkeypatch):
    is_plugged, shown = threading.Event(), []
    monkeypatch.setattr(display, "is_connected", is_plugged.is_set)
    monkeypatch.setattr(display, "is_ready", is_plugged.is_set)
    monkeypatch.setattr(headless, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(ui.touch, "run", lambda live: shown.append(live.thread.table.match.report()))

    def player(live):
        live.thread.call(lambda table: table.play("life Ben -3")).result()
        monkeypatch.setattr(ui.touch, "prepare", lambda: None)
        is_plugged.set()

    assert with_a_player(player, "play", "algomancy", "Ana", "Ben").status == 0
    assert [(state["players"][1]["life"], state["paused"]) for state in shown] == [(27, False)]


def test_it_tells_the_watchdog_that_it_lives(rig, with_a_player, monkeypatch):
    beats = []
    monkeypatch.setattr(appliance, "heartbeat", beats.append)
    monkeypatch.setattr(headless, "LOOK_SECONDS", 0.01)

    def player(live):
        until(lambda: len(beats) > 2)
        live.thread.call(lambda table: table.play("shutdown"))

    assert with_a_player(player, "play", "--ui", "oled").status == 0


def test_asking_for_the_touchscreen_gets_no_oled_in_its_place(rig, companion):
    ran = companion("play", "--ui", "touch")
    assert (ran.status, ran.err) == (1, "No display was found.\n")


def test_with_no_game_the_oled_points_to_the_dial(rig, with_a_player):
    def player(live):
        table = live.thread.table
        page = choose_page(table.snapshot, table.clock(), has_dial=True)
        until(lambda: rig.oled_image().tobytes() == draw(page, (128, 64)).tobytes())
        live.thread.call(lambda table: table.play("shutdown"))

    assert with_a_player(player, "play", "--ui", "oled").status == 0


@pytest.mark.parametrize("how", [("play", "--ui", "oled"), ()])
def test_phones_that_were_left_on_come_back_with_the_oled_alone(rig, with_a_player, data, monkeypatch, how):
    monkeypatch.setattr(address, "EVERY_NETWORK", "127.0.0.1")
    monkeypatch.setattr(address, "USUAL_PORT", 0)
    with wiring.live_table(data) as before:
        before.thread.call(lambda table: (table.play("game pad Ana Ben"), table.play("prefer phones on"))).result()
    states = []

    def player(live):
        until(lambda: live.phones.is_on and not live.phones.is_switching)
        with build_opener(ProxyHandler({})).open(live.phones.urls()[0].replace("/?", "/state?"), timeout=30) as reply:
            states.append(json.load(reply))
        live.thread.call(lambda table: table.play("shutdown"))

    assert with_a_player(player, *how).status == 0
    assert [each["name"] for each in states[0]["players"]] == ["Ana", "Ben"]
