"""Where the server listens, and the address by which a phone finds it."""

import errno
import os
import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

from companion.rules.errors import TablesideError
from companion.rules.text.message import Message, msg

EVERY_NETWORK = "0.0.0.0"
USUAL_PORT = 8350
LAST_SERVED = "phones_address"  # the setting by which `companion codes` knows the port
_WILDCARDS = (EVERY_NETWORK, "::")
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "tap", "utun", "wg", "tailscale", "zt")
_VIRTUAL_MAKES = ("virtual", "hyper-v", "vmware", "vpn")


class PhonesError(TablesideError):
    """Why the phones cannot be served. The reason is complete: it names the cause and the fix."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason.render())
        self.reason = reason


def read_address(typed: str) -> tuple[str, int]:
    """HOST:PORT. With no host, it is every network that this machine is on."""
    host, _, port = typed.strip().removeprefix("http://").rstrip("/").rpartition(":")
    if not (port.isascii() and port.isdigit() and len(port) <= 5 and int(port) <= 65535):
        example = f"{EVERY_NETWORK}:{USUAL_PORT}"
        raise PhonesError(msg("“{address}” is not HOST:PORT, such as {example}.", address=typed, example=example))
    return host.removeprefix("[").removesuffix("]") or EVERY_NETWORK, int(port)


def listen(host: str, port: int) -> socket.socket:
    """A listening socket, or a PhonesError that says why there is none."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        if not host.isascii() or not host.isprintable():
            raise OSError(errno.EADDRNOTAVAIL, host)
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except OSError as error:
        raise PhonesError(_why_not(error, host, port)) from None
    # Connections inherit it. Without it, a short message can wait 40 ms behind the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _why_not(error: OSError, host: str, port: int) -> Message:
    if error.errno == errno.EADDRINUSE:
        return msg("Another program is using port {port}. Close it, or give another port with --web.", port=port)
    if error.errno == errno.EACCES:
        return msg("This user may not open port {port}. Use one above 1023.", port=port)
    if error.errno is None or error.errno < 0 or error.errno == errno.EADDRNOTAVAIL:
        return msg("“{host}” is not an address of this machine. {any} stands for all.", host=host, any=EVERY_NETWORK)
    return msg("Port {port} cannot be opened: {cause}.", port=port, cause=os.strerror(error.errno))


def likeliest_first(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """Of these (name, IPv4 address) pairs, the addresses that a phone could reach: Wi-Fi, then cable, then the rest."""

    def doubt(adapter: tuple[str, str]) -> tuple[bool, ...]:
        name, address = adapter[0].lower(), IPv4Address(adapter[1])
        is_virtual = name.startswith(_VIRTUAL) or any(make in name for make in _VIRTUAL_MAKES)
        is_wireless = name.startswith("wl") or "wi-fi" in name or "wireless" in name
        return address.is_link_local, is_virtual, not address.is_private, not is_wireless

    return [address for _, address in sorted(adapters, key=doubt) if not IPv4Address(address).is_loopback]


def local_name(hostname: str) -> str:
    """What Avahi, Bonjour and Windows answer to for a machine of this name. Empty if none would."""
    name = hostname.partition(".")[0].lower()
    return f"{name}.local" if re.fullmatch(r"[a-z0-9][a-z0-9-]*", name) and name != "localhost" else ""


def is_every_network(bound: str) -> bool:
    return bound in _WILDCARDS


def hosts_of(bound: str) -> list[str]:
    """What a phone can call a server that listens on `bound`. Empty if this machine is on no network."""
    if not is_every_network(bound):
        return [f"[{bound}]" if ":" in bound else bound]
    import ifaddr

    found = ((adapter.nice_name, ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return likeliest_first((name, address) for name, address in found if isinstance(address, str))
