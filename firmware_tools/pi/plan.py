"""What set-up would change, or its undo. A plan is shown first, and made of differences, so a second run has none."""

import difflib
import json
import subprocess
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field

from hardware.config import Config, ConfigError, parse_config
from hardware.registry import PIXELS

from . import boot, service
from .boot import Model
from .service import Service
from .tree import Content, Link, SetupError, Tree

BACKUP = ".tableside-backup"
UNIT = f"etc/systemd/system/{service.NAME}"
_ENABLED = f"etc/systemd/system/multi-user.target.wants/{service.NAME}"
_POWER_RULE = "etc/polkit-1/rules.d/50-tableside.rules"
_DEVICE_RULES = "etc/udev/rules.d/70-tableside.rules"
_ANNOUNCEMENT = "etc/avahi/services/tableside.service"
_MODULES = "etc/modules-load.d/tableside.conf"
_DEFAULT_TARGET = "etc/systemd/system/default.target"
_DESKTOP = "etc/systemd/system/display-manager.service"
_RECORD = "var/lib/tableside/setup.json"
_NO_DESKTOP = Link("/lib/systemd/system/multi-user.target")
PAIRED_DICE = f'\n[[device]]\ndriver = "{PIXELS}"  # the dice that are paired by shaking; from companion setup\n'


@dataclass(slots=True)
class _Record:
    """What undo needs to know, and the files cannot tell."""

    format: int = 1
    folders: list[str] = field(default_factory=list)
    memberships: list[list[str]] = field(default_factory=list)  # each a user and a group
    default_target: str | None = None  # the one that was replaced; empty if there was none
    config: str | None = None  # the file that PAIRED_DICE was added to


@dataclass(frozen=True, slots=True)
class Plan:
    """Changes that have not been made yet. It is false when there are none."""

    tree: Tree
    files: Mapping[str, Content]  # in the order that they are written
    commands: tuple[tuple[str, ...], ...] = ()
    empty_folders: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.files or self.commands)

    def describe(self) -> Iterator[str]:
        for path, content in self.files.items():
            place, before = self.tree.root / path, self.tree.text(path)
            if content is None:
                yield f"Remove {place}"
            elif isinstance(content, Link):
                yield f"Link {place} to {content.target}"
                yield from ["    so that the Pi starts without its desktop"] if content == _NO_DESKTOP else []
            elif path == service.CONSOLE_SCRIPT:
                yield f"Write {place}, which shows a die while the app loads, and a login when it cannot"
            elif path.endswith(BACKUP) or path == _RECORD:
                yield f"Keep {place}, for --undo"
            else:
                yield f"{'Change' if before else 'Write'} {place}"
                changes = list(difflib.unified_diff(before.splitlines(), content.splitlines(), n=0, lineterm=""))[2:]
                yield from (f"    {line[0]} {line[1:]}" for line in changes if not line.startswith("@@"))
        yield from (f"Run {' '.join(command)}" for command in self.commands)

    def carry_out(self) -> None:
        for path, content in self.files.items():
            self.tree.write(path, content)
        for folder in self.empty_folders:
            self.tree.remove_folder(folder)
        for command in self.commands:
            try:
                subprocess.run(command, check=True, capture_output=True, text=True)
            except (OSError, subprocess.CalledProcessError) as error:
                raise SetupError(f"{' '.join(command)} failed: {getattr(error, 'stderr', None) or error}") from None


def _read_record(tree: Tree) -> _Record:
    try:
        return _Record(**json.loads(tree.text(_RECORD) or "{}"))
    except (ValueError, TypeError):
        raise SetupError(f"{tree.root / _RECORD} is damaged. Remove it, and run this again.") from None


def _differences(tree: Tree, files: Mapping[str, Content]) -> dict[str, Content]:
    return {path: content for path, content in files.items() if tree.read(path) != content}


def _boot_files(tree: Tree, model: Model, config: Config) -> dict[str, Content]:
    folder, files = boot.boot_folder(tree), dict[str, Content]()
    wanted = {"config.txt": boot.with_block(tree.text(f"{folder}/config.txt"), boot.settings_for(model, config))}
    if boot.wants_uart(config):
        wanted["cmdline.txt"] = boot.without_serial_console(tree.text(f"{folder}/cmdline.txt"))
    for name, text in wanted.items():
        if text != tree.text(path := f"{folder}/{name}"):
            files[path + BACKUP] = tree.read(path + BACKUP) or tree.text(path)
            files[path] = text
    return files


def _with_paired_dice(tree: Tree, config: Config) -> dict[str, Content]:
    """A config that the service is given by name opens paired dice only if it says so."""
    if config.opens_paired_dice or config.path is None or not config.path.resolve().is_relative_to(tree.root):
        return {}
    path = str(config.path.resolve().relative_to(tree.root))
    try:
        parse_config(text := tree.text(path) + PAIRED_DICE)
    except ConfigError:  # it is in UTF-16, or lists its devices in one array
        return {}
    return {path: text}


def set_up(tree: Tree, model: Model, config: Config, app: Service) -> Plan:
    """What it takes for this system to start into the app, with the buses that the config needs."""
    if tree.is_32_bit:
        raise SetupError(
            "This system is 32-bit, and Tableside needs a 64-bit one. With Raspberry Pi Imager, write "
            "Raspberry Pi OS (64-bit) to the card: a Pi 3, 4, 5 or Zero 2 W runs it."
        )
    record, members = _read_record(tree), service.members(tree)
    files = _boot_files(tree, model, config)
    files |= (amended := _with_paired_dice(tree, config))
    record.config = next(iter(amended), record.config)
    files[_MODULES] = "i2c-dev\n"
    files[service.CONSOLE_SCRIPT], files[_DEVICE_RULES] = service.console_script(), service.device_rules()
    # A group that does not exist would stop the service from starting.
    files[UNIT] = service.unit(app, sorted(members) if tree.exists("etc/group") else service.GROUPS)
    if not tree.is_hidden(_POWER_RULE) or tree.read(UNIT) != files[UNIT]:
        files[_POWER_RULE] = service.power_rule(app.user)
    files[_ANNOUNCEMENT] = service.announcement(app.web_port) if app.web_port else None
    files[_ENABLED] = Link(f"../{service.NAME}")
    target = tree.read(_DEFAULT_TARGET)
    if tree.exists(_DESKTOP) and not (isinstance(target, Link) and target.target.endswith("multi-user.target")):
        # The app draws straight to the display, which a desktop would hold.
        record.default_target = target.target if isinstance(target, Link) else ""
        files[_DEFAULT_TARGET] = _NO_DESKTOP
    # The service has its groups whatever happens here. These are for `companion doctor` and the like, run by hand.
    joined = [[app.user, group] for group in members if tree.is_live and app.user not in members[group]]
    record.memberships += [pair for pair in joined if pair not in record.memberships]
    made = {folder for path in (_RECORD, *filter(files.get, files)) for folder in tree.missing_folders(path)}
    record.folders = sorted(made.union(record.folders), reverse=True)
    files = {_RECORD: json.dumps(asdict(record), indent=1) + "\n", **files}
    return Plan(tree, _differences(tree, files), tuple(("gpasswd", "--add", *pair) for pair in joined))


def undo(tree: Tree) -> Plan:
    """What the owner has changed since is kept."""
    record, folder = _read_record(tree), boot.boot_folder(tree)
    config_txt, cmdline = f"{folder}/config.txt", f"{folder}/cmdline.txt"
    files: dict[str, Content] = {config_txt: boot.without_block(tree.text(config_txt))}
    original = tree.text(config_txt + BACKUP)
    if files[config_txt] in (f"{original}\n", f"{original}\r\n"):
        files[config_txt] = original  # its last line had no ending
    now, original = tree.text(cmdline), tree.text(cmdline + BACKUP)
    if original and not boot.serial_consoles(now):
        is_untouched = now == boot.without_serial_console(original)
        files[cmdline] = original if is_untouched else " ".join([*boot.serial_consoles(original), now])
    if record.config and PAIRED_DICE in tree.text(record.config):
        files[record.config] = tree.text(record.config).replace(PAIRED_DICE, "")
    if record.default_target is not None and tree.read(_DEFAULT_TARGET) == _NO_DESKTOP:
        files[_DEFAULT_TARGET] = Link(record.default_target) if record.default_target else None
    files |= dict.fromkeys(
        (_ENABLED, UNIT, service.CONSOLE_SCRIPT, _DEVICE_RULES, _POWER_RULE, _MODULES, _ANNOUNCEMENT)
    )
    files |= dict.fromkeys((config_txt + BACKUP, cmdline + BACKUP, _RECORD))
    members = service.members(tree) if tree.is_live else {}
    left = [
        ("gpasswd", "--delete", user, group) for user, group in record.memberships if user in members.get(group, ())
    ]
    return Plan(tree, _differences(tree, files), tuple(left), tuple(record.folders))
