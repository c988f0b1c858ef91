"""Seeded games through the real pages, among many hurried hands. docs/phones.md has the method.

python -m benchmarks.crowd [--games N] [--seed N]
"""

import argparse
import platform
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from itertools import cycle
from pathlib import Path

from benchmarks.speed.rows import row
from tests.ui.web.browser import chromium
from tests.ui.web.crowd import KINDS, Crowd, Tally
from tests.ui.web.served import served_table
from ui.web.limits import Limits


def _line(name: str, counts: Counter[str], wrong: int, silent: int) -> str:
    taps = (
        f"{counts['deliberate']} deeds, {counts['double taps']} double taps, "
        f"{counts['second reports']} second reports, {counts['told']} dropped with a word"
    )
    games = f"{counts['games']} ({counts['ended']} to the end)"
    return row(name, games, taps, f"{wrong} wrong, {silent} dropped in silence", "0, 0", not (wrong or silent))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3 * len(KINDS))
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    options, began = parser.parse_args(), time.monotonic()
    tallies = {kind: Tally() for kind in KINDS}
    with (
        tempfile.TemporaryDirectory() as folder,
        served_table(Path(folder), Limits(messages_a_second=1000, patience=600)) as table,
        chromium() as browser,
        closing(Crowd(table, browser)) as crowd,
    ):
        print(f"Python {platform.python_version()} on {platform.machine()}, Chromium {browser.version}\n")
        for seed, kind in zip(range(options.seed, options.seed + options.games), cycle(KINDS)):
            known = len(tallies[kind].wrong)
            crowd.play(kind, seed, tallies[kind])
            print(*tallies[kind].wrong[known:], end=".", file=sys.stderr, flush=True)
        faults = [fault for phone in crowd.phones for fault in phone.faults]
    print("| Kind | Games | Taps | Result | Target | Met |\n|---|---|---|---|---|---|")
    for kind, tally in tallies.items():
        if tally.counts:
            print(_line(kind, tally.counts, len(tally.wrong), len(tally.silent)))
    wrong, silent = (
        [each for tally in tallies.values() for each in getattr(tally, part)] for part in ("wrong", "silent")
    )
    print(_line("All", sum((tally.counts for tally in tallies.values()), Counter()), len(wrong), len(silent)))
    print(f"\nIt took {time.monotonic() - began:.0f} s.", *wrong, *silent, *faults, sep="\n")
    sys.exit(bool(wrong or silent or faults))


if __name__ == "__main__":
    main()
