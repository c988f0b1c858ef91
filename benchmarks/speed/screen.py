"""The touchscreen app beside a bare Kivy button. Both draw 800 by 480 under Xvfb, in software."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from statistics import median
from typing import Any

from tests.ui.xvfb import xvfb

from .rows import percentile, ratio, row

STARTS, RUNS, TAPS = 7, 3, 40
PROGRAMS = ("tableside", "bare")
_ENVIRONMENT = {
    "KCFG_GRAPHICS_WIDTH": "800",
    "KCFG_GRAPHICS_HEIGHT": "480",
    "PYTHONDONTWRITEBYTECODE": "",  # installed programs start from bytecode
}


def run_program(program: str, folder: str, taps: int, display: str) -> dict[str, Any]:
    command = [sys.executable, "-m", "benchmarks.speed.window", program, folder, str(time.monotonic()), str(taps)]
    environment = os.environ | _ENVIRONMENT | {"DISPLAY": display}
    return dict(json.loads(subprocess.check_output(command, env=environment, timeout=300)))


def measure() -> Iterator[str]:
    # Not SDL's off-screen driver: it never waits for a frame, so Mesa queues dozens, each with memory of its own.
    with tempfile.TemporaryDirectory() as folder, xvfb(800, 480) as display:
        starts = [[run_program(program, folder, 0, display)["start"] for program in PROGRAMS] for _ in range(STARTS)]
        ours, bare = zip(
            *([run_program(program, folder, TAPS, display) for program in PROGRAMS] for _ in range(RUNS)), strict=True
        )
    touches = [[taken for run in runs for taken in run["touch"]] for runs in (ours, bare)]
    for which in (50, 95):
        mine, theirs = (percentile(taken, which) for taken in touches)
        later = mine - theirs
        name = f"Touch to the frame that shows it, p{which}"
        yield row(name, f"{mine:.1f} ms", f"{theirs:.1f} ms", f"{later:+.1f} ms", "+20 ms", later <= 20)
    start, bare_start = map(median, zip(*starts, strict=True))
    yield ratio("Start to the first usable frame", start, bare_start, "s", 1.3)
    for name, key, unit, most in (("Memory", "memory", "MB", 1.25), ("Idle CPU", "idle", "% of a core", 1)):
        yield ratio(name, median(run[key] for run in ours), median(run[key] for run in bare), unit, most)
