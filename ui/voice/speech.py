"""Has the espeak-ng program turn lines into samples, on a thread of its own, and gives them to the mixer."""

import io
import logging
import os
import shutil
import subprocess
import threading
import time
import unicodedata
import wave
from array import array
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import BinaryIO

from ui.sound.mixer import SPEECH, Mixer
from ui.sound.samples import Samples, gain

PROGRAM = "espeak-ng"
STALE_AFTER = 3.0  # seconds that a line may wait for its turn
LONGEST = 20.0  # seconds, after which the program is taken to hang

_WORDS_A_MINUTE = 155
_MOST_CHARACTERS = 400  # far less than a pipe holds, so writing never blocks
_LOOK_SECONDS = 0.03

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Utterance:
    """A line in its final words. `language` is the name of one of espeak-ng's voices."""

    words: str
    language: str
    volume: int  # 1 to 100
    is_urgent: bool = False  # only another urgent line cuts it short
    delay: float = 0.0  # seconds, for the tune that goes before it


@dataclass(frozen=True, eq=False)
class _Queued:
    utterance: Utterance
    due: float


def is_installed() -> bool:
    return shutil.which(PROGRAM) is not None


def _as_text(words: str) -> bytes:
    """espeak-ng reads [[this]] as phonemes, and control characters as commands."""
    kept = (" " if char in "[]" or unicodedata.category(char)[0] == "C" else char for char in words[:_MOST_CHARACTERS])
    return "".join(kept).encode()


def _command(utterance: Utterance) -> list[str]:
    """The words are never an argument, and without -m no markup is read in them."""
    amplitude = max(1, round(100 * gain(utterance.volume)))
    voice = ["-v", utterance.language, "-a", str(amplitude), "-s", str(_WORDS_A_MINUTE)]
    return [PROGRAM, *voice, "-b", "1", "--stdin", "--stdout"]


def _piped(text: bytes) -> BinaryIO:
    """Written ahead, since `communicate` forgets unsent input when it is called again after a timeout."""
    reading, writing = os.pipe()
    with os.fdopen(writing, "wb") as pipe:
        pipe.write(text)
    return os.fdopen(reading, "rb")


def _samples(wave_file: bytes) -> Samples:
    with wave.open(io.BytesIO(wave_file)) as sound:
        return array("h", sound.readframes(len(wave_file)))  # its header was written before the length was known


class Speech:
    """A new line takes the place of those before it, or waits behind an urgent one. Only `close` ever blocks."""

    def __init__(self, mixer: Mixer, clock: Callable[[], float] = time.monotonic) -> None:
        self._mixer = mixer
        self._clock = clock
        self._changed = threading.Condition()
        self._queue: list[_Queued] = []  # the first is being said
        self._is_open = True
        self._thread = threading.Thread(target=self._run, name="speech", daemon=True)
        self._thread.start()

    @property
    def is_silent(self) -> bool:
        return not self._queue

    def say(self, utterance: Utterance) -> None:
        with self._changed:
            ahead = [] if utterance.is_urgent else [line for line in self._queue if line.utterance.is_urgent]
            self._queue = [*ahead, _Queued(utterance, self._clock() + utterance.delay)]
            self._changed.notify()

    def hush(self) -> None:
        with self._changed:
            self._queue = []
            self._changed.notify()

    def close(self) -> None:
        self._is_open = False
        self.hush()
        self._thread.join()

    def _run(self) -> None:
        while line := self._next():
            if self._holds(line, lambda: self._clock() >= line.due) and self._clock() <= line.due + STALE_AFTER:
                try:
                    self._speak(line)
                except FileNotFoundError:
                    pass  # the Sound page says what to install
                except (OSError, EOFError, ValueError, wave.Error):
                    _log.exception("%s gave no sound", PROGRAM)
            with self._changed:
                self._queue = [other for other in self._queue if other is not line]

    def _next(self) -> _Queued | None:
        with self._changed:
            self._changed.wait_for(lambda: self._queue or not self._is_open)
            return self._queue[0] if self._is_open else None

    def _holds(self, line: _Queued, until: Callable[[], bool]) -> bool:
        """Waits, and says whether the line is still wanted then."""
        with self._changed:
            while line in self._queue and not until():
                self._changed.wait(_LOOK_SECONDS)
            return line in self._queue

    def _speak(self, line: _Queued) -> None:
        if wave_file := self._synthesise(line):
            self._mixer.play(SPEECH, _samples(wave_file))
            self._holds(line, lambda: not self._mixer.is_playing(SPEECH))
            self._mixer.stop(SPEECH)

    def _synthesise(self, line: _Queued) -> bytes:
        """Empty if the line was cut short meanwhile, or the program hung."""
        end, pipe = self._clock() + LONGEST, subprocess.PIPE
        with (
            _piped(_as_text(line.utterance.words)) as words,
            subprocess.Popen(_command(line.utterance), stdin=words, stdout=pipe, stderr=pipe) as program,
        ):
            try:
                while line in self._queue and self._clock() <= end:
                    with suppress(subprocess.TimeoutExpired):
                        wave_file, complaint = program.communicate(timeout=_LOOK_SECONDS)
                        if program.returncode:
                            _log.warning("%s ended with %d: %r", PROGRAM, program.returncode, complaint)
                        return wave_file if line in self._queue else b""
            finally:
                program.kill()
        return b""
