"""An I2C bus under luma that takes as long as a real one, and notes what crossed it."""

import time
from typing import Any, NamedTuple

from hardware.sim.buses import SimulatedI2cBus

_BITS_A_BYTE = 9


class Transfer(NamedTuple):
    ended: float
    size: int  # with the address byte
    is_pixels: bool


class TimedBus(SimulatedI2cBus):
    def __init__(self, hertz: float | None) -> None:
        super().__init__({})
        self._hertz = hertz
        self.log: list[Transfer] = []

    def _transfer(self, call: Any, address: int, data: bytes) -> None:
        if self._hertz:
            time.sleep((len(data) + 1) * _BITS_A_BYTE / self._hertz)
        self.log.append(Transfer(time.perf_counter(), len(data) + 1, data[0] == 0x40))
