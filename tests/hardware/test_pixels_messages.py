"""Bytes here are laid out from the maker's firmware (bluetooth_messages.h), not made by our simulator."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.config import ConfigError, parse_config
from hardware.protocols import pixels
from hardware.protocols.pixels import Battery, Identity, Model, Motion, RollState, Shape, read_advert, read_message
from hardware.protocols.pixels_rolls import ThrowTracker
from tests.hardware.bench import quick

BUILT = 0x672D0A00
FLAT = "02 0C 01 06 AABBCCDD 01020304 0010 000A2D67 01 0B 4B 02"
CHUNKS = (
    "0F 0001 000A2D67 0001 0001 0001 0001",
    "0A 01020304 01 06 0C 01 00",
    "20" + "00" * 31,
    "20" + "41" * 31,
    "0D" + "00" * 12,
    "05 4B 02 01 0B",
)
D12 = Identity(Model(Shape.D12, 12, BUILT), Battery(75, True))


@pytest.mark.parametrize(
    ("message", "meaning"),
    [
        (FLAT, D12),
        (FLAT.replace("0C 01 06", "0C 01 00"), D12),
        ("02" + "".join(CHUNKS), D12),
        ("02" + CHUNKS[0] + "0C 01020304 01 06 0C 01 00 FFFF" + "".join(CHUNKS[2:]) + "02 00", D12),
        ("02" + "".join(CHUNKS[:5]), pixels.GARBLED),
        ("03 01 0B", RollState(Motion.ROLLED, 11)),
        ("22 09 01", Battery(9, False)),
        ("1E", None),
    ],
)
def test_messages(message, meaning):
    assert read_message(bytes.fromhex(message)) == meaning


def test_a_blink():
    assert pixels.blink(0x00FF00, 2, 1000) == bytes.fromhex("1D 02 E803 00FF0000 FFFFFFFF 00 01")


@quick
@given(st.sampled_from([b"", b"\x02", b"\x03", b"\x22"]), st.binary(max_size=120))
def test_any_bytes_are_read_or_refused(kind, rest):
    assert isinstance(read_message(kind + rest), Identity | RollState | Battery | type(pixels.GARBLED) | None)


@pytest.mark.parametrize(
    ("shape", "built", "faces"),
    [
        (Shape.D6, 1704150000, "1 5 4 3 2 6"),
        (Shape.D6, 1704150001, "1 2 3 4 5 6"),
        (Shape.PIPPED_D6, 1704150000, "1 2 3 4 5 6"),
        (Shape.D4, 1704150000, "1 1 3 2 1 4"),
        (Shape.D4, BUILT, "1 2 3 4 None None"),
        (Shape.D10, BUILT, "0 1 2 3 4 5"),
        (Shape.D00, BUILT, "0 10 20 30 40 50"),
    ],
)
def test_the_face_at_each_index(shape, built, faces):
    assert [str(Model(shape, 6, built).face(index)) for index in range(6)] == faces.split()


def test_only_a_pixels_advertisement_is_taken_for_one():
    data, nordic = bytes.fromhex("0C 61 03 0B CB"), [pixels.LEGACY.service]
    information = {pixels.DEVICE_INFORMATION: bytes.fromhex("01020304 000A2D67")}
    assert read_advert(nordic, {0xFFFF: data}, information) == pixels.Advert(D12, is_rolling=True)
    assert read_advert([], {0x0D39: data}, information) == pixels.Advert(D12, is_rolling=True)
    assert read_advert(nordic, {}, {}) is None
    assert read_advert([], {0xFFFF: data}, {}) is None
    assert read_advert(nordic, {0xFFFF: data + b"\0"}, {}) is None


@pytest.mark.parametrize(
    ("story", "landings"),
    [
        pytest.param("0 2 a; .1 3 b; .6 1 c", "c", id="a throw"),
        pytest.param("0 1 a; 1 2 a; 1.2 1 a; 2 1 b; 3 2 b; 3.2 5 b", "", id="found at rest, slid and tipped"),
        pytest.param("0 3 a; .3 2 b; .6 5 b", "", id="picked up and put down"),
        pytest.param("0 3 a; .2 1 b; .3 3 c; .5 1 d; .6 2 d; .7 3 e; 1.5 1 f", "f", id="a hand that pauses"),
        pytest.param("0 3 a; .5 1 b; .6 2 b; .9 5 b", "b", id="knocked by another die"),
        pytest.param("0 3 a; .5 1 b; .6 5 c", "c", id="topples late"),
        pytest.param("0 3 a; .5 1 b; .6 2 b; 4 5 c", "", id="held still, then put down"),
        pytest.param("0 3 a; .5 1 b; 1 1 b; 2 3 a; 2.5 1 b", "bb", id="the same face twice"),
        pytest.param("0 3 a; .5 4 b; 2 2 b; 2.2 1 b", "B", id="cocked, then straightened"),
    ],
)
def test_throws_are_told_from_handling(story, landings):
    """Each step is a time, a roll state and a face. A capital is a cocked landing."""
    tracker = ThrowTracker()
    found = [tracker.feed(Motion(int(state)), face, float(at)) for at, state, face in map(str.split, story.split(";"))]
    found.append(tracker.tick(99))
    assert "".join(each.face.upper() if each.is_cocked else each.face for each in found if each) == landings


@pytest.mark.parametrize("address", ["aa:bb:cc:dd:ee:0f", "AA-BB-CC-DD-EE-0F", " AABBCCDDEE0F "])
def test_an_address_is_read_however_it_is_written(address):
    (die,) = parse_config(f'[[device]]\ndriver = "pixels"\naddress = "{address}"').devices
    assert (die.address, die.role) == ("AA:BB:CC:DD:EE:0F", "action")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('address = "11:22"', "line 3: address: must be a Bluetooth address"),
        ('role = "action"', "address: is missing"),
        ('address = "112233445566"\n[[device]]\ndriver = "pixels"\naddress = "112233445566"', "line 6.*already used"),
    ],
)
def test_mistakes_in_the_config_are_named(keys, cause):
    with pytest.raises(ConfigError, match=cause):
        parse_config(f'[[device]]\ndriver = "pixels"\n{keys}')
