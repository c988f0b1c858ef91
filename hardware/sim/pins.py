"""The parts on the header, on gpiozero's mock pins."""

from collections.abc import Sequence
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin


class _ListeningPin(MockPWMPin):  # type: ignore[misc]
    """Notes the pitch each time that its PWM starts to sound."""

    def __init__(self, factory: Any, info: Any) -> None:
        super().__init__(factory, info)
        self.tones: list[float] = []

    @property
    def hertz(self) -> float:
        return float(self.frequency or 0) if 0 < self.state < 1 else 0.0

    def _set_state(self, value: float) -> None:
        was_silent = not self.hertz
        super()._set_state(value)
        if was_silent and self.hertz:
            self.tones.append(self.hertz)


class SimulatedPins:
    """Give `factory` to `open_devices` as its `pin_factory`."""

    def __init__(self) -> None:
        self.factory = MockFactory(pin_class=_ListeningPin)

    def close_contact(self, gpio: int) -> None:
        self.factory.pin(gpio).drive_low()

    def open_contact(self, gpio: int) -> None:
        self.factory.pin(gpio).drive_high()

    def turn_encoder(self, a: int, b: int, steps: int) -> None:
        """Clockwise is positive, and closes `a` first."""
        first, second = (a, b) if steps > 0 else (b, a)
        for _ in range(abs(steps)):
            self.close_contact(first)
            self.close_contact(second)
            self.open_contact(first)
            self.open_contact(second)

    def is_high(self, gpio: int) -> bool:
        return bool(self.factory.pin(gpio).state)

    def lit(self, gpios: Sequence[int]) -> list[int]:
        """The positions in `gpios` of the pins that are high."""
        return [position for position, gpio in enumerate(gpios) if self.is_high(gpio)]

    def hertz(self, gpio: int) -> float:
        return float(self.factory.pin(gpio).hertz)

    def tones(self, gpio: int) -> list[float]:
        """The pitch of each note so far."""
        return list(self.factory.pin(gpio).tones)
