"""The table's loudspeaker: which of its sounds are played there, and on which output."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial

from companion.rules.text.message import Message
from companion.table.snapshot import GameShot, Notice, Snapshot
from ui.sound import cues, music
from ui.sound.mixer import LATENCY, Mixer
from ui.sound.outputs import Output, find_outputs
from ui.sound.rehearsal import rehearse
from ui.sound.samples import gain

_TEST_SECONDS = 20  # for every output to be tried
_STAND_BY = 2000  # milliseconds before a countdown's end; the table publishes at least once a second


def _get_ready(output: Output | None, *, with_music: bool) -> None:
    """Only once an output has been found to work. The last of the cues are the slowest to make."""
    if output:
        rehearse([*(music.PASSAGES if with_music else ()), *reversed(cues.SCORES)])


class Speaker:
    """Plays each notice's cue, unless a buzzer does and nobody has chosen an output. Speech shares its `mixer`."""

    def __init__(self, leaves_tunes: Callable[[], bool]) -> None:
        """`leaves_tunes` is asked at each sound, since a buzzer may be found in mid-game."""
        self.mixer = Mixer()
        self.leaves_tunes = leaves_tunes
        self._volume = 0
        self._has_booked_the_end = False

    def hear(self, snapshot: Snapshot, notice: Notice | None) -> None:
        self.mixer.choose(chosen := snapshot.settings.get("sound_output", ""))
        if self._volume and not snapshot.volume:
            self.mixer.stop()
        self._volume = snapshot.volume
        plays_tunes = bool(self._volume and (chosen or not self.leaves_tunes()))
        game, cue = snapshot.game if plays_tunes else None, notice.cue if notice and plays_tunes else ""
        is_booked = self._book_the_end(game, snapshot.now, has_ended=cue == cues.TIME_UP)
        left = game and game.time_left(snapshot.now)
        get_ready = partial(_get_ready, with_music=bool(left and snapshot.music_volume))
        get_ready(self.mixer.output)
        if cue and not is_booked:
            self.mixer.play(cue, partial(cues.samples, cue, self._volume), get_ready)
        if game and (game.view.countdown or game.view.timers):
            self.mixer.prepare()
        is_running = bool(game and left and not game.paused)
        if left and is_running:
            self.mixer.band.follow(left - round(LATENCY * 1000), gain(self._volume) * gain(snapshot.music_volume))
        else:
            self.mixer.band.stop()
        self.mixer.hold(is_running)

    def _book_the_end(self, game: GameShot | None, now: int, *, has_ended: bool) -> bool:
        """The last sound is handed over ahead, to be on time. Says whether this notice's has been played that way."""
        was_booked, left = self._has_booked_the_end, game and not game.paused and game.time_left(now)
        self._has_booked_the_end = bool(left and left <= _STAND_BY)
        if left and self._has_booked_the_end:
            if was_booked and self.mixer.has_begun(cues.TIME_UP):
                return False
            self.mixer.play(cues.TIME_UP, partial(cues.samples, cues.TIME_UP, self._volume), after=left / 1000)
        elif was_booked and has_ended and self.mixer.has_begun(cues.TIME_UP):
            return True
        elif was_booked:
            self.mixer.stop(cues.TIME_UP)
        return False

    def outputs(self) -> dict[str, Message]:
        """Each one's label, by the name that it is chosen by. The first is used if none is chosen."""
        return {output.name: output.label for output in find_outputs()}

    def test(self) -> str | None:
        """Starts a tune, also beside a buzzer, and waits to name the output that took it. None if none did."""
        started: Future[Output | None] = Future()
        self.mixer.play("test", partial(cues.samples, "won", self._volume), started.set_result)
        output = started.result() if wait([started], _TEST_SECONDS).done else None
        return output.name if output else None
