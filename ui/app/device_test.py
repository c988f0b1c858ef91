"""Trying the devices: each output shows itself, and each input is told in words instead of being played."""

from typing import TYPE_CHECKING

from companion.inputs import events
from companion.rules.text.message import Message, msg
from companion.store.tag_ids import tag_name
from hardware.devices import Devices
from ui.i18n.language import tr

if TYPE_CHECKING:
    from PIL.Image import Image

_SCALE = ((1047, 0.12), (1319, 0.12), (1568, 0.2))
_EVERY_SEAT = range(28)


def show_off(devices: Devices, *, with_frame: bool = True) -> None:
    """Until `devices.cover(None)`."""
    devices.cover(_draw_frame if with_frame else None, lit=_EVERY_SEAT)
    beep(devices)


def _draw_frame(size: tuple[int, int]) -> "Image":
    from ui.oled.guide import draw_frame

    return draw_frame(tr("A whole frame?"), size)


def beep(devices: Devices) -> None:
    devices.play(_SCALE)


def told(event: events.DeviceEvent) -> Message | None:
    """None for what is not a person's doing, which the table still needs to hear."""
    match event:
        case events.TagSeen(uid=uid):
            return msg("Tag {uid}", uid=tag_name(uid))
        case events.ButtonPressed(action=action):
            return msg("Button: {action}", action=action)
        case events.DialTurned(steps=steps):
            return msg("Turned clockwise") if steps > 0 else msg("Turned anticlockwise")
        case events.DialPressed(held=held):
            return msg("Held") if held else msg("Pressed")
        case events.DieRolled(face=face):
            return msg("Face {face}", face=face)
        case events.DieRested(pattern=pattern):
            return msg("Switches {pattern}", pattern=pattern)
        case events.DieCocked():
            return msg("Cocked")
        case events.TrayRested(dice=dice) if new := [die for die in dice if die.arrival is not events.Arrival.LYING]:
            return msg("Face {face}", face=" ".join(die.readings[0].face if die.is_sure else "?" for die in new))
        case events.InputIgnored(reason=reason):
            return reason
    return None
