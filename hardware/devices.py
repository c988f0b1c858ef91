"""Opens the configured devices, and is the one way to send them anything."""

import time
from collections.abc import Callable, Collection, Sequence
from typing import Any, Self

from companion.events import Emit
from hardware.config import Config
from hardware.config.dice import PixelsSettings
from hardware.drivers.base import Context, Driver
from hardware.drivers.buttons import Buttons, Encoder
from hardware.drivers.buzzer import Buzzer, Tune
from hardware.drivers.em4100 import Id12, Rdm6300
from hardware.drivers.leds import Leds
from hardware.drivers.oled import Draw, Oled
from hardware.drivers.pin_die import PinDie
from hardware.drivers.pixels import PixelsRadio
from hardware.drivers.pn532 import Pn532
from hardware.drivers.serial_die import SerialDie
from hardware.drivers.serial_port import SerialDriver

__all__ = ["Devices", "Draw", "Tune", "open_devices"]

DRIVERS: dict[str, Callable[[Any, Context], Driver[Any]]] = {
    "rdm6300": Rdm6300,
    "id12": Id12,
    "pn532": Pn532,
    "serial_die": SerialDie,
    "pin_die": PinDie,
    "button": Buttons,
    "buttons": Buttons,
    "encoder": Encoder,
    "buzzer": Buzzer,
    "leds": Leds,
    "ssd1306": Oled,
    "sh1106": Oled,
}

_OPEN_SECONDS = 0.3
_CLOSE_SECONDS = 0.5


class Devices:
    """Any thread may call these. None but `close` waits for a device, and each does nothing if there is none."""

    def __init__(self, drivers: Sequence[Driver[Any]], pixels: PixelsRadio, *, opens_paired_dice: bool) -> None:
        self.drivers = (*drivers, pixels)
        self.pixels = pixels
        self.opens_paired_dice = opens_paired_dice
        self._displays = [driver for driver in drivers if isinstance(driver, Oled)]
        self._buzzers = [driver for driver in drivers if isinstance(driver, Buzzer)]
        self._leds = [driver for driver in drivers if isinstance(driver, Leds)]
        self.serial_dice = [driver for driver in drivers if isinstance(driver, SerialDie)]

    @property
    def has_display(self) -> bool:
        """Whether one is configured. DeviceStatus says whether it works."""
        return bool(self._displays)

    @property
    def has_buzzer(self) -> bool:
        """Whether one is configured. DeviceStatus says whether it works."""
        return bool(self._buzzers)

    def show(self, draw: Draw) -> None:
        """Each display's thread calls the newest `draw` with its size, for a mode "1" image."""
        for display in self._displays:
            display.show(draw)

    def play(self, tune: Tune) -> None:
        """Notes are (hertz, seconds), with 0 hertz for a rest. The tune replaces one that is playing."""
        for buzzer in self._buzzers:
            buzzer.play(tune)

    def light(self, seats: Collection[int]) -> None:
        """Lights those seats, counted from 0, and no others."""
        for leds in self._leds:
            leds.light(seats)

    def send_to_die(self, role: str, command: str, *values: str | int) -> bool:
        """Says whether a die has that role. Raises ValueError for a word that the protocol cannot carry."""
        has_role = [dice.send(role, command, [str(value) for value in values]) for dice in self.serial_dice]
        return any(has_role)

    def blink(self, dice: Collection[str], still_due: Collection[str] = ()) -> None:
        """Dice are named as in their events. A Pixels die that is away blinks on its return, if it is still due."""
        self.pixels.blink(dice, still_due)
        for port in self.serial_dice:
            port.blink(dice)

    def close(self) -> None:
        for driver in self.drivers:
            driver.stop()
        deadline = time.monotonic() + _CLOSE_SECONDS
        for driver in self.drivers:
            driver.join(max(0, deadline - time.monotonic()))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def open_devices(
    config: Config, emit: Emit, *, pin_factory: Any = None, clock: Callable[[], float] = time.monotonic
) -> Devices:
    """Starts a thread for each device. `emit` is called from those and from the pin library's, and should be quick."""
    context = Context(emit, clock, pin_factory)
    drivers = [DRIVERS[each.driver](each, context) for each in config.devices if not isinstance(each, PixelsSettings)]
    pixels = PixelsRadio([each for each in config.devices if isinstance(each, PixelsSettings)], context)
    for driver in (*drivers, pixels):
        driver.start()
    # Opening a port discards what came before, and a tag may be scanned the moment that we return.
    deadline = time.monotonic() + _OPEN_SECONDS
    for driver in drivers:
        if isinstance(driver, SerialDriver):
            driver.has_tried_port.wait(max(0, deadline - time.monotonic()))
    return Devices(drivers, pixels, opens_paired_dice=config.opens_paired_dice)
