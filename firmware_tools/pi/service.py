"""The systemd service, and the rules and script that stand by it."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from .tree import SetupError, Tree

NAME = "tableside.service"
CONSOLE_SCRIPT = "usr/local/lib/tableside/console.sh"
GROUPS = ("audio", "bluetooth", "dialout", "gpio", "i2c", "input", "render", "spi", "video")
_USER_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")


@dataclass(frozen=True, slots=True)
class Service:
    """Who runs which command. Raises SetupError for what a unit file cannot hold."""

    user: str
    command: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    web_port: int | None = None  # on which the command serves phones

    def __post_init__(self) -> None:
        if not _USER_NAME.fullmatch(self.user):
            raise SetupError(f"{self.user!r} is not a user’s name. Give one with --user.")
        if not all(word.isprintable() for word in self.command):
            raise SetupError("A path holds a character that a service cannot be given, such as a new line.")


def members(tree: Tree) -> dict[str, list[str]]:
    """Those of our groups that the system has, each with its members."""
    rows = (line.split(":") for line in tree.text("etc/group").splitlines())
    return {row[0]: row[3].split(",") for row in rows if len(row) == 4 and row[0] in GROUPS}


def _quoted(word: str) -> str:
    word = word.replace("%", "%%")
    return word if re.fullmatch(r"[\w/.=%+-]+", word) else '"' + re.sub(r'(["\\])', r"\\\1", word) + '"'


def unit(service: Service, groups: Sequence[str]) -> str:
    """The text of the unit file."""
    program, *arguments = service.command
    command = " ".join(map(_quoted, [program, *(argument.replace("$", "$$") for argument in arguments)]))
    # lgpio makes its pipes in LG_WD, which must be writable.
    variables = {"TABLESIDE_APPLIANCE": "1", "LG_WD": "/run/tableside", **service.environment}
    return f"""\
[Unit]
Description=Tableside, a companion for tabletop games
# It loads while the rest of the system starts, and waits by itself for its display and devices.
DefaultDependencies=no
After=local-fs.target systemd-journald.socket fake-hwclock.service getty@tty1.service
Before=shutdown.target
Conflicts=getty@tty1.service shutdown.target
StartLimitIntervalSec=0

[Service]
Type=notify
User={service.user}
SupplementaryGroups={" ".join(groups)}
Environment={" ".join(_quoted(f"{key}={value}") for key, value in variables.items())}
RuntimeDirectory=tableside
WorkingDirectory=/run/tableside
ExecStart={command}
ExecStartPre=-+/bin/sh /{CONSOLE_SCRIPT} splash
ExecStopPost=-+/bin/sh /{CONSOLE_SCRIPT} stopped
Restart=always
RestartSec=2
WatchdogSec=60
TimeoutStartSec=180
TimeoutStopSec=10

[Install]
WantedBy=multi-user.target
"""


def console_script() -> str:
    return Path(__file__).with_name("console.sh").read_text(encoding="utf-8")


def device_rules() -> str:
    """For udev."""
    level = "/sys%p/brightness"
    return f"""\
# Tableside: it dims the backlight, and draws its die again when the display's driver takes over the console.
ACTION=="add", SUBSYSTEM=="backlight", RUN+="/bin/chgrp video {level}", RUN+="/bin/chmod g+w {level}"
ACTION=="add", SUBSYSTEM=="graphics", KERNEL=="fb[0-9]", RUN+="/bin/sh /{CONSOLE_SCRIPT} splash"
"""


def chosen_before(unit_text: str) -> dict[str, str]:
    """The rotation and input of an earlier run, which a later one keeps unless it is given others."""
    return dict(re.findall(r"\b(TABLESIDE_(?:ROTATION|INPUT))=(\w+)", unit_text))


def given_before(unit_text: str) -> dict[str, str]:
    """The --user, --data, --config and --web given before. Losing one would start the app with none of its games."""
    lines = dict(line.partition("=")[::2] for line in unit_text.splitlines())
    words = shlex.split(lines.get("ExecStart", "").replace("%%", "%").replace("$$", "$"))
    given = {option: value for option, value in pairwise(words) if option in ("--data", "--config", "--web")}
    return given | ({"--user": lines["User"]} if "User" in lines else {})


def announcement(port: int) -> str:
    """For Avahi, which also answers to the Pi's `.local` name."""
    return f"""\
<?xml version="1.0" standalone="no"?>
<!DOCTYPE service-group SYSTEM "avahi-service.dtd">
<service-group>
  <name replace-wildcards="yes">Tableside on %h</name>
  <service><type>_http._tcp</type><port>{port}</port></service>
</service-group>
"""


def power_rule(user: str) -> str:
    """For polkit."""
    return f"""\
// Tableside: its menu can switch the Pi off, and mount a USB stick to save to.
polkit.addRule(function (action, subject) {{
    var offs = ["org.freedesktop.login1.power-off", "org.freedesktop.login1.power-off-multiple-sessions"];
    var mounts = ["org.freedesktop.udisks2.filesystem-mount", "org.freedesktop.udisks2.filesystem-mount-other-seat"];
    if (subject.user == "{user}" && offs.concat(mounts).indexOf(action.id) >= 0) {{
        return polkit.Result.YES;
    }}
}});
"""
