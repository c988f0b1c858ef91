"""The installed command in a real window under Xvfb, played with real mouse clicks.

A twin of the app runs off screen and gets the same taps. It says where each target is, and what it must look like.
"""

import math
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import ImageChops, ImageGrab, ImageStat

from companion.store import Database, Journal
from tests.ui.xvfb import running, xvfb
from tests.waiting import PATIENCE, until

from .driver import launch

COMPANION = str(Path(sys.executable).with_name("companion"))


class Mouse:
    def __init__(self, display, twin, turn=0):
        self.display, self.twin, self.turn = display, twin, turn
        self.last = None

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env={**os.environ, "DISPLAY": self.display}, check=True)

    def await_target(self, name):
        x, up = self.twin.where(name)
        expected = self.twin.screenshot()
        y = expected.height - up
        region = (x - 30, y - 22, x + 30, y + 22)

        def matches():
            actual = ImageGrab.grab(xdisplay=self.display).rotate(-self.turn, expand=True)
            return max(ImageStat.Stat(ImageChops.difference(actual.crop(region), expected.crop(region))).mean) < 2

        until(matches, f"{name!r} to show")
        return (y, expected.width - x) if self.turn else (x, y)

    def click(self, *names):
        for name in names:
            spot = self.await_target(name)
            # The app is another process, with a real clock, and would take a quicker click there for a bounce.
            is_same_spot = self.last is not None and math.dist(spot, self.last) < 40
            self.xdotool("sleep", 0.8 * is_same_spot, "mousemove", *spot, "click", 1)
            self.last = spot
            self.twin.tap(name)


def stored_state(folder):
    with Database(folder) as database:
        journal = Journal(database)
        return journal.open(journal.games()[0].uuid).match.report()


@contextmanager
def real_app(tmp_path, display, size, *arguments, **environment):
    (tmp_path / "empty.toml").touch()
    env = {
        **os.environ,
        "DISPLAY": display,
        "KCFG_GRAPHICS_WIDTH": str(size[0]),
        "KCFG_GRAPHICS_HEIGHT": str(size[1]),
        **environment,
    }
    with running(
        [COMPANION, *arguments, "--data", tmp_path / "real", "--config", tmp_path / "empty.toml"], env=env
    ) as process:
        yield process


def test_a_game_is_played_with_real_clicks_through_a_kill(tmp_path, cards):
    card = cards.as_default()
    with xvfb(800, 480) as display, launch(tmp_path / "twin", language=None) as twin:
        mouse = Mouse(display, twin)
        with real_app(tmp_path, display, (800, 480)) as app:
            mouse.click("English")
            mouse.click("Amos Daragon", "Add a player", *"ana", "Done", "Add a player", *"bo", "Done", "Start", "Ana")
            mouse.click("Ana: Fire mask", "Bo: Air stone", "Ana: Fire stone", "Other…", "Combat +1", "Bo", "9", "2")
            until(lambda: stored_state(tmp_path / "real") == twin.state, "the fight to be stored")
            assert twin.player("Ana")["loose"] == {"air": 1}
            app.kill()
        until(lambda: not ImageGrab.grab(xdisplay=display).getbbox(), "the killed window to go")
        with real_app(tmp_path, display, (800, 480), **cards.environment) as app:
            mouse.click("Menu", "Skip to the finale", "Ana", "Start")
            twin.wait(3)
            mouse.click("Bo: Claim the Ether")
            twin.wait(1)
            mouse.await_target("Rematch")
        assert app.returncode == 0, "systemd would call its own stop a failure"
        state = stored_state(tmp_path / "real")
        assert state["players"] == twin.state["players"]
    assert (state["outcome"], state["winners"]) == ("balance", ["Ana", "Bo"])
    assert max(card.heard) > 10_000


def test_a_portrait_display_is_turned_on_its_side(tmp_path):
    with (
        xvfb(720, 1280) as display,
        launch(tmp_path / "twin", size=(1280, 720)) as twin,
        real_app(tmp_path, display, (720, 1280), "play", "amos", "Ana", "Ben", KCFG_GRAPHICS_FULLSCREEN="auto"),
    ):
        twin.start("amos", "Ana", "Ben")
        Mouse(display, twin, turn=90).click("Ben: Earth mask")
        until(lambda: stored_state(tmp_path / "real")["players"][1]["masks"] == {"earth": 0}, "the find")


def test_the_window_fits_a_small_desktop(tmp_path):
    with xvfb(800, 480) as display, launch(tmp_path / "twin", language=None) as twin:
        command = [COMPANION, "--data", tmp_path]
        with running(command, env=os.environ | {"DISPLAY": display}):
            Mouse(display, twin).await_target("Français")
            assert ImageGrab.grab(xdisplay=display).getbbox() == (0, 0, 800, 480)


@pytest.mark.parametrize("display", [None, ":9999"])
def test_without_a_display_the_command_says_so(tmp_path, display):
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name} | (
        {"DISPLAY": display} if display else {}
    )
    result = subprocess.run(
        [COMPANION, "--data", tmp_path / "data"], env=env, capture_output=True, text=True, timeout=PATIENCE
    )
    assert result.returncode == 1
    assert "--ui terminal" in result.stderr
    assert not display or "not available" in result.stderr, "SDL's own reason"
    assert not (tmp_path / "data").exists()
