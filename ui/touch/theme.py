"""Colours and sizes. Lengths are in units of an 800 by 480 screen, and scale with the window."""

from ui.icons import element_of

Colour = tuple[float, float, float, float]


def _hex(code: str) -> Colour:
    red, green, blue = (channel / 255 for channel in bytes.fromhex(code))
    return red, green, blue, 1.0


def faded(colour: Colour, alpha: float) -> Colour:
    return *colour[:3], alpha


NIGHT = _hex("0f1217")
PANEL = _hex("1b212b")
RAISED = _hex("293140")
LINE = _hex("465063")
TEXT = _hex("f4f6fa")
MUTED = _hex("9ea7b8")
GOLD = _hex("f2c14b")
RED = _hex("ff7a70")
GREEN = _hex("55d6a3")
_ELEMENTS = {"fire": _hex("f4732c"), "water": _hex("4aa8f2"), "air": _hex("d9dfeb"), "earth": _hex("2fb584")}

GAP = 8
RADIUS = 12
TARGET = 48  # a little over 9 mm on a 7-inch display


def icon_colour(icon: str, otherwise: Colour = TEXT) -> Colour:
    return _ELEMENTS.get(element_of(icon) or "", GOLD if icon == "ether" else otherwise)
