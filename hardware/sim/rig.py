"""A whole simulated table, on the default pin map, for the demo and for end-to-end tests."""

import json
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self

from PIL.Image import Image

from companion.inputs.events import (
    ButtonPressed,
    DeviceEvent,
    DeviceStatus,
    DialPressed,
    DieCocked,
    DieRolled,
    Emit,
    TagSeen,
)
from hardware.config import parse_config, pins
from hardware.config.controls import HOLD_SECONDS
from hardware.devices import Devices, open_devices
from hardware.protocols.debounce import SETTLE_SECONDS
from hardware.sim.buses import SimulatedI2cBus, SimulatedSpiBus
from hardware.sim.clock import SkippingClock
from hardware.sim.dice import SimulatedDice
from hardware.sim.em4100 import SimulatedId12, SimulatedRdm6300
from hardware.sim.mfrc522 import SimulatedMfrc522
from hardware.sim.oled import SimulatedOled
from hardware.sim.pins import SimulatedPins
from hardware.sim.pn532 import SimulatedPn532

if TYPE_CHECKING:
    from hardware.sim.camera import SimulatedCamera

Reader = SimulatedPn532 | SimulatedRdm6300 | SimulatedId12 | SimulatedMfrc522

_BUTTONS = {**pins.BUTTONS, "dial": pins.ENCODER_BUTTON}
_D6 = ("1", "2", "3", "4", "5", "6")
_OPEN_SECONDS = 10.0
_DELIVERY_SECONDS = 2.0
# Real time for a driver to read what is under way, and then to find a tag missing a few times.
_DRAIN_SECONDS = 0.08
_MISSES_SECONDS = 0.15


class Rig:
    """Use in a `with` block, and one at a time, since its buses are process-wide.

    `tap`, `throw`, `cock`, `press` and `hold` return once their event has been emitted, so a script keeps its order.
    """

    def __init__(
        self, *, colour_faces: Sequence[str] = _D6, movement_faces: Sequence[str] = _D6, has_camera: bool = False
    ) -> None:
        """A camera needs the `camera` extra."""
        self.camera: SimulatedCamera | None = None
        self._has_camera = has_camera
        self.faces = {
            "action": [str(number) for number in range(1, 13)],
            "colour": list(colour_faces),
            "movement": list(movement_faces),
        }
        self.clock = SkippingClock()
        self.pins = SimulatedPins()
        self.oled = SimulatedOled()
        self.i2c = SimulatedI2cBus({0x3C: self.oled})
        self.mfrc522 = SimulatedMfrc522()
        self._heard = threading.Condition()
        self._counts: Counter[type] = Counter()
        self._statuses: dict[str, object] = {}
        self._tapped: set[str] = set()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="rig-")))
            self.pn532 = stack.enter_context(SimulatedPn532(folder / "pn532"))
            self.rdm6300 = stack.enter_context(SimulatedRdm6300(folder / "rdm6300"))
            self.id12 = stack.enter_context(SimulatedId12(folder / "id12"))
            self.dice = stack.enter_context(SimulatedDice(folder / "dice"))
            if self._has_camera:
                from hardware.sim import camera

                self.camera = stack.enter_context(camera.SimulatedCamera(folder / "camera"))
            stack.enter_context(self.i2c)
            stack.enter_context(SimulatedSpiBus({pins.RC522_CHIP_SELECT: self.mfrc522}))
            self.config = parse_config(self._config_text(), "the simulated rig")
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.close()

    def open(self, emit: Emit) -> Devices:
        """Runs the real drivers and returns once each has reported. They close with the rig, if not before."""

        def emit_and_note(event: DeviceEvent) -> None:
            emit(event)
            with self._heard:
                self._counts[type(event)] += 1
                if isinstance(event, DeviceStatus):
                    self._statuses[event.device] = event.problem
                self._heard.notify_all()

        self._statuses.clear()
        devices = open_devices(self.config, emit_and_note, pin_factory=self.pins.factory, clock=self.clock)
        self._stack.callback(devices.close)
        with self._heard:
            self._heard.wait_for(lambda: len(self._statuses) == len(self.config.devices), _OPEN_SECONDS)
        return devices

    def tap(self, reader: Reader, tag: str | bytes) -> None:
        """One whole presentation of a UID in hex, or of a raw frame. It counts even if the same tag has just been."""
        if not reader.is_plugged:
            return
        # A raw frame may hold a UID that was tapped as hex, so it is always given time away.
        uid = tag.replace(":", "").upper() if isinstance(tag, str) else "raw"
        if self._tapped & {uid, "raw"} or (uid == "raw" and self._tapped):
            self.skip_time_away()
        self._tapped.add(uid)
        for _ in range(2):
            before = self._counts[TagSeen]
            with self._delivering(TagSeen):
                if isinstance(tag, str):
                    reader.place(tag)
                else:
                    assert not isinstance(reader, SimulatedMfrc522), "it has no frames"
                    reader.serve(tag)
            reader.lift()
            if self._counts[TagSeen] > before:
                return
            self.skip_time_away()  # on a busy machine the driver may not have missed the tag yet

    def skip_time_away(self) -> None:
        """Has every lifted tag be away for a second, in a fraction of that."""
        time.sleep(_DRAIN_SECONDS)
        self.clock.skip(1.0)
        time.sleep(_MISSES_SECONDS)
        self._tapped.clear()

    def throw(self, role: str, face_label: str | int) -> None:
        if str(face_label) not in self.faces[role]:
            raise ValueError(f"the {role} die has no face {face_label!r}, only {', '.join(self.faces[role])}")
        with self._delivering(DieRolled, is_expected=self.dice.is_plugged):
            self.dice.roll(role, self.faces[role].index(str(face_label)) + 1)

    def cock(self, role: str) -> None:
        with self._delivering(DieCocked, is_expected=self.dice.is_plugged):
            self.dice.cock(role)

    def press(self, name: str) -> None:
        """`name` is "next", "undo", "pause" or "dial"."""
        self._push(name, 0)

    def hold(self, name: str) -> None:
        self._push(name, HOLD_SECONDS)

    def button_down(self, name: str) -> None:
        self.pins.close_contact(_BUTTONS[name])

    def button_up(self, name: str) -> None:
        self.pins.open_contact(_BUTTONS[name])
        self.clock.skip(SETTLE_SECONDS)  # or the next press could be taken for a bounce

    def turn_dial(self, steps: int) -> None:
        self.pins.turn_encoder(pins.ENCODER_A, pins.ENCODER_B, steps)

    def oled_image(self) -> Image:
        return self.oled.image()

    def lit_seats(self) -> list[int]:
        return self.pins.lit(pins.SEAT_LEDS)

    def buzzer_hertz(self) -> float:
        return self.pins.hertz(pins.BUZZER)

    @property
    def tones(self) -> list[float]:
        """The pitch of each note that the buzzer has sounded, oldest first, without the rests."""
        return self.pins.tones(pins.BUZZER)

    def _push(self, name: str, seconds: float) -> None:
        with self._delivering(DialPressed if name == "dial" else ButtonPressed):
            self.button_down(name)
            self.clock.skip(seconds)
            self.button_up(name)

    @contextmanager
    def _delivering(self, kind: type, *, is_expected: bool = True) -> Iterator[None]:
        before = self._counts[kind]
        yield
        if is_expected and self._statuses:
            with self._heard:
                self._heard.wait_for(lambda: self._counts[kind] > before, _DELIVERY_SECONDS)

    def _config_text(self) -> str:
        def toml(value: object) -> str:
            return json.dumps(value, ensure_ascii=False)

        lines = ["[[device]]", 'driver = "camera"', 'source = "rpicam"'] if self.camera else []
        for driver in ("buttons", "encoder", "buzzer", "leds", "mfrc522", self.oled.controller):
            lines += ["[[device]]", f"driver = {toml(driver)}"]
        ports = {"pn532": self.pn532, "rdm6300": self.rdm6300, "id12": self.id12, "serial_die": self.dice}
        for driver, device in ports.items():
            lines += ["[[device]]", f"driver = {toml(driver)}", f"port = {toml(str(device.port))}"]
        for role, faces in self.faces.items():
            lines += [f"[device.dice.{role}]", f"role = {toml(role)}", f"faces = {toml(faces)}"]
        return "\n".join(lines)
