"""The processor time of one frame of each busy scene, and of a still one: python -m benchmarks.speed.frames"""

import json
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from tests.ui.touch.driver import Driver, launch

ROUNDS, FRAMES = 7, 8
_ELEMENTS = ("fire", "water", "air", "earth")
_BOARDS = (
    "game amos Ana Ben Chloé Dev turns=off",
    *(f"set {name} {element} 2" for name in ("Ana", "Ben", "Chloé", "Dev") for element in _ELEMENTS),
)
_FINDS = ("find Ben stone fire", "find Chloé stone air", "find Dev stone water")
# What is played once the boards have come to rest, and how many seconds then pass.
SCENES = {
    "still": ((), 0),
    "the reveal": (("finale Ana",), 0.7),
    "three stones in the race": (("finale Ana", "resume", *_FINDS), 0.7),
    "three stones in the last seconds": (("finale Ana", "resume", "set clock 8", *_FINDS), 0.7),
    "the White Lady freed": (("finale Ana", "resume", "end @1 @2 @3 @4"), 1.2),
}


def _milliseconds(prepare: Callable[[], object]) -> float:
    from kivy.core.window import Window
    from kivy.graphics.opengl import glFinish

    before = time.process_time()
    for _ in range(FRAMES):
        prepare()
        Window.dispatch("on_draw")
        glFinish()
    return (time.process_time() - before) * 1000 / FRAMES


def _scene(app: Driver, lines: tuple[str, ...], seconds: float) -> tuple[float, float]:
    """A frame that is painted anew, and one in which things only move."""
    app.play(*_BOARDS)
    app.wait(9)
    app.play(*lines)
    app.wait(seconds)
    app.screenshot()

    def move() -> None:
        app.clock.now += 10
        for mover in app.app.surface.frame.movers:
            mover.show(app.clock.now)

    return _milliseconds(app.app.surface.redraw), _milliseconds(move)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, launch(Path(folder)) as app:
        rounds = [{name: _scene(app, *scene) for name, scene in SCENES.items()} for _ in range(ROUNDS)]
    print(json.dumps({name: [median(each[name][kind] for each in rounds) for kind in (0, 1)] for name in SCENES}))


if __name__ == "__main__":
    main()
