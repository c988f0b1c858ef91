"""Mixed device events through the real libraries, into the real app, with Kivy and the OLED drawing."""

import gc
import os
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, count, cycle
from pathlib import Path
from typing import NamedTuple, TypeVar

from companion.inputs.events import DeviceEvent
from companion.rules import replay
from companion.rules.engine import record
from companion.rules.engine.setup import setup_from_arguments
from companion.rules.games.catalogue import GAMES
from companion.store import Binding, Database, Journal
from companion.table.table import Table
from companion.table.touches import BOUNCE
from hardware.sim.bluez import SimulatedBluez
from hardware.sim.pixels import SimulatedPixel
from tests.endurance.runs import require
from tests.endurance.runs.process import PATIENCE
from tests.endurance.runs.scripts import timeless
from tests.endurance.runs.soak_rig import PIXELS_ADDRESS, TAGS, Event, SoakRig, as_sent, by_source
from tests.waiting import until
from ui import touch
from ui.app.fault_log import FAULT_LOG
from ui.app.live import Live
from ui.app.wiring import live_table

T = TypeVar("T")

_GAMES = ("pad Ana Ben Chloé Dev chess=36000", "amos Ana Ben Chloé Dev", "pad Ana Ben", "algomancy Ana Ben Chloé")
_SAMPLES = 10
_EVENTS_A_GAME = 2500
_BURST = 50
_KIVY_FONT_CACHE = 65
_MOST_GROWTH = 0.03  # of memory, over the second half
_ENOUGH_TO_LEVEL_OFF = 40_000
_UIDS = list(chain.from_iterable(TAGS.values()))


class Sample(NamedTuple):
    events: int
    megabytes: float
    objects: int
    threads: int
    files: int
    fonts: int  # Kivy keeps a font's file open for each size in its cache
    frames: int
    oled_writes: int


def tag_action(game: str, uid: str) -> str:
    """On a pad, no two tags do the same."""
    number, tokens = _UIDS.index(uid), GAMES["amos"].tokens
    if game == "amos":
        return tokens[number % len(tokens)].action
    return f"score @{number % 2 + 1} {number + 1:+}" if game == "pad" else f"life @{number % 3 + 1} +{number % 5 + 1}"


def pad_actions(sent: list[Event]) -> Counter[str]:
    actions = [tag_action("pad", what) for source, what in sent if source in TAGS]
    actions += [f"roll action {what}" for source, what in sent if source in ("pixels", "serial die")]
    return Counter(actions + [what for _, what in sent if what == "next"])


class Soak:
    def __init__(self, rig: SoakRig, live: Live) -> None:
        self.rig, self.live = rig, live
        self.samples: list[Sample] = []
        self.tally: Counter[str] = Counter()
        self.frames = self.oled_writes = self.replugs = self.steps = 0
        self._handled: list[Event] = []
        self._handle, live.inputs.handle = live.inputs.handle, self._handle_and_note
        self._write, rig.oled.write = rig.oled.write, self._write_and_count

    def _handle_and_note(self, event: DeviceEvent) -> None:
        self._handle(event)
        self._handled += filter(None, [as_sent(event)])

    def _write_and_count(self, data: bytes, *, is_pixels: bool) -> None:
        self._write(data, is_pixels=is_pixels)
        self.oled_writes += is_pixels

    def count_frame(self, *_: object) -> None:
        self.frames += 1

    def ask(self, job: Callable[[Table], T]) -> T:
        return self.live.thread.call(job).result(PATIENCE)

    def run(self, size: int) -> None:
        # Its presses come quicker than any hand's, and each is meant.
        self.live.thread.table.room.hand_clock = partial(next, count(step=BOUNCE))
        for game in ("pad", "amos", "algomancy"):
            bindings = [Binding(uid, tag_action(game, uid), game) for uid in _UIDS]
            self.ask(lambda table, bindings=bindings: list(map(table.preferences.bind, bindings)))
        until(self._all_work, "the devices")
        games, pulled = cycle(_GAMES), cycle((self.rig.id12, self.rig.dice, self.rig.pn532, self.rig.rdm6300))
        while left := size - self.tally.total():
            self._play(next(games), min(left, _EVENTS_A_GAME, max(_BURST, size // len(_GAMES))))
            if self.tally.total() * _SAMPLES >= (len(self.samples) + 1) * size:
                self._sample()
            self._replug(next(pulled))
        require(not self._handled, f"Events came after the last: {self._handled}")

    def _all_work(self) -> bool:
        snapshot = self.live.thread.table.snapshot
        return len(snapshot.devices) >= len(self.rig.config.devices) and not snapshot.problems

    def _replug(self, device: object) -> None:
        self.rig.pn532.lift()
        device.unplug()
        until(lambda: not self._all_work(), "a pulled device to be missed")
        device.plug()
        until(self._all_work, "a device that was put back")
        self.replugs += 1

    def _play(self, game: str, size: int) -> None:
        self.ask(lambda table: table.start(setup_from_arguments(game.split())))
        is_pad, expected = game.startswith("pad"), Counter[str]()
        for done in range(0, size, _BURST):
            sent = self.rig.burst(min(_BURST, size - done), ("next", "pause", *(() if is_pad else ("undo", "redo"))))
            until(lambda sent=sent: len(self._handled) >= len(sent), f"the last of {sent}")
            handled = self.ask(lambda _: [self._handled.pop(0) for _ in range(len(self._handled))])
            require(by_source(handled) == by_source(sent), f"Sent {by_source(sent)}\nHandled {by_source(handled)}")
            self.tally.update(source for source, _ in sent)
            expected += pad_actions(sent) if is_pad else Counter()
        uuid, state = self.ask(lambda table: (table.snapshot.game.uuid, table.match.report()))
        with Database(self.live.data) as database:
            match = Journal(database).open(uuid).match
            stored = Counter(match.steps[depth].action for depth in range(1, match.head + 1))
            require(timeless(replay(record.export(match))) == timeless(state), f"{game}: the journal differs.")
        require(not is_pad or stored == expected, f"Lost: {expected - stored}. Doubled: {stored - expected}.")
        self.steps += stored.total()

    def _sample(self) -> None:
        self.rig.forget_history()
        gc.collect()
        process = Path("/proc/self")
        resident = int((process / "statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6
        threads, files = len(list((process / "task").iterdir())), list((process / "fd").iterdir())
        fonts = sum(os.path.realpath(file).endswith((".ttf", ".ttc", ".otf")) for file in files)
        counts = len(gc.get_objects()), threads, len(files) - fonts, fonts, self.frames, self.oled_writes
        self.samples.append(Sample(self.tally.total(), round(resident, 1), *counts))


def check_levels(samples: list[Sample]) -> None:
    middle, last = samples[(len(samples) - 1) // 2], samples[-1]
    require(last.frames > middle.frames and last.oled_writes > middle.oled_writes, "A screen stopped drawing.")
    for name in ("threads", "files"):
        counts = [getattr(sample, name) for sample in samples]
        # One sample may catch a backup at work.
        require(min(counts[-2:]) <= max(counts[: len(counts) // 2]), f"The number of {name} keeps growing.")
    require(last.fonts <= _KIVY_FONT_CACHE, "The number of open fonts keeps growing.")
    if last.events >= _ENOUGH_TO_LEVEL_OFF:
        require(last.megabytes <= middle.megabytes * (1 + _MOST_GROWTH), "Memory keeps growing.")


def report(scratch: Path, size: int, seed: int) -> Iterator[str]:
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    touch.prepare((800, 480))
    from kivy.app import App
    from kivy.clock import Clock
    from kivy.core.window import Window

    began = time.monotonic()
    with SimulatedBluez() as bluez, SoakRig(random.Random(seed), bluez.add(SimulatedPixel(PIXELS_ADDRESS))) as rig:
        os.environ["DBUS_SYSTEM_BUS_ADDRESS"] = bluez.address
        with live_table(scratch, rig.open) as live, ThreadPoolExecutor(1) as hands:
            soak = Soak(rig, live)
            Window.bind(on_flip=soak.count_frame)
            running = hands.submit(soak.run, size)
            running.add_done_callback(lambda _: Clock.schedule_once(lambda _: App.get_running_app().stop()))
            touch.run(live)
    yield "| Events | Memory, MB | Python objects | Threads | Open files | Open fonts | Kivy frames | OLED writes |"
    yield "|---" * len(Sample._fields) + "|"
    yield from ("| " + " | ".join(f"{value:,}" for value in sample) + " |" for sample in soak.samples)
    faults = scratch / FAULT_LOG
    require(not faults.exists(), faults.read_text() if faults.exists() else "")
    running.result()
    check_levels(soak.samples)
    yield ", ".join(f"{source} {count:,}" for source, count in soak.tally.most_common())
    yield f"{size:,} events in {time.monotonic() - began:.0f} s, none lost or doubled."
    yield f"{soak.steps:,} actions stored, and {soak.replugs} devices pulled and put back."
