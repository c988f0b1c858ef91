"""What the open devices say of themselves, and what is plugged in that the config leaves out."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from companion.rules.text.message import Message, msg, plain
from hardware.config import Config
from hardware.config.camera import CameraSettings
from hardware.config.outputs import OledSettings
from hardware.config.readers import Mfrc522Settings
from hardware.config.settings import DeviceSettings
from hardware.devices import CONFIG, Devices
from hardware.drivers.base import Driver
from hardware.drivers.buttons import Buttons, Encoder
from hardware.registry import CAMERA, Job

from . import probes
from .findings import Finding, Level, named
from .machine import Machine

_DETECT = msg("Use Find devices, in Settings, or run companion detect.")


def check_config(config: Config, *, has_paired_dice: bool) -> Iterator[Finding]:
    subject = msg("Config file")
    if config.problem:
        code = "pin-twice" if "is already used by" in config.problem else "config"
        yield Finding(code, Level.FAULT, subject, plain(config.problem), msg("Fix that line, and start again."))
    elif not config.devices:
        yield Finding("config", Level.NOTE, subject, msg("No device is set up."), _DETECT)
    if not config.opens_paired_dice and not config.problem and has_paired_dice:
        cause = msg("Dice are paired, but a config given with --config opens only what it lists.")
        fix = msg('Add a [[device]] with driver = "pixels" alone. Find devices and companion setup both add it.')
        yield Finding("paired-dice", Level.FAULT, subject, cause, fix)


def check(machine: Machine, devices: Devices, statuses: Mapping[str, Message | None]) -> Iterator[Finding]:
    """A finding for each of `statuses`, which has each device's problem by its name, and for each left out."""
    drivers = {driver.name: driver for driver in devices.drivers}
    for name, problem in statuses.items():
        driver = drivers.get(name)
        if name == CONFIG:
            continue
        if driver and (mix_up := _mix_up(devices.config, driver.settings, has_problem=bool(problem))):
            yield mix_up
        elif problem:
            yield Finding("device", Level.FAULT, named(name), problem)
        elif isinstance(driver, Buttons | Encoder) and (stuck := driver.held_down()):
            cause = msg("GPIO {gpio} reads as pressed.", gpio=tuple(stuck))
            fix = msg("If nobody is pressing it, use two opposite corners of a button that has four legs.")
            yield Finding("stuck", Level.FAULT, named(name), cause, fix)
        else:
            yield Finding("device", Level.GOOD, named(name), (driver or Driver).proof)
    if not devices.config.problem:
        yield from _left_out(machine, devices.config)


def _mix_up(config: Config, device: DeviceSettings, *, has_problem: bool) -> Finding | None:
    """A device that answers, but not as the config has it."""
    if isinstance(device, OledSettings):
        return _other_oled(config, device)
    return _other_chip_select(config, device) if has_problem and isinstance(device, Mfrc522Settings) else None


def _other_oled(config: Config, oled: OledSettings) -> Finding | None:
    if oled.bus != "i2c":
        return None
    found = probes.find_oleds(oled.bus_number)
    others = [each for each in config.of_type(OledSettings) if each.bus == "i2c"]
    if oled.address not in found and (spare := found.keys() - {each.address for each in others}):
        address = f"0x{min(spare):02X}"
        cause = msg("The display answers at {address} instead.", address=address)
        fix = msg("In the config, use address = {address}.", address=address)
        return Finding("oled-address", Level.FAULT, named(oled.name), cause, fix)
    if (controller := found.get(oled.address)) and controller != oled.driver:
        cause = msg("It answers like an {chip}, as many that are sold as the other do.", chip=controller.upper())
        fix = msg('If its picture is noise or shifted, use driver = "{driver}" in the config.', driver=controller)
        return Finding("oled-controller", Level.NOTE, named(oled.name), cause, fix)
    return None


def _other_chip_select(config: Config, reader: Mfrc522Settings) -> Finding | None:
    if reader.chip_select is None:
        return None
    found = probes.find_rc522([each for each in config.devices if each != reader])
    if not found or found["chip_select"] == reader.chip_select:
        return None
    cause = msg("The reader answers on chip select {number} instead.", number=found["chip_select"])
    fix = msg("In the config, use chip_select = {number}.", number=found["chip_select"])
    return Finding("chip-select", Level.FAULT, named(reader.name), cause, fix)


def _left_out(machine: Machine, config: Config) -> Iterator[Finding]:
    plugged = [*machine.usb_serial_ports(), *filter(probes.is_reader, machine.keyboards())]
    names = [Path(port).name for port in probes.unclaimed(plugged, config)]
    if machine.model and not config.has_display:
        names += [f"OLED 0x{address:02X}" for address in probes.find_oleds()]
    if machine.has_spi and not config.of_type(Mfrc522Settings) and probes.find_rc522(config.devices):
        names.append("RC522")
    if machine.model and not config.having(Job.CAMERA) and probes.find_camera(machine):  # a laptop's is for calls
        names.append(CameraSettings(driver=CAMERA).name)
    for name in names:
        yield Finding("left-out", Level.NOTE, named(name), msg("It is plugged in, but is not in the config."), _DETECT)
