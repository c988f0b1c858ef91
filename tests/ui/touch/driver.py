"""Works the real Kivy app off screen: touches go in through Kivy's event loop, and pixels come out of OpenGL."""

import itertools
import os
from contextlib import contextmanager

from PIL import Image

from companion.rules.engine.setup import setup_from_arguments
from companion.table.table import Table
from ui import touch
from ui.app.wiring import live_table

# Kivy has one window for each process. Off screen it cannot grow, so it opens at the largest size that is tested.
os.environ["SDL_VIDEODRIVER"] = "offscreen"
touch.prepare((1280, 720))
del os.environ["SDL_VIDEODRIVER"]

from kivy.base import EventLoop  # noqa: E402
from kivy.clock import Clock  # noqa: E402
from kivy.core.window import Window  # noqa: E402
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels  # noqa: E402
from kivy.input.motionevent import MotionEvent  # noqa: E402

from ui.touch.app import TablesideApp  # noqa: E402

Clock._max_fps = 0  # frames are driven by the tests, which have no reason to wait for the next
UNHURRIED = 1500  # milliseconds between two taps
_finger_ids = itertools.count()


class Finger(MotionEvent):
    def __init__(self, x, y):
        super().__init__("test", next(_finger_ids), (x, y), is_touch=True, type_id="touch")
        EventLoop.post_dispatch_input("begin", self)

    def depack(self, position):
        self.sx, self.sy = position[0] / (Window.width - 1), position[1] / (Window.height - 1)
        self.profile = ["pos"]
        super().depack(position)

    def lift(self, at=None):
        if at:
            self.move(at)
        EventLoop.post_dispatch_input("end", self)


class FakeClock:
    def __init__(self):
        self.now = 0
        self.hesitated = 0  # passes for fingers alone, so that the game's clocks stay as a test has set them

    def for_hands(self):
        return self.now + self.hesitated

    def __call__(self):
        return self.now


class Driver:
    def __init__(self, live, app, clock):
        self.live, self.app, self.clock = live, app, clock
        self.touches = 0

    def ask(self, job):
        return self.live.thread.call(job).result(10)

    def settle(self):
        while True:
            self.ask(Table.tick)
            EventLoop.idle()
            if not self.app.screen.is_busy():
                return

    def start(self, *arguments):
        self.ask(lambda table: table.start(setup_from_arguments(arguments)))
        self.settle()

    def play(self, *lines):
        for line in lines:
            self.ask(lambda table, line=line: table.apply((line,)))
        self.settle()

    def wait(self, seconds):
        self.clock.now += round(seconds * 1000)
        self.app.surface.refresh()
        self.settle()

    @property
    def state(self):
        return self.ask(lambda table: table.match.report())

    def player(self, name):
        return next(player for player in self.state["players"] if player["name"] == name)

    @property
    def texts(self):
        return self.app.surface.frame.texts

    def shows(self, part):
        return any(part in text for text in self.texts)

    @property
    def targets(self):
        return self.app.surface.frame.targets

    def offers(self, name):
        return any(target.name == name for target in self.targets)

    def where(self, name, surface=None):
        frame = (surface or self.app.surface).frame
        found = [target for target in frame.targets if target.name == name]
        assert found, f"no {name!r} among {[target.name for target in frame.targets]}"
        return frame.to_window(found[0].box)

    def finger(self, name, surface=None, *, after=UNHURRIED):
        self.touches += 1
        self.clock.hesitated += after
        return Finger(*self.where(name, surface))

    def tap(self, *names, surface=None, after=UNHURRIED):
        """Each tap comes `after` so many milliseconds."""
        for name in names:
            self.finger(name, surface, after=after).lift()
            self.settle()

    def touch(self, x, y, *, after=UNHURRIED):
        self.clock.hesitated += after
        Finger(x, y).lift()
        self.settle()

    def resize(self, width, height):
        self.app.root.size = (width, height)
        self.settle()
        self.settle()

    def screenshot(self):
        Window.dispatch("on_draw")
        size = tuple(map(int, self.app.root.size))
        pixels = glReadPixels(0, 0, *size, GL_RGBA, GL_UNSIGNED_BYTE)
        return Image.frombytes("RGBA", size, pixels).convert("RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM)


@contextmanager
def launch(folder, open_devices=None, *, begin=None, beside=None, size=(800, 480), language="en"):
    clock = FakeClock()
    with live_table(folder, open_devices, begin=begin, clock=clock) as live:
        live.thread.table.room.hand_clock = clock.for_hands
        live.speaker.leaves_tunes = lambda: True
        if language:
            live.thread.call(lambda table: table.set_preference("language", language))
        app = TablesideApp(live, beside=beside and beside(live))
        app.root = app.build()
        app.root.size_hint = (None, None)
        EventLoop.ensure_window()
        Window.add_widget(app.root)
        try:
            driver = Driver(live, app, clock)
            driver.resize(*size)
            yield driver
        finally:
            Window.remove_widget(app.root)
            app.on_stop()
