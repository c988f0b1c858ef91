"""The tree of commands. Each is imported and built only when it is asked for."""

from collections.abc import Iterator, Mapping
from functools import cache
from pkgutil import resolve_name
from typing import Annotated, Any

import typer
from typer.core import TyperGroup, TyperOption

from ui.app import streams
from ui.app.loading import loading
from ui.app.places import APP_NAME
from ui.cli.errors import CommandError
from ui.cli.options import ConfigOption, DataOption, WebOption

# In the order of --help. Each is a function or a Typer, under ui.cli.
_COMMANDS = {
    "play": "play:play",
    "demo": "demo:demo",
    "replay": "replay:replay",
    "games": "games:games",
    "log": "games:log",
    "export": "games:export",
    "deck": "deck:deck",
    "setup": "setup:setup",
    "codes": "phones:codes",
    "doctor": "doctor:doctor",
    "detect": "doctor:detect",
    "tags": "tags:app",
    "pads": "pads:app",
    "dice": "dice:app",
    "camera": "camera:app",
    "firmware": "firmware:app",
    "history": "history:app",
}


@cache
def _built(name: str) -> Any:
    with loading():
        source = resolve_name(f"ui.cli.{_COMMANDS[name]}")
    holder = typer.Typer(rich_markup_mode=None)
    if isinstance(source, typer.Typer):
        holder.add_typer(source, name=name)
    else:
        holder.command(name)(source)
    command = typer.main.get_group(holder).commands[name]
    _accept_data_and_config(command)
    return command


def _accept_data_and_config(command: Any) -> None:
    """Taken and ignored where they have no use, so that a script can give every command the same two options."""
    if isinstance(command, TyperGroup):
        for inner in command.commands.values():
            _accept_data_and_config(inner)
    else:
        unused = {"--data", "--config"}.difference(*(option.opts for option in command.params))
        command.params += [TyperOption(param_decls=[name], hidden=True, expose_value=False) for name in unused]


class _Commands(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        return _built(name)

    def __iter__(self) -> Iterator[str]:
        return iter(_COMMANDS)

    def __len__(self) -> int:
        return len(_COMMANDS)


class _Root(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        settings["commands"] = _Commands()
        super().__init__(**settings)


app = typer.Typer(
    cls=_Root,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def companion(
    context: typer.Context,
    data: DataOption = None,
    config: ConfigOption = None,
    web: WebOption = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Tableside, a companion for tabletop games. With no command, it opens the touchscreen app."""
    if version:
        from importlib.metadata import version as installed_version

        streams.write(f"Tableside {installed_version(APP_NAME)}\n")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from ui.app import first_boot
        from ui.cli import play

        language = first_boot.prepare(data, config)
        play.open_app(data, config, web, language)
    elif data or config or web:
        raise CommandError("--data, --config and --web go after the command’s name, as in: companion games --data DIR")
