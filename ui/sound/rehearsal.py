"""Has sounds made ahead of time by a process of low priority. A thread would hold up the screen for seconds on a Pi."""

import logging
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterable
from pathlib import Path

from ui.sound.samples import Samples

MADE: dict[str, Samples] = {}  # by name, at full volume

_asked: set[str] = set()
_log = logging.getLogger(__name__)


def rehearse(names: Iterable[str]) -> None:
    """For any thread, and it does not wait. Each of these turns up in MADE, in this order."""
    if wanted := [name for name in names if name not in _asked and name not in MADE]:
        _asked.update(wanted)
        threading.Thread(target=_collect, args=(wanted,), name="rehearsal", daemon=True).start()


def _collect(names: list[str]) -> None:
    command, root = [sys.executable, "-m", "ui.sound", *names], Path(__file__).parents[2]
    try:
        with subprocess.Popen(
            command, cwd=root, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as maker:
            assert maker.stdout
            for name in names:
                MADE[name] = pickle.load(maker.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        _log.exception("Sounds could not be made ahead")
