"""What a box on a shelf must get right, besides the game."""

import sys
import time
from array import array
from pathlib import Path

from .guest import until
from .sitting import COMPANION, Sitting, expect, last_game
from .system import HOME, PASSWORD, USER, run

_LOUD = 2000  # of 32,767
_WAVE_HEADER = 44
_GL_LIBRARY = "/usr/lib/*/libEGL.so.1"
_TURNED_LEFT = "0 -1 1 1 0 0 0 0 1"


def sound_cards(scratch: Path) -> list[str]:
    """QEMU's options for a built-in card, which becomes card 0, and for a USB speaker to plug in later."""
    return [
        *("-audiodev", f"wav,id=built-in,path={scratch}/built-in.wav"),
        *("-audiodev", f"wav,id=speaker,path={scratch}/speaker.wav"),
        *("-device", "intel-hda", "-device", "hda-output,audiodev=built-in"),
    ]


def sound(sitting: Sitting) -> None:
    def recorded(name: str) -> bytes:
        return (sitting.scratch / f"{name}.wav").read_bytes()[_WAVE_HEADER:]

    def is_heard_on(name: str) -> bool:
        before = len(recorded(name)) // 2
        player.tap("Test sound")
        time.sleep(3)
        samples = array("h", (data := recorded(name))[: len(data) // 2 * 2])
        return max(samples[before:], default=0) > _LOUD

    player, guest = sitting.player, sitting.guest
    guest.tell_qemu("device_add", driver="usb-audio", id="speaker", audiodev="speaker")
    until(lambda: "USB" in guest.shell("cat /proc/asound/cards"), "the USB speaker")
    guest.shell("udevadm settle; for card in 0 1; do amixer -c $card sset Master 100% unmute; done")
    player.tap("Home", "Settings", "Sound")
    until(lambda: is_heard_on("speaker"), "a sound from the USB speaker")
    player.keep("sound")
    guest.pull("speaker")
    until(lambda: is_heard_on("built-in"), "a sound from the built-in card")
    player.tap("Back", "Back")
    sitting.passes("sound goes to a USB speaker rather than card 0, and to card 0 once that is pulled")


def backup_to_a_stick(sitting: Sitting) -> None:
    player, stick, copy = sitting.player, sitting.scratch / "stick.img", sitting.scratch / "from-the-stick"
    run("mkfs.vfat", "-C", stick, 32768)
    sitting.guest.plug_stick("stick", stick)
    until(lambda: "vfat" in sitting.guest.shell("udevadm settle; lsblk --output FSTYPE"), "the stick")
    player.tap("Game night", "Back up and export", "Backups", "Backups on a USB stick: off")
    until(lambda: "Unmounted" in sitting.guest.shell("journalctl -u udisks2"), "an automatic backup", every=2)
    player.tap("Backups on a USB stick: on", "Restore from a USB stick")
    player.sees("Which backup", "Automatic", shot="restore")
    player.tap("Back", "Back", "Backup: To a USB stick")
    player.sees("can be pulled out", shot="backup")
    sitting.guest.pull("stick")
    copy.mkdir()
    run("fsck.vfat", "-n", stick)
    run("mcopy", "-s", "-i", stick, "::*", copy)
    for backup in (next(copy.glob("*.zip")), max(copy.glob("*/*.sqlite3"))):
        run(sys.executable, "-m", "ui.cli", "history", "restore", backup, "--data", copy / "data")
        expect(last_game(copy / "data")["outcome"], "balance", f"The game in {backup.name}")
    player.tap("Back", "Back")
    sitting.passes(
        "backups go to a USB stick, by themselves and by touch. It is left clean, and they restore elsewhere"
    )


def shut_down(sitting: Sitting) -> None:
    sitting.player.tap("Menu", "Settings", "Shut down")
    until(lambda: sitting.guest.is_off, "the machine to switch itself off")
    sitting.passes("Shut down switches the machine off, through polkit")


def hang(sitting: Sitting) -> None:
    player = sitting.player
    player.tap_after_a_start("Amos Daragon", "Start")
    player.tap("Start", "Ben", "Ben: Air mask")
    player.sees("finds the air mask")
    before, hung = sitting.stored(), sitting.service("MainPID")
    sitting.guest.ask("probe", "hang", 1)
    until(lambda: sitting.service("MainPID") not in (hung, "0"), "the watchdog", every=3)
    expect("Watchdog timeout" in sitting.guest.shell("journalctl -u tableside"), True, "A word from the watchdog")
    player.finds("Ana: Air mask")
    player.sees("Ana", "Ben", shot="after-the-hang")
    expect(sitting.stored()["players"], before["players"], "The players")
    sitting.passes("the watchdog restarts a hung app, on the same game")


def _log_in(sitting: Sitting, command: str) -> None:
    def has(program: str) -> bool:
        return program in sitting.guest.shell("cat /dev/vcs1")

    sitting.guest.type(f"{USER}\n")
    until(lambda: has("Password:"), "the password to be asked for")
    sitting.guest.type(f"{PASSWORD}\n")
    until(lambda: has(f"{USER}@tableside:"), "a shell")
    sitting.guest.type(f"{command}\n")


def login(sitting: Sitting) -> None:
    player = sitting.player
    player.tap("Menu", "Settings")
    player.sees("Login", shot="settings")
    player.tap("Login")
    player.sees("Go to the login", shot="leaving")
    # From here it cannot start again, for a reason that only Kivy knows.
    sitting.guest.shell(f"for file in {_GL_LIBRARY}; do mv $file $file.away; done")
    player.tap("Go to the login")
    player.sees("stepped aside", "login", shot="login", at_console=True)
    _log_in(sitting, "exit")
    sitting.passes("Settings leads to a login that works")

    player.sees("could not be opened", "EGL", "login", shot="cannot-start", at_console=True)
    sitting.guest.shell(f"for file in {_GL_LIBRARY}.away; do mv $file ${{file%.away}}; done")
    _log_in(sitting, "exit")
    player.sees("Ana", "Ben")
    sitting.passes("an app that cannot start gives the display to a login, with Kivy's reason, and comes back")


def turned_desktop(sitting: Sitting) -> None:
    """For a portrait display. Only the store can judge it: QEMU is never sent the picture that X has turned."""
    player, guest = sitting.player, sitting.guest
    guest.shell("systemctl stop tableside; systemd-run --unit=desktop Xorg :0 vt7 -ac -noreset -nolisten tcp")
    until(lambda: "Touchscreen" in guest.shell("DISPLAY=:0 xinput"), "the desktop", every=2)
    guest.shell(
        "export DISPLAY=:0; xrandr --output Virtual-1 --rotate left;"
        f"xinput set-prop Touchscreen 'Coordinate Transformation Matrix' {_TURNED_LEFT};"
        f"systemd-run --unit=by-hand --uid={USER} -E DISPLAY -E HOME={HOME} -E TABLESIDE_INPUT=mtdev"
        f" -E KCFG_GRAPHICS_WIDTH={guest.size[1]} -E KCFG_GRAPHICS_HEIGHT={guest.size[0]} {COMPANION}"
    )
    player.touch(*player.finds("Ana: Water stone", "Ben: Earth stone"))
    expect([each["loose"] for each in sitting.stored()["players"]], [{"water": 1}, {"earth": 1}], "The loose stones")
    guest.shell("systemctl stop by-hand desktop")
    sitting.passes("under a desktop that is turned, two fingers land where they touch, once each")


def undo_set_up(sitting: Sitting) -> None:
    """It ends with a clean shut-down."""
    said = sitting.guest.shell(f"runuser --login {USER} --command '{COMPANION} setup --undo --yes'")
    expect("Done." in said, True, f"The last word of {said}")
    sitting.guest.shell("systemd-run --on-active=1 systemctl poweroff")
    until(lambda: sitting.guest.is_off, "the machine to switch itself off")


def login_is_back(sitting: Sitting) -> None:
    sitting.player.sees("tableside login", shot="after-undo", at_console=True)
    _log_in(sitting, "exit")
    expect(sitting.service("LoadState"), "not-found", "The service")
    expect(sitting.stored()["game"], "amos", "The stored game")
    sitting.passes("setup --undo gives the login back, and keeps the games")
