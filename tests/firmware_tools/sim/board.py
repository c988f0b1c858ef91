"""One board: a MicroPython process whose files are a folder, and whose USB port is a pty."""

import errno
import json
import os
import select
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from hardware.sim.serial_device import SimulatedSerialDevice

_FLASH = 0x10000000
_PATIENCE = 30


def micropython():
    found = shutil.which("micropython", path=os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]))
    assert found, "These tests need MicroPython's Unix port: scripts/test installs it, or put it on PATH."
    return found


class Board(SimulatedSerialDevice):
    def __init__(self, world, folder, sensor, has_radio):
        super().__init__(folder.with_suffix(".port"))
        folder.mkdir()
        self.world, self.folder, self.sensor, self.has_radio = world, folder, sensor, has_radio
        self.sensor_pins = [4, 5]
        self.millivolts = 4000
        self.flash = b""
        self.levels = []
        self.channel = None  # while its radio is off
        self.inbox = []
        self.lightsleep_ms = 0
        self.state = "off"  # or "running", "prompt", "deepsleep" or "bootloader"
        self.wakes_at = None
        self.corrupt = lambda data: data
        self._process = None
        self._passing = threading.Lock()

    def power_on(self):
        self.channel, self.wakes_at, self.inbox = None, None, []
        (answers, self._answers), (self._calls, calls) = os.pipe(), os.pipe()
        self._process = subprocess.Popen(
            [
                micropython(),
                "-X",
                "heapsize=300k",
                "-i",
                Path(__file__).with_name("power_on.py"),
                str(answers),
                str(calls),
            ],
            cwd=self.folder,
            env={"HOME": str(self.folder.parent)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
            pass_fds=(answers, calls),
        )
        os.close(answers)
        os.close(calls)
        self._pump = threading.Thread(target=self._pass_on, args=(self._process.stdout,), daemon=True)
        self._pump.start()
        self.state = "running"
        self._sleeping_call = None

    def plug(self):
        with self.world.lock:
            super().plug()
            self.step()

    def unplug(self):
        super().unplug()
        with self.world.lock:
            self._power_off("off")

    def _power_off(self, state):
        process, self._process, self.state, self.channel, self.wakes_at = self._process, None, state, None, None
        if process:
            process.kill()
            process.wait()
            self._pump.join()
            for pipe in (process.stdin, process.stdout):
                pipe.close()
            os.close(self._answers)
            os.close(self._calls)

    def _pass_on(self, output):
        while select.select([output], [], []):
            with self._passing:
                if not (data := output.read(4096)):
                    return
                self.send(data)

    @property
    def is_all_read(self):
        """Whether the host has taken from the port all that the board has printed."""
        with self._passing:
            pipes = [self._slave, *([self._process.stdout] if self._process else [])]
            return not select.select(pipes, [], [], 0)[0]

    def receive(self, data):
        with self.world.lock, suppress(BrokenPipeError):
            if self._process and self.state == "running" and b"\x03" in data:
                # A board's USB driver raises KeyboardInterrupt at Ctrl-C. On Unix, a signal does.
                self._process.send_signal(signal.SIGINT)
                self.wakes_at = self._sleeping_call = None
                self.step()
                data = data.partition(b"\x03")[2]
            if self._process:
                self._process.stdin.write(self.corrupt(data))

    def step(self):
        """Answers its calls until it sleeps. At the prompt, it answers those that have come."""
        if self.wakes_at is not None:
            if self.wakes_at > self.world.now:
                return
            self.wakes_at = None
            self.power_on() if self.state == "deepsleep" else self._answer(self._sleeping_call)
        while self._process and self.wakes_at is None:
            if not select.select([self._calls], [], [], _PATIENCE if self.state == "running" else 0)[0]:
                assert self.state == "prompt", "the firmware hangs"
                return
            line = os.read(self._calls, 4096)
            assert line, "MicroPython has exited"
            number, name, *values = json.loads(line)
            self._sleeping_call, process = number, self._process
            try:
                value, error = getattr(self, f"_do_{name}")(*values), 0
            except OSError as failure:
                value, error = None, failure.errno
            if self.wakes_at is None and self._process is process:
                self._answer(number, value, error)

    def _answer(self, number, value=None, error=0):
        packets, self.inbox = self.inbox, []
        os.write(self._answers, json.dumps([number, self.world.now, packets, error, value]).encode() + b"\n")

    def _chip(self, pins, address):
        if not self.sensor or (pins, address) != (self.sensor_pins, self.sensor.address):
            raise OSError(errno.ENODEV, "no acknowledgement")
        return self.sensor

    def _do_i2c_read(self, pins, address, register, count):
        return self._chip(pins, address).read(register, count)

    def _do_i2c_write(self, pins, address, register, data):
        self._chip(pins, address).write(register, data)

    def _do_has_radio(self):
        return self.has_radio

    def _do_stopped(self):
        self.state = "prompt"

    def _do_sleep(self, milliseconds):
        self.wakes_at = self.world.now + milliseconds

    def _do_lightsleep(self, milliseconds):
        assert self.channel is None, "Wi-Fi must be off for sleep"
        self.lightsleep_ms += milliseconds
        self._do_sleep(milliseconds)

    def _do_deepsleep(self, milliseconds):
        assert self.channel is None, "Wi-Fi must be off for sleep"
        self._power_off("deepsleep")
        self._do_sleep(milliseconds)

    def _do_reset(self):
        self._power_off("off")
        self.power_on()

    def _do_bootloader(self):
        self._power_off("bootloader")

    def _do_set_pin(self, pin, level):
        self.levels.append((pin, level))

    def _do_read_uv(self):
        return self.millivolts * 500

    def _do_read_flash(self, address, size):
        return self.flash[address - _FLASH :][:size].hex()

    def _do_wifi(self, on):
        self.channel = 1 if on else None

    def _do_tune(self, channel):
        assert self.channel, "Wi-Fi must be on to be tuned"
        self.channel = channel

    def _do_broadcast(self, packet):
        assert self.channel, "Wi-Fi must be on to send"
        self.world.broadcast(self, packet)
