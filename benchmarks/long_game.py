"""What entering round 200 of a pad costs, beside round 2: python -m benchmarks.long_game

Each round is its fields and `next`, through a live table with its View and its journal. The figure is processor time,
so the disk's wait, which is the same for both, hides nothing.
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from tests.companion.evening import Evening

_TRIES = 25
_GAMES: dict[str, Callable[[int], list[str]]] = {
    "pad Ana Ben Cy Di rounds=on": lambda n: [f"round Ana {n % 26} Ben {n % 7}.5 Cy 3 Di {n % 11}"],
    "pad:french-tarot Ana Ben Cy Di": lambda n: [
        *(f"set taker @{n % 4 + 1}", "set contract garde", f"set oudlers {n % 3}", f"set card-points {n % 91}"),
        "next",
    ],
    "pad:spades Ana Ben Cy Di target=off": lambda n: [
        *(f"set @{seat} bid {(n + seat) % 5}" for seat in range(1, 5)),
        *(f"set @{seat} tricks {tricks}" for seat, tricks in enumerate((n % 6, 6 - n % 6, 3, 4), 1)),
        "next",
    ],
    "pad:darts Ana Ben Cy Di start=99999": lambda n: [
        line for seat in range(4) for line in (f"set visit {(n * 7 + seat * 31) % 140}", "next")
    ],
}


def _cost(evening: Evening, lines: list[str]) -> float:
    """The round is played, and then taken back."""
    started = time.process_time()
    evening.play("; ".join(lines))
    taken = time.process_time() - started
    evening.play(f"undo {len(lines)}")
    return taken


def main() -> None:
    print("| Game | Round 2 | Round 200 | Ratio | Target |\n|---|---|---|---|---|")
    for game, round_of in _GAMES.items():
        with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
            tables = {2: Evening(Path(one)), 200: Evening(Path(other))}
            for number, evening in tables.items():
                evening.start("; ".join(line for n in range(1, number) for line in round_of(n)), game=game)
            costs = [[_cost(evening, round_of(5)) for evening in tables.values()] for _ in range(_TRIES)]
            early, late = map(statistics.median, zip(*costs, strict=True))
            print(f"| `{game}` | {early * 1000:.1f} ms | {late * 1000:.1f} ms | {late / early:.2f}x | 2x |", flush=True)
            for evening in tables.values():
                evening.database.close()


if __name__ == "__main__":
    main()
