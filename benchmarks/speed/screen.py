"""The touchscreen app beside a bare Kivy button. Both draw 800 by 480 off screen, in software."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from statistics import median
from typing import Any

from .rows import percentile, ratio, row

STARTS, RUNS, TAPS = 7, 3, 40
PROGRAMS = ("tableside", "bare")
_ENVIRONMENT = {
    "SDL_VIDEODRIVER": "offscreen",
    "KCFG_GRAPHICS_WIDTH": "800",
    "KCFG_GRAPHICS_HEIGHT": "480",
    "PYTHONDONTWRITEBYTECODE": "",  # installed programs start from bytecode
}


def _run(program: str, folder: str, taps: int) -> dict[str, Any]:
    command = [sys.executable, "-m", "benchmarks.speed.window", program, folder, str(time.monotonic()), str(taps)]
    return dict(json.loads(subprocess.check_output(command, env=os.environ | _ENVIRONMENT, timeout=300)))


def measure() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        starts = [[_run(program, folder, 0)["start"] for program in PROGRAMS] for _ in range(STARTS)]
        ours, bare = zip(*([_run(program, folder, TAPS) for program in PROGRAMS] for _ in range(RUNS)), strict=True)
    touches = [[taken for run in runs for taken in run["touch"]] for runs in (ours, bare)]
    for which in (50, 95):
        mine, theirs = (percentile(taken, which) for taken in touches)
        later = mine - theirs
        name = f"Touch to the frame that shows it, p{which}"
        yield row(name, f"{mine:.1f} ms", f"{theirs:.1f} ms", f"{later:+.1f} ms", "+20 ms", later <= 20)
    start, bare_start = map(median, zip(*starts, strict=True))
    yield ratio("Start to the first usable frame", start, bare_start, "s", 2)
    for name, key, unit, most in (("Memory", "memory", "MB", 1.25), ("Idle CPU", "idle", "% of a core", 1)):
        yield ratio(name, median(run[key] for run in ours), median(run[key] for run in bare), unit, most)
