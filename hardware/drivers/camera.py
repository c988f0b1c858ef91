"""A camera over a tray. OpenCV is loaded on the driver's own thread, so the table opens without waiting for it."""

import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from companion.inputs.events import CameraOpened, LessonsStudied, TrayRested
from companion.inputs.sight import Sight
from companion.rules.text.message import msg
from companion.store.lessons import Lesson
from hardware.config.camera import RPICAM, USB_CAMERAS, CameraSettings
from hardware.drivers.base import Context, DeviceProblem, Driver, log
from hardware.drivers.rpicam import RpiCam

if TYPE_CHECKING:
    from hardware.camera.motion import Frame
    from hardware.camera.station import Station
    from hardware.drivers.webcam import Webcam

FROZEN = msg("No picture comes from it: unplug it and plug it in again.")
FROZEN_SECONDS = 1.5
_FIRST_START_SECONDS = 8.0
_LOOK_SECONDS = 0.2
_WATCHED_SECONDS = 5.0  # the dial asks once a second, and a busy Pi may be late


class Camera(Driver[CameraSettings]):
    """It reports the dice in the tray each time that they come to rest. The table knows what each is for."""

    proof = msg("It gives pictures. Aim it in Settings, Dice.")
    retry_seconds = 0.3

    def __init__(self, settings: CameraSettings, context: Context) -> None:
        super().__init__(settings, context)
        self._station: Station | None = None
        self._studies = ThreadPoolExecutor(1, "lessons")  # a d20's take seconds on a Pi
        self._lessons: Mapping[str, Sequence[Lesson]] = {}
        self._patience = _FIRST_START_SECONDS  # for the first frame
        self._sight: Sight | None = None
        self._watched_at = -_WATCHED_SECONDS

    def sight(self) -> Sight | None:
        """The live picture, for aiming. It is made only while someone keeps asking. Any thread may."""
        self._watched_at = time.monotonic()
        return self._sight

    def stop(self) -> None:
        super().stop()
        self._studies.shutdown(wait=False, cancel_futures=True)

    def join(self, timeout: float) -> None:
        """Python may abort if it ends while a thread is inside OpenCV, where a frozen webcam holds one for a second."""
        super().join(max(timeout, FROZEN_SECONDS))

    def run(self, resources: ExitStack) -> None:
        from hardware.camera.motion import Frame
        from hardware.camera.station import Station

        if self._station is None:
            self._station = Station()
            self.emit(CameraOpened(self.name, self.settings.role, self._study))
        self._station.begin()
        resources.callback(setattr, self, "_sight", None)
        began = last = time.monotonic()
        source, patience = resources.enter_context(closing(self._open())), self._patience
        while self.is_running:
            frames = [Frame(content) for content in source.read(_LOOK_SECONDS)]
            if frames and (last != began or any(frame.small is not None for frame in frames)):
                if last == began:
                    self._patience = min(_FIRST_START_SECONDS, FROZEN_SECONDS + 2 * (time.monotonic() - began))
                    self.report(None)
                self._watch(self._station, frames)
                last, patience = time.monotonic(), FROZEN_SECONDS
            elif time.monotonic() - last > patience:
                raise DeviceProblem(FROZEN)

    def _open(self) -> "RpiCam | Webcam":
        from hardware.camera.throws import FRAME_RATE
        from hardware.drivers.webcam import Webcam

        source = self.settings.source or str(min(Path("/").glob(USB_CAMERAS), default=RPICAM))
        return RpiCam(FRAME_RATE) if source == RPICAM else Webcam(source, FRAME_RATE)

    def _watch(self, station: "Station", frames: "list[Frame]") -> None:
        for frame in frames:
            if (dice := station.watch(frame)) is not None:
                self.emit(TrayRested(self.name, self.settings.role, dice))
        is_watched = time.monotonic() - self._watched_at < _WATCHED_SECONDS
        self._sight = station.sight(frames[-1], self._sight) if is_watched else None

    def _study(self, lessons: Mapping[str, Sequence[Lesson]]) -> None:
        def study() -> None:
            try:
                if self._station and self._lessons is lessons:  # or newer ones are waiting
                    self.emit(LessonsStudied(self.name, self._station.study(lessons)))
            except Exception:  # the executor would keep it to itself
                log.exception("The camera's lessons could not be studied")

        self._lessons = lessons
        try:
            self._studies.submit(study)
        except RuntimeError:
            log.debug("The camera has been closed")
