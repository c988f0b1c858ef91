"""Each pitfall, made on purpose on a Pi that is otherwise well."""

import re
import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest

from companion.inputs.events import DeviceStatus
from firmware_tools.doctor import examine, header
from firmware_tools.doctor.findings import Level
from hardware.config import parse_config, pins
from hardware.drivers import pin_library
from hardware.sim.camera import UNPLUGGED, SimulatedCamera
from hardware.sim.pn532 import SimulatedPn532
from tests.hardware.bench import DOCS
from ui.i18n.language import say

from .pi import GROUPS, HEALTHY, PATIENCE

PI_5 = {"proc/device-tree/model": "Raspberry Pi 5 Model B Rev 1.0", "dev/ttyAMA0": ""}
CONFIG_TXT = "boot/firmware/config.txt"
NO_DISPLAY = {"sys/class/drm/card1-DSI-1/status": "disconnected"}


def device(driver, keys=""):
    return f'[[device]]\ndriver = "{driver}"\n{keys}\n'


def on(port):
    return device("rdm6300", f'port = "/dev/{port}"')


def adding(lines):
    return {CONFIG_TXT: HEALTHY[CONFIG_TXT] + lines}


BUTTONS, OLED = device("buttons"), device("ssd1306")


def wrong(findings):
    return {
        each.code: f"{each.level.name} {say(each.cause)} {say(each.fix)}"
        for each in findings
        if each.level < Level.GOOD
    }


@pytest.fixture
def check(pi, tmp_path):
    """Opens no port."""
    pi.put("dev/serial0")

    def run(text=BUTTONS, *, has_paired_dice=False, **more):
        config = replace(parse_config(text), **more)
        return wrong(examine.of_the_system(pi.machine, config, tmp_path / "data", has_paired_dice=has_paired_dice))

    return run


PITFALLS = [
    ({"boot/firmware/cmdline.txt": "console=serial0,115200 rootwait"}, on("serial0"), "console", "companion setup"),
    ({"proc/cmdline": "console=ttyS0,115200"}, on("serial0"), "console", "fixed for the next start"),
    (
        {"etc/systemd/system/getty.target.wants/serial-getty@ttyS0.service": ""},
        on("serial0"),
        "console",
        "systemctl disable --now serial-getty@ttyS0.service",
    ),
    (PI_5 | {"boot/firmware/cmdline.txt": "console=serial0,115200"}, on("ttyAMA0"), "console", "companion setup"),
    (PI_5, on("serial0"), "wrong-port", 'port = "/dev/ttyAMA0"'),
    (PI_5, on("ttyAMA10"), "wrong-port", 'port = "/dev/ttyAMA0"'),
    ({}, on("ttyAMA0"), "wrong-port", 'port = "/dev/serial0"'),
    ({"dev/serial0": None}, on("serial0"), "uart-off", "restart"),
    ({"dev/serial0": None} | adding("[pi4]\nenable_uart=0\n[pi5]\nenable_uart=1"), on("serial0"), "uart-off", "setup"),
    ({"dev/i2c-1": None, "etc/modules-load.d/tableside.conf": None}, OLED, "i2c-off", "companion setup"),
    ({"dev/i2c-1": None}, OLED, "i2c-off", "fixed for the next start"),
    ({CONFIG_TXT: "dtparam=i2c_arm=on\n#dtparam=i2c_arm_baudrate=400000"}, OLED, "i2c-slow", "100 kHz"),
    ({}, device("sh1106", 'bus = "spi"'), "spi-off", "companion setup"),
    ({}, device("mfrc522"), "spi-off", "companion setup"),
    (adding("dtparam=spi=on"), device("buzzer", "pin = 7"), "pin-twice", "GPIO 7 is used twice: SPI"),
    ({}, device("buzzer", "pin = 14"), "pin-twice", "GPIO 14 is used twice: UART"),
    (adding("dtoverlay=disable-bt"), device("pixels", 'address = "112233445566"'), "bluetooth-off", "Take that line"),
    (NO_DISPLAY, BUTTONS, "no-display", "FAULT No display was found. With the Pi off"),
    (NO_DISPLAY, OLED, "no-display", "NOTE"),
    (NO_DISPLAY | {CONFIG_TXT: "enable_uart=1"}, BUTTONS, "no-display", "vc4-kms-v3d"),
    (NO_DISPLAY | {"proc/device-tree/model": "Raspberry Pi Zero 2 W Rev 1.0"}, BUTTONS, "no-display", "use HDMI"),
    ({"etc/debian_version": "13", "usr/lib/aarch64-linux-gnu/libGL.so.1": ""}, BUTTONS, "libraries", "install libegl1"),
    ({"boot/firmware/cmdline.txt": "video=DSI-1:720x1280@60,rotate=90"}, BUTTONS, "rotation", "Turn the screen"),
    ({"proc/bus/input/devices": "B: PROP=0"}, BUTTONS, "touch", "USB cable"),
    ({"sys/class/hwmon/hwmon1/in0_lcrit_alarm": "1\n"}, BUTTONS, "supply", "voltage"),
    ({"run/systemd/timesync/synchronized": None}, BUTTONS, "clock", "Countdowns are not"),
    ({"etc/systemd/system/tableside.service": None}, BUTTONS, "service", "companion setup"),
    ({"usr/local/lib/tableside/console.sh": None}, BUTTONS, "service", "no way to a login"),
    ({"usr/bin/dpkg": "\x7fELF\x01"}, BUTTONS, "32-bit", "(64-bit)"),
    ({}, "", "config", "companion detect"),
]


@pytest.mark.parametrize(("files", "config", "code", "words"), PITFALLS)
def test_a_pitfall_is_named_with_its_cure_and_nothing_else_is(pi, check, files, config, code, words):
    for path, text in files.items():
        pi.remove(path) if text is None else pi.put(path, text)
    found = check(config)
    assert list(found) == [code]
    assert words in found[code]


@pytest.mark.parametrize(
    ("files", "config"),
    [
        ({}, BUTTONS + OLED + on("serial0")),
        (adding("dtoverlay=disable-bt"), on("ttyAMA0")),
        (PI_5 | {CONFIG_TXT: "dtparam=uart0", "proc/cmdline": "console=ttyAMA10,115200"}, on("ttyAMA0")),
        (PI_5 | {CONFIG_TXT: "dtparam=uart0=on", "boot/firmware/cmdline.txt": "console=serial0"}, on("ttyAMA0")),
        ({"proc/cmdline": "console=ttyS0,115200"}, on("ttyUSB0")),
        ({"proc/device-tree/model": "", "proc/cmdline": "console=ttyS0"}, on("ttyS0")),
    ],
)
def test_what_is_well_is_not_blamed(pi, check, files, config):
    for path, text in files.items():
        pi.put(path, text)
    assert check(config) == {}


@pytest.mark.parametrize(
    ("group", "config"), [("gpio", BUTTONS), ("dialout", on("ttyUSB0")), ("i2c", OLED), ("render", BUTTONS)]
)
def test_a_missing_group(pi, check, group, config):
    pi.groups -= {GROUPS[group], GROUPS["spi"]}
    assert "log in again, or restart" in check(config)["group"]
    pi.put("etc/group", HEALTHY["etc/group"].replace("maker", ""))
    assert f"sudo adduser maker {group}," in check(config)["group"]


@pytest.mark.parametrize(
    ("lgpio", "classic", "shim", "kernel", "found"),
    [
        (pin_library.EMPTY_LGPIO, False, True, "6.12", {"lgpio": "FAULT"}),
        (pin_library.NO_LGPIO, True, False, "6.6.20", {"classic-library": "FAULT", "lgpio": "FAULT"}),
        (pin_library.NO_LGPIO, True, False, "6.1.21", {"lgpio": "NOTE"}),
        (None, True, True, "6.12", {"two-libraries": "NOTE"}),
        (None, True, False, "6.12", {}),
    ],
)
def test_the_pin_libraries(pi, check, monkeypatch, lgpio, classic, shim, kernel, found):
    pi.lgpio_problem = lgpio
    pi.put("proc/sys/kernel/osrelease", kernel)
    monkeypatch.setattr(pin_library, "has_classic_rpi_gpio", lambda: classic)
    monkeypatch.setattr(pin_library, "has_rpi_lgpio", lambda: shim)
    assert {code: words.split()[0] for code, words in check().items()} == found


def test_wayland_alone(pi, check):
    pi.environment["WAYLAND_DISPLAY"] = "wayland-0"
    assert "xwayland" in check()["wayland"]
    pi.environment["DISPLAY"] = ":0"
    assert check() == {}


def test_paired_dice_that_a_named_config_leaves_out(check):
    assert 'driver = "pixels"' in check(has_paired_dice=True, is_exact=True)["paired-dice"]
    assert check(BUTTONS + device("pixels"), has_paired_dice=True, is_exact=True) == check(has_paired_dice=True) == {}


def test_the_disk(check, tmp_path, monkeypatch):
    (tmp_path / "data/set-aside/2026-01-01").mkdir(parents=True)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=3_000_000))
    assert (list(found := check()), "3 MB" in found["disk"]) == (["disk", "set-aside"], True)
    shutil.rmtree(tmp_path / "data")
    (tmp_path / "data").touch()
    assert "cannot be written" in check()["disk"]


@pytest.fixture
def try_out(pi, tmp_path):
    def run(text, then=bool):
        events = []
        with pi.open(parse_config(text), events.append) as devices:
            devices.wait_until_tried(PATIENCE)
            then()
            statuses = {each.device: each.problem for each in events if isinstance(each, DeviceStatus)}
            assert len(statuses) == len(devices.config.devices)
            return wrong(examine.of_everything(pi.machine, devices, statuses, tmp_path, has_paired_dice=False))

    return run


def test_the_wrong_oled_controller_and_address(pi, try_out):
    assert "four wires" in try_out(OLED)["device"]
    pi.plug_oled("sh1106", 0x3D)
    assert "address = 0x3D" in try_out(OLED)["oled-address"]
    assert 'driver = "sh1106"' in try_out(device("ssd1306", "address = 0x3D"))["oled-controller"]
    assert try_out(device("sh1106", "address = 0x3D")) == {}


def test_a_button_that_is_always_down(pi, try_out):
    assert "GPIO 27 reads as pressed" in try_out(BUTTONS, lambda: pi.pins.close_contact(27))["stuck"]


def test_a_reader_that_is_left_out_then_silent_then_well(pi, try_out):
    reader = pi.plug(SimulatedPn532, "dev/ttyUSB0")
    entry = device("pn532", f'port = "{reader.port}"')
    assert list(try_out(BUTTONS)) == ["left-out"]
    assert try_out(entry) == {}
    reader.is_mute = True
    assert "HSU" in try_out(entry)["device"]


def test_the_manual_lists_every_code():
    source = "".join(path.read_text() for path in (DOCS.parent / "firmware_tools/doctor").glob("*.py"))
    listed = re.findall(r"`([a-z0-9-]+)`", (DOCS / "doctor.md").read_text())
    assert set(re.findall(r'Finding\(\s*"([a-z0-9-]+)"', source)) - set(listed) == set()


def wires(text):
    return {wire.position: say(wire.label) for wire in header.diagram(parse_config(text)).wires}


def test_the_diagram_follows_the_config():
    assert wires(device("button", 'pin = 4\npress = "next"') + on("serial0")) == {
        7: "Next button",
        9: "Next button",
        10: "RDM6300 TX, shifted to 3.3 V",
        4: "RDM6300",
        14: "RDM6300",
    }
    assert wires(device("sh1106", 'bus = "spi"\nchip_select = 1')) == {
        19: "OLED MOSI",
        23: "OLED CLK",
        26: "OLED CS",
        18: "OLED DC",
        22: "OLED RES",
        17: "OLED",
        20: "OLED",
    }


def test_the_diagram_has_every_pin_that_a_device_uses():
    text = BUTTONS + device("encoder") + device("buzzer") + device("leds") + device("pin_die", "pins = [4, 23, 24]")
    assert {pins.HEADER[gpio] for gpio in parse_config(text).gpios} <= wires(text).keys()


def test_the_headers_names_agree_with_gpiozero(pi):
    theirs = {number: pin.name for number, pin in pi.pins.factory.board_info.headers["J8"].pins.items()}
    ours = {number: name.replace("3.3 V", "3V3").replace(" ", "") for number, name in header.NAMES.items()}
    assert ours | {27: "GPIO0", 28: "GPIO1"} == theirs


def test_an_rc522_that_is_left_out_then_misplaced_then_well_then_silent(pi, try_out):
    chip = pi.plug_rc522(0)
    assert list(try_out(BUTTONS)) == ["left-out"]
    assert "use chip_select = 0" in try_out(device("mfrc522", "chip_select = 1"))["chip-select"]
    assert try_out(device("mfrc522")) == {}
    chip.unplug()
    assert "seven wires" in try_out(device("mfrc522"))["device"]


def test_the_diagram_of_an_rc522_has_its_seven_wires():
    bus = {19: "RC522 MOSI", 21: "RC522 MISO", 23: "RC522 SCK", 20: "RC522"}
    assert wires(device("mfrc522")) == bus | {26: "RC522 SDA", 17: "RC522 3.3V and RST"}
    as_in_guides = device("mfrc522", "chip_select = 0\nreset = 25")
    assert wires(as_in_guides) == bus | {24: "RC522 SDA", 22: "RC522 RST", 17: "RC522"}


def test_a_camera_that_is_left_out_then_well_then_pulled(pi, try_out, tmp_path):
    camera, entry = pi.add(SimulatedCamera(tmp_path / "camera")), device("camera", 'source = "rpicam"')
    assert list(try_out(BUTTONS)) == ["left-out"]
    assert try_out(entry) == {}
    camera.fail(UNPLUGGED)
    assert "ribbon" in try_out(entry)["device"]
