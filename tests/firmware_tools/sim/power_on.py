"""Runs under MicroPython's Unix port: stands in for the hardware that it lacks, then starts main.py as a board does.

Each call to the hardware goes down a pipe to board.py, which answers it.
"""

import json
import os
import sys
import time as real_time

_answers, _calls = open(int(sys.argv[1]), "rb"), open(int(sys.argv[2]), "wb")  # noqa: PTH123, SIM115
_TICKS = 1 << 30


class State:
    calls = 0
    now = 0
    inbox = []  # noqa: RUF012


def call(*words):
    State.calls += 1
    number = State.calls
    _calls.write(json.dumps((number,) + words).encode() + b"\n")  # noqa: RUF005
    answered = None
    while answered != number:  # Ctrl-C leaves an answer unread
        answered, State.now, packets, error, value = json.loads(_answers.readline())
    State.inbox += [bytes.fromhex(packet) for packet in packets]
    if error:
        raise OSError(error)
    return value


class time:
    sleep = real_time.sleep
    sleep_ms = staticmethod(lambda milliseconds: call("sleep", milliseconds))
    ticks_ms = staticmethod(lambda: State.now % _TICKS)
    ticks_diff = staticmethod(lambda a, b: (a - b + _TICKS // 2) % _TICKS - _TICKS // 2)


class machine:
    unique_id = staticmethod(lambda: os.getcwd()[-6:].encode())  # noqa: PTH109
    lightsleep = staticmethod(lambda milliseconds: call("lightsleep", milliseconds))
    deepsleep = staticmethod(lambda milliseconds: call("deepsleep", milliseconds))
    reset = staticmethod(lambda: call("reset"))
    bootloader = staticmethod(lambda: call("bootloader"))

    class Pin:
        OUT = 1

        def __init__(self, number, mode=None):
            if not 0 <= number <= 21:
                raise ValueError("invalid pin")
            self.number = number

        def value(self, level):
            call("set_pin", self.number, level)

    class SoftI2C:
        def __init__(self, *, sda, scl, freq):
            self.pins = (sda.number, scl.number)

        def readfrom_mem(self, address, register, count):
            return bytes(call("i2c_read", self.pins, address, register, count))

        def writeto_mem(self, address, register, data):
            call("i2c_write", self.pins, address, register, list(data))

    class ADC:
        ATTN_11DB = 3

        def __init__(self, pin, *, atten=0):
            if pin.number > 5:
                raise ValueError("invalid pin")

        def read_uv(self):
            return call("read_uv")


class uctypes:
    bytearray_at = staticmethod(lambda address, size: bytes.fromhex(call("read_flash", address, size)))


class network:
    STA_IF = 0

    class WLAN:
        def __init__(self, interface):
            pass

        def active(self, on):
            call("wifi", on)

        def config(self, *, channel):
            call("tune", channel)


class espnow:
    class ESPNow:
        peers = None  # while it is not active

        def config(self, *, rxbuf):
            pass

        def active(self, on):
            self.peers, State.inbox = [] if on else None, []

        def add_peer(self, mac):
            if self.peers is None or mac in self.peers:
                raise OSError("ESP_ERR_ESPNOW_NOT_INIT or ESP_ERR_ESPNOW_EXIST")
            self.peers.append(mac)

        def send(self, mac, packet, sync):
            if mac not in self.peers or len(packet) > 250:
                raise ValueError("ESP_ERR_ESPNOW_NOT_FOUND or ESP_ERR_ESPNOW_ARG")
            call("broadcast", packet.hex())

        def any(self):
            return bool(State.inbox)

        def recv(self, timeout):
            return [b"\x02" * 6, State.inbox.pop(0)]


sys.path[:] = [""]
sys.modules.update({"time": time, "machine": machine, "uctypes": uctypes})
try:
    if call("has_radio"):
        sys.modules.update({"network": network, "espnow": espnow})
    if "main.py" in os.listdir():  # noqa: PTH208
        __import__("main")
finally:
    call("stopped")
