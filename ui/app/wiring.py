"""Puts the store, the table, its thread and the devices together."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.inputs import bindings
from companion.inputs.events import DeviceEvent, Emit
from companion.inputs.handling import Inputs
from companion.rules import Refusal
from companion.rules.errors import TablesideError
from companion.store import StoreError, TableLock, open_store
from companion.store.folder import LOCK
from companion.store.locks import InUse
from companion.table.room import Room, monotonic_ms
from companion.table.table import Table
from companion.table.thread import TableThread
from hardware.config import Config, ConfigError, load_config
from hardware.devices import Devices
from hardware.devices import open_devices as open_configured
from ui import voice
from ui.app import appliance, dial, streams, usb
from ui.app.fault_log import faults_logged
from ui.app.live import Live
from ui.app.outputs import Outputs
from ui.app.places import default_config_file
from ui.sound.speaker import Speaker

if TYPE_CHECKING:
    from companion.menus import Equipment

OpenDevices = Callable[[Emit], Devices]


class AppError(TablesideError):
    """The app cannot start, or could not save before it stopped."""


def config_path(given: Path | None) -> Path:
    return given.expanduser() if given else default_config_file()


def read_config(given: Path | None) -> Config:
    """The checked config. With none given and no default file, there are no devices but paired dice."""
    config = config_or_problem(given)
    # An appliance has no terminal to show the mistake in: it would only start again and again, with a dark screen.
    if config.problem and not appliance.is_appliance():
        raise AppError(config.problem)
    return config


def config_or_problem(given: Path | None) -> Config:
    """As `read_config`, but a mistake gives a config of no devices, whose `problem` names it."""
    empty = Config(is_exact=given is not None, path=(path := config_path(given)))
    if given is None and not path.exists():
        return empty
    try:
        config = load_config(path)
    except ConfigError as error:
        return replace(empty, problem=str(error))
    for where, action in config.bound_actions():
        try:
            bindings.check_action(action)
        except Refusal as refusal:
            return replace(empty, problem=f"{where}: {refusal}")
    return replace(config, is_exact=empty.is_exact)


def devices_of(config: Config) -> OpenDevices:
    """What `live_table` takes in order to open real devices."""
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
    refuse_a_second_table(data)
    settings: Callable[[], Mapping[str, str]] = dict
    with (
        open_store(data, lambda: usb.backup_folder(settings())) as database,
        faults_logged(data),
        ExitStack() as stack,
    ):
        table = Table(Room(database, clock), on_screen=on_screen)
        settings = partial(getattr, table.room, "settings")
        if on_screen and appliance.may_power_off():
            table.room.power_off = appliance.power_off
        thread, inputs = TableThread(table), Inputs(table)

        def emit(event: DeviceEvent) -> None:
            thread.call(lambda _: inputs.handle(event))

        devices = stack.enter_context((open_devices or devices_of(Config()))(emit))
        if repair := database.repair:
            streams.complain(repair.notice.render())
        if begin:
            begin(table)
        if repair and on_screen:
            table.warn(repair.notice)
        database.on_suspicion = lambda: thread.call(Table.tick)
        database.on_trouble = lambda why: thread.call(lambda table: table.warn(why))
        speaker = Speaker(leaves_tunes=lambda: devices.has_buzzer or not on_screen)
        live = Live(thread, devices, data, inputs, outputs := Outputs(table, inputs, devices), speaker, _equipment)
        with thread, voice.connect(thread, speaker), closing(outputs), dial.connect(live), closing(live):
            thread.call(lambda table: table.listen(outputs.hear)).result()
            try:
                yield live
            finally:
                stack.close()  # the devices go first, so that the table finishes all that they have sent
        shown = database.repair
        database.on_trouble = lambda why: streams.complain(why.render())
    if database.repair and database.repair is not shown:
        streams.complain(database.repair.notice.render())
    if database.failure:
        raise AppError(f"Not saved: {database.failure.render()}. The last actions are missing from {database.path}.")


def _equipment(live: Live) -> "Equipment":
    from ui.app.equipment import LiveEquipment  # a script loads no menus

    return LiveEquipment(live)


def refuse_a_second_table(data: Path) -> None:
    """Also before a window opens, which on a Pi would fail first, and for a reason that tells nothing."""
    if is_in_use(data):
        fix = "Stop it with: sudo systemctl stop tableside" if appliance.has_service() else "Close it"
        raise AppError(f"Tableside is already running on {data}. {fix}, or use another --data.")


def is_in_use(data: Path) -> bool:
    """Whether another Tableside is running on this data folder."""
    try:
        with TableLock(data) if (data / LOCK).exists() else nullcontext():
            return False
    except StoreError as error:
        return isinstance(error, InUse)
