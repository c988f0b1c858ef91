"""The table's voice: the language of its screens, and what it says aloud."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.rules.text.message import msg
from companion.table.snapshot import Notice, Snapshot
from companion.table.thread import TableThread
from ui.i18n.language import chosen, say, speak
from ui.sound import cues
from ui.sound.mixer import Mixer
from ui.sound.speaker import Speaker

from .lines import Line, line_for, situation
from .speech import Speech, Utterance, is_installed

__all__ = ["NOT_INSTALLED", "SWITCH", "connect", "is_installed", "is_on"]

SWITCH = "speech"
NOT_INSTALLED = msg("Speech needs espeak-ng: sudo apt install espeak-ng")


def is_on(snapshot: Snapshot) -> bool:
    """Whether speech is switched on, even if it is muted or cannot be had."""
    return snapshot.settings.get(SWITCH) == "on"


class _Voice:
    def __init__(self, thread: TableThread, mixer: Mixer) -> None:
        self._thread = thread
        self._mixer = mixer
        self._before: Snapshot | None = None
        self._speech: Speech | None = None  # made when it is first needed
        self._is_open = True

    def hear(self, snapshot: Snapshot, notice: Notice | None) -> None:
        if not self._is_open:
            return
        speak(chosen(snapshot.settings))
        before, self._before = self._before, snapshot
        earlier, game = before.game if before else None, snapshot.game
        if is_on(snapshot) and before and not is_on(before):
            self._confirm(snapshot)
        elif not (is_on(snapshot) and snapshot.volume):
            self._hush()
        elif game and (line := line_for(earlier, game, self._thread.table.match, notice)):
            tune = cues.tune(notice.cue) if notice and notice.cue else ()
            self._say(line, snapshot, delay=sum(seconds for _, seconds in tune))
        elif situation(earlier) != situation(game):
            self._hush()

    def _confirm(self, snapshot: Snapshot) -> None:
        if not is_installed():
            self._thread.call(lambda table: table.warn(NOT_INSTALLED))  # a listener may not publish
        elif snapshot.volume:
            self._say(Line(msg("Speech is on"), is_urgent=False), snapshot)

    def _say(self, line: Line, snapshot: Snapshot, delay: float = 0) -> None:
        self._speech = self._speech or Speech(self._mixer)
        words = say(line.message, snapshot.names)
        self._speech.say(Utterance(words, chosen(snapshot.settings), snapshot.volume, line.is_urgent, delay))

    def _hush(self) -> None:
        if self._speech:
            self._speech.hush()

    def close(self) -> None:
        self._is_open = False
        if self._speech:
            self._speech.close()
        speak("en")


@contextmanager
def connect(thread: TableThread, speaker: Speaker) -> Iterator[None]:
    """Tunes, speech and the language follow the table, whose thread must be running.

    Enter this before any display listens, so that none draws in English or holds a tune up.
    """
    voice = _Voice(thread, speaker.mixer)
    thread.call(lambda table: table.listen(speaker.hear))
    thread.call(lambda table: table.listen(voice.hear)).result()
    try:
        yield
    finally:
        thread.call(lambda _: voice.close()).result()
        speaker.mixer.close()
