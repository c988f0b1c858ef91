"""Folders of real, labelled photos."""

import csv
from collections import defaultdict
from pathlib import Path

RUN = 10  # frames in a row, which mostly show the same dice
HELD_BACK = 5  # one run in this many is never trained on


def pipped_frames(folder: Path) -> dict[Path, list[tuple[float, float, float, int]]]:
    """The x, y, size and pips of each frame's dice, from labels.csv: file, face, xmin, ymin, xmax, ymax."""
    frames = defaultdict(list)
    with (folder / "labels.csv").open(encoding="utf-8", newline="") as labels:
        for row in csv.DictReader(labels):
            left, top, right, bottom = (float(row[edge]) for edge in ("xmin", "ymin", "xmax", "ymax"))
            size = (right - left + bottom - top) / 2
            frames[folder / row["file"]].append(((left + right) / 2, (top + bottom) / 2, size, int(row["face"])))
    return dict(sorted(frames.items()))


def is_held_back(index: int) -> bool:
    """Whether that frame, counted in the order of their names, is kept for measuring."""
    return index // RUN % HELD_BACK == 2
