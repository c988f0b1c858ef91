"""A USB camera, through OpenCV's client of V4L2."""

import errno
import os
import struct
import time
from pathlib import Path

import cv2

from companion.rules.text.message import msg
from hardware.camera.pictures import Array
from hardware.drivers.base import DeviceProblem
from hardware.drivers.rpicam import BUSY

_SIZE = 1280, 720
# From linux/videodev2.h: VIDIOC_REQBUFS, and a request for no buffers of video capture, memory-mapped.
_REQUEST_BUFFERS, _NO_BUFFERS = 0xC0145608, struct.pack("5I", 0, 1, 1, 0, 0)
_MJPG = cv2.VideoWriter.fourcc(*"MJPG")
_NO_PICTURES = msg('Its source gives no pictures. For a Pi’s camera write source = "rpicam", or use Find devices.')
_NOT_ALLOWED = msg("It may not be opened: run sudo usermod -aG video $USER, and restart.")
_UNPLUGGED = msg("Not connected: plug it in, or correct its source in the config.")


class Webcam:
    """Raises DeviceProblem."""

    def __init__(self, path: str, frame_rate: int) -> None:
        self._path = path
        self._check()
        # OpenCV reads this once. Its own 10 s would leave a frozen camera unnamed for as long.
        os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "1")
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # it would warn at every retry
        self._capture = capture = cv2.VideoCapture(path, cv2.CAP_V4L2)
        if not capture.isOpened():
            raise DeviceProblem(BUSY if self._is_busy() else _NO_PICTURES)
        capture.set(cv2.CAP_PROP_FOURCC, _MJPG)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, _SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _SIZE[1])
        capture.set(cv2.CAP_PROP_FPS, frame_rate)
        if capture.get(cv2.CAP_PROP_FOURCC) == _MJPG:
            capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)  # most frames are then never decoded in full
        self._one_in = max(1, round(capture.get(cv2.CAP_PROP_FPS) / frame_rate))  # many know no slower rate than 30

    def _check(self) -> None:
        """OpenCV tells no cause."""
        if not os.path.exists(self._path):  # noqa: PTH110 - unlike Path.exists, it never raises
            raise DeviceProblem(_UNPLUGGED)
        if not Path(self._path).is_char_device():
            raise DeviceProblem(_NO_PICTURES)
        if not os.access(self._path, os.R_OK | os.W_OK):
            raise DeviceProblem(_NOT_ALLOWED)

    def _is_busy(self) -> bool:
        """The kernel refuses even no buffers to anyone but the program that has them."""
        import fcntl

        try:
            with Path(self._path).open("rb", buffering=0) as device:
                fcntl.ioctl(device, _REQUEST_BUFFERS, _NO_BUFFERS)
        except OSError as error:
            return error.errno == errno.EBUSY
        return False

    def read(self, seconds: float) -> list[bytes | Array]:
        """The next frame, or none if none comes for a second."""
        began = time.monotonic()
        if all(self._capture.grab() for _ in range(self._one_in)):
            is_whole, frame = self._capture.retrieve()
            if is_whole:
                return [frame if frame.ndim == 3 else frame.tobytes()]
        self._check()
        time.sleep(max(0, began + seconds - time.monotonic()))  # a failure may come at once
        return []

    def close(self) -> None:
        self._capture.release()
