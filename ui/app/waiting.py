"""Waiting on the main thread, in a way that Ctrl-C always ends."""

from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

T = TypeVar("T")

_LOOK_SECONDS = 0.5


def next_in(queue: SimpleQueue[T]) -> T:
    """A plain `get` sleeps through a signal that comes just as it begins, or that another thread is handed."""
    while True:
        with suppress(Empty):
            return queue.get(timeout=_LOOK_SECONDS)
