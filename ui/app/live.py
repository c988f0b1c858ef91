"""What a screen is given to work with."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from companion.inputs.events import DeviceEvent
from companion.inputs.handling import Inputs
from companion.table.table import Table
from companion.table.thread import TableThread
from hardware.devices import Devices
from ui.app.outputs import Outputs
from ui.sound.speaker import Speaker

if TYPE_CHECKING:
    from companion.menus import Equipment
    from ui.web import Phones


@dataclass(frozen=True)
class Live:
    """A running table and its devices. `inputs` and `outputs` are for the table's thread."""

    thread: TableThread
    devices: Devices
    data: Path
    inputs: Inputs
    outputs: Outputs
    speaker: Speaker
    equip: Callable[["Live"], "Equipment"]  # for the phones' menus
    first: "Live | None" = None  # that of the table with the devices, if this is another's

    def at(self, table: Table) -> "Live":
        """The same for another table of the room."""
        first = self.first or self
        return first if table is first.thread.table else replace(first, thread=first.thread.at(table), first=first)

    def emit(self, event: DeviceEvent) -> None:
        """As a device does, from any thread."""
        self.thread.call(lambda _: self.inputs.handle(event))

    @property
    def export_folder(self) -> Path:
        return self.data / "records"

    @cached_property
    def phones(self) -> "Phones":
        """Off until it is switched on."""
        from ui.web import Phones

        return self.first.phones if self.first else Phones(self.thread, lambda: self.equip(self))

    def close(self) -> None:
        """Stops serving phones, whichever front end switched them on."""
        if "phones" in vars(self):
            self.phones.close()
