"""The one object that the rest of the app knows the phones by."""

import logging
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from importlib import import_module
from ipaddress import ip_address
from typing import TYPE_CHECKING

from companion.rules.text.message import Message, msg
from companion.table.snapshot import Notice, Snapshot
from companion.table.table import Table
from companion.table.tables import table_numbered, tables_of
from companion.table.thread import TableThread

from . import address, code
from .address import PhonesError
from .code import Codes
from .limits import Limits

if TYPE_CHECKING:
    from companion.menus import Equipment

    from .server import Server

SWITCH = "phones"  # the setting
_LIBRARIES = ("ifaddr", "starlette", "uvicorn", "websockets")
_log = logging.getLogger(__name__)


def open_port(host: str, port: int) -> socket.socket:
    """All of starting that can fail or take long. Port 0 is any free one. Raises PhonesError."""
    try:
        for module in (*_LIBRARIES, f"{__package__}.server"):
            import_module(module)
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _LIBRARIES:
            raise
        command = "pip install -e '.[web]'"
        reason = msg(
            "Phones need the web extra. In Tableside’s folder and environment, run: {command}", command=command
        )
        raise PhonesError(reason) from None
    return address.listen(host, port)


class Phones:
    """Off until it is served or switched on. Use it while the table's thread runs, from any thread but that one."""

    def __init__(self, thread: TableThread, equip: Callable[[], "Equipment"]) -> None:
        self.menu_address = (address.EVERY_NETWORK, address.USUAL_PORT)
        self.limits = Limits()
        self.problem: Message | None = None  # why the last `switch` failed
        self._thread = thread
        self._server: Server | None = None
        self._equip = equip
        self._codes = Codes()
        self._settings: object = None
        self._is_listening = False
        self._lock = threading.RLock()
        self._switcher = ThreadPoolExecutor(1, "phones switch")
        self._switching: Future[None] | None = None

    def serve(self, listener: socket.socket) -> None:
        """On a socket from `open_port`, which is closed when it stops. Returns once phones can join."""
        from .server import Server

        with self._lock:
            self.stop()
            self._thread.call(self._make_missing_codes).result()
            self._server = server = Server(listener, self._thread, self._equip(), self._codes, self.limits)
            self.menu_address, self.problem = (server.host, server.port), None
            if self._thread.table.snapshot.settings.get(address.LAST_SERVED) != (
                where := f"{server.host}:{server.port}"
            ):
                self._prefer(address.LAST_SERVED, where)
            self._thread.call(self._follow_tables).result()
            server.start()

    def stop(self) -> None:
        with self._lock:
            server, self._server = self._server, None
            if server:
                server.stop()

    def switch(self, on: bool) -> "Future[None]":
        """As the menu does: it is remembered, and it returns at once, since a Pi takes seconds to load the server."""
        self._prefer(SWITCH, "on" if on else "off")
        return self._switch_later(on)

    def restore(self) -> "Future[None]":
        """Come back on if that is how the menu was left."""
        return self._switch_later(self.is_on or self._thread.table.snapshot.settings.get(SWITCH) == "on")

    def renew(self, *, host: bool = False) -> "Future[None]":
        """A new code. Every phone that came in with the old one is sent away."""
        return self._prefer(code.SETTINGS[host], code.new_code())

    def close(self) -> None:
        self._switcher.shutdown()
        self.stop()

    @property
    def is_on(self) -> bool:
        return self._server is not None

    @property
    def is_switching(self) -> bool:
        return self._switching is not None and not self._switching.done()

    @property
    def code(self) -> str:
        return self._codes.join

    @property
    def host_code(self) -> str:
        return self._codes.host

    @property
    def addresses(self) -> list[str]:
        """HOST:PORT on each network, the likeliest first. Empty while it is off, or this machine is on none."""
        server = self._server
        return [f"{host}:{server.port}" for host in address.hosts_of(server.host)] if server else []

    @property
    def local_address(self) -> str:
        server, name = self._server, address.local_name(socket.gethostname())
        return (
            f"{name}:{server.port}"
            if server and name and self.addresses and address.is_every_network(server.host)
            else ""
        )

    def urls(self, *, host: bool = False) -> list[str]:
        """One for each address. On no network, the one that this machine's own browser can use."""
        server = self._server
        places = self.addresses or [f"127.0.0.1:{server.port}"] if server else []
        return [self.url_at(where, host=host) for where in places]

    @property
    def is_loopback_only(self) -> bool:
        server = self._server
        return server is not None and ip_address(server.host).is_loopback

    def url_at(self, where: str, *, host: bool = False) -> str:
        return code.url_at(where, self._codes[host])

    @property
    def joined(self) -> tuple[tuple[int, int | None], ...]:
        """Each phone's table and seat. The seat is None for one that only watches, or has yet to choose."""
        server = self._server
        return server.hub.seats if server else ()

    def _switch_later(self, on: bool) -> "Future[None]":
        self._switching = self._switcher.submit(self._switch, on)
        return self._switching

    def _switch(self, on: bool) -> None:
        self.problem = None
        try:
            if not on:
                self.stop()
            elif not self.is_on:
                self.serve(open_port(*self.menu_address))
        except PhonesError as error:
            self.problem = error.reason
        except Exception as error:  # nobody waits for this thread's result
            _log.exception("The phones could not be switched")
            self.problem = msg("Something went wrong: {error}", error=str(error) or type(error).__name__)

    def _prefer(self, key: str, value: str) -> "Future[None]":
        return self._thread.call(lambda table: table.set_preference(key, value))

    def _make_missing_codes(self, table: Table) -> None:
        for key, stored in zip(code.SETTINGS, code.stored_in(table.room.settings), strict=True):
            if not stored:
                table.set_preference(key, code.new_code())
        self._codes = code.stored_in(table.room.settings)

    def _follow_tables(self, first: Table) -> None:
        room = first.room
        for table in tables_of(room):
            if self._is_listening:
                self._hear(table, table.snapshot, None)
            else:
                self._follow(table.number)
        if not self._is_listening:
            room.on_new_table.append(self._follow)
        self._is_listening = True

    def _follow(self, number: int) -> None:
        table = table_numbered(self._thread.table.room, number)
        table.foresee = lambda view: self._server.foresee(number, view) if self._server else None
        table.listen(partial(self._hear, table))

    def _hear(self, table: Table, snapshot: Snapshot, notice: Notice | None) -> None:
        if not (server := self._server):
            return
        # The codes are renewed through the settings, so a command that runs beside the table can do it too.
        if snapshot.settings is not self._settings:
            self._settings, codes = snapshot.settings, code.stored_in(snapshot.settings)
            if all(codes) and codes != self._codes:
                self._codes = codes
                server.renew(codes)
        server.hear(table, snapshot, notice)
