import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.protocols import pn532
from hardware.protocols.pn532 import FrameParser, Signal, encode_frame, listed_uids
from tests.hardware.bench import quick
from tests.hardware.captures import PN532_FIRMWARE, PN532_TAGS


@pytest.mark.parametrize(
    ("command", "frame"),
    [
        (pn532.NORMAL_MODE, "00 00 FF 05 FB D4 14 01 14 01 02 00"),
        (pn532.GET_FIRMWARE, "00 00 FF 02 FE D4 02 2A 00"),
        (pn532.LIMIT_RETRIES, "00 00 FF 06 FA D4 32 05 FF 01 02 F3 00"),
        (pn532.FIELD_OFF, "00 00 FF 04 FC D4 32 01 00 F9 00"),
        (pn532.LIST_TWO_TAGS, "00 00 FF 04 FC D4 4A 02 00 E0 00"),
    ],
)
def test_commands_are_the_known_frames(command, frame):
    assert encode_frame(pn532.TO_CHIP + command) == bytes.fromhex(frame)


def test_an_ack_and_the_real_firmware_reply_may_come_in_one_read():
    assert FrameParser().feed(pn532.ACK_FRAME + PN532_FIRMWARE) == [Signal.ACK, bytes.fromhex("D5 03 32 01 06 07")]


@pytest.mark.parametrize("uid", PN532_TAGS)
def test_a_real_tag_reply_decodes_byte_by_byte(uid):
    parser = FrameParser()
    (body,) = [found for byte in PN532_TAGS[uid] for found in parser.feed(bytes([byte]))]
    assert listed_uids(body[2:]) == [uid]


def test_nack_and_error_frames_are_told_apart():
    frames = bytes.fromhex("00 00 FF FF 00 00  00 00 FF 01 FF 7F 81 00")
    assert FrameParser().feed(frames) == [Signal.NACK, Signal.ERROR]


def test_an_extended_frame_is_read():
    body = b"\xd5" + bytes(264)
    frame = bytes.fromhex("00 00 FF FF FF 01 09 F6") + body + b"\x2b\x00"
    assert FrameParser().feed(frame) == [body]
    assert encode_frame(body) == frame


@pytest.mark.parametrize(
    ("reply", "uids"),
    [
        ("00", []),
        ("02 01 0044 00 07 047BCB51962280 02 0004 08 04 9EB36E66", ["047BCB51962280", "9EB36E66"]),
        ("02 01 0344 20 04 11223344 06 7577810280 02 0004 08 04 9EB36E66", ["11223344", "9EB36E66"]),
        ("01 01 0084 00 0A 0102030405060708090A", ["0102030405060708090A"]),
        ("01 01 0004 08 04 0000FF00", ["0000FF00"]),
        ("02 01 0004 08 04 9EB36E66 FF", ["9EB36E66"]),
        ("01 01 0004 08 07 9EB36E66", None),
        ("01 01 0004 08 00", None),
        ("03", None),
        ("", None),
    ],
)
def test_list_replies(reply, uids):
    (body,) = FrameParser().feed(encode_frame(bytes.fromhex("D5 4B" + reply)))
    assert listed_uids(body[2:]) == uids


@pytest.mark.parametrize("frame", PN532_TAGS.values(), ids=list(PN532_TAGS))
def test_no_flipped_bit_gives_a_frame(frame):
    for at in range(1, len(frame) - 1):
        for bit in range(8):
            damaged = frame[:at] + bytes([frame[at] ^ 1 << bit]) + frame[at + 1 :]
            assert set(FrameParser().feed(damaged)) == {Signal.GARBLED}


@quick
@given(st.lists(st.binary(max_size=40) | st.sampled_from([b"\x00\xff", b"\xff\xff", b"\xf0\x10", b"\x01\x09\xf6"])))
def test_the_parser_is_bounded_and_resyncs_after_anything(chunks):
    parser = FrameParser()
    for chunk in chunks:
        parser.feed(chunk)
        assert len(parser.pending) < 280
        assert len(listed_uids(chunk) or []) <= 2
    assert parser.feed(bytes(280) + PN532_FIRMWARE)[-1] == PN532_FIRMWARE[5:-2]
