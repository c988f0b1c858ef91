"""Takes the touchscreen's pictures for the docs from the real app: python -m scripts.screenshots"""

import random
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageOps

from companion.inputs.dice import numbered
from companion.inputs.events import DieFound, DieRolled
from scripts.contact_sheets import MID_GAME, NEAR_THE_END, SCREENS
from tests.companion.history.logs import bg_stats_export, play, take_in, written
from tests.ui.touch.driver import Driver, launch
from tests.ui.touch.night import Night
from ui.app.live import Live
from ui.demo import kit
from ui.demo.bench import Bench
from ui.touch.toolkit.surface import Surface

IMAGES = Path(__file__).parent.parent / "docs" / "images"
_MARGIN = 12
_MID_GAME = ("prefer hints off", "game amos Ana Ben Chloé Dev", *MID_GAME, "find stone water")
# What is played, and for how many frames it is then shown.
_FILM = (
    (("set Ana earth 4", "ether 3 7 11", "roll action 7"), 30),
    (("resume", "set clock 211", "find Ben stone water"), 10),
    (("set clock 80", "set Dev water 4", "set Ben earth 4", "set Chloé fire 3", "next"), 0),
    (("find stone water",), 10),
    (("set Ben ether yes", "set Chloé fire 4", "set Chloé air 4", "set Dev air 4", "set Chloé ether yes"), 0),
    (("set clock 4", "turn Dev"), 14),
    (("set Dev ether yes",), 16),
)
_ON_THE_OLED = (
    "a mask won",
    "mid-game",
    "the winner picks",
    "a new leader",
    "Amos revealed",
    "a minute gone",
    "imprisoned",
    "freed",
)
_FRAME = 125  # milliseconds


def _amos(app: Driver) -> Iterator[None]:
    app.play(*_MID_GAME)
    app.wait(9)
    yield
    app.play(*NEAR_THE_END, "finale Ana", "resume")
    app.wait(72)
    app.play("find Chloé stone air", "set Chloé fire 4")
    app.wait(9)
    app.tap("Chloé: Claim the Ether")
    app.wait(9)
    yield


def _scores(app: Driver) -> Iterator[None]:
    app.play("game algomancy Ana Ben Chloé Dev mode=teams", *["next"] * 4, "step", "step", "life Dev -22 Chloé -18")
    app.wait(10)
    app.play("life Ana -7")
    yield
    app.play("prefer layout standing", "game dreadforge Ana Ben Chloé", "next", "next", "quest Ben 3")
    app.play('power Ana +14 Ben +18 Chloé +9 "Black Rose" +11')
    app.wait(20)
    yield


def _set_up_and_fight(app: Driver) -> Iterator[None]:
    app.play(*_MID_GAME)
    app.play("leave")
    yield
    app.tap("Continue Amos Daragon")
    app.play("find combat 2", "fight Ben")
    yield


def _night(app: Driver) -> Iterator[None]:
    night = Night(app)
    night.history(lambda history: take_in(history, written(app.live.data, bg_stats_export(60))))
    night.history(lambda history: history.nights.start())
    night.add(play("Ana*=61 Ben=54 Chloé=48 Dev=40"), play("Chloé*=9 Ana=7 Dev=7 Ben=2", "Tin Comet"))
    night.add(play("Ben*/1 Chloé*/1 Ana/2 Dev/2", "Nine Bridges"))
    night.tap("Tonight")
    yield
    night.tap("Back", "Over time")
    yield


def _dice(app: Driver) -> Iterator[None]:
    chance = random.Random(1)
    app.live.emit(DieFound("Colour die", "colour", "d6", numbered(6)))
    app.live.emit(DieFound("Action die", "action", "d12", numbered(12)))
    for _ in range(120):
        app.live.emit(DieRolled("Action die", "action", str(chance.randint(1, 12)), "d12"))
    app.tap("Settings", "Dice", "d6", "Faces", "red", "Two colours", "blue", "green")
    yield
    app.tap("Back", "Back", "d12", "Is it fair?")
    yield


def _save(name: str, shots: list[Image.Image]) -> None:
    width, height = shots[0].size
    row = Image.new("RGBA", ((width + _MARGIN) * len(shots) - _MARGIN, height))
    for place, shot in enumerate(shots):
        row.paste(shot, ((width + _MARGIN) * place, 0))
    row.save(IMAGES / f"{name}.png", optimize=True)


def _take(name: str, scenes: Callable[[Driver], Iterator[None]]) -> None:
    with tempfile.TemporaryDirectory() as folder, launch(Path(folder)) as app:
        _save(name, [app.screenshot() for _ in scenes(app)])


def _film() -> None:
    frames = []
    with tempfile.TemporaryDirectory() as folder, launch(Path(folder)) as app:
        app.play("prefer layout standing", "prefer hints off", "game amos Ana Ben Chloé Dev", *NEAR_THE_END)
        for lines, count in _FILM:
            app.play(*lines)
            app.wait(0 if count else 4)
            for _ in range(count):
                frames.append(app.screenshot().resize((560, 336), Image.Resampling.LANCZOS))
                app.wait(_FRAME / 1000)
    frames, lengths = frames[4:], [*[_FRAME] * (len(frames) - 5), 1500]  # its first picture is also its still
    frames[0].save(
        IMAGES / "finale.webp", save_all=True, append_images=frames[1:], duration=lengths, quality=45, method=6
    )


def _take_oled() -> None:
    shots = dict(SCREENS["oled"][0]())
    sheet = Image.new("RGB", (4 * 272 + 16, 2 * 144 + 16), "#2b2f38")
    for place, caption in enumerate(_ON_THE_OLED):
        lit = ImageOps.colorize(shots[caption].crop((0, 0, 256, 128)), "black", "#cfe8ff")
        sheet.paste(lit, (16 + place % 4 * 272, 16 + place // 4 * 144))
    sheet.save(IMAGES / "oled.png", optimize=True)


def _take_demo() -> None:
    benches: list[Bench] = []

    def beside(live: Live) -> Surface:
        benches.append(Bench(rig, live, live.thread.call(kit.enrol).result(), 0))
        return benches[0].surface

    with (
        tempfile.TemporaryDirectory() as folder,
        kit.make_rig() as rig,
        launch(Path(folder), rig.open, beside=beside, size=(1200, 480)) as app,
        closing(benches[0]),
    ):
        app.play(*_MID_GAME)
        app.wait(2)
        for _ in range(30):  # the OLED draws at its own pace
            benches[0].surface.refresh()
            app.wait(0)
        _save("demo", [app.screenshot()])


if __name__ == "__main__":
    _take("amos", _amos)
    _take("scores", _scores)
    _take("home", _set_up_and_fight)
    _take("tonight", _night)
    _take("dice", _dice)
    _take_demo()
    _take_oled()
    _film()
