import sys

import cv2
import pytest
from PIL import Image

from hardware.sim import painted_dice as paint
from hardware.sim.camera import SimulatedCamera
from hardware.sim.tray import Tray
from tests.hardware.camera.drawn import COLOUR, PIPPED, close_up, photo


def saved(path, picture):
    path.parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(path), picture)
    return path


@pytest.fixture
def tray():
    return Tray(30, size=64)


@pytest.fixture
def photos(tmp_path, tray):
    for face in COLOUR.names:
        for number in range(3):
            saved(tmp_path / "photos" / face.replace("/", "+") / f"{number}.jpg", close_up(tray, COLOUR, face))
    (tmp_path / "photos" / "red" / ".DS_Store").write_text("x")
    (tmp_path / "photos" / "notes.txt").write_text("x")
    return tmp_path / "photos"


def faces(ran):
    return [(line["sure"], sorted(die["face"] for die in line["dice"])) for line in ran.states]


def test_a_die_that_is_taught_close_up_is_read_close_up_and_in_a_tray(companion, tmp_path, tray, photos):
    assert companion("camera", "teach", "Amos", photos).out == "Learnt Amos: 6 faces, from 18 photos.\n"
    near = saved(tmp_path / "near.png", close_up(tray, COLOUR, "red/blue"))
    far = saved(tmp_path / "far.jpg", photo(tray, (COLOUR, "green"), (COLOUR, "red")))
    ran = companion("camera", "read", near, far, "--die", "amos", "--json")
    assert [line["file"] for line in ran.states] == [str(near), str(far)]
    assert faces(ran) == [(True, ["red/blue"]), (True, ["green", "red"])]
    assert "camera:amos" in (listed := companion("dice", "list").out)
    assert "colour" in listed


def test_a_photo_that_is_misfiled_or_bad_is_named_and_left_out(companion, tray, photos):
    wrong = saved(photos / "red" / "wrong.jpg", close_up(tray, COLOUR, "blue"))
    (photos / "green" / "empty.jpg").touch()
    ran = companion("camera", "teach", "Amos", photos)
    assert (ran.status, ran.out) == (0, "Learnt Amos: 6 faces, from 18 photos.\n")
    assert f"{wrong} was left out: it looks like face blue." in ran.err
    assert "empty.jpg is empty." in ran.err


def test_a_face_with_no_usable_photo_teaches_nothing(companion, photos):
    (photos / "white").mkdir()
    (photos / "white" / "1.jpg").write_text("no")
    assert "no usable photo of: white" in companion("camera", "teach", "Amos", photos).err
    ran = companion("camera", "read", photos / "red" / "0.jpg", "--die", "Amos")
    assert (ran.status, "No die called “Amos” has been taught" in ran.err) == (1, True)


@pytest.mark.parametrize(
    ("name", "folder", "said"),
    [(" ", ".", "1 to 40 printable"), ("d6", "red", "a folder of photos for each face"), ("d6", "no", "no folder")],
)
def test_what_cannot_be_taught_is_refused(companion, photos, name, folder, said):
    ran = companion("camera", "teach", name, photos / folder)
    assert (ran.status, said in ran.err) == (1, True)


def test_each_bad_image_is_refused_and_the_others_are_still_read(companion, tmp_path, tray):
    good = saved(tmp_path / "good.jpg", photo(tray, (PIPPED, "3"), (PIPPED, "6")))
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "text.jpg").write_text("not a picture")
    (tmp_path / "cut.jpg").write_bytes(good.read_bytes()[:3000])
    Image.new("1", (9000, 9000)).save(tmp_path / "huge.png")
    Image.new("RGB", (2, 2)).save(tmp_path / "tiny.png")
    causes = {"empty.jpg": "is empty", "text.jpg": "not a picture", "cut.jpg": "damaged", "huge.png": "too large"}
    causes |= {"tiny.png": "too small", "missing.jpg": "No such file", ".": "not a file"}
    ran = companion("camera", "read", *(tmp_path / name for name in causes), good, "--json")
    assert (ran.status, faces(ran)) == (1, [(False, [])] * len(causes) + [(True, ["3", "6"])])
    for cause, line, complaint in zip(causes.values(), ran.states, ran.err.splitlines(), strict=False):
        assert cause in line["error"] == complaint


@pytest.mark.parametrize(
    ("name", "mode", "scale"), [("a.jpg", "CMYK", 1), ("b.png", "RGBA", 1), ("c.png", "L", 1), ("d.JPG", "RGB", 5)]
)
def test_images_are_read_as_people_save_them(companion, tmp_path, tray, name, mode, scale):
    image = Image.fromarray(photo(tray, (paint.pipped(), "5"))[..., ::-1])
    image.resize((640 * scale, 480 * scale)).convert(mode).save(tmp_path / name)
    assert companion("camera", "read", tmp_path / name).out == f"{tmp_path / name}: 5\n"


def test_a_picture_with_no_die_or_with_another_kind_is_not_sure(companion, tmp_path, tray):
    images = saved(tmp_path / "a.png", photo(tray)), saved(tmp_path / "b.png", photo(tray, (COLOUR, "red")))
    assert [line["sure"] for line in companion("camera", "read", *images, "--json").states] == [False, False]


def test_without_the_extra_it_says_what_to_install(companion, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    monkeypatch.delitem(sys.modules, "hardware.camera.pictures")
    ran = companion("camera", "read", "any.jpg")
    assert (ran.status, "pip install '.[camera]'" in ran.err) == (1, True)


def test_a_script_hears_each_throw(launch, config, tmp_path):
    config.write_text('[[device]]\ndriver = "camera"\nsource = "rpicam"\nrole = "d6"')
    patient = "from hardware.drivers import camera; camera.FROZEN_SECONDS = 60"  # of a busy machine
    with SimulatedCamera(tmp_path / "camera", is_hurried=True) as camera:
        running = launch("play", "pad", "Ana", "Ben", "--ui", "terminal", "--json", before=patient)
        running.state()
        camera.wait_until_watched()
        camera.show(camera.tray.throw([(PIPPED, "4")]))
        running.state()
        assert running.finish().status == 0
    assert "roll d6 4" in launch("export").finish().out
