"""Play with the OLED, the dial and buttons alone: no window and no terminal."""

import threading
from contextlib import suppress

from companion.snapshot import Notice, Snapshot
from companion.table_thread import TableThread
from hardware.config import Config
from hardware.config.settings import OledSettings
from ui.cli.errors import Stopped

FAREWELL_SECONDS = 2.0


def has_oled(config: Config) -> bool:
    return any(isinstance(device, OledSettings) for device in config.devices)


def run(thread: TableThread) -> None:
    """Returns on a signal, which is how a service is stopped, or once the table has shut down."""
    asked = threading.Event()

    def hear(snapshot: Snapshot, notice: Notice | None) -> None:
        if snapshot.shutting_down:
            asked.set()

    with suppress(Stopped):
        thread.call(lambda table: table.listen(hear)).result()
        while asked.wait():
            asked.clear()
            # Powering off may yet be refused, and the table answers this only after it has tried.
            if thread.call(lambda table: table.snapshot.shutting_down).result():
                threading.Event().wait(FAREWELL_SECONDS)
                return
