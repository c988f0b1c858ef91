"""A serial device on a pty. Its port is a symlink that survives a replug, as those in /dev/serial/by-id do."""

import os
import select
import threading
import tty
from contextlib import suppress
from pathlib import Path
from typing import Self


class SimulatedSerialDevice:
    """Plugged in for the length of a `with` block."""

    idle_seconds: float | None = None

    def __init__(self, port: Path) -> None:
        self.port = port
        self._lock = threading.RLock()
        self._master: int | None = None

    def __enter__(self) -> Self:
        self.plug()
        return self

    def __exit__(self, *exception: object) -> None:
        self.unplug()

    @property
    def is_plugged(self) -> bool:
        return self._master is not None

    def plug(self) -> None:
        with self._lock:
            if self._master is not None:
                return
            # The slave stays open here, or the master would fail whenever no driver has the port.
            self._master, self._slave = os.openpty()
            tty.setraw(self._slave)
            os.set_blocking(self._master, False)
            self._stop_signal, self._stop_switch = os.pipe()
            self.power_on()
            self._thread = threading.Thread(
                target=self._serve, args=(self._master,), name=f"simulated {self.port.name}", daemon=True
            )
            self._thread.start()
            self.port.symlink_to(os.ttyname(self._slave))

    def unplug(self) -> None:
        with self._lock:
            master, self._master = self._master, None
        if master is None:
            return
        self.port.unlink()
        os.close(self._stop_switch)
        self._thread.join()
        for descriptor in (master, self._slave, self._stop_signal):
            os.close(descriptor)

    def send(self, data: bytes) -> None:
        """Puts raw bytes on the line. As on a real one, they are lost if it is unplugged or nobody is reading."""
        with self._lock, suppress(BlockingIOError):
            if self._master is not None:
                os.write(self._master, data)

    def power_on(self) -> None:
        """Called at each plug."""

    def receive(self, data: bytes) -> None:
        """Called with what the host wrote."""

    def idle(self) -> None:
        """Called after each `idle_seconds` in which the host wrote nothing."""

    def _serve(self, master: int) -> None:
        while True:
            ready, _, _ = select.select([master, self._stop_signal], [], [], self.idle_seconds)
            if self._stop_signal in ready:
                return
            if not ready:
                self.idle()
                continue
            with suppress(BlockingIOError):
                self.receive(os.read(master, 4096))
