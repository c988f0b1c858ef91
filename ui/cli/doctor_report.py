"""The doctor in a terminal."""

import io
import json
import queue
import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from companion.inputs.dice import DiceBox
from companion.inputs.events import DeviceEvent, DeviceStatus
from companion.rules.text.message import Message, msg, plain
from companion.store import Database, StoreError
from companion.store.schema import FILE_NAME
from firmware_tools.doctor import examine as checks
from firmware_tools.doctor import header, machine
from firmware_tools.doctor.findings import Finding, Level
from hardware.config import Config
from hardware.config.dice import PixelsSettings
from hardware.devices import Devices
from hardware.protocols.die_health import ANSWER_SECONDS
from hardware.registry import Job
from ui.app import appliance, device_test, streams, wiring
from ui.app.waiting import next_in
from ui.cli.errors import CommandError, Stopped
from ui.cli.stdio import tell, write_file
from ui.i18n.language import say
from ui.terminal import doctor as showing

TRIAL_SECONDS = 12.0  # for a Bluetooth die to be found and to connect
SHOW_SECONDS = 2.0


def save_picture(config: Path | None, file: Path, data: Path | None) -> None:
    from ui.drawing.wiring import wiring_picture

    if file.suffix.lower() != ".png":
        raise CommandError(f"The diagram is a PNG: give a name that ends in .png, not “{file}”.")
    settings, content = wiring.read_config(config), io.BytesIO()
    wiring_picture(header.diagram(settings, machine.this_machine().model), 900, 520, 2).save(content, "PNG")
    write_file(file, content.getvalue(), data)
    tell(f"Wrote {file}.")


def examine(data: Path, config: Path | None, *, as_json: bool, watch: bool) -> bool:
    """Says whether all is well."""
    settings, paired, here = wiring.config_or_problem(config), _paired_dice(data), machine.this_machine()
    if not as_json and not settings.problem:
        showing.show_diagram(header.diagram(settings, here.model))
    if wiring.is_in_use(data):
        findings = [_held_by_a_table(), *checks.of_the_system(here, settings, data, has_paired_dice=bool(paired))]
        return _report(sorted(findings, key=lambda finding: finding.level), as_json)
    heard: queue.SimpleQueue[DeviceEvent] = queue.SimpleQueue()
    with wiring.devices_of(settings)(heard.put) as devices:
        statuses = _try(devices, settings, paired if settings.opens_paired_dice else {}, heard)
        is_well = _report(checks.of_everything(here, devices, statuses, data, has_paired_dice=bool(paired)), as_json)
        if watch:
            _watch(heard)
        elif devices.has_display or devices.has_buzzer or settings.having(Job.LEDS):
            time.sleep(SHOW_SECONDS)
    return is_well


def _held_by_a_table() -> Finding:
    fix = msg("Use Settings, Devices on its screen, or close it.")
    if appliance.has_service():
        fix = msg("Use Settings, Devices on its screen, or run: {command}", command="sudo systemctl stop tableside")
    return Finding("running", Level.NOTE, plain("Tableside"), msg("It is running, so no device was tried."), fix)


def _paired_dice(data: Path) -> dict[str, str]:
    """A store that cannot be read is no reason to look at nothing else."""
    with suppress(StoreError, sqlite3.Error, OSError):
        if (data / FILE_NAME).exists():
            with Database(data) as database:
                return DiceBox(database).paired
    return {}


def _try(
    devices: Devices, config: Config, paired: dict[str, str], heard: queue.SimpleQueue[DeviceEvent]
) -> dict[str, Message | None]:
    devices.pixels.keep(paired)
    devices.pixels.blink(paired, paired)
    named = [each.name for each in config.devices if not isinstance(each, PixelsSettings) or each.address]
    statuses: dict[str, Message | None] = dict.fromkeys([*named, *paired.values()], msg("It gave no answer in time."))
    awaited, began = set(statuses), time.monotonic()

    def is_waiting() -> bool:
        # A die's port opens at once, but its board may take a while to speak, or to be found silent.
        is_die_silent = any(not (die.heard or die.has_relay or die.problem) for die in devices.serial_dice)
        return time.monotonic() - began < (TRIAL_SECONDS if awaited else (ANSWER_SECONDS + 1) * is_die_silent)

    while is_waiting() or not heard.empty():
        with suppress(queue.Empty):
            if isinstance(event := heard.get(timeout=0.05), DeviceStatus):
                statuses[event.device] = event.problem
                awaited.discard(event.device)
    device_test.show_off(devices)
    return statuses


def _report(findings: Sequence[Finding], as_json: bool) -> bool:
    if as_json:
        rows = [
            {"code": each.code, "level": each.level.name.lower()}
            | {"subject": say(each.subject), "cause": say(each.cause), "cure": say(each.fix) or None}
            for each in findings
        ]
        streams.write(json.dumps(rows) + "\n")
    else:
        showing.show_findings(findings)
    return all(finding.level is not Level.FAULT for finding in findings)


def _watch(heard: queue.SimpleQueue[DeviceEvent]) -> None:
    with suppress(Stopped):
        streams.write("\nPress, turn, scan or throw. Nothing is played. Ctrl-C ends.\n")
        while True:
            event = next_in(heard)
            told = event.problem or msg("It works.") if isinstance(event, DeviceStatus) else device_test.told(event)
            if words := say(told):
                tell(f"{event.device}: {words}")
