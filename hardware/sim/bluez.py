"""A small BlueZ on a D-Bus of its own, under unmodified bleak. It needs the dbus-daemon program."""

import asyncio
import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Any, Self

from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus

from hardware.sim.pixels import SimulatedPixel

_BUS_CONFIG = """<busconfig>
<listen>unix:path={socket}</listen>
<auth>EXTERNAL</auth>
<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
</busconfig>"""
_ADAPTER = "/org/bluez/hci0"
_ADVERT_SECONDS = 0.05
_OBJECTS = "org.freedesktop.DBus.ObjectManager"


def _path(die: SimulatedPixel) -> str:
    return f"{_ADAPTER}/dev_{die.address.replace(':', '_')}"


class SimulatedBluez:
    """Use in a `with` block, and set DBUS_SYSTEM_BUS_ADDRESS to `address`. Any thread may call its public methods."""

    def __init__(self) -> None:
        self.dice: list[SimulatedPixel] = []
        self.scanners: set[str] = set()
        self._objects: dict[str, tuple[str, dict[str, Variant]]] = {}
        self._loop = asyncio.new_event_loop()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="bluez-")))
            (folder / "bus.conf").write_text(_BUS_CONFIG.format(socket=folder / "bus"))
            command = ["dbus-daemon", "--nofork", "--print-address", f"--config-file={folder / 'bus.conf'}"]
            daemon = stack.enter_context(Popen(command, stdout=PIPE, stderr=DEVNULL, text=True))
            stack.callback(daemon.terminate)
            self.address = daemon.stdout.readline().strip() if daemon.stdout else ""
            if not self.address:
                raise RuntimeError("dbus-daemon did not start")
            stack.callback(self._loop.close)
            self._loop.run_until_complete(self._open())
            thread = threading.Thread(target=self._loop.run_forever, name="bluez", daemon=True)
            thread.start()
            stack.callback(thread.join)
            stack.callback(self._soon, self._shut)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.close()

    def add(self, die: SimulatedPixel) -> SimulatedPixel:
        self.dice.append(die)
        return die

    def take_away(self, die: SimulatedPixel) -> None:
        """Out of range, asleep or flat, until its `is_awake` is set again."""
        die.is_awake = False
        self._soon(self._disconnect, die)

    def power(self, is_on: bool) -> None:
        self._soon(partial(self._set, _ADAPTER, Powered=Variant("b", is_on)))
        for die in () if is_on else self.dice:
            self._soon(self._disconnect, die)

    def is_connected(self, die: SimulatedPixel) -> bool:
        return _path(die) in self._objects and bool(self._objects[_path(die)][1]["Connected"].value)

    def _soon(self, job: Callable[..., object], *arguments: object) -> None:
        self._loop.call_soon_threadsafe(job, *arguments)

    async def _open(self) -> None:
        self._bus = await MessageBus(self.address).connect()
        self._bus.add_message_handler(self._answer)
        await self._bus.request_name("org.bluez")
        self._add(_ADAPTER, "Adapter1", Powered=Variant("b", True), Roles=Variant("as", ["central"]))
        self._advertise()

    def _shut(self) -> None:
        self._bus.disconnect()
        self._loop.call_later(_ADVERT_SECONDS, self._loop.stop)  # the socket is closed on a later turn of the loop

    def _advertise(self) -> None:
        self._loop.call_later(_ADVERT_SECONDS, self._advertise)
        for die in self.dice if self.scanners else ():
            if die.is_awake and not self.is_connected(die):
                self._show(die)

    def _show(self, die: SimulatedPixel) -> None:
        advert = {
            "RSSI": Variant("n", -55),
            "UUIDs": Variant("as", [die.uuids.service]),
            "ManufacturerData": Variant("a{qv}", {k: Variant("ay", v) for k, v in die.manufacturer_data().items()}),
            "ServiceData": Variant("a{sv}", {k: Variant("ay", v) for k, v in die.service_data().items()}),
        }
        if _path(die) in self._objects:
            self._set(_path(die), **advert)
            return
        texts = {"Address": die.address, "Name": die.name, "Alias": die.name}
        advert |= {key: Variant("s", text) for key, text in texts.items()}
        advert |= dict.fromkeys(("Connected", "ServicesResolved", "Paired"), Variant("b", False))
        self._add(_path(die), "Device1", Adapter=Variant("o", _ADAPTER), **advert)

    def _answer(self, call: Message) -> Message | None:
        if call.message_type is not MessageType.METHOD_CALL:
            return None
        path, sender = call.path or "", call.sender or ""
        die = next((die for die in self.dice if path.startswith(_path(die))), None)
        match call.member:
            case "GetManagedObjects":
                objects = {each: {interface: values} for each, (interface, values) in self._objects.items()}
                return Message.new_method_return(call, "a{oa{sa{sv}}}", [objects])
            case "SetDiscoveryFilter":
                pass
            case "StartDiscovery":
                self.scanners.add(sender)
            case "StopDiscovery":
                self.scanners.discard(sender)
            case "Connect" if die and die.is_awake:
                self._connect(die)
            case "Disconnect" if die:
                self._disconnect(die)
            case "StartNotify" if die and path.endswith("char000d"):
                die.notify = partial(self._soon, self._notify, path)
            case "WriteValue" if die and path.endswith("char0010") and self.is_connected(die):
                die.receive(bytes(call.body[0]))
            case _:
                return Message.new_error(call, "org.bluez.Error.Failed", f"{call.member} failed")
        return Message.new_method_return(call)

    def _connect(self, die: SimulatedPixel) -> None:
        device, service = _path(die), f"{_path(die)}/service000c"
        self._set(device, Connected=Variant("b", True))
        self._add(service, "GattService1", UUID=Variant("s", die.uuids.service), Device=Variant("o", device))
        for name, uuid, flags in (
            ("char000d", die.uuids.notify, ["notify"]),
            ("char0010", die.uuids.write, ["write", "write-without-response"]),
        ):
            values = {"UUID": Variant("s", uuid), "Service": Variant("o", service), "Flags": Variant("as", flags)}
            self._add(f"{service}/{name}", "GattCharacteristic1", **values)
        self._set(device, ServicesResolved=Variant("b", True))

    def _disconnect(self, die: SimulatedPixel) -> None:
        die.notify = None
        if self.is_connected(die):
            self._set(_path(die), ServicesResolved=Variant("b", False), Connected=Variant("b", False))
            for path in sorted((path for path in self._objects if path.startswith(f"{_path(die)}/")), reverse=True):
                self._signal("/", _OBJECTS, "InterfacesRemoved", "oas", path, [self._objects.pop(path)[0]])

    def _notify(self, path: str, message: bytes) -> None:
        if path in self._objects:
            self._set(path, Value=Variant("ay", message))

    def _add(self, path: str, interface: str, **values: Variant) -> None:
        self._objects[path] = f"org.bluez.{interface}", values
        self._signal("/", _OBJECTS, "InterfacesAdded", "oa{sa{sv}}", path, {f"org.bluez.{interface}": values})

    def _set(self, path: str, **changed: Variant) -> None:
        interface, values = self._objects[path]
        values.update(changed)
        self._signal(path, "org.freedesktop.DBus.Properties", "PropertiesChanged", "sa{sv}as", interface, changed, [])

    def _signal(self, path: str, interface: str, member: str, signature: str, *body: Any) -> None:
        if self._bus.connected:
            self._bus.send(Message.new_signal(path, interface, member, signature, list(body)))
