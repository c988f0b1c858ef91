"""The masks and their stones. Each differs from the others in its outline as well as its colour."""

from .shapes import INK, Curve, Shapes, curve, fine, halves, line, oval, pair, patch, placed, solid, star

_WHITE = "ffffff"
_STONE_LINE = 6

STONE_OUTLINES: dict[str, Curve] = {
    "fire": curve(
        "M 55 4 C 58 26 88 38 88 64 C 88 85 70 96 50 96 C 30 96 12 85 12 64 C 12 52 17 42 26 33 "
        "C 28 40 31 43 35 45 C 33 28 40 13 55 4"
    ),
    "water": oval(50, 50, 43),
    "air": halves("M 50 3 L 95 50 L 50 97"),
    "earth": halves("M 50 9 L 76 9 L 91 24 L 91 76 L 76 91 L 50 91"),
}

STONES: dict[str, Shapes] = {
    "fire": (
        solid(STONE_OUTLINES["fire"], "ffa53a", "f23f27", width=_STONE_LINE),
        *fine(patch("M 53 44 C 56 56 70 61 70 73 C 70 91 32 91 32 73 C 32 61 47 58 53 44", "fff6b0", "ffc23c")),
    ),
    "water": (
        solid(STONE_OUTLINES["water"], "7fe0ff", "2277ee", width=_STONE_LINE),
        *fine(
            line("M 24 60 Q 33 48 42 58 Q 50 68 59 58 Q 67 48 76 60", "e6fbff", 8),
            patch(oval(37, 29, 11, 7), _WHITE),
        ),
    ),
    "air": (
        solid(STONE_OUTLINES["air"], _WHITE, "c3bff5", width=_STONE_LINE),
        *fine(line("M 50 52 C 58 52 58 40 49 40 C 34 41 35 64 51 64 C 62 64 68 57 69 49", "7d72d6", 6)),
    ),
    "earth": (
        solid(STONE_OUTLINES["earth"], "8be563", "1c9c63", width=_STONE_LINE),
        *fine(patch("M 22 70 L 43 30 L 55 52 L 63 42 L 79 70", "f2ffd9", "c3f59a")),
    ),
}

_FIRE = (
    solid(
        halves(
            "M 50 2 C 53 12 62 15 62 26 C 67 22 71 16 72 8 C 81 17 82 27 79 35 C 84 33 88 29 91 23 "
            "C 96 42 88 60 76 68 L 50 72"
        ),
        "ffe257",
        "ff7a21",
    ),
    *fine(
        patch(halves("M 50 15 C 52 22 58 25 57 35 C 63 33 68 29 71 24 C 74 34 72 42 66 48 L 50 48"), "fff8c4", "ffc23c")
    ),
    solid(halves("M 50 42 C 58 34 70 34 80 39 C 83 62 72 84 50 98"), "ff8a33", "e5322b"),
    *pair(
        solid("M 45 60 C 42 51 33 47 25 48 C 26 60 35 65 45 60", "fff7c9"),
        patch(oval(36.5, 56, 3.6, 4.6), INK),
        *fine(line("M 27 68 L 34 71", "ffd34d", 2.2), line("M 31 75 L 36 76.5", "ffd34d", 2.2)),
    ),
    *fine(patch(halves("M 50 46 L 53.5 66 L 50 70"), "ffd34d")),
    solid(halves("M 50 79 Q 55 79 60 76 Q 58 87 50 87"), INK),
)

_WATER = (
    *pair(
        solid("M 26 42 L 4 34 Q 10 44 9 48 L 2 57 Q 9 61 10 66 L 6 79 L 28 72", "8ff5e6", "25b8d9"),
        *fine(line("M 20 51 L 11 48", INK, 1.4), line("M 20 64 L 11 66", INK, 1.4)),
    ),
    solid(halves("M 50 3 C 56 20 83 32 83 62 C 83 84 68 96 50 96"), "6fd6ff", "2277ee"),
    *fine(
        patch(
            "M 50 9 C 55 20 68 29 74 40 Q 68 34 62 40 Q 56 46 50 40 Q 44 34 38 40 Q 32 45 26 40 C 32 29 45 20 50 9",
            "effdff",
            "b3eeff",
        )
    ),
    *pair(
        solid(oval(36, 59, 9.5), _WHITE),
        patch(oval(37.5, 59.5, 5), INK),
        *fine(patch(oval(27, 75, 2.6), "b3eeff"), patch(oval(33, 80, 1.7), "b3eeff")),
    ),
    *fine(patch(oval(35.7, 57.5, 1.7), _WHITE), patch(oval(60.7, 57.5, 1.7), _WHITE)),
    line("M 40 78 C 44 86 56 86 60 78", INK, 2.6),
)

_AIR = (
    *pair(
        solid("M 32 70 C 18 72 8 64 5 52 C 14 50 24 53 32 58", "d6d2ff", "a79ff0"),
        solid("M 32 60 C 14 58 3 46 2 30 C 14 31 26 38 33 47", "f1efff", "bdb7f7"),
        solid("M 33 49 C 16 42 8 26 10 6 C 24 13 35 26 39 38", _WHITE, "d6d2ff"),
    ),
    solid(halves("M 50 24 C 66 24 76 36 76 52 C 82 62 80 76 69 82 C 64 91 57 95 50 95"), _WHITE, "cfcaf9"),
    line("M 50 39 C 54 39 54 34 49.5 34 C 42 34.5 43 45 51 45 C 56 45 59 41 59.5 37", "7d72d6", 2.2),
    *pair(
        solid(oval(37.5, 58, 5.4, 6.6), "3a1f86", width=1.4),
        *fine(patch(oval(31, 72, 6, 5), "ffc4e0")),
    ),
    *fine(patch(oval(35.8, 55.5, 2.3), _WHITE), patch(oval(60.8, 55.5, 2.3), _WHITE)),
    solid(oval(50, 77, 3.2), "ff8fb8"),
    *fine(line("M 45 85.5 Q 50 88 55 85.5", "a79ff0", 1.6)),
)

_EARTH = (
    *pair(
        solid("M 22 36 C 8 34 2 22 4 9 C 18 11 26 22 22 36", "b6f56e", "3fbf5a"),
        *fine(line("M 20 32 L 10 17", INK, 1.3)),
        solid("M 20 48 L 9 51 L 9 69 L 20 73", "c99a5b", "96643a"),
    ),
    solid(halves("M 50 4 L 61 22 L 70 13 L 82 38 L 50 40"), "e3bd7f", "a8733f"),
    *fine(patch(halves("M 50 7 L 56.5 17.5 L 53 16 L 50 20"), _WHITE)),
    solid(halves("M 50 33 L 78 33 Q 83 33 83 38 L 82 80 L 70 96 L 50 96"), "74d95f", "1c9c63"),
    *pair(
        solid("M 26 64 C 25 48 45 48 44 64 L 26 64", "fff7c9"),
        patch(oval(36, 59, 3.8, 4.4), INK),
        solid("M 23 44 L 42 39 L 44 44 L 24 49", "c99a5b", "96643a", width=1.6),
    ),
    solid(halves("M 50 62 L 53 62 L 58 73 L 50 74"), "b6f56e", "74d95f", width=1.6),
    solid(halves("M 50 80 L 66 78 Q 64 89 50 89"), _WHITE),
    *fine(*pair(line("M 44.5 80 L 44.5 88", INK, 1.3))),
)

MASKS: dict[str, Shapes] = {"fire": _FIRE, "water": _WATER, "air": _AIR, "earth": _EARTH}

ETHER: Shapes = (
    solid(star(50, 50, 8, 49, 27), "c9a0ff", "8a55f0", width=1.6),
    *placed([solid(star(50, 50, 8, 44, 27), "fff3b0", "ffb52e", width=1.6)], 50, 50, 100, 22.5),
    solid(halves("M 50 21 C 66 21 76 31 76 47 C 76 66 63 82 50 86"), "fffbe0", "ffc53d"),
    *fine(
        *placed(STONES["fire"], 34, 36, 9),
        *placed(STONES["water"], 44, 31, 9),
        *placed(STONES["air"], 56, 31, 9),
        *placed(STONES["earth"], 66, 36, 9),
    ),
    *pair(
        solid("M 46 54 C 43 45 34 44 29 48 C 32 57 40 58 46 54", "3a1f86", width=1.6),
        *fine(patch(star(37.5, 51, 4, 4, 1.2), _WHITE), line("M 31 61 Q 34 65 38 66", "e8961e", 1.4)),
    ),
    *fine(line("M 47.5 64 Q 50 66 52.5 64", "c97a14", 1.5)),
    line("M 42 71 Q 50 78 58 71", INK, 2.2),
)
