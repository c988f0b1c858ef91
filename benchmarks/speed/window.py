"""One run of a Kivy program, watched from inside: python -m benchmarks.speed.window PROGRAM DATA STARTED TAPS"""

import json
import os
import random
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from itertools import cycle, repeat
from pathlib import Path
from typing import Any

IDLE_SECONDS = 10
NAMES = ("Ana", "Ben", "Chloé", "Dev")
PROGRAM, DATA, STARTED, TAPS = sys.argv[1:]


def _memory() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def _watch(shown: Callable[[], Any], place: Callable[[], tuple[float, float]]) -> None:
    """`shown` is false until the program can be used, and changes with each tap on `place`."""
    from kivy.base import EventLoop
    from kivy.core.window import Window
    from kivy.input.motionevent import MotionEvent
    from kivy.input.provider import MotionEventProvider

    class Finger(MotionEvent):  # type: ignore[misc]
        def depack(self, position: tuple[float, float]) -> None:
            self.sx, self.sy, self.profile = position[0] / Window.width, position[1] / Window.height, ["pos"]
            super().depack(position)

    class Glass(MotionEventProvider):  # type: ignore[misc]
        """Polled once a frame, as a real touchscreen's provider is."""

        def update(self, dispatch_fn: Callable[..., None]) -> None:
            while waiting:
                dispatch_fn(*waiting.popleft())

    waiting: deque[tuple[str, Any]] = deque()
    frame: list[Any] = [None, 0.0]
    changed = threading.Event()

    def flipped(*_: object) -> None:
        if (now := shown()) and now != frame[0]:
            frame[:] = now, time.monotonic()
            changed.set()

    def tap(number: int) -> float:
        time.sleep(random.uniform(0.3, 0.4))
        finger = Finger("glass", number, place(), is_touch=True, type_id="touch")
        waiting.append(("begin", finger))
        time.sleep(0.08)
        changed.clear()
        lifted = time.monotonic()
        waiting.append(("end", finger))
        assert changed.wait(5)
        return (frame[1] - lifted) * 1000

    def run() -> None:
        changed.wait()
        figures: dict[str, Any] = {"start": frame[1] - float(STARTED), "memory": _memory()}
        if taps := int(TAPS):
            time.sleep(8)
            before = time.process_time()
            time.sleep(IDLE_SECONDS)
            figures["idle"] = (time.process_time() - before) * 100 / IDLE_SECONDS
            figures["touch"] = [tap(number) for number in range(taps)]
            figures["memory"] = _memory()
        print(json.dumps(figures), flush=True)
        os._exit(0)

    EventLoop.add_input_provider(Glass("glass", ""))
    Window.bind(on_flip=flipped)
    threading.excepthook = lambda fault: (print(repr(fault.exc_value), file=sys.stderr), os._exit(1))
    threading.Thread(target=run, daemon=True).start()


def bare() -> None:
    os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONSOLELOG="1", KIVY_HOME=DATA)
    from kivy.app import App
    from kivy.uix.button import Button

    class Bare(App):  # type: ignore[misc]
        def build(self) -> Any:
            button = Button(text="1")
            button.bind(on_release=lambda _: setattr(button, "text", str(int(button.text) + 1)))
            _watch(lambda: button.text, lambda: button.center)
            return button

    Bare().run()


def _command(game: list[str], opening: list[str], targets: Iterator[str], is_shown: Callable[[str], bool]) -> None:
    """The real command. `is_shown` picks the texts that a tap changes."""
    from ui import touch
    from ui.cli import main

    def watched(live: Any, run: Any = touch.run) -> None:
        from kivy.app import App

        places: dict[str, Any] = {}

        def shown() -> list[str]:
            """On Kivy's thread, which alone may read a frame."""
            frame = App.get_running_app().surface.frame
            if not places:
                places.update({each.name: frame.to_window(each.box) for each in frame.targets})
            return [text for text in frame.texts if is_shown(text)]

        for line in opening:
            live.thread.call(lambda table, line=line: table.apply((line,))).result()
        _watch(shown, lambda: places[next(targets)])
        run(live)

    touch.run = watched
    sys.argv[1:] = ["play", *game, "--data", DATA]
    main()


def tableside() -> None:
    _command(["algomancy", *NAMES], [], repeat("Ana plus"), str.isdigit)


def finale(calm: str = "off") -> None:
    """Each tap is a stone for one of three boards, while the last is still in the air."""
    elements = ("Fire", "Water", "Air", "Earth")
    boards = [f"set {name} {element} 0" for name in NAMES for element in elements]
    stones = cycle(f"{name}: {element} stone" for element in elements for name in NAMES[1:])
    opening = [f"prefer calm {calm}", *boards, "finale Ana", "resume"]
    _command(["amos", *NAMES, "turns=off"], opening, stones, lambda text: text.endswith("/16"))


if __name__ == "__main__":
    {"bare": bare, "tableside": tableside, "finale": finale, "calm": lambda: finale("on")}[PROGRAM]()
