"""How much the phones may ask of the table."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limits:
    """The defaults are those in docs/phones.md. A test gives smaller ones."""

    phones: int = 64  # televisions too
    connections: int = 384  # the phones, and requests for the page
    message_bytes: int = 8192
    messages_a_second: float = 20  # from one phone; any more wait their turn
    requests_a_second: float = 600  # from one address
    patience: float = 10  # seconds for a request to be made and answered, or for a phone to answer a ping
    away: float = 600  # seconds for which the open pages of a phone that has gone are kept


class Allowance:
    """A steady rate, with two seconds' worth in hand."""

    def __init__(self, a_second: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate = a_second
        self._clock = clock
        self._left = self._most = 2 * a_second
        self._counted = clock()

    def wait(self) -> float:
        """Seconds until one more is allowed."""
        now = self._clock()
        self._left, self._counted = min(self._most, self._left + (now - self._counted) * self._rate), now
        return max(0.0, (1 - self._left) / self._rate)

    def spend(self) -> None:
        self._left -= 1
