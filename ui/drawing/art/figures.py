"""Who is in the story: the dragon, the White Lady and two of the gods."""

from .shapes import INK, Shapes, fine, halves, line, oval, pair, patch, solid, star

_WHITE = "ffffff"
_SKIN = ("fff4ea", "ffe0cc")
_HAIR = ("ffffff", "c5d8ff")
_THIN = 1.1

DRAGON: Shapes = (
    *pair(
        solid("M 30 62 L 14 24 L 2 50 Q 8 50 9 58 L 3 72 Q 12 69 15 77 L 14 88 Q 22 80 34 82", "b45cf0", "6a2fb8"),
        *fine(line("M 14 25 L 9 58", INK, 1.2), line("M 14 25 L 15 77", INK, 1.2)),
        solid("M 41 28 C 32 24 29 14 32 3 C 20 11 18 28 30 40", "fff3c9", "e8b862"),
        solid("M 28 44 L 16 46 L 24 54 L 18 61 L 31 65", "ff8d5c", "e04a45"),
    ),
    solid(halves("M 50 11 L 56 24 L 50 30"), "ffd34d", "ff8a33"),
    solid(halves("M 50 74 L 66 72 C 66 88 60 97 50 97"), "f0604d", "c22f45"),
    solid(halves("M 50 76 L 61 76 C 60 86 56 91 50 91"), INK, width=1),
    *fine(patch(oval(50, 87, 5, 3), "ffb52e")),
    solid(halves("M 50 22 C 64 22 76 32 75 48 C 74 57 69 59 68 62 L 50 70"), "ff7a52", "d6353f"),
    *pair(solid("M 36 77 L 39.5 87 L 43 78", _WHITE, width=1.3)),
    solid(halves("M 50 54 L 57 55 C 62 58 68 62 69 68 L 66 77 L 57 78 L 50 82"), "ff9d6b", "e85048"),
    *pair(
        solid("M 45 49 L 29 39 C 28 50 36 54 45 49", "fff06b"),
        patch(oval(37, 47, 1.8, 4), INK),
        line("M 46 48 L 28 36.5", INK, 3),
        patch("M 37 65 C 42 66 46 70 46 73 C 41 72 38 69 37 65", INK),
    ),
    *fine(line("M 45 31 L 50 35 L 55 31", "ffc48a", 1.8), line("M 46 38 L 50 41.5 L 54 38", "ffc48a", 1.8)),
)


def _lady(arms: Shapes, face: Shapes, hands: Shapes = ()) -> Shapes:
    return (
        solid(halves("M 50 8 C 62 8 66 17 65 27 C 64 36 72 40 71 49 C 70 57 64 58 66 65 L 50 62"), *_HAIR, width=_THIN),
        *arms,
        solid(
            halves("M 50 37 L 57 38 C 59 44 56 49 56 53 C 60 68 66 82 77 93 Q 69 98 63 95 Q 57 99 50 97"),
            _WHITE,
            "cfe0ff",
            width=_THIN,
        ),
        *fine(
            *pair(line("M 47 58 C 45 72 42 84 38 94", "a9c1f2", 0.9)),
            line("M 44 52.5 Q 50 56 56 52.5", "f2c14b", 1.6),
        ),
        patch(halves("M 50 32 L 52.5 32 L 53.5 38 L 50 42"), _SKIN[1]),
        solid(oval(50, 24, 9.6, 10.6), *_SKIN, width=_THIN),
        solid(halves("M 50 9.5 C 59 9.5 62.5 17 61.5 27 C 59 21 53 20 50 15.5"), *_HAIR, width=_THIN),
        solid(halves("M 50 1.5 L 53 7.5 L 58 4.5 L 57.5 11.5 Q 54 10 50 10"), "fff3b0", "ffb52e", width=0.9),
        *fine(*pair(patch(oval(44, 28.2, 2, 1.4), "ffb9b9"))),
        *face,
        *hands,
    )


LADY = _lady(
    pair(
        solid(oval(20.5, 29.5, 2.8, 3.2), *_SKIN, width=_THIN),
        solid("M 44 38 C 36 41 28 37 23 30.5 C 18 42 20 56 26 66 C 30 55 38 50 45 48", _WHITE, "cfe0ff", width=_THIN),
    ),
    (*pair(patch(oval(46, 24.6, 1.25, 1.8), INK)), line("M 47 29.4 Q 50 32.4 53 29.4", "c2455a", 1.1)),
)
LADY_ASLEEP = _lady(
    (),
    (*pair(line("M 43.6 24.6 Q 46 26.8 48.2 24.6", INK, 1)), line("M 48.2 30.6 Q 50 29.8 51.8 30.6", "c2455a", 1)),
    (
        *pair(solid("M 43 38 C 37 44 35 54 39 66 C 43 60 47 54 49 48 L 44 47", _WHITE, "cfe0ff", width=_THIN)),
        *fine(solid(star(50, 47, 4, 6.5, 2.4), "fff8c4", "ffc53d", width=0.7)),
    ),
)


def _cloud(*fill: str) -> Shapes:
    outline = halves(
        "M 50 74 L 72 70 C 82 62 93 68 91 77 C 100 79 100 92 89 93 C 86 99 76 99 72 95 C 66 100 56 100 50 96"
    )
    return (solid(outline, *fill, width=1.5),)


STORM_GOD: Shapes = (
    *pair(
        solid("M 17 36 L 4 55 L 11 55 L 3 74 L 21 50 L 14 50 L 23 38", "fffbb0", "ffc53d", width=1.3),
        solid("M 32 32 C 16 32 7 20 11 3 C 15 14 23 19 35 19", "f1efff", "a9a6d6", width=1.5),
    ),
    *_cloud("6a63b8", "37306e"),
    solid(halves("M 50 26 L 72 30 L 73 58 L 50 72"), "8fb4f5", "5f7fd6", width=1.5),
    solid(
        halves("M 50 56 C 60 52 68 56 73 46 C 82 54 81 64 75 68 C 77 77 71 82 65 81 C 63 89 55 89 50 96"),
        "eeeaff",
        "a39bdc",
        width=1.5,
    ),
    solid(halves("M 50 63 Q 57 63 60 72 Q 55 70 50 70"), INK, width=1.5),
    solid(halves("M 50 9 C 64 9 73 19 74 34 L 55 38 L 53 52 L 50 55"), "9d98cf", "58519c", width=1.5),
    *fine(solid(halves("M 50 15 L 54.5 23 L 50 31"), "fffbb0", "ffc53d", width=1)),
    *pair(
        solid("M 45 45 L 31 39.5 C 31 49 39 51 45 45", "fff06b", width=1.4),
        patch(oval(39, 45.2, 1.7), INK),
        solid("M 46.5 44 L 27 37.5 L 25 31 L 45 38", _WHITE, "d6d2ff", width=1.3),
    ),
)

WAR_GOD: Shapes = (
    solid(star(50, 45, 11, 44, 32), "ffb03a", "d6353f", width=1.5),
    *_cloud("96407a", "4a1f55"),
    *pair(solid("M 34 30 C 24 26 20 14 24 2 C 28 12 35 15 43 19", "fff3c9", "d9a65a", width=1.5)),
    solid(halves("M 50 15 C 66 15 75 26 75 42 L 79 62 C 78 78 64 87 50 87"), "d6577f", "8f2f66", width=1.5),
    solid(halves("M 50 15 C 66 15 75 25 75 36 L 50 43"), "6b5a8f", "3d2f5e", width=1.5),
    *fine(
        *pair(patch(oval(36, 31, 1.7), "ffc53d")),
        solid(halves("M 50 20 L 54.5 28 L 50 37"), "fffbb0", "ffb03a", width=1),
    ),
    *pair(solid("M 46 47 L 29 41 C 29 52 39 54 46 47", "fff06b", width=1.4), patch(oval(39, 47.4, 1.8), INK)),
    solid(halves("M 50 51 C 55 51 59 57 57 60 L 50 61"), "ee7f9c", "b8457a", width=1.4),
    solid(halves("M 50 66 Q 62 65 67 74 Q 59 78 50 77"), INK, width=1.5),
    patch(halves("M 50 67 L 58 67.5 L 56 72 L 53 68.5 L 50 72.5"), _WHITE),
    *pair(solid("M 39 76 C 34 72 32 65 32 58 C 26 66 27 75 34 79", _WHITE, "f0dcb0", width=1.3)),
)
