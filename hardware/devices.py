"""Opens the configured devices, and is the one way to send them anything."""

import threading
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from companion.inputs.events import DeviceEvent, DeviceRemoved, DeviceStatus, Emit
from companion.rules.text.message import plain
from hardware.config import Config
from hardware.drivers.base import Context, Draw, Driver, Tune
from hardware.registry import ENCODER, KINDS, PIXELS, Job

if TYPE_CHECKING:
    from hardware.drivers.camera import Camera
    from hardware.drivers.pixels import PixelsRadio
    from hardware.drivers.serial_die import SerialDie

__all__ = ["CONFIG", "Devices", "Draw", "Tune", "open_devices"]

CONFIG = "config file"  # what a mistake in it is reported under

_OPEN_SECONDS = 0.3
_CLOSE_SECONDS = 0.5
_HAND_OVER_SECONDS = 3.0


class Devices:
    """Any thread may call these. Only `reopen` and `close` wait for a device. Each does nothing if there is none."""

    def __init__(self, config: Config, context: Context) -> None:
        self.config = config
        self._tell_table = context.emit
        self.context = replace(context, emit=self._emit)
        self.drivers: tuple[Driver[Any], ...] = ()  # all but the radio
        self.is_open = True
        self._listed_pixels = config.having(Job.BLUETOOTH_DIE)
        self._radio: PixelsRadio | None = None
        self._making_radio = threading.Lock()
        self.intercept: Callable[[DeviceEvent], bool] | None = None  # an event that it takes never reaches the table
        self._shown: Draw | None = None
        self._cover: Draw | None = None
        self._lit: Collection[int] = ()
        self._lit_over: Collection[int] | None = None
        self._is_dim = False
        self._changing = threading.Lock()
        self._showing = threading.Lock()

    def _emit(self, event: DeviceEvent) -> None:
        intercept = self.intercept
        if not (intercept and intercept(event)):
            self._tell_table(event)

    def _all(self, job: Job) -> list[Any]:
        return [driver for driver in self.drivers if driver.settings.job is job]

    @property
    def pixels(self) -> "PixelsRadio":
        """The one driver of all Pixels dice. It is loaded at the first use."""
        with self._making_radio:
            radio = self._radio = self._radio or KINDS[PIXELS].driver_class()(self._listed_pixels, self.context)
            if not self.is_open:
                radio.stop()
            return radio

    def wait_until_tried(self, seconds: float) -> None:
        """Returns once each driver has said whether it works, or after that long."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and not all(driver.status for driver in self.drivers):
            time.sleep(0.02)

    @property
    def serial_dice(self) -> "list[SerialDie]":
        return self._all(Job.SERIAL_DIE)

    @property
    def camera(self) -> "Camera | None":
        return next(iter(self._all(Job.CAMERA)), None)

    @property
    def opens_paired_dice(self) -> bool:
        return self.config.opens_paired_dice

    @property
    def has_display(self) -> bool:
        """Whether one is configured. DeviceStatus says whether it works."""
        return bool(self._all(Job.DISPLAY))

    @property
    def has_dial(self) -> bool:
        """Whether one is configured. DeviceStatus says whether it works."""
        return any(driver.settings.driver == ENCODER for driver in self.drivers)

    @property
    def has_buzzer(self) -> bool:
        """Whether one is configured. DeviceStatus says whether it works."""
        return bool(self._all(Job.BUZZER))

    def reopen(self, config: Config) -> None:
        """Changes to another config in mid-game. A device that both list is left running, and so are Pixels dice."""
        with self._changing:
            if not self.is_open:
                return
            wanted = [each for each in config.devices if each.job is not Job.BLUETOOTH_DIE]
            kept = [driver for driver in self.drivers if driver.settings in wanted]
            gone = [driver for driver in self.drivers if driver not in kept]
            _stop(gone, _HAND_OVER_SECONDS)
            for name in [driver.name for driver in gone] + ([CONFIG] if self.config.problem else []):
                self._emit(DeviceRemoved(name))
            if config.problem:
                self._emit(DeviceStatus(CONFIG, plain(config.problem)))
            running = [driver.settings for driver in kept]
            fresh = [KINDS[each.driver].driver_class()(each, self.context) for each in wanted if each not in running]
            self.config, self.drivers = config, (*kept, *fresh)
            self.light(self._lit)
            self._redraw()
            for driver in fresh:
                driver.start()
            if self._listed_pixels:
                self.pixels.start()

    def show(self, draw: Draw) -> None:
        """Each display's thread calls the newest `draw` with its size, for a mode "1" image."""
        self._shown = draw
        self._redraw()

    def cover(self, draw: Draw | None, *, lit: Collection[int] | None = None) -> None:
        """Shown, and lit, in place of the game until it is None again."""
        self._cover, self._lit_over = draw, lit
        self._redraw()
        self.light(self._lit)

    def dim(self, is_dim: bool) -> None:
        """Turns the displays down, against burn-in, or up again."""
        self._is_dim = is_dim
        self._redraw()

    def _redraw(self) -> None:
        with self._showing:
            if draw := self._cover or self._shown:
                for display in self._all(Job.DISPLAY):
                    display.dim(self._is_dim and not self._cover)
                    display.show(draw)

    def play(self, tune: Tune, volume: int = 100) -> None:
        """Notes are (hertz, seconds), with 0 hertz for a rest. The tune replaces one that is playing."""
        for buzzer in self._all(Job.BUZZER):
            buzzer.play(tune, volume)

    def stand_by(self, seconds: float) -> None:
        """A tune that is played within that long starts at once. Otherwise one may start 20 ms late."""
        for buzzer in self._all(Job.BUZZER):
            buzzer.stand_by(seconds)

    def light(self, seats: Collection[int]) -> None:
        """Lights those seats, counted from 0, and no others."""
        self._lit = seats
        for leds in self._all(Job.LEDS):
            leds.light(seats if self._lit_over is None else self._lit_over)

    def blink(self, dice: Collection[str], still_due: Collection[str] = ()) -> None:
        """Dice are named as in their events. A Pixels die that is away blinks on its return, if it is still due."""
        if self._radio:
            self._radio.blink(dice, still_due)
        for port in self.serial_dice:
            port.blink(dice)

    def close(self) -> None:
        with self._changing:
            with self._making_radio:
                self.is_open = False
            _stop([*self.drivers, *filter(None, [self._radio])], _CLOSE_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _stop(drivers: Sequence[Driver[Any]], seconds: float) -> None:
    for driver in drivers:
        driver.stop()
    deadline = time.monotonic() + seconds
    for driver in drivers:
        driver.join(max(0, deadline - time.monotonic()))


def open_devices(
    config: Config, emit: Emit, *, pin_factory: Any = None, clock: Callable[[], float] = time.monotonic
) -> Devices:
    """Starts a thread for each device. `emit` is called from those and from the pin library's, and should be quick."""
    devices = Devices(replace(config, problem=None), Context(emit, clock, pin_factory))
    devices.reopen(config)
    # Opening a port discards what came before, and a tag may be scanned the moment that we return.
    deadline = time.monotonic() + _OPEN_SECONDS
    for driver in devices.drivers:
        driver.wait_for_port(max(0, deadline - time.monotonic()))
    return devices
