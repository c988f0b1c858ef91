"""One boot of a disk under QEMU: its display, its USB sockets, its plug, and the agent inside it."""

import json
import socket
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self, TypeVar

from PIL import Image

from .system import BootTestFailed, System, run

T = TypeVar("T")

PATIENCE = 600  # seconds. Emulation on a busy machine is slow, and only a failure waits this long.
PI_MODEL = "Raspberry Pi 4 Model B Rev 1.4"
_KEYS = {"\n": "ret", " ": "spc", "-": "minus"}


def until(condition: Callable[[], T | None], what: str, every: float = 0.25) -> T:
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise BootTestFailed(f"Gave up waiting for {what}.")
        time.sleep(every)
    return found


class _Line:
    """Lines of JSON, on a socket whose other end QEMU inherits."""

    def __init__(self, stack: ExitStack) -> None:
        ours, self.theirs = map(stack.enter_context, socket.socketpair())
        ours.settimeout(PATIENCE)
        self._send, self._answers = ours.sendall, stack.enter_context(ours.makefile())

    def send(self, request: object) -> None:
        self._send(json.dumps(request).encode() + b"\n")

    def read(self) -> Any:
        if not (line := self._answers.readline()):
            raise BootTestFailed("The guest has stopped.")
        return json.loads(line)


class Guest:
    """Powered for the length of a `with` block, at whose end the plug is pulled. It has no network."""

    def __init__(
        self,
        system: System,
        disk: Path,
        size: tuple[int, int],
        *,
        kernel_options: Sequence[str] = (),
        hardware: Sequence[str] = (),
        is_timed: bool = False,
    ) -> None:
        """`hardware` is more options for QEMU. A boot that `is_timed` runs nothing of the test's inside it."""
        self.size = size
        self._system, self._disk, self._is_timed = system, disk, is_timed
        self._kernel_options, self._hardware = kernel_options, hardware
        self._stack = ExitStack()
        self._has_agent = False

    def __enter__(self) -> Self:
        self._monitor, self._agent = _Line(self._stack), _Line(self._stack)
        ends = (self._monitor.theirs, self._agent.theirs)
        command = self._command()
        self._powered_at = time.monotonic()
        self._qemu = subprocess.Popen(command, pass_fds=[end.fileno() for end in ends], stdin=subprocess.DEVNULL)
        for end in ends:
            end.close()
        self._monitor.read()
        self.tell_qemu("qmp_capabilities")
        return self

    def __exit__(self, *exception: object) -> None:
        self._qemu.kill()
        self._qemu.wait()
        self._stack.close()

    def _machine(self) -> list[str]:
        if self._system.arch == "amd64":
            return ["qemu-system-x86_64", "-machine", "q35", "-cpu", "Nehalem", "-vga", "none", "-smp", "2", "-m", "1G"]
        machine = ["qemu-system-aarch64", "-machine", "virt", "-cpu", "cortex-a72", "-smp", "2", "-m", "1G"]
        tree = self._disk.with_suffix(".dtb")
        run(*machine, "-nic", "none", "-display", "none", "-machine", f"dumpdtb={tree}")
        run("fdtput", "--type=s", tree, "/", "model", PI_MODEL)
        return [*machine, "-dtb", str(tree)]

    def _command(self) -> list[str]:
        options = ["root=/dev/vda", "console=tty1", *self._kernel_options]
        devices = [f"virtio-gpu-pci,xres={self.size[0]},yres={self.size[1]}", "qemu-xhci", "usb-kbd"]
        if not self._is_timed:
            options += ["systemd.setenv=BOOT_PROBE=1"]
            devices += ["virtio-serial-pci", "virtserialport,chardev=agent,name=agent"]
        return [
            *self._machine(),
            *("-accel", "tcg", "-nic", "none", "-display", "none", "-no-reboot", "-serial", "none"),
            *("-kernel", str(self._system.boot_file("vmlinuz")), "-initrd", str(self._system.boot_file("initrd.img"))),
            *("-append", " ".join(options), "-drive", f"file={self._disk},format=raw,if=virtio"),
            *("-chardev", f"socket,id=monitor,fd={self._monitor.theirs.fileno()}", "-mon", "monitor,mode=control"),
            *("-chardev", f"socket,id=agent,fd={self._agent.theirs.fileno()}"),
            *(word for device in devices for word in ("-device", device)),
            *self._hardware,
        ]

    @property
    def seconds_on(self) -> float:
        return time.monotonic() - self._powered_at

    @property
    def is_off(self) -> bool:
        """It has switched itself off."""
        return self._qemu.poll() == 0

    def tell_qemu(self, command: str, **arguments: object) -> Any:
        self._monitor.send({"execute": command, "arguments": arguments})
        while "event" in (answer := self._monitor.read()):
            pass
        if "error" in answer:
            raise BootTestFailed(f"QEMU refused {command}: {answer['error']['desc']}")
        return answer["return"]

    def ask(self, *request: object) -> Any:
        """Calls a method of the agent, once that has started."""
        if not self._has_agent:
            self._has_agent = self._agent.read() == "ready"
        self._agent.send(request)
        return self._agent.read()

    def shell(self, script: str) -> str:
        return str(self.ask("shell", script)).strip()

    def picture(self) -> Image.Image:
        """What the display is scanning out."""
        self.tell_qemu("screendump", filename=str(dump := self._disk.with_suffix(".ppm")))
        with Image.open(dump) as image:
            return image.convert("RGB")

    def type(self, text: str) -> None:
        for char in text:
            self.tell_qemu("send-key", keys=[{"type": "qcode", "data": _KEYS.get(char, char)}])
            time.sleep(0.15)

    def plug_stick(self, name: str, image: Path) -> None:
        self.tell_qemu("blockdev-add", driver="file", filename=str(image), **{"node-name": name})
        self.tell_qemu("device_add", driver="usb-storage", id=name, drive=name, removable=True)

    def pull(self, name: str) -> None:
        self.tell_qemu("device_del", id=name)
