"""What the camera costs, each beside its baseline in one run."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.speed.rows import ratio, row
from companion.rules.engine.setup import make_setup
from hardware.camera.motion import Frame
from hardware.camera.pictures import as_jpeg, decoded
from hardware.camera.reading import Reader
from hardware.camera.taught import TaughtDie
from hardware.camera.throws import ThrowWatcher
from hardware.config import parse_config
from hardware.protocols.mjpeg import FrameSplitter
from hardware.sim import painted_dice as paint
from hardware.sim.camera import SimulatedCamera
from hardware.sim.tray import Clip, Tray
from tests.hardware.camera.drawn import COLOUR, PIPPED, lessons, photo
from tests.ui.xvfb import xvfb
from ui.app.wiring import devices_of, live_table

_CONFIG = '[[device]]\ndriver = "camera"\nsource = "rpicam"\n'
_THROWS, _RUNS, _TAPS = 10, 2, 100


def _tray() -> Tray:
    """At the size that is asked of a Pi's camera."""
    return Tray(size=100, shape=(1280, 960))


def _cpu(work: Callable[[], object], times: int = 30) -> float:
    """The median, in milliseconds."""
    taken = []
    for _ in range(times):
        began = time.thread_time()
        work()
        taken.append(time.thread_time() - began)
    return median(taken) * 1000


def reading() -> Iterator[str]:
    reader, tray, d20 = Reader(), _tray(), paint.numbered(20, paint.COLOURS["blue"], paint.WHITE)
    for name, taught, dice in (
        ("two pipped dice", [], [(PIPPED, "3")] * 2),
        ("five pipped dice", [], [(PIPPED, "5")] * 5),
        ("a colour die", [COLOUR], [(COLOUR, "red")]),
        ("a d20", [d20], [(d20, "7")]),
        ("a colour die and a d20", [COLOUR, d20], [(COLOUR, "red"), (d20, "7")]),
    ):
        reader.dice = {str(number): TaughtDie(lessons(reader, tray, each)) for number, each in enumerate(taught)}
        jpeg = as_jpeg(picture := photo(tray, *dice), 80)
        ours, decoding = _cpu(partial(reader.tray, picture)), _cpu(partial(decoded, jpeg))
        yield ratio(f"Reading {name}, against decoding the frame", ours, decoding, "ms", 5)


def watching() -> Iterator[str]:
    reader, splitter = Reader(), FrameSplitter()
    watcher, jpegs = ThrowWatcher(reader.tray), [as_jpeg(picture, 80) for picture in _tray().wait(30)]

    def each_frame(deal_with: Callable[[bytes], object]) -> None:
        for jpeg in jpegs:
            deal_with(*splitter.feed(jpeg))

    idle = _cpu(partial(each_frame, lambda jpeg: watcher.feed(Frame(jpeg))), 7) / len(jpegs)
    busy = _cpu(partial(each_frame, lambda jpeg: reader.tray(decoded(jpeg))), 3) / len(jpegs)
    yield ratio("Watching an empty tray, against reading every frame", idle, busy, "ms", 0.1)


def rest_to_action() -> Iterator[str]:
    """From the first frame with the dice at rest and the hand gone, at 15 frames a second, to the commit."""
    rested, committed = [], []

    def throw(tray: Tray) -> Clip:
        yield from tray.pick_up(tray.pieces)
        yield from tray.throw([(PIPPED, tray.random.choice("123456"))])
        rested.append(time.monotonic() - 1 / 15)  # that frame was sent a frame ago

    with (
        tempfile.TemporaryDirectory() as folder,
        SimulatedCamera(Path(folder, "camera"), _tray()) as camera,
        live_table(Path(folder), devices_of(parse_config(_CONFIG)), on_screen=False) as live,
    ):
        live.thread.call(lambda table: table.start(make_setup("pad", ("Ana", "Ben"))))
        live.thread.call(
            lambda table: table.listen(lambda _, told: told and told.commits and committed.append(time.monotonic()))
        )
        camera.wait_until_watched()
        for _ in range(_THROWS):
            camera.show(throw(camera.tray))
    waits = [done - max(rest for rest in rested if rest < done) for done in committed]  # some are asked about
    yield row(
        f"From rest to the action, in the {len(waits)} of {_THROWS} throws that were played at once",
        f"{median(waits):.2f} s",
        "",
        f"{max(waits):.2f} s at worst",
        "0.5 s",
        max(waits) <= 0.5,
    )


def _app(folder: str, display: str, config: str) -> dict:
    Path(folder, "tableside").mkdir(exist_ok=True)
    Path(folder, "tableside", "config.toml").write_text(config)
    command = [sys.executable, "-m", "benchmarks.speed.window", "tableside", folder, str(time.monotonic()), str(_TAPS)]
    window = {"DISPLAY": display, "KCFG_GRAPHICS_WIDTH": "800", "KCFG_GRAPHICS_HEIGHT": "480"}
    return json.loads(subprocess.check_output(command, env=os.environ | window | {"XDG_CONFIG_HOME": folder}))


def touches() -> Iterator[str]:
    with ExitStack() as stack:
        folder, display = stack.enter_context(tempfile.TemporaryDirectory()), stack.enter_context(xvfb(800, 480))
        stack.enter_context(SimulatedCamera(Path(folder, "camera"), _tray()))
        runs = [[_app(folder, display, config) for config in (_CONFIG, "")] for _ in range(_RUNS)]
    ours, bare = ([taken for run in runs for taken in run[side]["touch"]] for side in (0, 1))
    yield ratio("Touch to frame, against the same with no camera", median(ours), median(bare), "ms", 1.1)
    yield ratio("The touchscreen app's memory, likewise", runs[0][0]["memory"], runs[0][1]["memory"], "MB", None)


def memory() -> Iterator[str]:
    """Of the build that has no touchscreen, once it has read a throw. rpicam-vid's own is not counted."""
    with tempfile.TemporaryDirectory() as folder, SimulatedCamera(Path(folder, "camera"), _tray()) as camera:
        (config := Path(folder, "config.toml")).write_text(_CONFIG + '[[device]]\ndriver = "ssd1306"\n')
        play = ["play", "pad", "Ana", "Ben", "--ui", "terminal", "--json", "--data", folder, "--config", config]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([sys.executable, "-m", "ui.cli", *play], **pipes) as app:
            camera.wait_until_watched()
            camera.show(camera.tray.throw([(PIPPED, "3")] * 5))
            most = int(Path(f"/proc/{app.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024
    yield row("Most memory, with an OLED and no touchscreen", f"{most:.0f} MB", "", "", "512 MB", most < 512)


def measure() -> Iterator[str]:
    yield "| Measure | With the camera | Baseline | Result | Target | Met |\n|---|---|---|---|---|---|"
    for part in (reading, watching, rest_to_action, memory, touches):
        yield from part()
