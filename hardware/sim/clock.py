"""A clock for `open_devices` that spares tests and demos the waiting."""

import time


class SkippingClock:
    """Real time, plus whatever has been skipped."""

    def __init__(self) -> None:
        self._skipped = 0.0

    def __call__(self) -> float:
        return time.monotonic() + self._skipped

    def skip(self, seconds: float) -> None:
        self._skipped += seconds
