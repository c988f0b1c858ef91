"""A Raspberry Pi's own camera, through the rpicam-vid program. Its Python library would bring a second NumPy."""

import os
import re
import select
import subprocess
import time
from contextlib import suppress
from typing import IO, cast

from companion.rules.text.message import Message, msg
from hardware.drivers.base import DeviceProblem
from hardware.protocols.mjpeg import FrameSplitter

PROGRAM = "rpicam-vid"
BUSY = msg("Another program is using the camera: close it.")
_NOT_INSTALLED = msg("rpicam-vid is missing: run sudo apt install rpicam-apps-lite.")
_NOT_FOUND = msg("No camera is found. Plug a webcam in, or switch the Pi off and press its camera’s ribbon home.")
# At 640x480, some sensors give only the middle of their view. The default quality of 50 smears pips.
_OPTIONS = "-t 0 --nopreview --verbose 0 --codec mjpeg --quality 80 --width 1280 --height 960 --flush -o -"
_LAST_WORDS = re.compile(r"ERROR: \*\*\* (.*) \*\*\*")
_LISTING_SECONDS = 5


def has_camera() -> bool:
    """Whether the Pi has a camera of its own. One that is in use is listed too."""
    with suppress(OSError, subprocess.TimeoutExpired):
        listing = subprocess.run([PROGRAM, "--list-cameras"], capture_output=True, timeout=_LISTING_SECONDS)
        return b"Available cameras" in listing.stdout
    return False


class RpiCam:
    """Raises DeviceProblem."""

    def __init__(self, frame_rate: int) -> None:
        command = [PROGRAM, *_OPTIONS.split(), "--framerate", str(frame_rate)]
        try:
            self._program = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE
            )
        except FileNotFoundError:
            raise DeviceProblem(_NOT_INSTALLED) from None
        self._frames, self._log = cast("tuple[IO[bytes], IO[bytes]]", (self._program.stdout, self._program.stderr))
        self._open = [self._frames, self._log]
        self._splitter = FrameSplitter()
        self._said = b""

    def read(self, seconds: float) -> list[bytes]:
        """The next frames, or none if none comes in that long."""
        deadline = time.monotonic() + seconds
        while self._open:
            if (left := deadline - time.monotonic()) <= 0:
                return []
            for pipe in select.select(self._open, [], [], left)[0]:
                if not (data := os.read(pipe.fileno(), 1 << 20)):
                    self._open.remove(pipe)
                elif pipe is self._log:
                    self._said = (self._said + data)[-2000:]
                elif frames := self._splitter.feed(data):
                    return frames
        raise DeviceProblem(self._why_it_ended())

    def _why_it_ended(self) -> Message:
        said = self._said.decode(errors="replace")
        if "failed to acquire camera" in said:
            return BUSY
        if (last_words := _LAST_WORDS.search(said)) and "no cameras available" not in said:
            return msg("rpicam-vid failed ({error}): check the camera’s ribbon.", error=last_words[1])
        return _NOT_FOUND

    def close(self) -> None:
        self._program.kill()  # it has nothing to save, and one that is frozen would not heed less
        self._program.wait()
        self._frames.close()
        self._log.close()
