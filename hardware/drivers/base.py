"""What every driver shares: a thread that keeps trying, and the way it reports."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from companion.inputs.events import DeviceEvent, DeviceStatus, Emit, InputIgnored
from companion.rules.errors import TablesideError
from companion.rules.text.message import Message, msg

if TYPE_CHECKING:
    from PIL.Image import Image

    from hardware.config.settings import DeviceSettings

log = logging.getLogger(__name__)

IGNORED_REPEAT_SECONDS = 3.0
_MAX_IGNORED_REASONS = 4

NOT_CONNECTED = msg("Not connected: plug it in, or correct its port in the config.")

_INSTALL = {
    "serial": "pip install pyserial",
    "luma": "pip install luma.oled",
    "PIL": "pip install pillow",
    "cv2": "scripts/play doctor",  # it installs the camera extra, for a config that has a camera
    "numpy": "scripts/play doctor",
    "evdev": "sudo apt install python3-evdev",
    "spidev": "sudo apt install python3-spidev",
}

Settings = TypeVar("Settings", bound="DeviceSettings")
Draw = Callable[[tuple[int, int]], "Image"]
Tune = Sequence[tuple[int, float]]


class DeviceProblem(TablesideError):
    """Raised from a driver's `run`. `reason` gives the cause and the fix, for each screen to translate."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason.render())
        self.reason = reason


@dataclass(frozen=True)
class Context:
    """What each driver is given: where its events go, a clock, and gpiozero's pin factory if not the usual one."""

    emit: Emit
    # Times what people do: holds, bounces, a tag's absence. Waiting for a bus or a note takes real time.
    clock: Callable[[], float]
    pin_factory: Any = None


class Driver(ABC, Generic[Settings]):
    """Serves one device on a thread of its own. A subclass writes `run`; this reports its failures and retries."""

    retry_seconds = 0.5
    # What the doctor may say while it reports no problem. Most parts cannot answer, and then less is known.
    proof = msg("It answers.")

    def __init__(self, settings: Settings, context: Context) -> None:
        self.settings = settings
        self.name = settings.name
        self.context = context
        self._stopping = threading.Event()
        self._wake = threading.Event()
        self._status: DeviceStatus | None = None
        self._ignored_at: dict[Message, float] = {}
        self._thread = threading.Thread(target=self._keep_running, name=self.name, daemon=True)

    @abstractmethod
    def run(self, resources: ExitStack) -> None:
        """Opens the device, calls `report(None)` and serves it while `is_running`. If it raises, it is run again."""

    def explain(self, error: Exception) -> Message:
        """The cause and fix of an error that `run` raised."""
        return msg("It failed ({error}): check its wiring and its entry in the config.", error=str(error))

    @property
    def is_running(self) -> bool:
        return not self._stopping.is_set()

    @property
    def status(self) -> DeviceStatus | None:
        """None until it has been tried."""
        return self._status

    def start(self) -> None:
        self._thread.start()

    def wait_for_port(self, seconds: float) -> None:
        """For a driver that loses whatever comes before its port is open: returns once it has tried."""

    def stop(self) -> None:
        self._stopping.set()
        self.wake()

    def join(self, timeout: float) -> None:
        if threading.current_thread() is not self._thread:
            self._thread.join(timeout)

    def wake(self) -> None:
        self._wake.set()

    def sleep(self, seconds: float | None) -> None:
        """Ends early at `wake` or `stop`. Callers look for work after it returns, so none is missed."""
        if self.is_running and self._wake.wait(seconds):
            self._wake.clear()

    def emit(self, event: DeviceEvent) -> None:
        """Tells the table, unless the driver has been stopped."""
        if self.is_running:
            try:
                self.context.emit(event)
            except Exception:
                log.exception("The listener failed on %s", event)

    def report(self, problem: Message | None) -> None:
        """None means that the device works. Only a change is passed on."""
        status = DeviceStatus(self.name, problem)
        if status != self._status:
            self._status = status
            self.emit(status)

    def ignore(self, reason: Message) -> None:
        """Reports bad input, though not so often that a noisy wire floods the table."""
        now = self.context.clock()
        recent = {each: at for each, at in self._ignored_at.items() if now - at < IGNORED_REPEAT_SECONDS}
        if reason not in recent and len(recent) < _MAX_IGNORED_REASONS:
            self._ignored_at = {**recent, reason: now}
            self.emit(InputIgnored(self.name, reason))

    def _keep_running(self) -> None:
        while self.is_running:
            try:
                with _quietly_closed() as resources:
                    self.run(resources)
            except DeviceProblem as problem:
                self.report(problem.reason)
            except ImportError as error:
                self.report(missing_library(error))
            except Exception as error:
                self.report(self.explain(error))
            self._stopping.wait(self.retry_seconds)


def missing_library(error: ImportError) -> Message:
    """Names the library, and the command that installs it."""
    library = (error.name or "a device").partition(".")[0]
    command = _INSTALL.get(library, f"pip install {library}")
    return msg("The {library} library is missing: run {command}.", library=library, command=command)


@contextmanager
def _quietly_closed() -> Iterator[ExitStack]:
    """Closing a dead device tends to fail too, and must not hide why it died."""
    resources = ExitStack()
    try:
        yield resources
    finally:
        try:
            resources.close()
        except Exception:
            log.debug("A device did not close cleanly", exc_info=True)
