"""The guide, over the real drivers and libraries."""

import tomllib
from contextlib import closing

import pytest

from companion.inputs.events import ButtonPressed, DialPressed, DialTurned, DieRolled, TagSeen
from firmware_tools.doctor import guide, probes
from firmware_tools.doctor.contacts import Gestures, Press, Turn
from hardware.config import Config
from hardware.sim.camera import SimulatedCamera
from hardware.sim.dice import SimulatedDice
from hardware.sim.em4100 import SimulatedId12, SimulatedRdm6300
from hardware.sim.pn532 import SimulatedPn532
from hardware.sim.usb_reader import SimulatedUsbReader
from tests.waiting import until
from ui.app.device_search import Search
from ui.app.wiring import config_or_problem
from ui.i18n.language import say
from ui.oled.guide import draw_step

from .pi import PATIENCE

CONTROLS = ("for Next", "for Undo", "for Pause", "Turn the dial")


class Owner:
    def __init__(self, pi, config, **how):
        self.pi, self.path, self.events, self._answered = pi, config.path, [], None
        self.devices = pi.add(pi.open(config, self.events.append))
        self.devices.wait_until_tried(PATIENCE)
        self.search = pi.add(closing(Search(self.devices, **how)))
        self.search.start()

    def at(self, words):
        def is_there():
            step = self.search.step
            return step and step is not self._answered and words in say(step.title)

        until(is_there)
        self._answered = self.search.step
        return self._answered

    def pick(self, words, label):
        step = self.at(words)
        self.search.answer(step, next(choice for choice in step.choices if say(choice) == label))

    def skip(self, *questions):
        for words in questions:
            step = self.at(words)
            self.search.answer(step, step.choices[-1])

    def press(self, words, gpio):
        self.at(words)
        self.pi.press(gpio)

    def wait_out(self, words):
        self.at(words)
        self.pi.clock.skip(guide.PATIENCE_SECONDS)

    def repeat(self, words, act):
        """Nothing says when a port has begun to listen."""
        step = self.at(words)
        until(lambda: act() or self.search.wait(0.1) or self.search.step is not step)

    def finish(self, title="The devices are ready"):
        self.skip(title)
        self.search.wait(PATIENCE)
        assert self.search.is_over
        self.devices.wait_until_tried(PATIENCE)
        return tomllib.loads(self.path.read_text()).get("device", []) if self.search.is_saved else None

    def heard(self, *kinds):
        return [event for event in self.events if isinstance(event, kinds)]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tableside" / "config.toml"


@pytest.fixture
def begin(pi, path):
    def start(text=None, **how):
        if text is None:
            return Owner(pi, Config(path=path), **how)
        path.parent.mkdir()
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return Owner(pi, config_or_problem(path), **how)

    return start


def test_a_whole_kit_is_found_written_and_works_at_once(pi, begin):
    oled = pi.plug_oled("sh1106", 0x3D)
    pn532 = pi.plug(SimulatedPn532, "dev/serial/by-id/usb-1a86_USB_Serial-if00-port0")
    dice = pi.plug(SimulatedDice, "dev/ttyACM0")
    rdm6300 = pi.plug(SimulatedRdm6300, "dev/serial0")
    typist = pi.plug(SimulatedUsbReader, "dev/input/by-id/usb-Acme_HID-event-kbd")
    owner = begin()
    step = owner.at("for Next")
    until(lambda: oled.image().tobytes() == draw_step(step, (128, 64)).tobytes())
    pi.press(4)
    owner.press("for Undo", 23)
    owner.press("for Pause", 24)
    owner.at("Turn the dial")
    pi.pins.turn_encoder(6, 5, 3)
    owner.press("Press the dial", 13)
    owner.press("whole frame", 4)
    owner.repeat("Hold a tag", lambda: rdm6300.place("000414CD7E"))
    rdm6300.lift()
    owner.repeat("Hold a tag", lambda: typist.place("0068472190"))
    owner.pick("buzzer", "Yes")
    owner.pick("LEDs", "Yes")
    assert owner.finish() == [
        {"driver": "sh1106", "address": 0x3D},
        {"driver": "pn532", "port": str(pn532.port)},
        {"driver": "serial_die", "port": str(dice.port), "role": "action"},
        {"driver": "buttons", "next": 4, "undo": 23, "pause": 24},
        {"driver": "encoder", "a": 6, "b": 5, "button": 13},
        {"driver": "rdm6300", "port": str(rdm6300.port)},
        {"driver": "usb_reader", "port": str(typist.port)},
        {"driver": "buzzer"},
        {"driver": "leds"},
    ]
    assert "address = 0x3D\n\n[[device]]" in owner.path.read_text()
    assert owner.heard(ButtonPressed, DialTurned, DialPressed) == []  # none of that was played
    pi.press(4)
    pi.pins.turn_encoder(6, 5, 1)
    assert [getattr(each, "steps", None) or each.action for each in owner.heard(ButtonPressed, DialTurned)] == [
        "next",
        1,
    ]
    pn532.place("9EB36E66")
    rdm6300.place("0D00319CD0")
    typist.place("12345678")
    dice.roll("d12", 7)
    tags = {"9EB36E66", "0D00319CD0", "text:12345678"}
    until(lambda: {each.uid for each in owner.heard(TagSeen)} >= tags and owner.heard(DieRolled))
    until(lambda: pi.pins.tones(18))


def test_with_nothing_plugged_in_an_empty_config_is_written(begin):
    owner = begin()
    owner.skip(*CONTROLS, "buzzer", "LEDs")
    assert owner.finish("No device was found") == []


def test_a_learnt_button_skips_and_a_pin_that_is_taken_is_not_offered(pi, begin):
    owner = begin()
    owner.press("for Next", 18)
    owner.press("for Undo", 12)
    owner.press("for Pause", 18)
    owner.press("Turn the dial", 18)
    assert owner.finish() == [
        {"driver": "button", "press": "next", "pin": 18},
        {"driver": "button", "press": "undo", "hold": "redo", "pin": 12},
    ]


MINE = """# Grandad’s table
[[device]]
driver = "button"  # the red one
pin = 23
press = “find stone fire”

[[device]]
driver = "buttons"
hold_seconds = 2

# under the lid
[[device]]
driver = "buzzer"

[[device]]
driver = "id12"
port = "{port}"
"""


def test_a_second_run_moves_a_button_and_keeps_all_else_that_the_owner_wrote(pi, begin, path):
    before = MINE.format(port=pi.root / "gone").replace("\n", "\r\n").encode("utf-16")
    owner = begin(before)
    owner.pick("is not working", "Remove")
    owner.press("for Next", 4)
    owner.skip(*CONTROLS[1:], "LEDs")
    assert owner.finish() == [
        {"driver": "button", "pin": 23, "press": "find stone fire"},
        {"driver": "buzzer"},
        {"driver": "buttons", "hold_seconds": 2, "next": 4, "undo": 27, "pause": 22},
        {"driver": "pixels"},  # since this config is given by name
    ]
    assert path.read_text().startswith('# Grandad’s table\n[[device]]\ndriver = "button"  # the red one\n')
    assert '\n\n# under the lid\n[[device]]\ndriver = "buzzer"\n\n[[device]]' in path.read_text()
    assert path.with_name("config.toml.bak").read_bytes() == before


def test_devices_in_one_array_are_added_to(pi, begin):
    owner = begin('device = [{ driver = "pixels" }, { driver = "button", press = "next", hold = "cancel" }]')
    owner.press("for Next", 4)
    owner.skip(*CONTROLS[1:], "buzzer", "LEDs")
    assert owner.finish()[1:] == [{"driver": "button", "press": "next", "hold": "cancel", "pin": 4}]


def test_leaving_writes_nothing_and_gives_the_buttons_back(pi, begin, path):
    owner = begin(text := '[[device]]\ndriver = "buttons"\n')
    owner.press("for Next", 4)
    owner.at("for Undo")
    owner.search.close()
    owner.devices.wait_until_tried(PATIENCE)
    pi.press(17)
    assert (path.read_text(), owner.heard(ButtonPressed)) == (text, [ButtonPressed("buttons", "next")])


def test_a_config_with_a_mistake_is_left_for_the_owner_to_mend(begin, path):
    owner = begin(text := '[[device]]\ndriver = "botton"\n')
    assert owner.finish("Nothing was changed") is None
    assert ("line 2" in say(owner.search.step.detail), path.read_text()) == (True, text)


def test_a_config_that_cannot_be_written_is_named(begin, path):
    path.parent.touch()
    owner = begin()
    owner.skip(*CONTROLS, "buzzer", "LEDs")
    assert owner.finish("Nothing was changed") is None
    assert "could not be saved" in say(owner.search.step.detail)


def test_an_oled_that_cannot_say_what_it_is_is_tried_until_its_picture_is_right(pi, begin):
    pi.i2c.can_read = False
    oled = pi.plug_oled("sh1106")
    owner = begin()
    owner.skip(*CONTROLS)
    step = owner.at("whole frame")
    frame = draw_step(step, (128, 64))
    until(lambda: oled.image().getbbox())
    assert oled.image().tobytes() != frame.tobytes()
    owner.search.answer(step, step.choices[-1])
    until(lambda: oled.image().tobytes() == frame.tobytes())
    owner.pick("whole frame", "Upside down")
    until(lambda: oled.image().tobytes() == frame.rotate(180).tobytes())
    owner.pick("whole frame", "Yes")
    owner.skip("buzzer", "LEDs")
    assert owner.finish() == [{"driver": "sh1106", "size": "128x64", "rotate": 180}]


def test_on_an_oled_alone_it_waits_for_somebody_and_a_dial_alone_will_do(pi, begin, path):
    pi.plug_oled()
    owner = begin(on_oled_alone=True, languages={"Français": lambda: pytest.fail("waiting says no")})
    for words in ("for Next", "Turn the dial") * 2:
        owner.wait_out(words)
    assert not path.exists()
    owner.press("for Next", 13)
    for words in ("Français?", "for Undo", "for Pause"):
        owner.wait_out(words)
    owner.at("Turn the dial")
    pi.pins.turn_encoder(5, 6, 1)
    for words in ("Press the dial", "whole frame", "buzzer"):
        owner.press(words, 13)
    owner.wait_out("LEDs")
    assert [each["driver"] for each in owner.finish()] == ["ssd1306", "encoder", "buzzer"]


def test_a_console_on_the_uart_is_not_written_to(pi, begin):
    pi.put("proc/cmdline", "console=ttyS0,115200")
    reader = pi.plug(SimulatedPn532, "dev/serial0")
    begin().at("for Next")
    assert not reader.commands


def test_a_reader_with_a_known_name_needs_no_scan(pi, begin):
    reader = pi.plug(SimulatedUsbReader, "dev/input/by-id/usb-Sycreader_RFID_Technology_08FF2014-event-kbd")
    owner = begin()
    owner.skip(*CONTROLS, "buzzer", "LEDs")
    assert owner.finish() == [{"driver": "usb_reader", "port": str(reader.port)}]


def test_an_id12_is_told_from_an_rdm6300(pi):
    reader = pi.plug(SimulatedId12, "dev/ttyUSB0")
    assert probes.who_scans(str(reader.port), lambda: not reader.place("0500207B32")) == "id12"


def test_a_person_at_a_keyboard_is_no_reader_and_keeps_the_keyboard(pi):
    keyboard, looks = pi.plug(SimulatedUsbReader, "dev/kbd"), iter(range(4, -1, -1))
    assert probes.who_types(str(keyboard.port), lambda: keyboard.type("123456\n", 0.12) or next(looks)) is None
    assert not keyboard.is_grabbed


@pytest.mark.parametrize(
    ("edges", "found"),
    [
        ("4+0 4-1 4+2 4-90 4+91 4-92", [Press(4)]),
        ("4+0 4-2", []),
        ("4-0", []),
        ("12+0 12-1 4+100 4-200", [Press(4)]),
        ("5+0 5-1 5+2 6+30 6-31 6+32 5-60 5+61 5-62 6-90 6+91 6-92", [Turn(5, 6)]),
        ("6+0 5+1 6-2 5-3 6+4 5+5 6-6 5-7", [Turn(6, 5)]),
    ],
    ids=["bounce", "noise", "held from the start", "noise before", "bouncing dial", "quick spin"],
)
def test_gestures(edges, found):
    gestures = Gestures()
    for edge in edges.split():
        gpio, milliseconds = map(int, edge.replace("+", "-").split("-"))
        gestures.edge(gpio, "+" in edge, milliseconds / 1000)
    assert gestures.take(1) == found


@pytest.mark.parametrize(
    ("keys", "reset_pin"),
    [({"chip_select": 1}, None), ({"chip_select": 0}, None), ({"chip_select": 0, "reset": 25}, 25)],
)
def test_an_rc522_is_found_on_our_pins_and_on_those_of_most_guides(pi, begin, keys, reset_pin):
    chip = pi.plug_rc522(keys["chip_select"], is_reset_high=lambda: not reset_pin or pi.pins.is_high(reset_pin))
    owner = begin()
    owner.skip(*CONTROLS, "buzzer", "LEDs")
    assert owner.finish() == [{"driver": "mfrc522", **keys}]
    chip.place("047BCB51962280")
    until(lambda: [event.uid for event in owner.heard(TagSeen)] == ["047BCB51962280"])


def test_spi_with_nothing_on_it_adds_nothing_and_leaves_the_usual_reset_pin_for_a_button(pi, begin):
    pi.plug_rc522(0).unplug()
    owner = begin()
    owner.press("for Next", 25)
    owner.skip(*CONTROLS[1:], "buzzer", "LEDs")
    assert owner.finish() == [{"driver": "button", "press": "next", "pin": 25}]


@pytest.mark.parametrize("is_on_usb", [True, False])
def test_a_camera_is_found_and_offered(pi, tmp_path, is_on_usb):
    webcam = "dev/v4l/by-id/usb-Maker_Webcam-video-index0"
    if is_on_usb:
        pi.put(webcam)
        pi.put(webcam.replace("index0", "index1"))
    else:
        pi.add(SimulatedCamera(tmp_path / "camera"))
    owner = Owner(pi, Config(path=tmp_path / "config.toml"))
    owner.skip(*CONTROLS)
    owner.pick("Use the camera", "Yes")
    owner.skip("buzzer", "LEDs")
    assert owner.finish() == [{"driver": "camera", "source": str(pi.root / webcam) if is_on_usb else "rpicam"}]
