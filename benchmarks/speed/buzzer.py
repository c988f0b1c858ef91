"""From the end of a countdown to the buzzer's pin, with every core busy and the OLED on a 100 kHz bus."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.rules.engine.setup import make_setup
from companion.table.table import Table
from hardware.config import parse_config
from hardware.devices import open_devices
from ui.app.wiring import live_table

from .bus import TimedBus
from .rows import percentile, row
from .rules import NAMES

COUNTDOWNS = 40
LENGTH = 2
_notes: list[float] = []


class _Pin(MockPWMPin):  # type: ignore[misc]
    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        if value:
            _notes.append(time.monotonic() * 1000)


def start_finale(table: Table) -> int:
    """Says when it will end, on the monotonic clock."""
    table.start(make_setup("amos", NAMES, {"finale": str(LENGTH)}), "finale @1")
    game = table.snapshot.game
    assert game
    return game.taken + (game.time_left(game.taken) or 0)


def measure() -> Iterator[str]:
    config = parse_config('[[device]]\ndriver = "ssd1306"\n[[device]]\ndriver = "buzzer"')
    devices = partial(open_devices, config, pin_factory=MockFactory(pin_class=_Pin))
    late = []
    with tempfile.TemporaryDirectory() as folder, TimedBus(100_000), ExitStack() as stack:
        for _ in range(os.cpu_count() or 2):
            stack.callback(subprocess.Popen([sys.executable, "-c", "while True: pass"]).kill)
        live = stack.enter_context(live_table(Path(folder), devices, on_screen=False))
        for _ in range(COUNTDOWNS):
            end = live.thread.call(start_finale).result()
            time.sleep(LENGTH + 0.5)
            late.append(next(note for note in _notes if note > end - 500) - end)
    worst = max(map(abs, late))
    ours = f"{percentile(late, 50):.1f} ms late, p50"
    yield row("End of a countdown at the buzzer’s pin", ours, "0", f"{worst:.1f} ms at worst", "20 ms", worst <= 20)
