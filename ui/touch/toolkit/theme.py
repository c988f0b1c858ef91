"""Colours and sizes. Lengths are in units of an 800 by 480 screen, and scale with the window."""

from ui.drawing.icons import element_of

Colour = tuple[float, float, float, float]


def from_hex(code: str) -> Colour:
    red, green, blue = (channel / 255 for channel in bytes.fromhex(code))
    return red, green, blue, 1.0


def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue, alpha = (one + (other - one) * share for one, other in zip(start, end, strict=True))
    return red, green, blue, alpha


def faded(colour: Colour, alpha: float) -> Colour:
    return *colour[:3], alpha


NIGHT = from_hex("0f1217")
PANEL = from_hex("1b212b")
RAISED = from_hex("293140")
LINE = from_hex("465063")
TEXT = from_hex("f4f6fa")
WHITE = from_hex("ffffff")
MUTED = from_hex("9ea7b8")
GOLD = from_hex("f2c14b")
RED = from_hex("ff7a70")
GREEN = from_hex("55d6a3")
_ELEMENTS = {
    "fire": from_hex("f4732c"),
    "water": from_hex("4aa8f2"),
    "air": from_hex("d9dfeb"),
    "earth": from_hex("2fb584"),
}

GAP = 8
RADIUS = 12
TARGET = 48  # a little over 9 mm on a 7-inch display


def icon_colour(icon: str, otherwise: Colour = TEXT) -> Colour:
    return _ELEMENTS.get(element_of(icon) or "", GOLD if icon == "ether" else otherwise)
