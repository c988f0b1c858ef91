"""Each measure beside its baseline, in one run: python -m benchmarks.speed [PART...]"""

import importlib
import platform
import sys

PARTS = ("scan", "oled", "screen", "rules", "journal", "buzzer", "finale")


def main(wanted: list[str]) -> None:
    if unknown := set(wanted) - set(PARTS):
        sys.exit(f"{', '.join(unknown)}: the parts are {', '.join(PARTS)}.")
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print("| Measure | Tableside | Baseline | Result | Target | Met |\n|---|---|---|---|---|---|")
    for part in wanted or PARTS:
        for row in importlib.import_module(f"benchmarks.speed.{part}").measure():
            print(row, flush=True)


main(sys.argv[1:])
