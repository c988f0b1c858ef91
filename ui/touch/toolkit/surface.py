"""The widget that a page is painted on. It follows each finger separately, so several people can touch at once."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from kivy.clock import Clock
from kivy.graphics import InstructionGroup
from kivy.uix.widget import Widget

from .box import Box
from .fingers import Aim
from .painter import Painter, Target
from .theme import TEXT, faded

_HOLD_AFTER = 0.5
_HOLD_EVERY = 0.4
_SLIP = 12  # how far a finger may slide off its target and still count
_MOST_STRETCH = 1.35  # beyond this, a window of another shape gets margins


@dataclass(slots=True)
class _Finger:
    target: Target
    point: tuple[float, float]
    repeat: Any = None
    has_held: bool = False


class Surface(Widget):
    def __init__(
        self,
        paint: Callable[[Painter], None],
        units: tuple[int, int],
        is_busy: Callable[[], bool] = bool,
        on_tap: Callable[[], object] = bool,
        aim: Aim | None = None,
    ) -> None:
        """While `is_busy`, taps wait: each is then read against the frame that the one before it led to."""
        super().__init__()
        self._paint = paint
        self._units = units
        self._is_busy = is_busy
        self._on_tap = on_tap
        self._aim = aim
        self._fingers: dict[int, _Finger] = {}
        self._waiting: deque[tuple[_Finger, bool]] = deque()
        self._page, self._pressed = InstructionGroup(), InstructionGroup()
        self.canvas.add(self._page)
        self.canvas.add(self._pressed)
        self.frame = self._painter(self._page)
        self.refresh = Clock.create_trigger(self.redraw, -1)
        self.bind(size=self.refresh, pos=self.refresh)
        if aim:
            self.bind(size=lambda *_: aim.forget())

    def _painter(self, group: Any) -> Painter:
        group.clear()
        scale = max(0.1, min(self.width / self._units[0], self.height / self._units[1]))
        across, down = (
            min(room / scale, least * _MOST_STRETCH) for room, least in zip(self.size, self._units, strict=True)
        )
        corner = (self.center_x - across * scale / 2, self.center_y + down * scale / 2)
        return Painter(group, Box(0, 0, across, down), scale, corner)

    def redraw(self, *_: object) -> None:
        while True:
            self.frame = self._painter(self._page)
            self._paint(self.frame)
            if self._aim:
                self._aim.see(self.frame.targets, is_busy=self._is_busy())
            if not self._waiting or self._is_busy():
                break
            self._fire(*self._waiting.popleft())
        self._show_pressed()

    def _current(self, touched: Target) -> Target | None:
        """The same target in the newest frame. If a new page has come up under the finger, there is none."""
        return next(
            (t for t in self.frame.targets if t.name == touched.name and t.box.holds(*touched.box.centre)), None
        )

    def _fire(self, finger: _Finger, held: bool) -> None:
        target = self._current(finger.target)
        if (held or not self._aim or self._aim.is_meant(target, finger.point)) and target:
            self._on_tap()
            (target.hold if held and target.hold else target.tap)()

    def _queue(self, finger: _Finger, *, held: bool) -> None:
        if self._waiting or self._is_busy():
            self._waiting.append((finger, held))
        else:
            self._fire(finger, held)
        self.redraw()

    def _show_pressed(self) -> None:
        painter = self._painter(self._pressed)
        for finger in self._fingers.values():
            if self._current(finger.target):
                painter.rect(finger.target.box, faded(TEXT, 0.14))

    def on_touch_down(self, touch: Any) -> bool:
        if getattr(touch, "button", "left") not in ("left", None) or not self.collide_point(*touch.pos):
            return False
        point = self.frame.to_units(*touch.pos)
        target = next((target for target in reversed(self.frame.targets) if target.box.holds(*point)), None)
        if target is None:
            return False
        finger = self._fingers[touch.uid] = _Finger(target, point)
        if target.hold:
            finger.repeat = Clock.schedule_once(lambda _: self._hold(finger), _HOLD_AFTER)
        self._show_pressed()
        return True

    def _hold(self, finger: _Finger) -> None:
        finger.has_held = True
        finger.repeat = Clock.schedule_once(lambda _: self._hold(finger), _HOLD_EVERY)
        self._queue(finger, held=True)

    def on_touch_up(self, touch: Any) -> bool:
        finger = self._fingers.pop(touch.uid, None)
        if finger is None:
            return False
        if finger.repeat:
            finger.repeat.cancel()
        if not finger.has_held and finger.target.box.inset(-_SLIP).holds(*self.frame.to_units(*touch.pos)):
            self._queue(finger, held=False)
        else:
            self._show_pressed()
        return True
