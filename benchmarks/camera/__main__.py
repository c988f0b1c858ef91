"""python -m benchmarks.camera pips FOLDER | taught FOLDER | faces | live | clips | speed. See docs/camera.md."""

import argparse
from pathlib import Path

from . import real, rendered, speed

_UNSEEN = 5000  # the first seed. Lower ones were looked at while the limits were set


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.camera")
    parts = parser.add_subparsers(required=True)

    def part(name: str, about: str, run: object, count: int = 0, folder: str = "") -> None:
        (options := parts.add_parser(name, help=about)).set_defaults(run=run)
        if folder:
            options.add_argument("folder", type=Path, help=folder)
        if count:
            options.add_argument("--count", type=int, default=count)

    part("pips", "real frames of pipped dice", lambda given: real.pipped(given.folder), folder="JPEGs and labels.csv")
    part("taught", "real dice", lambda given: real.taught(given.folder, given.count), 1, "DIE/FACE/PHOTO")
    part("faces", "drawn dice under three lamps", lambda given: rendered.taught(given.count, _UNSEEN), 4)
    part("live", "the same, as a camera's frames", lambda given: rendered.taught(given.count, _UNSEEN, is_live=True), 4)
    part("clips", "drawn throws", lambda given: rendered.clips(given.count, _UNSEEN), 1000)
    part("speed", "time and memory", lambda _: speed.measure())
    given = parser.parse_args()
    for line in given.run(given):
        print(line, flush=True)


main()
