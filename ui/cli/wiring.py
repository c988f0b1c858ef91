"""Puts the store, the table, its thread and the devices together."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from companion import bindings
from companion.events import Emit
from companion.rules import Refusal
from companion.store import Database, TableLock
from companion.table import Table, monotonic_ms
from companion.table_thread import TableThread
from hardware.config import Config, ConfigError, load_config
from hardware.devices import Devices
from hardware.devices import open_devices as open_configured
from ui import outputs
from ui.cli.errors import CommandError
from ui.cli.options import default_config_file
from ui.live import Live

OpenDevices = Callable[[Emit], Devices]

FAULT_LOG = "faults.log"


def read_config(given: Path | None) -> Config:
    """The checked config. With none given and no default file, there are no devices but paired dice."""
    path = given.expanduser() if given else default_config_file()
    if given is None and not path.exists():
        return Config()
    try:
        config = load_config(path)
    except ConfigError as error:
        raise CommandError(str(error)) from None
    for where, action in config.bound_actions():
        try:
            bindings.check_action(action)
        except Refusal as refusal:
            raise CommandError(f"{where}: {refusal}") from None
    return replace(config, is_exact=given is not None)


def devices_of(config: Config) -> OpenDevices:
    return partial(open_configured, config)


@contextmanager
def live_table(
    data: Path,
    open_devices: OpenDevices | None = None,
    *,
    begin: Callable[[Table], object] | None = None,
    on_screen: bool = True,
    clock: Callable[[], int] = monotonic_ms,
) -> Iterator[Live]:
    """A running table. `begin` has it first: after the devices are open, and before any of their events is handled."""
    with TableLock(data), Database(data) as database, _faults_logged(data / FAULT_LOG), ExitStack() as stack:
        table = Table(database, on_screen=on_screen, clock=clock)
        thread = TableThread(table)
        devices = stack.enter_context((open_devices or devices_of(Config()))(thread.emit))
        if begin:
            begin(table)
        with thread, closing(outputs.connect(thread, devices)):
            try:
                yield Live(thread, devices, data)
            finally:
                stack.close()  # the devices go first, so that the table finishes all that they have sent
    if database.failure:
        raise CommandError(f"Not saved: {database.failure}. The last actions are missing from {database.path}.")


@contextmanager
def _faults_logged(path: Path) -> Iterator[None]:
    """Players are told of a fault in a line. Its traceback goes to a file, which exists only if there was one."""
    loggers = [logging.getLogger(package) for package in ("companion", "hardware")]
    with closing(logging.FileHandler(path, encoding="utf-8", delay=True)) as handler:
        handler.setFormatter(logging.Formatter("%(asctime)s %(name)s: %(message)s"))
        for logger in loggers:
            logger.addHandler(handler)
        try:
            yield
        finally:
            for logger in loggers:
                logger.removeHandler(handler)
