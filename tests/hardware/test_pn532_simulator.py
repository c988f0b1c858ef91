"""A simulator that we wrote proves little by itself, so two clients that we did not write read it."""

import os
import re
import subprocess

import pytest
from adafruit_pn532.uart import PN532_UART
from serial import Serial

from hardware.protocols import pn532
from hardware.sim.pn532 import SimulatedPn532
from tests.hardware.captures import PN532_FIRMWARE, PN532_TAGS

LIST_ONE = bytes.fromhex("4A 01 00")
NO_TAG = bytes.fromhex("00 00 FF 03 FD D5 4B 00 E0 00")


@pytest.fixture
def chip(bench):
    return bench.add(SimulatedPn532(bench.port))


@pytest.fixture
def line(bench, chip):
    return bench.add(Serial(str(chip.port), 115200, timeout=1))


def assert_reply(line, command, reply):
    line.write(pn532.WAKE_UP + pn532.encode_frame(pn532.TO_CHIP + command))
    assert line.read(6 + len(reply)) == pn532.ACK_FRAME + reply


def test_adafruits_client_reads_it(chip, line):
    line.timeout = 0.1  # this client asks for more bytes than a reply has
    client = PN532_UART(line)
    assert client.firmware_version == (0x32, 1, 6, 7)
    assert client.read_passive_target(timeout=0.1) is None
    for uid in PN532_TAGS:
        line.write(pn532.ACK_FRAME)
        assert client.firmware_version[0] == 0x32
        chip.place(uid)
        assert client.read_passive_target() == bytes.fromhex(uid)


@pytest.mark.parametrize("uid", PN532_TAGS)
def test_nfc_list_reads_it(chip, uid):
    """nfc-list is in Debian's libnfc-bin."""
    chip.place(uid)
    environment = {**os.environ, "LIBNFC_DEVICE": f"pn532_uart:{chip.port}:115200", "LIBNFC_AUTO_SCAN": "false"}
    result = subprocess.run(["nfc-list"], env=environment, capture_output=True, text=True, timeout=20, check=True)
    assert [bytes.fromhex(found) for found in re.findall(r"NFCID1\): (.*)", result.stdout)] == [bytes.fromhex(uid)]


def test_its_replies_are_the_real_captures(chip, line):
    assert_reply(line, pn532.GET_FIRMWARE, PN532_FIRMWARE)
    for uid, capture in PN532_TAGS.items():
        chip.place(uid)
        assert_reply(line, LIST_ONE, capture)


def test_by_default_a_poll_is_silent_until_a_tag_comes(chip, line):
    assert_reply(line, LIST_ONE, b"")
    chip.place("9EB36E66")
    assert line.read(len(PN532_TAGS["9EB36E66"])) == PN532_TAGS["9EB36E66"]


def test_a_resting_tag_skips_a_poll_unless_the_field_goes_off(chip, line):
    configured, tag = bytes.fromhex("00 00 FF 02 FE D5 33 F8 00"), PN532_TAGS["9EB36E66"]
    chip.place("9EB36E66")
    assert_reply(line, pn532.LIMIT_RETRIES, configured)
    for reply in (tag, NO_TAG, tag):
        assert_reply(line, LIST_ONE, reply)
    assert_reply(line, pn532.FIELD_OFF, configured)
    assert_reply(line, LIST_ONE, tag)


def test_it_sleeps_until_woken(chip):
    chip.receive(pn532.encode_frame(pn532.TO_CHIP + pn532.GET_FIRMWARE))
    assert not chip.commands
