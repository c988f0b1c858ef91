"""Accuracy on drawn dice: faces of colours and pictures under changing lamps, and clips of throws."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from companion.inputs.events import Arrival
from hardware.camera.motion import Frame
from hardware.camera.pictures import Array, as_jpeg, decoded
from hardware.camera.reading import Reader
from hardware.camera.throws import Lying, ThrowWatcher
from hardware.sim import painted_dice as paint
from hardware.sim.tray import CARD, COLD, DAYLIGHT, FELT, WARM, Clip, Tray

from .lessons import Tally, judge

_PLAIN = ("red", "blue", "green", "yellow", "orange", "purple")
_PIPPED = [paint.pipped(), *(paint.pipped(paint.COLOURS[name], paint.WHITE) for name in ("red", "blue", "black"))]
_GROUNDS = (FELT, CARD, (60.0, 40.0, 110.0), (100.0, 140.0, 175.0))


def _designs(seed: int) -> dict[str, paint.Design]:
    return {
        "Round patches of colour": paint.coloured(_PLAIN),
        "One or two colours a face": paint.coloured(
            ("red", "blue", "green", "yellow", "red/blue", "green/yellow"), paint.BLACK, reach=0.8, is_round=False
        ),
        "Whole faces of colour": paint.coloured(_PLAIN, reach=1.1, is_round=False),
        "Black pictures": paint.pictured(seed),
        "Coloured pictures": paint.pictured(seed + 100, inks=[paint.COLOURS[name] for name in _PLAIN]),
        "Pips, taught as a d6": _PIPPED[1],
        "A numbered d12": paint.numbered(12, paint.COLOURS["red"], paint.WHITE),
        "A numbered d20": paint.numbered(20, paint.COLOURS["blue"], paint.WHITE),
    }


def taught(rounds: int, first_seed: int = 0, *, is_live: bool = False) -> Iterator[str]:
    """Each die is taught under one lamp, and read under all three."""
    tallies = {name: (Tally(), Tally()) for name in _designs(0)}
    for seed in range(first_seed, first_seed + rounds):
        tray, lamps = Tray(seed, _GROUNDS[seed % len(_GROUNDS)], 64), (DAYLIGHT, WARM, COLD)

        def photo(design: paint.Design, face: str, lamp: int, tray: Tray = tray, lamps=lamps) -> Array:
            tray.pieces = []
            dimmed = tray.random.uniform(0.7, 1)
            tray.light(tuple(gain * dimmed for gain in lamps[lamp % 3]), tray.random.uniform(-0.2, 0.2))
            tray.lay(design, face)
            return decoded(as_jpeg(tray.picture(), 80))

        for name, design in _designs(seed).items():
            lessons = {face: [photo(design, face, seed) for _ in range(3)] for face in design.names}
            each = 90 // len(design.names)
            others = {face: [photo(design, face, lamp) for lamp in range(each)] for face in design.names}
            judge(lessons, others, *tallies[name], is_live=is_live)
    for name, (known, untaught) in tallies.items():
        yield f"{name}: {known}. Never taught: {untaught.share_sure}"


def _distraction(tray: Tray, chance: random.Random) -> Clip:
    kind = chance.randrange(5)
    if kind <= 1 and tray.pieces:
        yield from tray.nudge(chance.choice(tray.pieces), chance.choice([0.3, 0.8, 1.5, 4]))
    elif kind == 2:
        yield from tray.hover(chance.choice([2, 10, 60]))
    elif kind == 3:
        dimmed = chance.uniform(0.55, 1)
        lamp = tuple(gain * dimmed for gain in chance.choice([DAYLIGHT, WARM, COLD]))
        yield from tray.change_light(lamp, chance.uniform(-0.35, 0.35), chance.choice([1, 4, 20]))


def clips(throws: int, first_seed: int = 0) -> Iterator[str]:
    """Sittings of 25 throws. Before each, some dice are picked up. After it comes a nudge, a hand or another light."""
    reader, counts = Reader(), Counter()
    for seed in range(first_seed, first_seed + throws // 25):
        chance = random.Random(seed)
        tray, watcher = Tray(seed, _GROUNDS[seed % len(_GROUNDS)], chance.uniform(40, 60)), ThrowWatcher(reader.tray)
        design, most = chance.choice(_PIPPED), chance.choice([1, 2, 5])

        def counted(clip: Clip, watcher: ThrowWatcher = watcher) -> list[list]:
            rests = [watcher.feed(Frame(as_jpeg(picture, 75))) or [] for picture in clip]
            arrivals = [[die for die in rest if die.arrival is not Arrival.LYING] for rest in rests]
            return [dice for dice in arrivals if dice]

        counted(tray.wait(8))
        for _ in range(25):
            taken = chance.sample(tray.pieces, chance.randint(1, len(tray.pieces))) if tray.pieces else []
            faces = [chance.choice(design.names) for _ in range(len(taken) or most)]
            if taken and chance.random() < 0.2:
                faces = [piece.shows for piece in taken]
            clip = chain(
                tray.pick_up(taken),
                tray.wait(chance.choice([0, 2, 12])),
                tray.throw([(design, face) for face in faces], chance.choice([0, 0, 4, 20])),
                tray.wait(8),
            )
            outcome = _outcome(counted(clip), faces)
            counts[outcome] += 1
            for dice in counted(chain(_distraction(tray, chance), tray.wait(8))):
                counts["invented" if any(map(_is_played, dice)) else "needless questions"] += 1
    kinds = ("right", "asked about", "missed", "counted twice", "invented", "misread", "needless questions")
    yield f"{throws // 25 * 25} throws: " + ", ".join(f"{counts[kind]} {kind}" for kind in kinds)


def _is_played(die: Lying) -> bool:
    return die.seen.is_sure and die.arrival is Arrival.THROWN


def _outcome(counted: list[list], faces: list[str]) -> str:
    """A throw of which any die was left out is missed."""
    if len(counted) > 1:
        return "counted twice"
    dice = counted[0] if counted else []
    if len(dice) != len(faces):
        return "missed" if len(dice) < len(faces) else "invented"
    sure = Counter(die.seen.readings[0].face for die in dice if _is_played(die))
    return "misread" if sure - Counter(faces) else "right" if sure.total() == len(faces) else "asked about"
