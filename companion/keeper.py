"""Keeps one open game in step with real time and with the journal. Everything is committed before it is told."""

from collections.abc import Callable, Sequence
from functools import partial

from companion import countdown
from companion.rules import text
from companion.rules.message import News, Refusal, msg
from companion.rules.view import View
from companion.snapshot import GameShot, Notice, Sound
from companion.store import OpenGame


class Keeper:
    """With `on_screen`, a new countdown waits for Start, and play lifts a pause that nobody asked for."""

    def __init__(self, game: OpenGame, now: int, tell: Callable[[Notice | None], None], *, on_screen: bool) -> None:
        self.match = game.match
        self._game = game
        self._now = now
        self._tell = tell
        self._on_screen = on_screen
        self._play_resumes = False
        self._lead_in_end: int | None = None
        self._view: View | None = None

    @property
    def view(self) -> View:
        if self._view is None or self._view.revision != self.match.revision:
            self._view = self.match.view()
        return self._view

    def shot(self) -> GameShot:
        match = self.match
        return GameShot(
            self._game.uuid,
            match.setup,
            self.view,
            partial(match.game.menu, match.state),
            match.paused,
            match.clock,
            self._now,
            match.head > 0,
            match.head + 1 < len(match.steps),
            self._lead_in_end,
        )

    def put_aside(self) -> None:
        """Pause, as a game is when it is left or picked up again."""
        self._lead_in_end = None
        self._play_resumes = self._on_screen
        if self.match.running:
            self.match.play("pause")
            self._game.save("pause")
        self.match.paused = True

    def play(
        self,
        lines: Sequence[str],
        *,
        amends: int | None = None,
        scanned: tuple[str, str] | None = None,
        beep: bool = False,
    ) -> None:
        """Raises Refusal, having changed nothing."""
        match = self.match
        lines = [line for line in lines if text.split(line)]
        if not lines:
            return
        spelling = text.spelling(lines[0]) if len(lines) == 1 else ""
        verb = spelling.partition(" ")[0]
        if amends is not None and any(match.steps[d].amends == amends for d in range(amends + 1, match.head + 1)):
            raise Refusal("stale", msg("That find has been corrected already."))
        if verb == "wait":
            raise Refusal("verb", msg("Only a record can wait: here, time passes by itself."))
        head, had_deadline, was_over = match.head, match.deadline is not None, match.result is not None
        news = match.play(*lines, amends=amends, scanned=scanned)
        if verb in ("undo", "redo", "pause", "resume"):
            self._play_resumes &= verb in ("undo", "redo")
            self._lead_in_end = None
            self._game.save(spelling)
            self._tell(Notice(tuple(news), Sound.SCAN if beep else None, commits=1))
            return
        began = self._on_screen and not had_deadline and not was_over and match.deadline is not None
        control = "pause" if began else "resume" if self._play_resumes and not had_deadline and not was_over else ""
        if control:
            match.paused = self._play_resumes = began
        if match.deadline is None:
            self._lead_in_end = None
        news += match.timeout_news
        self._game.save(control)
        self._tell(Notice(tuple(news), self._sound(news, began, beep), commits=match.head - head))

    def _sound(self, news: list[News], began: bool, beep: bool) -> Sound | None:
        if ending := self.view.ending:
            return Sound.WON if ending.won else Sound.TIME_UP
        if began or any(item.alert for item in news):
            return Sound.ALERT
        return Sound.SCAN if beep else None

    def start_countdown(self) -> None:
        """Count 3, 2, 1 and let the clock go."""
        if not self.shot().awaits_start:
            raise Refusal("start", msg("No countdown is waiting to start."))
        if self._lead_in_end is None:
            self._lead_in_end = self._now + countdown.LEAD_IN
            self._tell(Notice(sound=Sound.LEAD_IN))

    def advance(self, now: int) -> None:
        if self._lead_in_end is not None:
            self._count_in(now, self._lead_in_end)
        match, passed = self.match, now - self._now
        self._now = now
        deadline, before = match.deadline, match.clock
        if news := match.advance(passed):
            self._game.save("time-out")
            self._tell(Notice(tuple(news), Sound.TIME_UP, commits=1))
        elif deadline is not None:
            left_before, left = deadline - before, deadline - match.clock
            if countdown.shown_second(left) != countdown.shown_second(left_before):
                sound = countdown.sound_between(left_before, left)
                self._tell(Notice(sound=sound) if sound else None)
                self._game.save_clock()

    def _count_in(self, now: int, end: int) -> None:
        before, self._now = self._now, min(now, end)
        if now >= end:
            self._lead_in_end, self._play_resumes = None, False
            self.match.play("resume")
            self._game.save("resume")
            self._tell(Notice((News(msg("Go!")),), Sound.GO, commits=1))
        elif countdown.shown_second(end - now) != countdown.shown_second(end - before):
            self._tell(Notice(sound=Sound.LEAD_IN))

    def next_wake(self) -> int | None:
        """In how many milliseconds `advance` will have something to do."""
        if self._lead_in_end is not None:
            return countdown.until_next_second(self._lead_in_end - self._now)
        deadline = self.match.deadline
        return (
            None if deadline is None or self.match.paused else countdown.until_next_second(deadline - self.match.clock)
        )

    def close(self) -> None:
        self._game.save_clock()
