"""Builds a Debian system shaped like Raspberry Pi OS, and sets Tableside up in it as its owner would."""

import platform
import shutil
import socket
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
USER, PASSWORD = "pi", "tabletop"
HOME = f"/home/{USER}"
PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
_MACHINES = {"amd64": "x86_64", "arm64": "aarch64"}
# Every Pi image has it, and without its libcom-err2 Trixie's udisks does not start.
_FILE_SYSTEMS = "e2fsprogs"
_BASE = ("systemd-sysv", "udev", "dbus", "kmod", "login", "sudo", "alsa-utils", "v4l-utils")
_DESKTOP = ("xserver-xorg-core", "xserver-xorg-input-libinput", "x11-xserver-utils", "xinput", "libxss1")
_GROUPS = "sudo,audio,dialout,video"  # set-up must add the rest
_NEWEST_GLIBC = 36  # Bookworm's, in 2.36

_BEFORE_PACKAGES = {
    "etc/rpi-issue": "Debian, standing in for Raspberry Pi OS\n",
    "boot/firmware/config.txt": "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n",
    "boot/firmware/cmdline.txt": "console=serial0,115200 console=tty1 root=/dev/vda rootwait\n",
    "etc/dpkg/dpkg.cfg.d/quick": "force-unsafe-io\npath-exclude=/usr/share/doc/*\npath-exclude=/usr/share/locale/*\n",
    # A Pi's own initramfs is as small.
    "etc/initramfs-tools/conf.d/small": "MODULES=list\n",
    "usr/share/initramfs-tools/modules.d/qemu": "virtio_pci\nvirtio_blk\next4\ncrc32c_generic\n",
}
_AFTER_PACKAGES = {
    "etc/hostname": "tableside\n",
    "etc/hosts": f"127.0.0.1 localhost tableside {socket.gethostname()}\n",
    "etc/sysctl.d/98-quiet.conf": "kernel.printk = 3 4 1 3\n",  # or late drivers scroll the login prompt away
    "etc/fstab": "/dev/vda / ext4 defaults,noatime 0 0\n",
    "etc/sudoers.d/pi": f"{USER} ALL=(ALL) NOPASSWD: ALL\n",
    "etc/systemd/system/boot-agent.service": (
        "[Service]\nExecStartPre=modprobe uinput\nExecStart=python3 /opt/boot-test/agent.py\nRestart=always\n"
    ),
    # The agent starts when its port is plugged in, so a boot that is timed runs without it.
    "etc/udev/rules.d/90-boot-agent.rules": (
        'SUBSYSTEM=="virtio-ports", TAG+="systemd", ENV{SYSTEMD_WANTS}="boot-agent.service"\n'
    ),
}


class BootTestFailed(Exception):
    """Says what was expected, and what was found."""


def run(*command: object, stdin: str | None = None) -> str:
    """What the command printed. If it fails, so does the test, with its last words."""
    done = subprocess.run(list(map(str, command)), input=stdin or "", capture_output=True, text=True, check=False)
    if done.returncode:
        raise BootTestFailed(f"{' '.join(map(str, command))} failed:\n{(done.stdout + done.stderr)[-3000:]}")
    return done.stdout


@dataclass(frozen=True)
class System:
    """A file tree that is kept between runs, so that only Tableside itself is installed again."""

    cache: Path
    release: str
    arch: str

    @property
    def name(self) -> str:
        return f"{self.release}-{self.arch}"

    @property
    def root(self) -> Path:
        return self.cache / self.name

    def boot_file(self, kind: str) -> Path:
        return max(self.root.glob(f"boot/{kind}-*"))

    def build(self) -> None:
        if not (finished := self.root / "etc/boot-test-built").exists():
            self._bootstrap()
            finished.touch()
        if finished.read_text() != (
            packages := " ".join((f"linux-image-{self.arch}", *_BASE, *_DESKTOP, _FILE_SYSTEMS))
        ):
            apt = "export DEBIAN_FRONTEND=noninteractive; apt-get update; apt-get install --yes --no-install-recommends"
            self._inside(f"{apt} {packages}")
            finished.write_text(packages)
        self._write(_AFTER_PACKAGES)
        self._copy_checkout()
        self._install()

    def write_disk(self, disk: Path) -> None:
        disk.unlink(missing_ok=True)
        run("mke2fs", "-q", "-t", "ext4", "-E", "lazy_itable_init=0", "-d", self.root, disk, "4G")

    def _write(self, files: dict[str, str]) -> None:
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text)

    def _inside(self, script: str, user: str = "root") -> str:
        """In a mount namespace of its own, so that /proc is never left mounted in the tree."""
        enter = ("unshare", "--fork", "--pid", "--mount-proc", f"--root={self.root}")
        return run(*enter, "/usr/bin/env", "-i", "/usr/sbin/runuser", "--login", user, "--command", f"set -e; {script}")

    def _bootstrap(self) -> None:
        shutil.rmtree(self.root, ignore_errors=True)
        self._write(_BEFORE_PACKAGES)
        run("debootstrap", "--variant=minbase", f"--arch={self.arch}", self.release, self.root)
        self._write({"usr/sbin/policy-rc.d": "#!/bin/sh\nexit 101\n"})
        self._inside(
            "chmod +x /usr/sbin/policy-rc.d; head -c 16 /dev/urandom | md5sum | cut -c 1-32 >/etc/machine-id;"
            f"useradd --create-home --shell /bin/bash --groups {_GROUPS} {USER}; echo {USER}:{PASSWORD} | chpasswd"
        )

    def _copy_checkout(self) -> None:
        """All that git would commit. The environment beside it stays."""
        there = self.root / HOME.lstrip("/") / "tableside"
        run(
            "find", there.parent, "-path", f"{there}/*", "-prune", "!", "-name", ".venv", "-exec", "rm", "-r", "{}", "+"
        )
        for name in run("git", "-C", CHECKOUT, "ls-files", "--cached", "--others", "--exclude-standard").splitlines():
            if (CHECKOUT / name).is_file():
                (there / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(CHECKOUT / name, there / name)
        shutil.copytree(Path(__file__).with_name("inside"), self.root / "opt/boot-test", dirs_exist_ok=True)

    def _fetch_wheels(self) -> None:
        """This machine's pip knows where packages come from, and the guest's does not."""
        machine, wheels = _MACHINES[self.arch], self.root / "opt/wheels"
        tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, _NEWEST_GLIBC + 1))]
        run(
            *(sys.executable, "-m", "pip", "download", "--only-binary=:all:", f"--dest={wheels}"),
            *(f"--platform={tag}_{machine}" for tag in tags),
            f"--python-version={PYTHONS[self.release]}",
            f"--constraint={CHECKOUT / 'constraints.txt'}",
            *(f"{CHECKOUT}[camera,web]", "hatchling", "editables"),
        )

    def _install(self) -> None:
        self._fetch_wheels()
        self._inside(f"chown -R {USER}: {HOME}")
        self._inside(
            f"export PIP_NO_INDEX=1 PIP_FIND_LINKS=/opt/wheels; cd {HOME}/tableside;"
            "scripts/play camera --help;"  # which installs that extra
            f"scripts/play setup --undo --yes; scripts/play setup --model 4 --user {USER} --yes;"
            ".venv/bin/python -m compileall -q companion firmware_tools hardware ui;"
            f"ln -sf /opt/boot-test/probe.py {self._packages}/boot_probe.py;"
            f"echo import boot_probe > {self._packages}/boot_probe.pth",
            # An emulated sudo cannot become root.
            USER if _MACHINES[self.arch] == platform.machine() else "root",
        )
        self._inside(f"chown -R {USER}: {HOME}; apt-get clean")

    @property
    def _packages(self) -> str:
        return f".venv/lib/python{PYTHONS[self.release]}/site-packages"
