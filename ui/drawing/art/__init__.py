"""The pictures, drawn once as vectors for the touchscreen, the phones and the OLED. `raster` makes pixels of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import cos, sin, tau

from .shapes import GRID, INK, Shape, Shapes, patch, placed, star

_EMPTY_FILL = "141927"
_TINTS = {"fire": "c4622f", "water": "3f84c4", "air": "9b9cc0", "earth": "3a9a6a"}
_ALONE = (
    "ether",
    "dragon",
    "white lady",
    "storm god",
    "war god",
    "lady freed",
    "lady imprisoned",
    "land",
    "masks",
    "stones",
    "spark",
    "sparks",
)
NAMES = frozenset(
    (*_ALONE, *(f"{piece} {element}" for piece in ("mask", "stone", "no mask", "no stone") for element in _TINTS))
)


@dataclass(frozen=True, slots=True)
class Picture:
    """Its shapes from the back to the front, on a grid 100 high."""

    shapes: Shapes
    width: int = GRID
    small: Shapes = ()  # in their place on a small display, where they would be a blur


def _stamped(stone: Shapes) -> Shapes:
    """With its sign in black."""
    body, sign = stone[:2]
    return body, Shape(sign.curve, sign.fill and (INK,), INK, sign.width)


@cache
def pictures() -> Mapping[str, Picture]:
    """By name. They are built when one is first wanted, since most games show none."""
    from . import figures, masks, scenes

    drawn: dict[str, Shapes] = {
        "spark": (patch(star(50, 50, 4, 50, 15), "ffffff"),),  # to be tinted
        "sparks": tuple(
            patch(star(50 + 40 * cos(turn), 50 + 40 * sin(turn), 4, size, size / 3.3), "ffffff")
            for turn, size in ((step * tau / 10, 10 - 4 * (step % 2)) for step in range(10))
        ),
        "ether": masks.ETHER,
        "dragon": figures.DRAGON,
        "white lady": figures.LADY,
        "storm god": figures.STORM_GOD,
        "war god": figures.WAR_GOD,
    }
    for element, tint in _TINTS.items():
        drawn[f"mask {element}"] = mask = masks.MASKS[element]
        # What has yet to be found is a dark trace, with enough colour to be told from the others.
        traced = (shape for shape in mask if shape.width and not shape.is_fine)
        drawn[f"no mask {element}"] = tuple(Shape(one.curve, one.fill and (_EMPTY_FILL,), tint, 2.4) for one in traced)
        drawn[f"no stone {element}"] = (Shape(masks.STONE_OUTLINES[element], (_EMPTY_FILL,), tint, 8),)
    heap = (("air", 50, 26), ("water", 25, 52), ("earth", 75, 52), ("fire", 50, 72))
    for name, each in (("stones", masks.STONES), ("masks", masks.MASKS)):
        drawn[name] = tuple(shape for element, x, y in heap for shape in placed(each[element], x, y, 50))
    return {
        **{name: Picture(shapes) for name, shapes in drawn.items()},
        **{f"stone {element}": Picture(shapes, small=_stamped(shapes)) for element, shapes in masks.STONES.items()},
        "land": Picture(scenes.LAND, scenes.LAND_WIDTH),
        "lady freed": Picture(scenes.FREED, small=scenes.FREED_SMALL),
        "lady imprisoned": Picture(scenes.IMPRISONED, small=scenes.IMPRISONED_SMALL),
    }
