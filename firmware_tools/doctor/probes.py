"""Asks the buses and ports what is on them."""

import os
import re
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from hardware.config import Config
from hardware.config.camera import RPICAM
from hardware.config.readers import Mfrc522Settings
from hardware.config.settings import DeviceSettings
from hardware.drivers import mfrc522, rpicam
from hardware.drivers.base import Context, DeviceProblem
from hardware.drivers.serial_port import Port, open_serial
from hardware.drivers.usb_reader import Keys
from hardware.protocols import die, em4100, pn532
from hardware.registry import ID12, MFRC522, PN532, RDM6300, SERIAL_DIE, SH1106, SSD1306, USB_READER

from .machine import Machine

DIE_SECONDS = 0.8
PN532_SECONDS = 1.5  # through a USB adapter, its first answer can take this long
_BURST_SECONDS = 0.05  # a key; a reader is several times quicker than this, and a person slower
_LEAST_BURST = 6
# The low four bits of the status byte. Neither maker documents them, so they are only a first guess.
_CONTROLLERS = {0x0: SH1106, 0x8: SH1106, 0x3: SSD1306, 0x4: SSD1306, 0x6: SSD1306, 0x7: SSD1306}
_READER_NAMES = re.compile(r"rfid|sycreader|(ic|id|nfc|card)_reader|ffff_0035", re.IGNORECASE)

Wanted = Callable[[], bool]


def unclaimed(ports: Iterable[str], config: Config) -> list[str]:
    """Those that no device of the config has, by any of their names."""
    claimed = {claim.resource for device in config.devices for claim in device.claims()}
    return [port for port in ports if os.path.realpath(port) not in claimed]


def is_reader(keyboard: str) -> bool:
    """Whether an input device's name gives it away as a tag reader."""
    return bool(_READER_NAMES.search(Path(keyboard).name))


def find_camera(machine: Machine) -> str | None:
    """Its `source` for the config."""
    if cameras := machine.usb_cameras():
        return cameras[0]
    return RPICAM if machine.model and rpicam.has_camera() else None


def find_oleds(bus_number: int = 1) -> dict[int, str | None]:
    """Each address that answers, with the controller that it seems to be."""
    import smbus2

    found: dict[int, str | None] = {}
    with suppress(OSError), closing(smbus2.SMBus(bus_number)) as bus:
        for address in (0x3C, 0x3D):
            with suppress(OSError):
                bus.write_i2c_block_data(address, 0, [0xE3])  # no operation
                found[address] = None
                found[address] = _CONTROLLERS.get(bus.read_byte_data(address, 0) & 0x0F)  # some cannot be read
    return found


def find_rc522(beside: Sequence[DeviceSettings], context: Context | None = None) -> dict[str, Any] | None:
    """The config entry for an RC522 that answers on pins that these devices leave free.

    With a context, one is also found that sleeps until the usual pin for its RST is pulled up.
    """
    settings = Mfrc522Settings(driver=MFRC522).beside(beside)
    taken = {claim.resource for device in beside for claim in device.claims() if not claim.shared}
    if taken.isdisjoint(claim.resource for claim in settings.claims()):
        with suppress(DeviceProblem, ImportError, OSError), ExitStack() as resources:
            found = mfrc522.connect(settings, context, resources)
            reset = {"reset": found.reset} if found.reset else {}
            return {"driver": MFRC522, "chip_select": found.chip_select, **reset}
    return None


def _reads(port: Port, seconds: float, is_wanted: Wanted) -> Iterator[bytes]:
    end, is_last = time.monotonic() + seconds, False
    while is_wanted() and not is_last:
        is_last = time.monotonic() >= end
        yield port.read()


def who_answers(path: str, is_wanted: Wanted) -> str | None:
    """The driver for what is on a port. A die is asked first, since a PN532's frame would upset its prompt."""
    dice, frames = die.LineParser(), pn532.FrameParser()
    ping = die.encode(die.Message(die.EVERY_DIE, secrets.token_hex(4), 1, "ping"), die.FROM_HOST)
    wake = pn532.WAKE_UP + pn532.encode_frame(pn532.TO_CHIP + pn532.NORMAL_MODE)
    with suppress(OSError, DeviceProblem), open_serial(path, 115200) as serial:
        port = Port(serial)
        for question, seconds in ((ping.replace(b"\n", b"\r"), DIE_SECONDS), (wake, PN532_SECONDS)):
            port.write(question)
            for data in _reads(port, seconds, is_wanted):
                if any(isinstance(message, die.Message) for message in dice.feed(data)):
                    return SERIAL_DIE
                if any(isinstance(frame, bytes) and frame[:1] == pn532.FROM_CHIP for frame in frames.feed(data)):
                    return PN532
    return None


def who_scans(path: str, is_wanted: Wanted) -> str | None:
    """A 125 kHz reader is silent until it reads a tag. Its frame's ending tells which one it is."""
    parser, tail = em4100.FrameParser(), b""
    with suppress(OSError, DeviceProblem), open_serial(path, 9600) as serial:
        for data in _reads(Port(serial), float("inf"), is_wanted):
            tail = tail[-16:] + data
            if any(isinstance(frame, str) for frame in parser.feed(data)):
                return ID12 if b"\r\n\x03" in tail else RDM6300
    return None


def who_types(path: str, is_wanted: Wanted) -> str | None:
    """A reader types faster than a person. It is not grabbed, since it may be the owner's keyboard."""
    with suppress(OSError, ImportError), closing(Keys(path)) as keys:
        while is_wanted():
            for text in keys.read():
                count = len(text.partition(":")[2]) if isinstance(text, str) else 0
                if count >= _LEAST_BURST and keys.seconds_typing <= count * _BURST_SECONDS:
                    return USB_READER
    return None
