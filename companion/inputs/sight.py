"""What the camera sees now, for aiming it. It is shown on the box's own screen, and is never kept."""

from dataclasses import dataclass, field

from companion.rules.text.message import Message


@dataclass(frozen=True, slots=True)
class Sight:
    """`dice` are each an x, a y and a size, in widths of the picture, and the face if that is sure."""

    size: tuple[int, int]
    pixels: bytes = field(repr=False)  # red, green and blue
    dice: tuple[tuple[float, float, float, str], ...] = ()
    faults: tuple[Message, ...] | None = None  # None until it has been judged
