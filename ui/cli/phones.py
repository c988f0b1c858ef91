"""`--web`, a live table that also serves the phones, and `companion codes`."""

import socket
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from companion.store import Preferences
from ui.app import streams
from ui.cli import stored
from ui.cli.options import DataOption
from ui.web import address, code, open_port, read_address

if TYPE_CHECKING:
    from ui.app.live import Live


class Whose(StrEnum):
    JOIN = "join"
    HOST = "host"
    BOTH = "both"


@contextmanager
def serving(table: AbstractContextManager["Live"], where: str, *, new_code: bool) -> Iterator["Live"]:
    """The port is opened before the table, so that a game is not started when it cannot be."""
    with open_port(*read_address(where)) as listener, table as live:
        phones = live.phones
        if new_code:
            phones.renew()
            phones.renew(host=True)
        phones.serve(listener)
        best, *others = phones.urls()
        streams.complain(f"Join: {best}")
        streams.complain(f"Host: {phones.urls(host=True)[0]}")
        if sys.stderr and sys.stderr.isatty():
            _show_qr_code(best, sys.stderr)
            for other in others:
                streams.complain(f"On another network: {other}")
            if phones.local_address:
                streams.complain(f"By name: {phones.url_at(phones.local_address)}")
        if not phones.addresses:
            streams.complain("This machine is on no network, so no phone can reach it yet.")
        yield live


def codes(
    renew: Annotated[
        Whose | None, typer.Option(case_sensitive=False, help="Phones that have the old code are sent away.")
    ] = None,
    data: DataOption = None,
) -> None:
    """Show or renew the phones' two codes, also while Tableside runs."""
    renewed = {Whose.JOIN: (True, False), Whose.HOST: (False, True), Whose.BOTH: (True, True), None: (False, False)}
    with stored.changing(data, create=True) as database:
        preferences = Preferences(database)
        for key, kept, is_renewed in zip(
            code.SETTINGS, code.stored_in(preferences.settings()), renewed[renew], strict=True
        ):
            if is_renewed or not kept:
                preferences.set(key, code.new_code())
        settings = preferences.settings()
    both, places = code.stored_in(settings), _places(settings.get(address.LAST_SERVED, ""))
    for label, each in (("Join", both.join), ("Host", both.host)):
        streams.write(f"{label}: {code.url_at(places[0], each)}\n")
        if sys.stdout.isatty():
            _show_qr_code(code.url_at(places[0], each), sys.stdout)
    streams.write("".join(f"Also at: http://{place}/\n" for place in places[1:]))


def _places(last_served: str) -> list[str]:
    host, port = read_address(last_served) if last_served else (address.EVERY_NETWORK, address.USUAL_PORT)
    try:
        hosts = address.hosts_of(host)
    except ModuleNotFoundError:  # without the web extra, its name will do
        hosts = []
    by_name = address.local_name(socket.gethostname()) if address.is_every_network(host) else ""
    return [f"{each}:{port}" for each in [*hosts, by_name] if each] or [f"127.0.0.1:{port}"]


def _show_qr_code(url: str, stream: TextIO) -> None:
    """In black on white whatever the terminal's colours, two rows to a line."""
    import segno

    if not stream.encoding.lower().startswith("utf"):
        return
    rows = list(segno.make_qr(url).matrix_iter(border=3))
    for upper, lower in zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=False):
        blocks = "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        print(f"\x1b[30;107m{blocks}\x1b[0m", file=stream)
