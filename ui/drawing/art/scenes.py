"""The two endings, and the land that the finale is played over."""

from .figures import LADY, LADY_ASLEEP, STORM_GOD, WAR_GOD
from .masks import MASKS, STONES
from .shapes import Shapes, fine, halves, line, oval, pair, patch, placed, solid, star

LAND_WIDTH = 500

LAND: Shapes = (
    patch(
        "M 0 100 L 0 40 L 30 14 L 52 36 L 76 22 L 112 56 L 140 40 L 180 68 L 250 74 L 318 66 L 352 38 L 378 52 "
        "L 420 10 L 450 40 L 472 26 L 500 48 L 500 100",
        "5b4a9e",
        "33286b",
    ),
    patch("M 0 100 L 0 66 Q 60 48 130 76 Q 250 50 370 76 Q 440 50 500 68 L 500 100", "2c2463", "171238"),
)


def _sparkles(colour: str, *places: tuple[float, float, float]) -> Shapes:
    return fine(*(patch(star(x, y, 4, size, size * 0.28), colour) for x, y, size in places))


def _flower(x: float, y: float, colour: str) -> Shapes:
    return fine(patch(star(x, y, 6, 2.3, 1.4), colour), patch(oval(x, y, 0.8), "ffb52e"))


FREED: Shapes = (
    *fine(
        patch(star(50, 44, 16, 43, 31), "ffe98a", "ffb347"),
        patch(oval(50, 44, 30), "fffbe0", "ffd866"),
        solid(halves("M 50 80 C 68 80 84 84 94 91 C 84 97 66 99 50 99"), "8be563", "1c9c63", width=0.9),
    ),
    *placed(LADY, 50, 52, 80),
    *placed(MASKS["fire"], 15, 20, 27, -12),
    *placed(MASKS["water"], 85, 20, 27, 12),
    *placed(MASKS["air"], 14, 66, 26, -8),
    *placed(MASKS["earth"], 86, 66, 25, 8),
    *_flower(20, 90, "ffffff"),
    *_flower(33, 94, "ffc4e0"),
    *_flower(68, 94, "ffffff"),
    *_flower(80, 90, "ffc4e0"),
    *_sparkles("ffffff", (35, 7, 3), (66, 5, 2.2), (5, 43, 2.6), (95, 43, 2.6)),
)

# A small display has room for her alone.
FREED_SMALL = placed(LADY, 50, 72, 142)
IMPRISONED_SMALL: Shapes = (
    *placed(LADY_ASLEEP, 50, 90, 175),
    *pair(*(solid(f"M {x} -5 L {x + 8} -5 L {x + 8} 105 L {x} 105", "ffffff", width=3) for x in (0, 17))),
    solid("M -5 84 L 105 84 L 105 93 L -5 93", "ffffff", width=3),
)

IMPRISONED: Shapes = (
    *placed(STORM_GOD, 23, 23, 46, -8),
    *placed(WAR_GOD, 77, 23, 46, 8),
    *fine(
        solid(oval(50, 63, 36), "6b4a5e", "33203f", width=1.1),
        patch(
            "M 19 46 C 26 33 38 27.5 50 27.5 C 62 27.5 74 33 81 46 C 70 36 60 34 50 34 C 40 34 30 36 19 46", "3f9c6e"
        ),
        patch(oval(50, 65, 29), "241a4d", "3d2f7a"),
        solid(halves("M 50 35 L 67 47 L 68 81 L 50 96"), "7fa6ee", "4a55b8", width=1),
        patch("M 50 36 L 34 47.5 L 33 80 L 39 76 L 40 51", "b3d1ff", "7585dc"),
    ),
    *placed(LADY_ASLEEP, 50, 65, 48),
    line(halves("M 50 35 L 67 47 L 68 81 L 50 96"), "d9ecff", 1.2),
    *pair(line("M 41 41.5 L 40.5 88", "d9ecff", 0.7)),
    *fine(
        *placed(STONES["fire"], 20, 64, 6),
        *placed(STONES["water"], 26, 82, 6),
        *placed(STONES["air"], 74, 82, 6),
        *placed(STONES["earth"], 80, 64, 6),
    ),
    *_sparkles("d9ecff", (62, 52, 2.6), (37, 70, 1.8)),
)
