"""`companion doctor`, `companion detect`, and what the wiring owes an appliance."""

import json
import logging
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image

from companion.rules.engine.setup import setup_from_arguments
from companion.store import TableLock
from companion.store.schema import FILE_NAME
from hardware.config import load_config
from hardware.sim.pn532 import SimulatedPn532
from tests.firmware_tools.doctor.pi import PATIENCE, pi
from tests.ui.cli.test_headless import pick
from tests.waiting import until
from ui.app import appliance, device_search, display, fault_log, first_boot, streams, wiring
from ui.app.places import default_config_file
from ui.app.wiring import AppError
from ui.cli import doctor_report, headless
from ui.i18n.language import say, speak
from ui.oled.guide import draw_frame, draw_step

__all__ = ["pi"]

KIT = "".join(f'[[device]]\ndriver = "{driver}"\n' for driver in ("buttons", "encoder", "buzzer", "leds", "ssd1306"))


@pytest.fixture(autouse=True)
def _no_lingering(monkeypatch):
    monkeypatch.setattr(doctor_report, "SHOW_SECONDS", 0)


def test_a_well_pi_gets_its_diagram_and_no_fault(pi, companion, config, data):
    pi.plug_oled()
    config.write_text(KIT)
    ran = companion("doctor")
    assert (ran.status, ran.err, data.exists()) == (0, "", False)
    assert "Next button GPIO 17 11 ● ● 12 GPIO 18 Buzzer +" in ran.out
    assert ran.out.endswith("No fault found.\n")


def test_a_fault_is_exit_1_and_json_names_it(pi, companion, config):
    config.write_text(KIT)
    ran = companion("doctor", "--json")
    first = json.loads(ran.out)[0]
    assert (ran.status, first["level"], first["subject"]) == (1, "fault", "ssd1306 on I2C 1 at 0x3C")


def test_a_pin_used_twice_is_a_finding_beside_the_others(pi, companion, config):
    config.write_text('[[device]]\ndriver = "buttons"\n[[device]]\ndriver = "buzzer"\npin = 17\n')
    first, *others = json.loads(companion("doctor", "--json").out)
    assert (first["code"], "line 5: pin: GPIO 17 is already used by buttons" in first["cause"]) == ("pin-twice", True)
    assert {each["code"] for each in others} == {"service", "display", "disk"}


def test_watching_shows_each_output_and_names_each_input(pi, companion, config, monkeypatch):
    oled, reader, said = pi.plug_oled(), pi.plug(SimulatedPn532, "dev/ttyUSB0"), []
    config.write_text(f'{KIT}[[device]]\ndriver = "pn532"\nport = "{reader.port}"\n')
    monkeypatch.setattr(streams, "write", said.append)

    def owner():
        try:
            until(lambda: "Ctrl-C" in "".join(said))
            until(lambda: oled.image().tobytes() == draw_frame("A whole frame?", (128, 64)).tobytes())
            until(lambda: pi.pins.tones(18) and pi.pins.is_high(26))
            pi.press(17)
            reader.place("9EB36E66")
            until(lambda: "Tag 9EB36E66" in said[-1])
        finally:
            signal.raise_signal(signal.SIGINT)  # on this thread, so it wakes no wait of the main one

    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(owner)
        assert companion("doctor", "--watch").status == 0
    job.result()
    assert said[-2] == "buttons: Button: next\n"


def test_the_picture(pi, companion, tmp_path):
    assert companion("doctor", "--picture", tmp_path / "w.png").status == 0
    with Image.open(tmp_path / "w.png") as picture:
        assert picture.size == (1800, 1040)
    assert "ends in .png" in companion("doctor", "--picture", tmp_path / "w.svg").err
    assert "No such file" in companion("doctor", "--picture", tmp_path / "none/w.png").err


def test_beside_a_running_table(pi, companion, config, data, monkeypatch):
    config.write_text(KIT)
    monkeypatch.setattr(appliance, "has_service", lambda: True)
    with TableLock(data):
        assert "no device was tried" in companion("doctor").out
        for command in ([], ["detect"], ["play", "amos", "A", "B", "--json"]):
            ran = companion(*command)
            assert (ran.status, "sudo systemctl stop tableside" in ran.err) == (1, True)
    assert pi.pins.factory.pins == {}


def test_detect_takes_typed_answers_and_passes_over_what_a_reader_types(pi, companion, config):
    config.unlink()
    reader = pi.plug(SimulatedPn532, "dev/ttyUSB0")
    ran = companion("detect", stdin="\n\n0068472190\n\ns\n\nYes\nn\n")
    assert (ran.status, ran.err) == (0, "")
    assert f"✓ pn532 on {reader.port}\nPress the button for Next" in ran.out
    assert [each.driver for each in load_config(config).devices] == ["pn532", "buzzer", "pixels"]


def test_detect_with_too_few_answers_changes_nothing(pi, companion, config):
    ran = companion("detect", stdin="\n")
    assert (ran.status, ran.err, config.read_text()) == (1, "The answers ran out. The config was not changed.\n", "")


@pytest.fixture
def searches(monkeypatch):
    """Each one that is started."""
    started, start = [], device_search.Search.start
    monkeypatch.setattr(device_search.Search, "start", lambda search: (started.append(search), start(search)))
    return started


def at(searches, words):
    until(lambda: searches and searches[-1].step and words in say(searches[-1].step.title))


@pytest.fixture
def on_an_appliance(monkeypatch):
    monkeypatch.setenv("TABLESIDE_APPLIANCE", "1")
    monkeypatch.setattr(appliance, "power_off", lambda: pytest.fail("nobody asked to shut down"))


def test_first_boot_with_no_touchscreen_waits_for_an_oled_and_is_done_on_it_in_french(
    pi, data, searches, monkeypatch, on_an_appliance
):
    beats, has_failed = [], []
    monkeypatch.setattr(display, "is_ready", lambda: bool(has_failed))
    monkeypatch.setattr(first_boot, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(appliance, "tell_watchdog", lambda: beats.append(1))
    with ThreadPoolExecutor(1) as pool:
        booting = pool.submit(first_boot.prepare, data, None)
        try:
            until(lambda: len(beats) > 2)
            oled = pi.plug_oled("sh1106")
            presses = {"Next": 17, "Français": 17, "Annuler": 27, "Pause": 22, "molette": 17, "cadre": 17, "buzzer": 17}
            for words, gpio in presses.items():
                at(searches, words)
                until(lambda: oled.image().getbbox())
                pi.press(gpio)
            for words in ("voyants", "prêts"):
                at(searches, words)
                pi.clock.skip(20)
            assert booting.result(PATIENCE) == "fr"
        finally:
            has_failed.append(True)
            for search in searches:
                search.close()
            speak("en")
    assert [each.driver for each in load_config(default_config_file()).devices] == ["sh1106", "buttons", "buzzer"]


def test_the_language_from_first_boot_is_the_tables(pi, companion, config, monkeypatch):
    spoken = []
    pi.plug_oled()
    config.write_text(KIT)
    monkeypatch.setattr(display, "is_ready", lambda: False)
    monkeypatch.setattr(
        headless, "run", lambda thread, until: spoken.append(thread.table.snapshot.settings["language"])
    )
    for chosen in ("fr", None):
        monkeypatch.setattr(first_boot, "prepare", lambda *_, chosen=chosen: chosen)
        assert companion().status == 0
    assert spoken == ["fr", "fr"]


def test_with_only_an_oled_a_mistake_in_the_config_is_shown_on_it(
    pi, config, data, searches, monkeypatch, on_an_appliance
):
    monkeypatch.setattr(display, "is_ready", lambda: False)
    config.write_text('[[device]]\ndriver = "ssd1360"\n')
    oled = pi.plug_oled()
    with ThreadPoolExecutor(1) as pool:
        booting = pool.submit(first_boot.prepare, data, config)
        try:
            at(searches, "Nothing was changed")
            until(lambda: oled.image().tobytes() == draw_step(searches[0].step, (128, 64)).tobytes())
        finally:
            searches[0].close()
        with pytest.raises(AppError, match=r"set up\. config\.toml line 2: driver"):
            booting.result()


def test_the_dial_finds_devices_names_a_cure_and_changes_the_language(pi, config, data, searches):
    class Hand:
        def turn_dial(self, steps):
            pi.pins.turn_encoder(5, 6, steps)

        def press(self, name):
            before = live.thread.call(lambda table: table.snapshot).result()
            pi.press(13)
            until(lambda: live.thread.table.snapshot is not before)

    pi.plug_oled()
    config.write_text(f'{KIT}[[device]]\ndriver = "id12"\nport = "{pi.root}/gone"\n')
    with wiring.live_table(data, wiring.devices_of(wiring.read_config(config))) as live:
        live.devices.wait_until_tried(PATIENCE)
        pick(Hand(), live, "Settings", "Devices", f"id12 on {pi.root}/gone")
        assert "plug it in" in say(live.thread.call(lambda _: live.outputs.dial).result().label)
        Hand().press("dial")
        pick(Hand(), live, "Back", "Language", "English")
        assert live.thread.table.snapshot.settings["language"] == "en"
        pick(Hand(), live, "Devices", "Find devices", "Start")
        at(searches, "Press the button for Next")
    assert searches[0].is_over


def test_an_appliance_plays_on_with_a_broken_config_and_can_shut_down(config, data, on_an_appliance):
    config.write_text("[[device]]\ndriver = buttons\n")
    with wiring.live_table(data, wiring.devices_of(wiring.read_config(config))) as live:
        problems, power_off = live.thread.call(lambda table: (table.snapshot.problems, table.room.power_off)).result()
    assert ("line 2" in problems["config file"].render(), power_off) == (True, appliance.power_off)


def test_a_table_loads_none_of_the_doctor(data):
    script = (
        "import sys, pathlib, ui.cli.app, ui.app.first_boot, ui.app.wiring\n"
        "with ui.app.wiring.live_table(pathlib.Path(sys.argv[1])):\n"
        "    print([name for name in sys.modules if name.startswith(('firmware_tools.doctor', 'tomlkit'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", script, data], text=True) == "[]\n"


def test_the_fault_log_is_bounded_and_keeps_the_newest(data, monkeypatch):
    monkeypatch.setattr(fault_log, "MOST_BYTES", 2000)
    with wiring.live_table(data):
        for number in range(300):
            logging.getLogger("ui.anything").error("fault %d", number)
    logs = sorted(data.glob("faults.log*"))
    assert [path.stat().st_size <= 2000 for path in logs] == [True, True]
    assert logs[0].read_text().endswith("fault 299\n")


def test_a_fault_log_that_cannot_be_written_is_passed_over(data, capsys):
    (data / "faults.log").mkdir(parents=True)
    with wiring.live_table(data):
        logging.getLogger("hardware.anything").error("a fault")
    assert capsys.readouterr().err == ""


def test_a_damaged_database_is_set_aside_and_play_goes_on_from_the_backup(companion, data):
    companion("play", "algomancy", "Ana", "Ben", "--json", stdin="life Ben -7\n")
    (data / FILE_NAME).write_bytes(junk := os.urandom(8192))
    ran = companion("play", "--ui", "terminal", stdin="quit\n")
    assert (ran.status, "were damaged. The backup of" in ran.err, "23" in ran.out) == (0, True, True)
    assert [path.read_bytes() for path in data.glob(f"set-aside/*/{FILE_NAME}")] == [junk]


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"x" * 9000)])
@pytest.mark.parametrize(
    "command",
    ["doctor", "games", "tags list", "dice list", "history list", "history add Uno Ana=1", "history backup {}"],
)
def test_every_command_tells_of_a_store_that_is_damaged_or_missing(companion, data, tmp_path, command, harm):
    companion("history", "add", "Azul", "Ana=1")
    for log in data.glob(f"{FILE_NAME}-*"):
        log.unlink()
    harm(data / FILE_NAME)
    ran = companion(*command.format(tmp_path).split())
    assert "damaged" in ran.err + ran.out or "missing" in ran.err
    assert "Azul" in companion("history", "list").out


def test_the_buzzer_obeys_the_volume_and_mute(pi, config, data):
    config.write_text('[[device]]\ndriver = "buzzer"\n')
    with wiring.live_table(data, wiring.devices_of(wiring.read_config(config))) as live:
        live.devices.wait_until_tried(PATIENCE)
        live.thread.call(lambda table: table.start(setup_from_arguments(["pad", "A", "B"])))
        pin, duties = pi.pins.factory.pin(18), []
        for volume in (100, 60, 10):
            pin.clear_states()
            live.thread.call(lambda table, n=volume: (table.play(f"prefer volume {n}"), table.play("nonsense")))
            until(lambda: len(pin.states) > 4 and not pin.state)
            duties.append(round(max(state for _, state in pin.states), 3))
        assert duties == [0.5, 0.117, 0.011]
        live.devices.play([(440, 60)])
        until(lambda: pi.pins.hertz(18) == 440)
        live.thread.call(lambda table: (table.play("prefer sound off"), table.play("nonsense"))).result()
        until(lambda: not pi.pins.hertz(18))
    assert pi.pins.tones(18)[-1] == 440
