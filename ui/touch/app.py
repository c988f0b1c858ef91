"""The Kivy application: its window, its keyboard, and when to redraw."""

import os
from typing import Any

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.boxlayout import BoxLayout

from ui.app import appliance, display
from ui.app.backlight import Backlight, Glow
from ui.app.live import Live

from . import dimming
from .root import Root
from .screen import Screen
from .toolkit.fingers import Aim
from .toolkit.first_picture import FirstPicture
from .toolkit.motion import Animator
from .toolkit.painter import Painter
from .toolkit.resting import Resting
from .toolkit.surface import Surface
from .toolkit.theme import NIGHT

UNITS = (800, 480)
_ESCAPE, _F11 = 27, 292
_TYPED_KEYS = {8: "\b", 13: "\n", 271: "\n"}


class TablesideApp(App):
    """The touchscreen of one running table. `beside` is a second surface, drawn to its right."""

    title = "Tableside"
    use_kivy_settings = False

    def __init__(self, live: Live, *, beside: Surface | None = None) -> None:
        super().__init__()
        self._beside = beside
        room = live.thread.table.room
        aim = Aim(room.hand_clock, lambda: self.screen.subject, lambda twice: self.screen.tell_of_ignored(twice))
        self.surface = Surface(self._paint, UNITS, lambda: self.screen.is_busy(), lambda: self.screen.stir(), aim)
        self.screen = Screen(live, self.surface.refresh)
        self._root_page = Root(self.screen)
        self._timer: Any = None
        self._has_stopped = False
        self._animator = Animator(lambda: self.screen.now)
        self._resting = Resting()
        self._backlight, self._glow = Backlight(), Glow.FULL
        self._heartbeat = Clock.create_trigger(self._beat, appliance.HEARTBEAT_SECONDS, interval=True)

    def load_kv(self, filename: str | None = None) -> bool:
        return False

    def open_settings(self, *_: object) -> bool:
        return False

    def build(self) -> Any:
        Window.clearcolor = NIGHT
        Window.bind(on_key_down=self._on_key, on_textinput=self._on_text)
        layout = BoxLayout()
        for surface in filter(None, (self.surface, self._beside)):
            layout.add_widget(surface)
        self._beat()
        self._heartbeat()
        return layout

    def on_start(self) -> None:
        FirstPicture(lambda: self.screen.is_ready, appliance.has_started, is_direct=display.is_direct()).watch()

    def _beat(self, *_: object) -> None:
        appliance.heartbeat(self.screen.live.thread)

    def on_stop(self) -> None:
        self._has_stopped = True
        Window.unbind(on_key_down=self._on_key, on_textinput=self._on_text)
        self._heartbeat.cancel()
        self._animator.follow(())
        self._resting.close()
        self._backlight.set(Glow.FULL)
        if self._timer:
            self._timer.cancel()

    def _paint(self, painter: Painter) -> None:
        if self._has_stopped:  # a late redraw must not turn the window, dim the backlight or set a timer
            return
        screen = self.screen
        screen.catch_up()
        screen.redraws.clear()
        if screen.is_ready:
            self._turn_window()
            self._root_page.draw(painter)
            self._glow = dimming.draw(painter, screen)
            self._backlight.set(self._glow)
        self._animator.follow(painter.movers)
        if self._timer:
            self._timer.cancel()
        waits = [moment - screen.now for moment in screen.redraws]
        if game := screen.snapshot.game:
            waits.append(game.next_redraw(screen.now) or 0)
        if soonest := min((wait for wait in waits if wait > 0), default=None):
            self._timer = Clock.schedule_once(self.surface.refresh, soonest / 1000)

    def _turn_window(self) -> None:
        """A portrait display that the app fills is on its side."""
        across, down = Window.system_size
        sideways = 90 if down > across and Window.fullscreen else 0
        rotation = int(
            self.screen.snapshot.settings.get("rotation") or os.environ.get("TABLESIDE_ROTATION") or sideways
        )
        if Window.rotation != rotation:
            Window.rotation = rotation

    def _on_text(self, _: object, text: str) -> None:
        self.screen.stir()
        for char in text if self._glow is Glow.FULL else "":
            self._root_page.type(char)
        self.surface.refresh()

    def _on_key(self, _: object, key: int, _code: int, _text: str | None, modifiers: list[str]) -> bool:
        self.screen.stir()
        has_ctrl = bool({"ctrl", "meta"} & set(modifiers))
        if self._glow is not Glow.FULL:
            pass  # the key that wakes the screen changes nothing
        elif key == _ESCAPE:
            self.screen.back()
        elif key == _F11:
            Window.fullscreen = False if Window.fullscreen else "auto"
        elif key in _TYPED_KEYS:
            self._root_page.type(_TYPED_KEYS[key])
        elif key == ord("q") and has_ctrl:
            appliance.leave_for_login() if appliance.has_login() else self.stop()
        elif key in (ord("z"), ord("y")) and has_ctrl and self.screen.snapshot.game:
            self.screen.press("redo" if key == ord("y") or "shift" in modifiers else "undo")
        else:
            return False
        self.surface.refresh()
        return True
