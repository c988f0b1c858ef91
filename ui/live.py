"""What a screen is given to work with."""

from dataclasses import dataclass
from pathlib import Path

from companion.table_thread import TableThread
from hardware.devices import Devices


@dataclass(frozen=True)
class Live:
    thread: TableThread
    devices: Devices
    data: Path

    @property
    def export_folder(self) -> Path:
        return self.data / "records"
