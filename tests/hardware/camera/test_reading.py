from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.inputs.events import PIPPED as ANY_PIPPED
from companion.inputs.sight import Sight
from companion.store.lessons import Lesson
from hardware.camera import aiming
from hardware.camera.networks import WEIGHTS
from hardware.camera.pictures import blurred
from hardware.camera.station import Station
from hardware.camera.taught import TaughtDie, as_lesson
from hardware.camera.teaching import lessons_from
from hardware.sim import painted_dice as paint
from hardware.sim.tray import CARD, COLD, FELT, WARM, Tray

from .drawn import COLOUR, PIPPED, close_up, faces, lessons, photo

NUMBERED = paint.numbered(6, paint.BLACK, paint.WHITE)
PICTURES = paint.pictured(1)


@pytest.mark.parametrize(("ground", "size"), [(FELT, 36), (CARD, 56), (FELT, 90)])
def test_pips_are_counted_with_nothing_taught(reader, ground, size):
    picture = photo(Tray(1, ground, size), *((PIPPED, face) for face in "123456"))
    assert faces(reader.pipped(picture)) == list("123456")


@pytest.mark.parametrize("side", [48, 90, 600])
def test_a_close_crop_is_one_die(reader, side):
    tray = Tray(2, CARD, 150)
    assert [faces(reader.pipped(close_up(tray, PIPPED, face, side))) for face in "156"] == [["1"], ["5"], ["6"]]


@pytest.mark.parametrize("design", [NUMBERED, COLOUR, PICTURES, paint.numbered(20, paint.WHITE, paint.BLACK)])
def test_no_other_die_passes_for_a_pipped_one(reader, design):
    seen = reader.pipped(photo(Tray(3), *((design, face) for face in design.names[:6])))
    assert (len(seen), faces(seen)) == (6, [])


def test_a_die_that_the_edge_cuts_is_not_sure(reader):
    tray = Tray(4)
    tray.lay(PIPPED, "6").place = (6, 200)
    assert faces(reader.pipped(tray.picture())) == []


def test_an_empty_tray_has_no_dice(reader):
    assert reader.tray(Tray(5).picture()) == []


@pytest.mark.parametrize("design", [NUMBERED, COLOUR, PICTURES])
def test_a_taught_die_is_read_under_other_lamps_and_an_untaught_face_is_not(reader, design):
    tray, (*taught, untaught) = Tray(6, CARD, 64), design.names
    reader.dice = {"die": TaughtDie(lessons(reader, tray, design, taught))}
    for lamp in (WARM, COLD):
        tray.light(lamp, 0.2)
        assert faces(reader.one_kind(photo(tray, *((design, face) for face in taught)), "die")) == sorted(taught)
        assert faces(reader.one_kind(photo(tray, *[(design, untaught)] * 4), "die")) == []


def test_a_caption_that_does_not_turn_with_the_die_is_left_out(reader):
    tray = Tray(7, CARD, 120)

    def captioned(face):
        picture = close_up(tray, NUMBERED, face)
        for row in (12, 72):
            cv2.putText(picture, f"frame {tray.random.randrange(100)}", (0, row), 0, 0.45, (0, 255, 255))
        return picture

    names = [face for face in NUMBERED.names for _ in range(3)]
    pictures = lessons_from(map(captioned, names), reader)
    reader.dice = {"die": TaughtDie([Lesson(0, "die", *each) for each in zip(names, pictures, strict=True)])}
    assert [faces(reader.one_kind(captioned(face), "die")) for face in "123456"] == [[face] for face in "123456"]


def test_dice_of_three_kinds_land_together(reader):
    tray = Tray(8, size=64)
    reader.dice = {name: TaughtDie(lessons(reader, tray, each)) for name, each in (("c", COLOUR), ("n", NUMBERED))}
    seen = reader.tray(photo(tray, (COLOUR, "red"), (NUMBERED, "3"), (PIPPED, "3")))
    assert {die.readings[0] for die in seen if die.is_sure} == {("c", "red"), ("n", "3"), (ANY_PIPPED, "3")}


def test_a_wrong_lesson_is_named_and_poisons_nothing(reader):
    tray = Tray(9, size=64)
    taught = lessons(reader, tray, NUMBERED)
    reader.dice = {
        "die": (die := TaughtDie([*taught, replace(lessons(reader, tray, NUMBERED, "5")[0], id=99, face="2")]))
    }
    assert (die.progress.wrong, die.progress.confused) == ({99: "5"}, ())
    assert faces(reader.one_kind(photo(tray, *[(NUMBERED, "5")] * 3), "die")) == ["5"] * 3


def test_faces_that_look_alike_are_said_to_be_confused_and_are_never_sure(reader):
    tray = Tray(10, size=64)
    twins = replace(NUMBERED, pictures=(NUMBERED.pictures[1], *NUMBERED.pictures[1:]))
    reader.dice = {"die": (die := TaughtDie(lessons(reader, tray, twins)))}
    assert (die.progress.confused, die.progress.known) == ((("1", "2"),), set("3456"))
    seen = reader.one_kind(photo(tray, *[(twins, "1")] * 6), "die")
    assert [(each.is_sure, {face for _, face in each.readings[:2]}) for each in seen] == [(False, {"1", "2"})] * 6


def faults_of(picture):
    return Station().judged(picture, Sight((0, 0), b"")).faults


def glaring(picture):
    return cv2.circle(picture, (200, 200), 70, (255, 255, 255), -1)


@pytest.mark.parametrize(
    ("size", "spoil", "faults"),
    [
        (56, np.copy, []),
        (56, lambda picture: picture // 6, [aiming.DARK]),
        (56, glaring, [aiming.GLARE]),
        (56, lambda picture: blurred(picture, 2.5), [aiming.BLURRED]),
        (22, np.copy, [aiming.SMALL]),
    ],
)
def test_aiming_says_what_is_wrong(size, spoil, faults):
    picture = spoil(photo(Tray(11, size=size), *((PIPPED, face) for face in "23456")))
    assert faults_of(picture) == tuple(faults)


@pytest.mark.parametrize(("tilt", "faults"), [(0.1, ()), (0.45, (aiming.TILTED,)), (-0.45, (aiming.TILTED,))])
def test_aiming_tells_a_tilt_from_the_dice(tilt, faults):
    tray = Tray(12)
    tray.tilt = tilt
    assert faults_of(photo(tray, *((PIPPED, face) for face in "123456"))) == faults


def test_the_weights_are_small_and_carry_their_notice():
    assert sum(file.stat().st_size for file in WEIGHTS.glob("*.onnx")) < 2_000_000
    assert "Copyright (c) 2019, Nell Byler" in (WEIGHTS / "NOTICE").read_text()


def test_an_answer_about_faint_pips_makes_them_sure_the_next_time(reader):
    def doubted():
        for blur in np.arange(2.4, 5, 0.1):
            for seed in range(4):
                picture = blurred(photo(Tray(seed), (PIPPED, "6")), blur)
                for die in reader.tray(picture):
                    if not die.is_sure and die.readings[:1] == ((ANY_PIPPED, "6"),):
                        return picture, die.crop
        raise AssertionError("it was never in doubt")

    picture, crop = doubted()
    reader.dice = {ANY_PIPPED: TaughtDie([Lesson(1, ANY_PIPPED, "6", as_lesson(crop))])}
    assert faces(reader.tray(picture)) == ["6"]


def test_a_tray_with_one_plain_colour_die_is_not_taken_for_a_close_crop(reader):
    tray = Tray(3000, size=64)
    assert all(reader.spots(photo(tray, (COLOUR, face)))[0].size < 100 for face in COLOUR.names)


@pytest.mark.parametrize("place", [(60, 60), (580, 420)])
def test_a_live_crop_is_centred_on_the_top_face_though_a_d20_leans(reader, place):
    tray = Tray(1)
    tray.lay(paint.coloured(["blue", *["red"] * 19]), "blue").place = place
    [die] = reader.tray(tray.picture())
    blue, _, red = die.crop.astype(int).transpose(2, 0, 1)
    middle = np.median(np.argwhere(blue > red + 90), axis=0)
    assert np.hypot(*(middle - len(die.crop) / 2)) < 7  # as it is found, 8 and 11 pixels off
