"""A simulated Pixels die, in any of the firmware's generations. It needs a SimulatedBluez to be heard."""

import struct
from collections.abc import Callable
from dataclasses import dataclass, field

from hardware.protocols import pixels
from hardware.protocols.pixels import Motion, Shape

# Build times of the maker's releases, in Unix seconds.
BUILT_2023_11, BUILT_2024_03, BUILT_2024_11, BUILT_2025_07 = 1700200000, 1711400000, 1731000000, 1753400000

_LEDS = {Shape.D8: 8, Shape.D10: 10, Shape.D00: 10, Shape.D12: 12, Shape.D20: 20, Shape.PIPPED_D6: 21}


@dataclass(eq=False)
class SimulatedPixel:
    """Faces are given by the firmware's index, counted from 0."""

    address: str
    shape: Shape = Shape.D12
    built: int = BUILT_2024_11
    name: str = "Pixel"
    battery: int = 80
    index: int = 0
    motion: Motion = Motion.ROLLED
    is_awake: bool = True  # and in range
    is_mute: bool = False
    notify: Callable[[bytes], object] | None = None
    received: list[bytes] = field(default_factory=list)

    @property
    def uuids(self) -> pixels.Uuids:
        return pixels.CURRENT if self.built > BUILT_2024_11 else pixels.LEGACY

    @property
    def blinks(self) -> int:
        return sum(message[0] == 29 for message in self.received)

    def manufacturer_data(self) -> dict[int, bytes]:
        company = pixels.COMPANY if self.uuids is pixels.CURRENT else pixels.LEGACY_COMPANY
        return {company: bytes([self._leds, self.shape << 4 | 1, self.motion, self.index, self.battery])}

    def service_data(self) -> dict[str, bytes]:
        return {pixels.DEVICE_INFORMATION: struct.pack("<II", 0xD1CE, self.built)}

    def throw(self, index: int) -> None:
        self.move(Motion.HANDLING)
        self.move(Motion.ROLLING, 1)
        self.move(Motion.ROLLING, 0)
        self.move(Motion.ROLLED, index)

    def slide(self) -> None:
        self.move(Motion.HANDLING)
        self.move(Motion.AT_REST if self.built >= BUILT_2024_11 else Motion.ROLLED)

    def move(self, motion: Motion, index: int | None = None) -> None:
        self.motion, self.index = motion, self.index if index is None else index
        self.say(bytes([3, self.motion, self.index]))

    def drain(self, percent: int) -> None:
        self.battery = percent
        self.say(bytes([34, percent, percent <= 10]))

    def say(self, message: bytes) -> None:
        """Nothing is kept for later while the die is not connected."""
        if self.notify and not self.is_mute:
            self.notify(message)

    def receive(self, message: bytes) -> None:
        self.received.append(message)
        if message[0] == 1:
            self.say(self.identity())
        elif message[0] == 29:
            self.say(bytes([30]))

    def identity(self) -> bytes:
        if self.uuids is pixels.LEGACY:
            fields = (self._leds, 1, self.shape, 0, 0xD1CE, 4096, self.built, self.motion, self.index, self.battery, 0)
            return b"\x02" + struct.pack("<BBBIIHIBBBB", *fields)
        chunks = (
            struct.pack("<HI4H", 0x100, self.built, 0x100, 0x100, 0x100, 0x100),
            struct.pack("<I5B", 0xD1CE, 1, self.shape, self._leds, 1, 0),
            bytes(31),
            struct.pack("31s", self.name.encode()),
            bytes(12),
            bytes([self.battery, 0, self.motion, self.index]),
        )
        return b"\x02" + b"".join(bytes([len(chunk) + 1]) + chunk for chunk in chunks)

    @property
    def _leds(self) -> int:
        return _LEDS.get(self.shape, 6)
