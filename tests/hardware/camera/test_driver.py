"""The real driver, over a program that stands in for rpicam-vid. V4L2 meets the kernel in the boot test."""

import random
import subprocess
import sys

import pytest

from companion.inputs.events import Arrival, TrayRested
from hardware.camera.pictures import as_jpeg
from hardware.config import ConfigError, parse_config
from hardware.devices import open_devices
from hardware.drivers import camera as driver
from hardware.protocols.mjpeg import FrameSplitter
from hardware.sim.camera import BUSY, UNPLUGGED, SimulatedCamera
from hardware.sim.tray import Tray
from tests.waiting import PATIENCE, until

from .drawn import PIPPED


def config(source="rpicam"):
    return parse_config(f'[[device]]\ndriver = "camera"\nsource = "{source}"')


def problem(devices):
    status = devices.camera.status
    return status and (status.problem.render() if status.problem else "works")


def thrown(heard):
    dice = (die for event in heard if isinstance(event, TrayRested) for die in event.dice)
    return [die.readings[0].face for die in dice if die.arrival is Arrival.THROWN]


@pytest.mark.parametrize(
    ("fault", "said"), [(UNPLUGGED, "No camera is found"), (BUSY, "Another program"), (None, "No picture comes")]
)
def test_a_camera_that_is_pulled_busy_or_frozen_is_named_and_works_again(tmp_path, monkeypatch, fault, said):
    monkeypatch.setattr(driver, "FROZEN_SECONDS", PATIENCE if fault else driver.FROZEN_SECONDS)
    heard = []
    with SimulatedCamera(tmp_path, is_hurried=True) as camera, open_devices(config(), heard.append) as devices:
        until(lambda: problem(devices) == "works")
        camera.is_frozen = not fault
        if fault:
            camera.fail(fault)
        until(lambda: said in problem(devices))
        camera.tray.lay(PIPPED, "2")  # nobody saw this one thrown
        camera.show([])
        camera.is_frozen = False
        if fault:
            camera.fail(None)
        until(lambda: problem(devices) == "works", seconds=3)
        monkeypatch.setattr(driver, "FROZEN_SECONDS", PATIENCE)  # a busy machine may hold the simulator up
        camera.wait_until_watched()
        camera.show(camera.tray.throw([(PIPPED, "4")]))
        assert until(lambda: thrown(heard)) == ["4"]


@pytest.mark.parametrize(
    ("source", "said"),
    [("{}/video9", "Not connected"), ("{}", "gives no pictures"), ("rpicam", "rpicam-vid is missing")],
)
def test_a_source_that_is_not_there_is_named(tmp_path, monkeypatch, source, said):
    monkeypatch.setenv("PATH", str(tmp_path))
    with open_devices(config(source.format(tmp_path)), bool) as devices:
        assert said in until(lambda: problem(devices))


@pytest.mark.parametrize(
    ("keys", "said"),
    [('source = "webcam"', 'must be "rpicam"'), ('[[device]]\ndriver = "camera"', "A table has one camera")],
)
def test_a_mistake_in_its_config_is_named(keys, said):
    with pytest.raises(ConfigError, match=said):
        parse_config(f'[[device]]\ndriver = "camera"\n{keys}')


def test_nothing_loads_opencv_until_a_camera_is_opened():
    modules = "ui.cli.camera, ui.app.wiring, ui.app.equipment, ui.demo.kit, firmware_tools.doctor.guide"
    program = f"import sys, {modules}, hardware.drivers.camera; print({{'cv2', 'numpy'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_frames_are_split_wherever_the_stream_is_cut():
    tray, chance = Tray(shape=(160, 120)), random.Random(1)
    plain = [as_jpeg(picture) for picture in tray.wait(3)]
    thumbnail = b"\xff\xe1" + (len(plain[0]) + 2).to_bytes(2) + plain[0]
    frames = [plain[0], plain[1][:2] + thumbnail + plain[1][2:], plain[2]]
    stream = b"a warning\xff" + frames[0] + plain[2][:1500] + frames[1] + b"\0\0" + frames[2]
    for most in (1, 7, 5000, len(stream)):
        splitter, found, left = FrameSplitter(), [], stream
        while left:
            count = chance.randint(1, most)
            found, left = found + splitter.feed(left[:count]), left[count:]
        assert found == frames
