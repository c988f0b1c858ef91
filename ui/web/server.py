"""uvicorn on a thread of its own, behind a door that keeps count of the connections."""

import asyncio
import logging
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from companion.menus import Equipment
from companion.rules.view import View
from companion.table.snapshot import Notice, Snapshot
from companion.table.table import Table
from companion.table.thread import TableThread

from .code import Codes
from .hub import Hub
from .limits import Allowance, Limits
from .scenes import Watcher
from .site import Site

_MOST_ADDRESSES = 1024

_log = logging.getLogger(__name__)


class Door:
    """uvicorn alone would wait for ever for a request that is never finished, or a reader that never reads."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._opened: dict[asyncio.Transport, float] = {}
        self._allowances: dict[str, Allowance] = {}

    def admit(self, transport: asyncio.Transport, address: str) -> None:
        if len(self._allowances) >= _MOST_ADDRESSES:
            self._allowances.clear()
        allowance = self._allowances.setdefault(address, Allowance(self._limits.requests_a_second))
        if allowance.wait():
            transport.abort()
            return
        allowance.spend()
        self._opened[transport] = time.monotonic()
        if len(self._opened) > self._limits.connections:
            self.sweep()
        if len(self._opened) > self._limits.connections:
            # The oldest request makes room, so that those who say nothing cannot keep a new phone out.
            self._drop(next(filter(_is_request, self._opened)))

    def spare(self, client: tuple[str, int]) -> None:
        """A host's file is still on its way to or from this address and port."""
        for transport in self._opened:
            if tuple(transport.get_extra_info("peername") or ())[:2] == client:
                self._opened[transport] = time.monotonic()

    def sweep(self) -> None:
        overdue = time.monotonic() - self._limits.patience
        for transport, opened in list(self._opened.items()):
            is_done = transport.is_closing() and not transport.get_write_buffer_size()
            if is_done or (opened < overdue and (transport.is_closing() or _is_request(transport))):
                self._drop(transport)

    def drop_all(self) -> None:
        for transport in list(self._opened):
            self._drop(transport)

    def _drop(self, transport: asyncio.Transport) -> None:
        del self._opened[transport]
        if not transport.is_closing() or transport.get_write_buffer_size():
            transport.abort()


def _is_request(transport: asyncio.Transport) -> bool:
    return isinstance(transport.get_protocol(), H11Protocol)


class Server:
    """uvicorn on a thread of its own, over a socket that is already listening. It starts only once."""

    def __init__(
        self, listener: socket.socket, thread: TableThread, equipment: Equipment, codes: Codes, limits: Limits
    ) -> None:
        self.host: str = listener.getsockname()[0]
        self.port: int = listener.getsockname()[1]
        self._loop = asyncio.new_event_loop()
        self._door = door = Door(limits)
        self.hub = Hub(thread, equipment, limits, self._soon)
        self.site = Site(self.hub, codes, self.port, door.spare)
        self._watchers: dict[Table, Watcher] = {}
        self._listener = listener
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)

        class CountedProtocol(H11Protocol):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                door.admit(transport, self.client[0] if self.client else "")

        config = uvicorn.Config(
            self.site.app,
            http=CountedProtocol,
            ws="websockets-sansio",
            ws_max_size=limits.message_bytes,
            ws_ping_interval=limits.patience,
            ws_ping_timeout=limits.patience,
            ws_per_message_deflate=False,
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            access_log=False,
            log_config=None,
            log_level="critical",  # what strangers send must not scroll over a game in the terminal
            backlog=limits.connections,
            timeout_graceful_shutdown=2,
        )
        config.load()
        self._uvicorn = uvicorn.Server(config)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def hear(self, table: Table, snapshot: Snapshot, notice: Notice | None) -> None:
        """On the table's thread."""
        if table not in self._watchers:
            self._watchers[table] = Watcher(table)
        self._soon(partial(self.hub.show, self._watchers[table].scene(snapshot, notice)))

    def foresee(self, table: int, view: View) -> None:
        """On the table's thread, which is about to wait for the disk."""
        self._soon(partial(self.hub.foresee, table, view))

    def renew(self, codes: Codes) -> None:
        before, self.site.codes = self.site.codes, codes
        self._soon(partial(self.hub.send_away, players=codes.join != before.join, hosts=codes.host != before.host))

    def _soon(self, job: Callable[[], object]) -> None:
        """On the server's thread, from any."""
        with suppress(RuntimeError):  # it has just stopped
            self._loop.call_soon_threadsafe(job)

    def _run(self) -> None:
        with self._listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        serving = asyncio.create_task(self._answer_requests())
        while not self._stopping.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), 0.5)
            self._door.sweep()
            self.hub.sweep()
        self._uvicorn.should_exit = True
        self.hub.send_away()
        self._door.drop_all()
        await serving
        self.hub.close()

    async def _answer_requests(self) -> None:
        try:
            await self._uvicorn.serve([self._listener])
        except Exception:  # now, and not once the task is awaited at the end of the evening
            _log.exception("The phones' server failed")
