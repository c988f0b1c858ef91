"""The simulated rig on screen: the OLED as decoded from its bus, lights, buttons, dice and a tray of tags."""

import logging
import random
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from kivy.clock import Clock

from companion.rules.engine.setup import make_setup
from companion.rules.text import at
from companion.table.table import Table
from hardware.sim.rig import Rig
from ui.app.live import Live
from ui.i18n.language import say, tr
from ui.touch.toolkit import Box, Button, Painter, parts
from ui.touch.toolkit.surface import Surface
from ui.touch.toolkit.theme import GAP, GOLD, LINE, MUTED, NIGHT, PANEL, RAISED, icon_colour

from .autoplay import Autoplayer
from .kit import GAME, NAMES

if TYPE_CHECKING:
    from .dice_tray import DiceTray

UNITS = (400, 480)
_GLOW = (0.6, 0.85, 1.0, 1.0)
_BLACK = (0.0, 0.0, 0.0, 1.0)


def _ensure_game(table: Table) -> None:
    game = table.snapshot.game
    if game is None or game.view.ending or game.view.turn is None or game.setup.names != NAMES:
        table.start(make_setup(GAME.id, NAMES))


class Bench:
    """The simulated rig, drawn on `surface`, with a target for each of its buttons, dice and tags."""

    def __init__(self, rig: Rig, live: Live, uids: dict[str, str], pace: float) -> None:
        self.surface = Surface(self._paint, UNITS)
        self.surface.size_hint_x = UNITS[0] / 800
        self._rig = rig
        self._live = live
        self._uids = uids
        self._pace = pace
        self._hands = ThreadPoolExecutor(1, "rig")  # the rig's calls wait for its drivers
        self._stopped = threading.Event()
        self._stopped.set()
        self._seen: object = None
        self._shows_tray = False
        self._dice_tray: DiceTray | None = None
        if rig.camera:
            from . import dice_tray

            self._dice_tray = dice_tray.DiceTray(rig.camera, self._by_hand)
            live.thread.call(lambda table: dice_tray.teach(live.inputs, table.room.database))
        self._watch = Clock.schedule_interval(self._notice_changes, 1 / 20)

    def close(self) -> None:
        self._watch.cancel()
        self._stopped.set()
        self._hands.shutdown(cancel_futures=True)

    def toggle_autoplay(self) -> None:
        if self._stopped.is_set():
            self._stopped = threading.Event()
            self._hands.submit(self._autoplay, self._stopped)
        else:
            self._stopped.set()

    def _autoplay(self, stopped: threading.Event) -> None:
        try:
            self._live.thread.call(_ensure_game).result()
            player = Autoplayer(self._rig, self._live, self._scan, partial(stopped.wait, self._pace))
            while not stopped.is_set() and player.step():
                pass
        except Exception:  # the executor would keep it to itself
            logging.getLogger(__name__).exception("The unattended players stopped")
        finally:
            stopped.set()

    def _scan(self, key: str) -> None:
        self._rig.tap(self._rig.pn532, self._uids.get(key) or f"DE31{random.randrange(0x10000):04X}")

    def _by_hand(self, job: Callable[[], object]) -> None:
        self._stopped.set()
        self._hands.submit(job)

    def _notice_changes(self, _: float) -> None:
        rig = self._rig
        seen: tuple[object, ...] = (
            rig.oled_image().tobytes(),
            rig.lit_seats(),
            rig.buzzer_hertz(),
            self._stopped.is_set(),
        )
        seen += (id(rig.camera.picture),) if rig.camera and self._shows_tray else ()
        if seen != self._seen:
            self._seen = seen
            self.surface.refresh()

    def _paint(self, painter: Painter) -> None:
        rig = self._rig
        painter.rect(painter.area.inset(0, GAP).cut_right(0)[1], PANEL)
        top, controls, dice, tray, foot = (
            painter.area.inset(0, GAP).cut_right(0)[1].inset(GAP).rows([136, 40, 40, 164, 40], 6)
        )
        self._paint_outputs(painter, top)

        def control(label: str, job: Callable[[], object], icon: str = "", name: str = "") -> Button:
            return Button(label, partial(self._by_hand, job), icon, name=name)

        specs = [
            control(label, partial(rig.press, name))
            for name, label in (("next", tr("Next")), ("undo", tr("Undo")), ("pause", tr("Pause")))
        ]
        specs += [
            control("", partial(rig.turn_dial, -1), "undo", "dial left"),
            control(tr("Dial"), partial(rig.press, "dial")),
            control("", partial(rig.turn_dial, 1), "redo", "dial right"),
        ]
        parts.buttons(painter, controls.columns(len(specs), 4), specs, size=15, fill=RAISED)
        labels = {"colour": tr("Colour"), "movement": tr("Movement"), "action": tr("d12")}
        specs = [control(label, partial(self._throw, role), "die") for role, label in labels.items()]
        if self._dice_tray:
            specs = [replace(spec, icon="") for spec in specs]  # there is no room for them
            specs.append(Button(tr("Tags") if self._shows_tray else tr("Camera"), self._turn_over))
        parts.buttons(painter, dice.columns(len(specs), 4), specs, size=15, fill=RAISED)
        if self._dice_tray and self._shows_tray:
            self._dice_tray.draw(painter, tray)
        else:
            self._paint_tray(painter, tray)
        playing = not self._stopped.is_set()
        label, icon = (tr("Stop playing"), "pause") if playing else (tr("Play a whole game by itself"), "play")
        parts.button(painter, foot, Button(label, self.toggle_autoplay, icon, primary=True), size=16)

    def _turn_over(self) -> None:
        self._shows_tray = not self._shows_tray
        self.surface.refresh()

    def _throw(self, role: str) -> None:
        self._rig.throw(role, random.choice(self._rig.faces[role]))

    def _paint_outputs(self, painter: Painter, top: Box) -> None:
        glass, rest = top.cut_left(264)
        painter.rect(glass, _BLACK, 6)
        painter.picture(self._rig.oled_image(), glass.middle(256, 128), _GLOW)
        title, leds, buzzer = rest.rows([1.3, 1, 1], 0)
        painter.text(tr("Simulated rig"), title, 15, MUTED, bold=True, lines=2)
        for seat, box in enumerate(leds.columns(len(NAMES), 0)):
            painter.icon("disc", box, 16, GOLD if seat in self._rig.lit_seats() else LINE)
        painter.icon("sound", buzzer, 28, GOLD if self._rig.buzzer_hertz() else LINE)

    def _paint_tray(self, painter: Painter, tray: Box) -> None:
        tags = [
            (token.key, token.key, say(token.label), token.key[-1] if token.key[-1].isdigit() else "")
            for token in GAME.tokens[:-2]
        ]
        tags += [(at(seat), "turn", name, name) for seat, name in enumerate(NAMES)]
        tags.append(("", "tag", tr("New tag"), tr("new")))
        for (key, icon, name, caption), box in zip(tags, tray.grid(len(tags), 8, 4), strict=True):
            painter.rect(box, NIGHT, 8)
            painter.target(name, box, partial(self._by_hand, partial(self._scan, key)))
            if caption:
                below, box = box.inset(1, 3).cut_bottom(14, 0)
                painter.text(f"+{caption}" if caption.isdigit() else caption, below, 12, MUTED)
            painter.icon(icon, box, 24 if caption else 30, icon_colour(icon))
