"""`companion play`, and `companion` alone."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.rules.game import Setup
from ui.cli.errors import CommandError, Stopped
from ui.cli.options import ConfigOption, DataOption, as_text, data_folder, default_config_file, finder
from ui.terminal import first_player, streams

if TYPE_CHECKING:
    from companion.table import Table

Begin = Callable[["Table"], None]


class Interface(StrEnum):
    TOUCH = "touch"
    TERMINAL = "terminal"
    OLED = "oled"


def play(
    words: Annotated[list[str] | None, typer.Argument(metavar="[ID NAME... OPTION=VALUE...]")] = None,
    ui: Annotated[
        Interface | None,
        typer.Option(case_sensitive=False, help="The default is touch, or with no display a configured OLED."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="For scripts: actions in, lines of state out.")] = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Start a game, or resume the last one.

    For example: companion play amos Ana Ben "Marie Claire" finale=300 first=random
    """
    if as_json and ui not in (None, Interface.TERMINAL):
        raise CommandError("--json goes with --ui terminal.")
    setup = first_player.from_arguments([as_text(word) for word in words], finder(data)) if words else None
    begin = partial(_open_game, setup=setup)
    if as_json:
        _for_scripts(begin, data_folder(data), config, resumes=setup is None)
    elif ui is Interface.TERMINAL:
        _in_terminal(begin, data_folder(data), config)
    elif ui is Interface.OLED:
        _on_oled(begin, data_folder(data), config)
    else:
        _on_touchscreen(begin, data_folder(data), config, or_oled=ui is None)


def open_app(data: Path | None, config: Path | None) -> None:
    _on_touchscreen(partial(_open_game, unfinished=True), data_folder(data), config, or_oled=True)


def _open_game(table: "Table", setup: Setup | None = None, unfinished: bool = False) -> None:
    if setup:
        table.start(setup)
    elif last := table.journal.games(unfinished=unfinished, limit=1):
        table.resume(last[0].uuid)


def _on_touchscreen(begin: Begin, data: Path, config: Path | None, *, or_oled: bool) -> None:
    import ui.touch
    from ui.cli import headless, wiring

    settings = wiring.read_config(config)
    try:
        ui.touch.prepare()
    except ui.touch.NoScreen as error:
        if not (or_oled and headless.has_oled(settings)):
            raise CommandError(str(error)) from None
        streams.complain(f"{error}\nPlaying on the OLED.")
        _on_oled(begin, data, config)
    else:
        with wiring.live_table(data, wiring.devices_of(settings), begin=begin) as live:
            ui.touch.run(live)


def _on_oled(begin: Begin, data: Path, config: Path | None) -> None:
    from ui.cli import headless, wiring

    settings = wiring.read_config(config)
    if not headless.has_oled(settings):
        where = config or default_config_file()
        raise CommandError(f'No OLED is configured. Add a device with driver = "ssd1306" or "sh1106" to {where}.')
    with wiring.live_table(data, wiring.devices_of(settings), begin=begin) as live:
        headless.run(live.thread)


def _in_terminal(begin: Begin, data: Path, config: Path | None) -> None:
    from ui.cli import wiring
    from ui.terminal import session

    with wiring.live_table(data, wiring.devices_of(wiring.read_config(config)), begin=begin) as live:
        try:
            session.run(live.thread, live.export_folder)
        except KeyboardInterrupt:
            raise Stopped from None


def _for_scripts(begin: Begin, data: Path, config: Path | None, *, resumes: bool) -> None:
    from ui.cli import stored, wiring
    from ui.terminal.json_lines import JsonLines

    devices = wiring.devices_of(wiring.read_config(config))
    if resumes:
        stored.find_game(data, None)
    lines = JsonLines()

    def begin_and_watch(table: "Table") -> None:
        begin(table)
        lines.watch(table)

    with wiring.live_table(data, devices, begin=begin_and_watch, on_screen=False) as live:
        lines.serve(live.thread)
    lines.flush()
