"""A simulated reader that types. evdev reads its input events from a pty, and only the ioctls are stood in for."""

import errno
import os
import struct
from contextlib import ExitStack
from pathlib import Path
from typing import Self
from unittest import mock

from evdev import ecodes

from hardware.sim.serial_device import SimulatedSerialDevice

_EVENT = struct.Struct("llHHi")
_NAMES = {"\n": "ENTER", "\t": "TAB", " ": "SPACE", "-": "MINUS", ":": "SEMICOLON"}


class SimulatedUsbReader(SimulatedSerialDevice):
    """One at a time, since the ioctls are process-wide."""

    def __init__(self, port: Path) -> None:
        super().__init__(port)
        self.is_grabbed = False
        self.is_held_by_another = False
        self._patches = ExitStack()

    def __enter__(self) -> Self:
        answers = {
            "ioctl_devinfo": lambda _: (3, 0xFFFF, 0x35, 1, "Simulated reader", "", ""),
            "ioctl_EVIOCGVERSION": lambda _: 0x10001,
            "ioctl_capabilities": lambda _: {ecodes.EV_KEY: list(range(1, 100))},
            "ioctl_EVIOCGEFFECTS": lambda _: 0,
            "ioctl_EVIOCGRAB": self._grab,
        }
        for name, answer in answers.items():
            self._patches.enter_context(mock.patch(f"evdev._input.{name}", answer))
        return super().__enter__()

    def __exit__(self, *exception: object) -> None:
        super().__exit__()
        self._patches.close()

    def power_on(self) -> None:
        self.is_grabbed = False

    def place(self, number: str) -> None:
        self.type(number + "\n")

    def type(self, text: str, seconds_a_key: float = 0.008) -> None:
        for number, char in enumerate(text):
            stamp = divmod(round(number * seconds_a_key * 1e6), 1_000_000)
            keys = [ecodes.KEY_LEFTSHIFT] if char.isupper() or char == ":" else []
            keys.append(ecodes.ecodes[f"KEY_{_NAMES.get(char, char.upper())}"])
            for key, value in [(key, 1) for key in keys] + [(key, 0) for key in reversed(keys)]:
                self.send(_EVENT.pack(*stamp, ecodes.EV_KEY, key, value) + _EVENT.pack(*stamp, ecodes.EV_SYN, 0, 0))

    def _grab(self, descriptor: int, is_wanted: int) -> None:
        if self.is_held_by_another:
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        self.is_grabbed = bool(is_wanted)
