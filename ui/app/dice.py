"""The drivers of real dice, as the menus see them."""

from collections.abc import Callable

from companion.inputs.sight import Sight
from companion.rules.text.message import Refusal, msg
from firmware_tools.die.calibration import Calibration
from firmware_tools.die.fairness import assess
from hardware.devices import Devices
from hardware.drivers.pixels import BLUETOOTH
from hardware.protocols.die_health import MAX_SIDES


class DiceDrivers:
    """The menus' `Dice`, over whichever devices are open now."""

    radio_name: str = BLUETOOTH
    most_sides = MAX_SIDES
    assess = staticmethod(assess)

    def __init__(self, devices: Devices) -> None:
        self._devices = devices

    @property
    def opens_paired(self) -> bool:
        return self._devices.opens_paired_dice

    @property
    def ports(self) -> list[str]:
        return [port.name for port in self._devices.serial_dice]

    @property
    def camera_name(self) -> str | None:
        return camera.name if (camera := self._devices.camera) else None

    def sight(self) -> Sight | None:
        return camera.sight() if (camera := self._devices.camera) else None

    def search(self, while_true: Callable[[], bool]) -> None:
        self._devices.pixels.search(while_true)

    def can_calibrate(self, die: str) -> bool:
        return any(port.id_of(die) for port in self._devices.serial_dice)

    def calibration(self, die: str, sides: int) -> Calibration:
        for port in self._devices.serial_dice:
            if name := port.id_of(die):
                return Calibration(port, name, sides)
        raise Refusal("die", msg("Not heard yet: wake it, and check that it is in the config"))
