"""The camera's pages and its question, with the real driver over a simulated rpicam-vid and drawn dice."""

from functools import partial

import pytest

from hardware.config import parse_config
from hardware.devices import open_devices
from hardware.sim import painted_dice as paint
from hardware.sim.camera import UNPLUGGED, SimulatedCamera
from hardware.sim.tray import WARM
from tests.waiting import PATIENCE, until
from ui.demo import kit
from ui.demo.bench import Bench

from .driver import launch

from ui.touch.pages.menu import open_menu  # isort: skip  (the driver must set Kivy up first)

CONFIG = parse_config('[[device]]\ndriver = "camera"\nsource = "rpicam"')
FACES = ("red", "blue", "green", "yellow", "red/blue", "orange")
COLOUR = paint.coloured(FACES)


@pytest.fixture(autouse=True)
def _never_frozen(monkeypatch):
    """A busy machine may hold the simulated camera up, and a throw is lost if it is opened again."""
    monkeypatch.setattr("hardware.drivers.camera.FROZEN_SECONDS", PATIENCE)


@pytest.fixture
def camera(tmp_path):
    with SimulatedCamera(tmp_path / "camera", is_hurried=True) as camera:
        yield camera


@pytest.fixture
def app(camera, tmp_path):
    with launch(tmp_path, partial(open_devices, CONFIG)) as app:
        camera.wait_until_watched()
        yield app


def see(app, words):
    until(lambda: app.wait(0.2) or app.shows(words), words)


def turn_to(camera, design, face):
    """With no hand and no roll, which takes the fewest frames."""
    camera.tray.pieces = []
    camera.tray.lay(design, face)
    camera.show([])


def teach(app, camera, face, *touches):
    turn_to(camera, COLOUR, face)
    see(app, "Touch the face that is up")
    app.tap(*touches or [face])
    see(app, "Throw the die")


def begin_with_three_colours(app, camera):
    open_menu(app.app.screen, "dice")
    see(app, "Pipped dice")
    app.tap("Teach a die", "Colours or pictures")
    teach(app, camera, "red", "New face", "red")
    teach(app, camera, "blue", "New face", "blue")
    teach(app, camera, "red/blue", "New face", "Two colours", "red", "blue")
    teach(app, camera, "red")


def test_a_die_is_taught_by_touch_and_a_wrong_lesson_is_struck_out(app, camera):
    begin_with_three_colours(app, camera)
    teach(app, camera, "red", "blue")
    see(app, "A lesson for blue looks like red.")
    app.tap("Strike it out")
    see(app, "It needs to see more of")
    for face in ("red", "blue", "blue", "red/blue", "red/blue"):
        teach(app, camera, face)
    see(app, "It knows all 3 faces.")
    app.tap("Its lessons")
    assert [target.name for target in app.targets].count("red/blue") == 3
    app.tap("Back", "Done")
    see(app, "Ready")

    app.start("amos", "Ana", "Ben")
    camera.tray.light(WARM)
    camera.show(camera.tray.pick_up(camera.tray.pieces))
    camera.show(camera.tray.throw([(COLOUR, "red/blue")]))
    see(app, "move the red or the blue pawn")


def test_a_die_that_is_set_down_is_asked_about_and_one_touch_answers(app, camera):
    app.start("pad", "Ana", "Ben")
    camera.show(camera.tray.set_down(paint.pipped(), "4"))
    see(app, "Was that a throw?")
    app.tap("Another face", "3")
    see(app, "Die: 3")


def test_aiming_shows_the_dice_and_what_is_wrong(app, camera):
    open_menu(app.app.screen, "camera")
    see(app, "No die is in sight")
    turn_to(camera, paint.pipped(), "5")
    see(app, "The picture is good.")
    assert "5" in app.texts
    camera.show(camera.tray.change_light((0.15, 0.15, 0.15), 0, 1))
    see(app, "Too dark")
    camera.fail(UNPLUGGED)
    see(app, "No camera is found")


def test_the_demos_tray_plays_the_colour_and_movement_dice(tmp_path):
    benches = []

    def beside(live):
        benches.append(Bench(rig, live, {}, pace=0))
        return benches[0].surface

    with kit.make_rig(has_camera=True) as rig, launch(tmp_path, rig.open, beside=beside, size=(1200, 480)) as app:
        app.start("amos", *kit.NAMES)
        tray = app.live.inputs.throws.tray
        until(lambda: app.ask(lambda _: len(tray.lessons) == 2 and all(map(tray.progress, tray.lessons))), "lessons")
        rig.camera.wait_until_watched()
        app.tap("Camera", "Colour and movement", surface=benches[0].surface)
        until(lambda: app.ask(lambda table: table.match.head) == 2)
        see(app, "Ana: ")
        benches[0].close()


def test_the_five_dice_pad_shows_what_the_tray_would_score(app, camera):
    app.play("game pad:five-dice Ana Ben")
    camera.show(camera.tray.throw([(paint.pipped(), face) for face in "33355"]))
    see(app, "3 3 3 5 5")
    app.tap("Score sheet")
    assert [app.texts[app.texts.index(box) + 1] for box in ("Threes", "Fours", "Fives")] == ["9", "0", "10"]
