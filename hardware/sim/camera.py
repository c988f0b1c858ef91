"""A Pi's camera over a simulated tray. It stands below the real driver, as a program called rpicam-vid."""

import os
import shlex
import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from hardware.camera.pictures import as_jpeg
from hardware.camera.throws import FRAME_RATE
from hardware.drivers.rpicam import PROGRAM
from hardware.sim.painted_dice import Pixels
from hardware.sim.tray import Tray

# What the real program prints, and its exit status, are as in rpicam-apps' source.
UNPLUGGED, BUSY = "no cameras available", "failed to acquire camera /base/soc/i2c0mux/i2c@1/imx219@10"
_SCRIPT = """#!/bin/sh
cd {folder}
case "$*" in *--list-cameras*)
    if grep -qs 'no cameras' fault; then echo 'No cameras available!'; else echo 'Available cameras'; fi
    exit
esac
if [ -e fault ]; then echo "ERROR: *** $(cat fault) ***" >&2; exit 255; fi
exec cat frames
"""
_SETTLING = 8  # frames


class SimulatedCamera:
    """Use in a `with` block, during which it is first on the PATH. Between deeds it repeats its last frame."""

    def __init__(self, folder: Path, tray: Tray | None = None, *, is_hurried: bool = False) -> None:
        """If it `is_hurried`, a deed's frames come as fast as the driver takes them."""
        self.tray = tray or Tray()
        self.picture = self.tray.picture()
        self.is_frozen = False
        self._folder, self._is_hurried = folder, is_hurried
        self._jpeg = as_jpeg(self.picture, 80)
        self._clips: deque[tuple[Iterable[Pixels], threading.Event]] = deque()
        self._pipe: int | None = None
        self._wake = threading.Event()
        self._is_open = False
        self._thread = threading.Thread(target=self._serve, name="simulated camera", daemon=True)

    def __enter__(self) -> Self:
        self._folder.mkdir(parents=True, exist_ok=True)
        os.mkfifo(self._folder / "frames")
        (self._folder / PROGRAM).write_text(_SCRIPT.format(folder=shlex.quote(str(self._folder))))
        (self._folder / PROGRAM).chmod(0o755)
        self._path = os.environ.get("PATH", os.defpath)
        os.environ["PATH"] = f"{self._folder}{os.pathsep}{self._path}"
        self._is_open = True
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._is_open = False
        self._wake.set()
        self._thread.join()
        os.environ["PATH"] = self._path

    def show(self, clip: Iterable[Pixels]) -> None:
        """Returns once those frames have been sent, and enough still ones after them for the dice to be read."""
        done = threading.Event()
        self._clips.append((clip, done))
        self._wake.set()
        while not done.wait(0.2) and self._is_open:
            pass

    def wait_until_watched(self) -> None:
        """Returns once a driver has seen the tray at rest."""
        while self._pipe is None and self._is_open:
            time.sleep(1 / FRAME_RATE)
        self.show([])

    def fail(self, fault: str | None) -> None:
        """With UNPLUGGED or BUSY the program ends, and fails each time that it is run, until the fault is None."""
        if fault:
            (self._folder / "fault").write_text(fault)
        else:
            (self._folder / "fault").unlink()

    def _serve(self) -> None:
        while self._is_open:
            if not self._clips:
                self._send()
                self._wake.wait(1 / FRAME_RATE)
                self._wake.clear()
                continue
            clip, done = self._clips.popleft()
            for frames in (clip, self.tray.wait(_SETTLING)):
                for picture in frames:
                    due = time.monotonic() + (0 if self._is_hurried else 1 / FRAME_RATE)
                    self.picture, self._jpeg = picture, as_jpeg(picture, 80)
                    self._send()
                    time.sleep(max(0, due - time.monotonic()) * self._is_open)
            done.set()
        self._hang_up()

    def _send(self) -> None:
        try:
            if self._pipe is None:
                self._pipe = os.open(self._folder / "frames", os.O_WRONLY | os.O_NONBLOCK)  # fails with no reader
                os.set_blocking(self._pipe, True)
            if (self._folder / "fault").exists():
                self._hang_up()
            elif not self.is_frozen:
                os.write(self._pipe, self._jpeg)
        except OSError:
            self._hang_up()

    def _hang_up(self) -> None:
        if self._pipe is not None:
            with suppress(OSError):
                os.close(self._pipe)
            self._pipe = None
