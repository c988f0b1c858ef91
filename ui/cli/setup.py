"""`companion setup`."""

import getpass
import os
import subprocess
import sys
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ui.app import streams
from ui.app.places import APP_NAME
from ui.cli.errors import CommandError
from ui.cli.options import ConfigOption, DataOption
from ui.web.address import EVERY_NETWORK, USUAL_PORT, local_name

if TYPE_CHECKING:
    from firmware_tools.pi.plan import Plan
    from firmware_tools.pi.tree import Tree

_FIRST_USER = "1000"


class Provider(StrEnum):
    MOUSE = "mouse"
    MTDEV = "mtdev"
    HIDINPUT = "hidinput"


class Rotation(StrEnum):
    NONE = "0"
    QUARTER = "90"
    HALF = "180"
    THREE_QUARTERS = "270"


def setup(
    root: Annotated[Path, typer.Option(metavar="DIR", help="A mounted Raspberry Pi OS.")] = Path("/"),
    model: Annotated[str | None, typer.Option(metavar="3|4|5|zero2", help="Found by itself on a Pi.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take the changes back. Games are kept.")] = False,
    user: Annotated[str | None, typer.Option(metavar="NAME", help="Who the app runs as. The default is you.")] = None,
    rotate: Annotated[Rotation | None, typer.Option(help="The default turns a portrait display on its side.")] = None,
    touch: Annotated[Provider | None, typer.Option("--input", help="Seldom needed: how touches are read.")] = None,
    web: Annotated[
        bool | None, typer.Option("--web/--no-web", help="Serve phones from the start, so that no display is needed.")
    ] = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Make a Raspberry Pi start straight into Tableside. The changes are shown first."""
    from firmware_tools.pi import plan, service
    from firmware_tools.pi.tree import SetupError, Tree

    try:
        tree = Tree(root)
        before = {} if undo else service.given_before(tree.text(plan.UNIT))
        user = user or before.get("--user") or _owner(tree)
        data = data or _seen_from_outside(tree, before.get("--data"))
        config = config or _seen_from_outside(tree, before.get("--config"))
        chosen = {"TABLESIDE_ROTATION": rotate, "TABLESIDE_INPUT": touch}
        environment = {name: value.value for name, value in chosen.items() if value}
        web = "--web" in before if web is None else web
        changes = plan.undo(tree) if undo else _plan(tree, model, user, environment, data, config, web=web)
        if not changes:
            streams.write("Nothing to undo.\n" if undo else "Already set up: nothing to change.\n")
            streams.write(_how_to_join(tree) if web and not undo else "")
            return
        streams.write("".join(f"{line}\n" for line in changes.describe()).encode(errors="replace").decode())
        if not yes and not (sys.stdin.isatty() and typer.confirm("Make these changes?")):
            raise CommandError("Nothing was changed. To make these changes without being asked, add --yes.")
        if tree.is_live and os.geteuid() != 0:
            _again_as_root(user)
        else:
            changes.carry_out()
            streams.write("Done. It takes effect when the Pi next starts: sudo reboot\n")
            streams.write(_how_to_join(tree) if web and not undo else "")
    except SetupError as error:
        raise CommandError(str(error)) from None
    if tree.is_live and not yes and typer.confirm("Restart now?", default=True):
        _as_root("systemctl", "reboot")


def _how_to_join(tree: "Tree") -> str:
    name = local_name(tree.text("etc/hostname").strip()) or "raspberrypi.local"
    said = (
        f"Phones will find it at http://{name}:{USUAL_PORT}/\nFor its two codes, run this on the Pi: companion codes\n"
    )
    if not tree.exists("usr/sbin/avahi-daemon"):
        said += "That name needs Avahi, which is missing: sudo apt install avahi-daemon\n"
    return said


def _accounts(tree: "Tree") -> list[list[str]]:
    return [row for line in tree.text("etc/passwd").splitlines() if len(row := line.split(":")) == 7]


def _owner(tree: "Tree") -> str:
    """Whoever is running this, also through sudo. Where the system has no such user, its first one."""
    name, accounts = os.environ.get("SUDO_USER") or getpass.getuser(), _accounts(tree)
    if name != "root" and any(row[0] == name for row in accounts):
        return name
    return next((row[0] for row in accounts if row[2] == _FIRST_USER), name)


def _plan(
    tree: "Tree",
    model: str | None,
    user: str,
    environment: dict[str, str],
    data: Path | None,
    config: Path | None,
    *,
    web: bool,
) -> "Plan":
    from firmware_tools.doctor import buses
    from firmware_tools.pi import boot, plan, service
    from hardware.config import Config
    from ui.app.wiring import read_config

    folder = boot.boot_folder(tree)
    if model is not None and model.lower() not in list(boot.Model):
        raise CommandError(f"“{model}” is not a model. Use one of: {', '.join(boot.Model)}.")
    pi = boot.Model(model.lower()) if model else boot.detect_model(tree)
    if pi is None:
        raise CommandError(f"The model is not known. Name it with --model {'|'.join(boot.Model)}.")
    home = next((row[5] for row in _accounts(tree) if row[0] == user), None)
    if home is None and tree.is_live:
        raise CommandError(f"There is no user called {user}.")
    own_config = tree.root / (home or "").lstrip("/") / ".config" / APP_NAME / "config.toml"
    devices = read_config(config) if config else Config()
    if config is None and own_config.is_file():
        devices = replace(read_config(own_config), is_exact=False)
    settings = boot.Settings.read(tree.text(f"{folder}/config.txt"), pi)
    for finding in (*buses.wrong_ports(pi, settings, devices), *buses.radio(settings)):
        streams.write(" ".join(said.render() for said in (finding.cause, finding.fix) if said) + "\n")
    script = Path(sys.executable).with_name("companion")
    command = [str(script)] if script.exists() else [sys.executable, "-m", "ui.cli"]
    for option, path in (("--data", data), ("--config", config)):
        command += [option, _seen_from_inside(tree, path)] if path else []
    command += ["--web", f"{EVERY_NETWORK}:{USUAL_PORT}"] if web else []
    environment = service.chosen_before(tree.text(plan.UNIT)) | environment
    changes = plan.set_up(tree, pi, devices, service.Service(user, command, environment, USUAL_PORT if web else None))
    if not devices.opens_paired_dice and not any(plan.PAIRED_DICE in str(text) for text in changes.files.values()):
        streams.write(f'To use dice that are paired by shaking, add a device with driver = "pixels" to {config}.\n')
    return changes


def _seen_from_inside(tree: "Tree", path: Path) -> str:
    path = path.expanduser().resolve()
    return str("/" / path.relative_to(tree.root) if path.is_relative_to(tree.root) else path)


def _seen_from_outside(tree: "Tree", path: str | None) -> Path | None:
    """A path that was outside the tree when it was given was written as it was."""
    if path is None:
        return None
    inside = tree.root / path.lstrip("/")
    return Path(path) if Path(path).is_file() and not inside.exists() else inside


def _again_as_root(user: str) -> None:
    streams.write("They are made with sudo, which may ask for your password.\n")
    _as_root(sys.executable, "-B", "-m", "ui.cli", *sys.argv[1:], "--yes", "--user", user)


def _as_root(*command: str) -> None:
    try:
        status = subprocess.run(command if os.geteuid() == 0 else ("sudo", *command), check=False).returncode
    except OSError as error:
        raise CommandError(
            f"There is no {error.filename} here. Run this as root, and name yourself with --user."
        ) from None
    if status:
        raise typer.Exit(1)  # it has said why
