"""What the finale's pictures, motion and music cost."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from unittest.mock import patch

from tests.ui.xvfb import xvfb
from ui.app.wiring import live_table
from ui.sound.mixer import LATENCY, Mixer
from ui.sound.samples import RATE, Samples

from . import buzzer
from .rows import percentile, ratio, row
from .screen import run_program

RUNS, TAPS, COUNTDOWNS = 3, 40, 20
PROGRAMS = ("finale", "calm", "bare")


def _frames() -> Iterator[str]:
    scenes = json.loads(subprocess.check_output([sys.executable, "-m", "benchmarks.speed.frames"]))
    still = scenes.pop("still")
    for kind, name in enumerate(("A frame that is painted anew", "A frame in which things only move")):
        busiest = max(scenes, key=lambda scene: scenes[scene][kind])
        yield ratio(f"{name} ({busiest})", scenes[busiest][kind], still[0], "ms", 2)


def _touches() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, xvfb(800, 480) as display:
        runs = [[run_program(program, folder, TAPS, display) for program in PROGRAMS] for _ in range(RUNS)]
    moving, calm, bare = zip(*runs, strict=True)
    touches = [[taken for run in each for taken in run["touch"]] for each in (moving, calm)]
    for which in (50, 95):
        ours, theirs = (percentile(taken, which) for taken in touches)
        yield ratio(f"Touch to frame in the finale, against Calm, p{which}", ours, theirs, "ms", 1.25)
    ours, theirs = (median(run["memory"] for run in each) for each in (moving, bare))
    yield ratio("Memory in the finale, with its music", ours, theirs, "MB", 1.3)


def _last_sound() -> Iterator[str]:
    """When each sound's first sample is due out of the output, by the time that it is handed over."""
    onsets: list[float] = []
    take, silence = Mixer._take, [True]

    def watched(mixer: Mixer, count: int) -> Samples:
        block = take(mixer, count)
        first = next((index for index, sample in enumerate(block) if sample), None)
        if first is not None and silence[0]:
            onsets.append((time.monotonic() + LATENCY + first / RATE) * 1000)
        silence[0] = first is None
        return block

    late = []
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(Mixer, "_take", watched),
        live_table(Path(folder), on_screen=False) as live,
    ):
        live.speaker.leaves_tunes = lambda: False
        live.thread.call(lambda table: table.set_preference("music", "0"))
        for _ in range(COUNTDOWNS + 1):
            end = live.thread.call(buzzer.start_finale).result()
            live.speaker.mixer.stop("reveal")  # so that the last sound comes out of silence
            time.sleep(buzzer.LENGTH + 0.5)
            late.append(next(onset for onset in (*onsets, float("inf")) if onset > end - 500) - end)
            live.speaker.mixer.stop()
    del late[0]  # the library loads in the first
    worst = max(map(abs, late))
    ours = f"{percentile(late, 50):.1f} ms late, p50"
    yield row("End of a countdown at the audio output", ours, "0", f"{worst:.1f} ms at worst", "20 ms", worst <= 20)


def measure() -> Iterator[str]:
    yield from _frames()
    with tempfile.TemporaryDirectory() as folder:
        (config := Path(folder, "alsa.conf")).write_text("pcm.default.type null\n")
        with patch.dict(os.environ, ALSA_CONFIG_PATH=str(config), ALSA_CARD="none"):
            yield from _touches()
            yield from _last_sound()
    yield from buzzer.measure()
