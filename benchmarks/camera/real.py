"""Accuracy on real photos."""

import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from hardware.camera.pictures import load
from hardware.camera.reading import Reader, all_sure

from .lessons import Tally, judge
from .photos import is_held_back, pipped_frames


def pipped(folder: Path) -> Iterator[str]:
    reader, tallies = Reader(), {True: Tally(), False: Tally()}
    for index, (path, dice) in enumerate(pipped_frames(folder).items()):
        seen = reader.pipped(load(path))
        faces = Counter(each.readings[0].face for each in seen if each.readings)
        is_sure = all_sure(seen)
        tallies[is_held_back(index)].add(is_sure, faces == Counter(str(die[3]) for die in dice))
    yield f"Pipped frames, held back from training: {tallies[True]}"
    yield f"Pipped frames, trained on: {tallies[False]}"


def taught(folder: Path, rounds: int) -> Iterator[str]:
    """Each round teaches each die from another three photos a face, and reads the rest."""
    reader = Reader()
    for die in sorted(path for path in folder.iterdir() if path.is_dir()):
        photos = {face.name: [load(path) for path in sorted(face.iterdir())] for face in sorted(die.iterdir())}
        known, untaught = Tally(), Tally()
        for seed in range(rounds):
            shuffled = {face: random.Random(seed).sample(each, len(each)) for face, each in photos.items()}
            lessons = {face: each[:3] for face, each in shuffled.items()}
            judge(lessons, {face: each[3:] for face, each in shuffled.items()}, known, untaught)
        as_pips = sum(all_sure(reader.pipped(photo)) for each in photos.values() for photo in each)
        yield f"{die.name}: {known}. Never taught: {untaught.share_sure}. Taken for a pipped die: {as_pips}"
