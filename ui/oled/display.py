"""Keeps the OLED up to date between the table's notices: a change fades to the standings, and a flash ends."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PIL.Image import Image

from companion.table.snapshot import Snapshot
from hardware.devices import Draw
from ui.oled.choosing import DIM_AFTER_MS, choose_page, idle_for
from ui.oled.dial.shots import DialShot
from ui.oled.drawing import draw, flashed
from ui.oled.pages import Page

FLASH_SECONDS = 0.15
_BETWEEN_FLASHES = 340  # milliseconds, so that there are never more than three a second
_LOOK_SECONDS = 0.25


@dataclass(eq=False)
class _Flash:
    """It lasts from when it is first drawn, so that a slow bus cannot miss it."""

    drawn_at: float | None = None

    @property
    def is_over(self) -> bool:
        return self.drawn_at is not None and time.monotonic() - self.drawn_at >= FLASH_SECONDS


def _draw(page: Page, flash: _Flash | None, size: tuple[int, int]) -> Image:
    if flash is None:
        return draw(page, size)
    image = flashed(page, size)
    flash.drawn_at = flash.drawn_at or time.monotonic()
    return image


def render(snapshot: Snapshot, now: int, size: tuple[int, int] = (128, 64), dial: DialShot | None = None) -> Image:
    """What the display shows at this reading of the table's clock, in mode "1"."""
    return draw(choose_page(snapshot, now, dial), size)


class Display:
    """Works out pages on a thread of its own, and hands `show` a drawing of each that differs from the last."""

    def __init__(
        self,
        show: Callable[[Draw], None],
        clock: Callable[[], int],
        dim: Callable[[bool], object] = bool,
        has_dial: Callable[[], bool] = bool,
    ) -> None:
        self._dim = dim
        self._has_dial = has_dial
        self._show = show
        self._clock = clock
        self._newest: tuple[Snapshot | None, DialShot | None, _Flash | None] = (None, None, None)
        self._next_flash = 0
        self._is_open = True
        self._wake = threading.Event()
        self._thread = threading.Thread(target=self._run, name="oled pages", daemon=True)
        self._thread.start()

    def update(self, snapshot: Snapshot, dial: DialShot | None = None, *, flash: bool) -> None:
        if flash := flash and self._clock() >= self._next_flash:
            self._next_flash = self._clock() + _BETWEEN_FLASHES
        self._newest = snapshot, dial, _Flash() if flash else self._newest[2]
        self._wake.set()

    def close(self) -> None:
        self._is_open = False
        self._wake.set()
        self._thread.join()

    def _run(self) -> None:
        shown, was_idle = None, False
        while self._is_open:
            snapshot, dial, flash = self._newest
            flash = None if flash is None or flash.is_over else flash
            if snapshot and (is_idle := idle_for(snapshot, self._clock()) >= DIM_AFTER_MS) != was_idle:
                self._dim(was_idle := is_idle)
            page = snapshot and choose_page(snapshot, self._clock(), dial, has_dial=self._has_dial())
            if page and (wanted := (page, flash)) != shown:
                shown = wanted
                self._show(partial(_draw, *wanted))
            if self._wake.wait(FLASH_SECONDS / 3 if flash else _LOOK_SECONDS):
                self._wake.clear()
