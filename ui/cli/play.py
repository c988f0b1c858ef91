"""`companion play`, and `companion` alone."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.rules.engine.game import Setup
from ui.app import streams
from ui.app.places import default_config_file
from ui.cli.errors import CommandError, Stopped
from ui.cli.options import ConfigOption, DataOption, WebOption, as_text, data_folder, finder
from ui.terminal import first_player

if TYPE_CHECKING:
    from companion.table.table import Table
    from ui.app.live import Live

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
    web: WebOption = None,
    new_code: Annotated[
        bool, typer.Option("--new-code", help="With --web: renew both codes, so that every phone must scan again.")
    ] = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Start a game, or resume the last one.

    For example: companion play amos Ana Ben "Marie Claire" finale=300 first=random
    """
    if as_json and ui not in (None, Interface.TERMINAL):
        raise CommandError("--json goes with --ui terminal.")
    if new_code and web is None:
        raise CommandError("--new-code goes with --web HOST:PORT.")
    setup = first_player.from_arguments([as_text(word) for word in words], finder(data)) if words else None
    begin = partial(_open_game, setup=setup)
    venue = _Venue(data_folder(data), config, web, new_code)
    if as_json:
        _for_scripts(begin, venue, resumes=setup is None)
    elif ui is Interface.TERMINAL:
        _in_terminal(begin, venue)
    elif ui is Interface.OLED:
        _on_oled(begin, venue)
    else:
        _on_touchscreen(begin, venue, or_elsewhere=ui is None)


def open_app(data: Path | None, config: Path | None, web: str | None = None, language: str | None = None) -> None:
    def begin(table: "Table") -> None:
        if language:
            table.set_preference("language", language)
        _open_game(table, unfinished=True)

    _on_touchscreen(begin, _Venue(data_folder(data), config, web), or_elsewhere=True)


def _open_game(table: "Table", setup: Setup | None = None, unfinished: bool = False) -> None:
    from companion.table.tables import last_game_for

    if setup:
        table.start(setup)
    elif last := last_game_for(table, unfinished=unfinished):
        table.resume(last)


class _Venue:
    """Where a game is kept, and the devices and phones that it is played with."""

    def __init__(self, data: Path, config: Path | None, web: str | None, new_code: bool = False) -> None:
        from ui.app import wiring

        self.data, self.config, self.web, self._new_code = data, config, web, new_code
        self.settings = wiring.read_config(config)
        wiring.refuse_a_second_table(data)  # or its window or its port would be blamed

    def table(
        self, begin: Begin, *, on_screen: bool = True, has_tables: bool = False
    ) -> AbstractContextManager["Live"]:
        from companion.table.tables import reopen_other_tables
        from ui.app import wiring

        def begin_all(first: "Table") -> None:
            if self.web is not None or has_tables:  # or a game would be open where nobody can see it
                reopen_other_tables(first)
            begin(first)

        table = wiring.live_table(self.data, wiring.devices_of(self.settings), begin=begin_all, on_screen=on_screen)
        if self.web is None:
            return table
        from ui.cli import phones

        return phones.serving(table, self.web, new_code=self._new_code)


def _on_touchscreen(begin: Begin, venue: _Venue, *, or_elsewhere: bool) -> None:
    import ui.touch
    from ui.app import display
    from ui.cli import headless

    had_display = display.is_connected()
    if problem := _open_window():
        if or_elsewhere and venue.settings.has_display:
            streams.complain(f"{problem}\nPlaying on the OLED.")
        elif or_elsewhere and venue.web is not None:
            streams.complain(f"{problem}\nPlaying on phones.")
        else:
            raise CommandError(problem)
    with venue.table(begin, has_tables=True) as live:
        live.phones.restore()
        # Kivy can try for a window only once in a process.
        if problem and not headless.run(live.thread, bool if had_display else display.is_ready):
            return
        if problem and (problem := _open_window()):
            streams.complain(problem)
            headless.run(live.thread)
            return
        with suppress(Stopped):  # a signal is how the service is stopped, which is no failure
            ui.touch.run(live)


def _open_window() -> str | None:
    """Why there is none, if there is none."""
    import ui.touch

    try:
        ui.touch.prepare()
    except ui.touch.NoScreen as error:
        return str(error)
    return None


def _on_oled(begin: Begin, venue: _Venue) -> None:
    from ui.cli import headless

    if not venue.settings.has_display:
        where = venue.config or default_config_file()
        raise CommandError(f'No OLED is configured. Add a device with driver = "ssd1306" or "sh1106" to {where}.')
    with venue.table(begin, has_tables=True) as live:
        live.phones.restore()
        headless.run(live.thread)


def _in_terminal(begin: Begin, venue: _Venue) -> None:
    from ui.app.equipment import LiveEquipment
    from ui.terminal import session

    with venue.table(begin) as live:
        try:
            session.run(live.thread, LiveEquipment(live))
        except KeyboardInterrupt:
            raise Stopped from None


def _for_scripts(begin: Begin, venue: _Venue, *, resumes: bool) -> None:
    from ui.cli import stored
    from ui.terminal.json_lines import JsonLines

    needs_a_game = venue.web is None  # a host's phone can start one
    if resumes and needs_a_game and not stored.exists(venue.data):
        raise stored.no_game(venue.data)
    lines = JsonLines()

    def begin_and_watch(table: "Table") -> None:
        begin(table)
        if table.live_game is None and needs_a_game:
            raise stored.no_game(venue.data)
        lines.watch(table)

    with venue.table(begin_and_watch, on_screen=False) as live:
        lines.serve(live.thread)
    lines.flush()
