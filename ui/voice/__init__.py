"""The table's voice: the language of its screens, and what it says aloud."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from companion.snapshot import Notice, Snapshot
from ui.language import chosen, speak

if TYPE_CHECKING:
    from ui.live import Live


def _follow_language(snapshot: Snapshot, notice: Notice | None) -> None:
    speak(chosen(snapshot.settings))


@contextmanager
def connect(live: "Live") -> Iterator[None]:
    """The table's thread must be running. Enter this before any display listens, so that none draws in English."""
    live.thread.call(lambda table: table.listen(_follow_language)).result()
    try:
        yield
    finally:
        speak("en")
