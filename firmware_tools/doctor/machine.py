"""What the doctor reads of the computer that it runs on. It changes nothing."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from firmware_tools.pi import boot
from firmware_tools.pi.boot import Model
from firmware_tools.pi.system_files import text_of
from hardware.config.camera import USB_CAMERAS


def _own_groups() -> frozenset[int] | None:
    return None if os.name != "posix" or os.geteuid() == 0 else frozenset({os.getegid(), *os.getgroups()})


def _own_name() -> str:
    import getpass

    with suppress(KeyError, OSError):
        return getpass.getuser()
    return "$USER"


@dataclass(frozen=True)
class Machine:
    """A file tree, a user and an environment. What cannot be read reads as empty, and nothing raises."""

    root: Path = Path("/")
    user: str = field(default_factory=_own_name)
    groups: frozenset[int] | None = field(default_factory=_own_groups)  # of this process; None if it needs none
    environment: Mapping[str, str] = field(default_factory=lambda: os.environ)

    def place(self, path: str) -> Path:
        return self.root / path.lstrip("/")

    def has(self, path: str) -> bool:
        return os.path.exists(self.place(path))  # noqa: PTH110 - unlike Path.exists, it never raises

    def text(self, path: str | Path) -> str:
        return text_of(self.place(path) if isinstance(path, str) else path).strip("\0\n ")

    def glob(self, pattern: str) -> list[Path]:
        return sorted(self.root.glob(pattern))

    @cached_property
    def name(self) -> str:
        return self.text("proc/device-tree/model")

    @cached_property
    def model(self) -> Model | None:
        return boot.model_named(self.name)

    @property
    def kernel(self) -> tuple[int, ...]:
        return tuple(map(int, re.findall(r"\d+", self.text("proc/sys/kernel/osrelease"))[:2]))

    def boot_file(self, name: str) -> str:
        return self.text(f"boot/firmware/{name}") or self.text(f"boot/{name}")

    @cached_property
    def boot_settings(self) -> boot.Settings:
        """As they will be at the next start."""
        return boot.Settings.read(self.boot_file("config.txt"), self.model) if self.model else boot.Settings()

    @property
    def has_spi(self) -> bool:
        """Whether this is a Pi whose SPI bus 0 is on now."""
        return self.model is not None and self.has("dev/spidev0.0")

    @property
    def has_console_on_uart(self) -> bool:
        """Now, whatever cmdline.txt has been changed to since."""
        return self.model is not None and boot.takes_uart(self.text("proc/cmdline"), self.model, self.boot_settings)

    def usb_serial_ports(self) -> list[str]:
        """Each by the name that survives a replug, if it has one."""
        lasting = self.glob("dev/serial/by-id/*")
        named = {path.resolve() for path in lasting}
        others = [path for path in self.glob("dev/ttyUSB*") + self.glob("dev/ttyACM*") if path.resolve() not in named]
        return [str(path) for path in lasting + others]

    def usb_cameras(self) -> list[str]:
        return [str(path) for path in self.glob(USB_CAMERAS)]

    def keyboards(self) -> list[str]:
        return [str(path) for path in self.glob("dev/input/by-id/*-event-kbd")]


def this_machine() -> Machine:
    return Machine()
