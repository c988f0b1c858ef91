"""What only MicroPython has."""

from time import sleep_ms, ticks_diff, ticks_ms  # type: ignore[attr-defined]

import machine  # type: ignore[import-not-found]

__all__ = ["machine", "since", "sleep_ms", "ticks_ms"]


def since(then: int) -> int:
    """Milliseconds. The ticks wrap, and what is over six days old would seem to lie ahead."""
    elapsed: int = ticks_diff(ticks_ms(), then)
    return elapsed if elapsed >= 0 else 1 << 29
