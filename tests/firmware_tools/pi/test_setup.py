import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from hardware.config import load_config
from ui.cli.app import app
from ui.cli.errors import CommandError

CONFIG_TXT = (
    "# mine, caf\xe9\ndtparam=audio=on\n#dtparam=i2c_arm=on\nenable_uart=0\ndtoverlay=vc4-kms-v3d\n[cm4]\notg_mode=1"
)
CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=1234-02 rootwait\n"
UNIT = "etc/systemd/system/tableside.service"


def put(root, path, text):
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    (root / path).write_bytes(text.encode("latin-1"))


def get(root, path):
    return (root / path).read_bytes().decode("latin-1")


def everything(root):
    return {
        path.relative_to(root): path.readlink() if path.is_symlink() else path.is_file() and path.read_bytes()
        for path in root.rglob("*")
    }


def ours(root):
    return get(root, "boot/firmware/config.txt").partition("[all]")[2].split("#")[0].split()


@pytest.fixture
def pi(tmp_path):
    root = tmp_path / "card"
    put(root, "boot/firmware/config.txt", CONFIG_TXT)
    put(root, "boot/firmware/cmdline.txt", CMDLINE)
    put(root, "etc/passwd", "root:x:0:0::/root:/bin/sh\nmaker:x:1000:1000::/home/maker:/bin/sh\n")
    put(root, "etc/group", "gpio:x:993:maker\ndialout:x:20:\nsudo:x:27:maker\n")
    return root


def run(root, *arguments):
    return CliRunner().invoke(app, ["setup", "--root", str(root), *map(str, arguments)], catch_exceptions=False).output


@pytest.mark.parametrize(
    ("model", "uart"),
    [("3", "enable_uart=1"), ("4", "enable_uart=1"), ("Zero2", "enable_uart=1"), ("5", "dtparam=uart0=on")],
)
def test_each_model_gets_its_uart_and_a_quick_i2c_after_the_owners_lines(pi, model, uart):
    run(pi, "--model", model, "--yes")
    assert get(pi, "boot/firmware/config.txt").startswith(CONFIG_TXT + "\n")
    assert ours(pi) == ["dtoverlay=", uart, "dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000", "dtparam=spi=on"]
    assert get(pi, "boot/firmware/cmdline.txt") == "console=tty1 root=PARTUUID=1234-02 rootwait\n"
    assert get(pi, "boot/firmware/config.txt.tableside-backup") == CONFIG_TXT


def test_the_changes_are_shown_and_not_made_unasked(pi):
    before = everything(pi)
    result = CliRunner().invoke(app, ["setup", "--root", str(pi), "--model", "4"])
    assert "+ enable_uart=1" in result.output
    assert "- console=serial0,115200" in result.output
    assert "--yes" in str(result.exception)
    assert everything(pi) == before


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_second_run_changes_nothing_and_undo_restores_every_byte(pi, newline):
    put(pi, "boot/firmware/config.txt", CONFIG_TXT.replace("\n", newline))
    put(pi, "etc/systemd/system/display-manager.service", "")
    (pi / "etc/systemd/system/default.target").symlink_to("/lib/systemd/system/graphical.target")
    before = everything(pi)
    assert "without its desktop" in run(pi, "--model", "4", "--yes")
    assert (pi / "etc/systemd/system/default.target").readlink().name == "multi-user.target"
    assert set(get(pi, "boot/firmware/config.txt").replace(newline, "")) & {"\r", "\n"} == set()
    once = everything(pi)
    assert "nothing to change" in run(pi, "--model", "4", "--yes")
    assert everything(pi) == once
    run(pi, "--undo", "--yes")
    assert everything(pi) == before
    assert "Nothing to undo" in run(pi, "--undo", "--yes")


def test_a_new_model_and_undo_keep_what_the_owner_added_since(pi):
    run(pi, "--model", "4", "--yes")
    put(pi, "boot/firmware/config.txt", get(pi, "boot/firmware/config.txt") + "arm_boost=1\n")
    put(pi, "boot/firmware/cmdline.txt", "console=tty1 quiet\n")
    run(pi, "--model", "5", "--yes")
    assert "enable_uart=1" not in ours(pi)
    run(pi, "--undo", "--yes")
    assert get(pi, "boot/firmware/config.txt") == CONFIG_TXT + "\narm_boost=1\n"
    assert get(pi, "boot/firmware/cmdline.txt") == "console=serial0,115200 console=tty1 quiet\n"


def test_the_config_turns_spi_on_and_leaves_the_uart_off_a_buttons_pin(pi):
    devices = '[[device]]\ndriver = "sh1106"\nbus = "spi"\n[[device]]\ndriver = "button"\npin = 14\npress = "next"\n'
    put(pi, "home/maker/.config/tableside/config.toml", devices)
    run(pi, "--model", "4", "--yes")
    assert "dtparam=spi=on" in ours(pi)
    assert "enable_uart=1" not in ours(pi)
    assert get(pi, "boot/firmware/cmdline.txt") == CMDLINE


def test_a_pi_5_is_detected_and_its_wrong_port_named(pi):
    put(pi, "proc/device-tree/model", "Raspberry Pi 5 Model B Rev 1.0\0")
    put(pi, "etc/devices.toml", '[[device]]\ndriver = "rdm6300"\nport = "/dev/serial0"\n')
    assert 'port = "/dev/ttyAMA0"' in run(pi, "--yes", "--config", pi / "etc/devices.toml")
    assert "--config /etc/devices.toml" in get(pi, UNIT)


def test_a_config_given_by_name_gains_paired_dice_until_undo(pi):
    put(pi, "etc/devices.toml", '[[device]]\ndriver = "buttons"')
    before, arguments = everything(pi), ("--model", "4", "--yes", "--config", pi / "etc/devices.toml")
    assert '+ driver = "pixels"' in run(pi, *arguments)
    assert load_config(pi / "etc/devices.toml").lists_paired_dice
    assert run(pi, *arguments) == "Already set up: nothing to change.\n"
    run(pi, "--undo", "--yes")
    assert everything(pi) == before


def test_a_config_outside_the_tree_is_left_alone_and_its_dice_and_radio_named(pi, tmp_path):
    put(tmp_path, "devices.toml", text := '[[device]]\ndriver = "buttons"')
    put(pi, "boot/firmware/config.txt", "dtoverlay=disable-bt\n")
    said = run(pi, "--model", "4", "--yes", "--config", tmp_path / "devices.toml")
    assert 'add a device with driver = "pixels"' in said
    assert "turns off the radio" in said
    assert get(tmp_path, "devices.toml") == text


def test_a_later_run_keeps_the_rotation(pi):
    run(pi, "--model", "4", "--yes", "--rotate", "180", "--input", "mtdev")
    assert "nothing to change" in run(pi, "--model", "4", "--yes")
    run(pi, "--model", "4", "--yes", "--rotate", "0")
    assert "TABLESIDE_ROTATION=0 TABLESIDE_INPUT=mtdev" in get(pi, UNIT)


def test_a_later_run_keeps_the_user_the_data_and_the_config(pi):
    put(pi, "etc/devices.toml", '[[device]]\ndriver = "pixels"\n')
    given = ("--user", "root", "--data", '/srv/100% "our" $game\'s', "--config", pi / "etc/devices.toml")
    run(pi, "--model", "4", "--yes", *given)
    assert run(pi, "--model", "4", "--yes") == "Already set up: nothing to change.\n"
    run(pi, "--model", "4", "--yes", "--data", "/srv/new")
    assert "--data /srv/new --config /etc/devices.toml\n" in get(pi, UNIT)


def test_systemd_accepts_the_service(pi):
    run(pi, "--model", "4", "--yes", "--data", '/srv/100% "our" $games', "--rotate", "270", "--input", "hidinput")
    lines = get(pi, UNIT).splitlines()
    assert {"User=maker", "SupplementaryGroups=dialout gpio", "Restart=always", "WatchdogSec=60"} <= set(lines)
    assert any(line.endswith(r'--data "/srv/100%% \"our\" $$games"') for line in lines)
    assert any(line.endswith("TABLESIDE_ROTATION=270 TABLESIDE_INPUT=hidinput") for line in lines)
    assert (pi / "etc/systemd/system/multi-user.target.wants/tableside.service").resolve() == pi / UNIT
    assert 'subject.user == "maker"' in get(pi, "etc/polkit-1/rules.d/50-tableside.rules")

    def verify():
        command = [shutil.which("systemd-analyze"), "verify", "--recursive-errors=no", pi / UNIT]
        return subprocess.run(command, capture_output=True, text=True, timeout=60)

    assert (verified := verify()).returncode == 0, verified.stderr
    put(pi, UNIT, get(pi, UNIT).replace("WatchdogSec", "Watchdogsec"))
    assert verify().returncode != 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([], "--model"), (["--model", "2"], "not a model"), (["--model", "4", "--user", 'a"b'], "not a user")],
)
def test_bad_input_is_named_and_changes_nothing(pi, arguments, cause):
    before = everything(pi)
    with pytest.raises(CommandError, match=cause):
        run(pi, "--yes", *arguments)
    assert everything(pi) == before


def test_a_32_bit_system_is_refused_untouched(pi):
    put(pi, "usr/bin/dpkg", "\x7fELF\x01\x01\x01")
    before = everything(pi)
    with pytest.raises(CommandError, match=r"32-bit.*Raspberry Pi OS \(64-bit\)"):
        run(pi, "--model", "4", "--yes")
    assert everything(pi) == before
    put(pi, "usr/bin/dpkg", "\x7fELF\x02\x01\x01")
    assert "Done" in run(pi, "--model", "4", "--yes")


def test_the_install_script_refuses_32_bits_before_it_installs_anything(tmp_path):
    put(tmp_path, "getconf", "#!/bin/sh\necho 32\n")
    (tmp_path / "getconf").chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    play = Path(__file__).parents[3] / "scripts/play"
    refused = subprocess.run([play, "--version"], env=environment, capture_output=True, text=True, timeout=60)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "Raspberry Pi OS (64-bit)" in refused.stderr


def test_a_folder_that_is_no_pi_is_refused(tmp_path):
    with pytest.raises(CommandError, match="not Raspberry Pi OS"):
        run(tmp_path, "--model", "4", "--yes")


def test_a_link_out_of_the_tree_is_not_followed(pi, tmp_path):
    (tmp_path / "outside").mkdir()
    (pi / "etc/systemd").symlink_to(tmp_path / "outside")
    before = everything(tmp_path)
    with pytest.raises(CommandError, match="leads outside"):
        run(pi, "--model", "4", "--yes")
    assert everything(tmp_path) == before


def test_spi_stays_off_a_buttons_pin(pi):
    put(pi, "home/maker/.config/tableside/config.toml", '[[device]]\ndriver = "button"\npin = 9\npress = "next"\n')
    run(pi, "--model", "4", "--yes")
    assert ("dtparam=spi=on" in ours(pi), "dtparam=i2c_arm=on" in ours(pi)) == (False, True)


def test_with_web_the_service_serves_phones_under_the_pis_name_until_it_is_told_not_to(pi):
    put(pi, "etc/hostname", "Kitchen\n")
    before, announcement = everything(pi), "etc/avahi/services/tableside.service"
    said = run(pi, "--model", "4", "--yes", "--web")
    assert all(part in said for part in ("http://kitchen.local:8350/", "companion codes", "apt install avahi-daemon"))
    assert ' --web "0.0.0.0:8350"\n' in get(pi, UNIT)
    assert ElementTree.fromstring(get(pi, announcement)).findtext("service/port") == "8350"
    assert run(pi, "--model", "4", "--yes").startswith("Already set up")
    run(pi, "--model", "4", "--yes", "--no-web")
    assert ("--web" in get(pi, UNIT), (pi / announcement).exists()) == (False, False)
    run(pi, "--model", "4", "--yes", "--web")
    run(pi, "--undo", "--yes")
    assert everything(pi) == before
