"""Keeps one open game in step with real time and with the journal. Everything is committed before it is told."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from companion.rules import text
from companion.rules.text.message import News, Refusal, msg
from companion.rules.view import View
from companion.rules.view.moments import Finish, Moment
from companion.store import Journal, OpenGame
from companion.table import countdown, past_races, staging
from companion.table.changes import RunningChanges, score_named, scores_moved
from companion.table.snapshot import GameShot, Notice, Sound


class LiveGame:
    """The game that is open at a table. It calls `tell` after each change, and `time_up` just before a time-out's.

    With `on_screen`, a new countdown waits for Start, and play lifts a pause that nobody asked for.
    """

    def __init__(
        self,
        game: OpenGame,
        now: int,
        tell: Callable[[Notice | None], None],
        time_up: Callable[[], None],
        *,
        on_screen: bool,
        journal: Journal,
    ) -> None:
        self.uuid = game.uuid
        self.match = game.match
        self.while_saving: Callable[[View], None] = lambda _: None
        self._game = game
        self._now = now
        self._tell = tell
        self._time_up = time_up
        self._on_screen = on_screen
        self._play_resumes = False
        self._lead_in_end: int | None = None
        self._view: View | None = None
        self._changes = RunningChanges()
        self._journal = journal
        self._stage = staging.Stage()
        self._earlier: list[Finish] | None = None
        self._leader = self._sole_leader()

    @cached_property
    def _is_first(self) -> bool:
        return past_races.is_new_to(self._journal, self.match.setup)

    @property
    def view(self) -> View:
        if self._view is None or self._view.revision != self.match.revision:
            self._view = self._compared(self.match.view())
        return self._view

    def _compared(self, view: View) -> View:
        """The table's earlier countdowns are read as one is briefed, so that its end need not wait for them."""
        finish = view.ending and view.ending.finish
        if self._earlier is None and (view.countdown or finish):
            self._earlier = past_races.earlier_finishes(self._journal, self.match.setup, self.uuid)
        if view.ending and finish:
            return replace(view, ending=past_races.compared(view.ending, finish, self._earlier or ()))
        return view

    def _sole_leader(self) -> int | None:
        return self.match.game.leader(self.match.state, self.view)

    def _put_on_stage(self, before: View, state_before: Any) -> tuple[Moment, ...]:
        """What the play that led on from there is worth staging for."""
        match, leader = self.match, self._sole_leader()
        is_new = leader is not None and self._leader not in (None, leader)
        self._leader = self._leader if leader is None else leader
        new_leader = self.view.panel_of(leader) if is_new and leader is not None else None
        moments = (*match.game.moments(state_before, match.state), *staging.of_any_game(before, self.view, new_leader))
        self._stage.put(moments, self._now)
        return moments

    def shot(self) -> GameShot:
        """The game at this moment, for a Snapshot."""
        match = self.match
        return GameShot(
            self.uuid,
            match.setup,
            self.view,
            match.menu(),
            match.paused,
            match.clock,
            self._now,
            match.head > 0,
            match.head + 1 < len(match.steps),
            self._lead_in_end,
            match.names,
            self._changes.live(self._now),
            self._stage.live(self._now),
            self.view.hint is not None and self._is_first,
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
        lines = [line for line in lines if text.spelling(line) or text.split(line)]
        if not lines:
            return
        spelling = text.spelling(lines[0]) if len(lines) == 1 else ""
        verb = spelling.partition(" ")[0]
        if amends is not None and any(match.steps[d].amends == amends for d in range(amends + 1, match.head + 1)):
            raise Refusal("stale", msg("That find has been corrected already."))
        if verb == "wait":
            raise Refusal("verb", msg("Only a record can wait: here, time passes by itself."))
        before, head, was_over = self.view, match.head, match.result is not None
        had_deadline, state_before = match.deadline is not None, match.state
        news = match.play(
            *lines,
            amends=amends,
            scanned=scanned,
            joins=lambda action: self._changes.continues(action, before, head, self._now),
        )
        if verb in ("undo", "redo", "pause", "resume"):
            self._changes.cut_at(match.head)
            if verb != "pause":
                self._stage.clear()
            if match.head != head:
                self._leader = self._sole_leader()
            if abs(match.head - head) > 1:
                news = _score_moved(verb, before, self.view) or news
            self._play_resumes &= verb in ("undo", "redo")
            self._lead_in_end = None
            self._game.save(spelling)
            self._tell(Notice(tuple(news), Sound.SCAN if beep else None, commits=1))
            return
        began = self._on_screen and not had_deadline and not was_over and match.deadline is not None
        counts_down = had_deadline or any(t.kind == "countdown" and t.left(match.clock) for t in before.timers)
        control = "pause" if began else "resume" if self._play_resumes and not counts_down and not was_over else ""
        if control:
            match.paused = self._play_resumes = began
        if match.deadline is None:
            self._lead_in_end = None
        news += match.timeout_news
        lone = match.steps[match.head].action if len(lines) == 1 else ""
        self._changes.note(lone, before, self.view, match.head, self._now)
        self._game.save(control, at_sync=partial(self.while_saving, self.view))
        rewinds = text.spelling(lines[0]).startswith("undo")
        moments = self._put_on_stage(before, state_before)
        self._tell(Notice(tuple(news), self._sound(news, began, beep), commits=len(lines) - rewinds, moments=moments))

    def take_back(self, score: str) -> None:
        """Take back one score's running change, and nothing that has been played since."""
        change = self._changes.live(self._now).get(score)
        if change is None:
            return
        count = len(change.depths)
        if change.depths[0] == self.match.head - count + 1:
            self.play([f"undo {count}"])
        elif change.amount and (shown := score_named(self.view, score)):
            self._changes.forget(score)
            self.play([shown.step(-change.amount)])
        self._changes.forget(score)
        self._tell(None)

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
            self._stage.clear()
            self._tell(Notice(sound=Sound.LEAD_IN))

    def advance(self, now: int) -> None:
        """Brings the game clock up to `now` on the table's, with any sounds and time-out on the way."""
        if self._lead_in_end is not None:
            self._count_in(now, self._lead_in_end)
        match, passed = self.match, now - self._now
        self._now = now
        deadlines, before = self._deadlines(), match.clock
        own_deadline, view_before = match.deadline, self.view
        if news := match.advance(passed):
            self._time_up()
            self._game.save("time-out")
            moments = tuple(staging.of_any_game(view_before, self.view, None))
            self._stage.put(moments, now)
            self._tell(Notice(tuple(news), Sound.TIME_UP, commits=1, moments=moments))
        elif sounds := [
            countdown.sound_between(deadline - before, deadline - match.clock, is_countdown)
            for deadline, is_countdown in deadlines
            if countdown.shown_second(deadline - before) != countdown.shown_second(deadline - match.clock)
        ]:
            sound = next(filter(None, sounds), None)
            moments = staging.minute_gone(own_deadline - before, own_deadline - match.clock) if own_deadline else ()
            if moments:
                self._stage.put(moments, now)
            self._tell(Notice(sound=sound, moments=moments) if sound or moments else None)
            self._game.save_clock()

    def _deadlines(self) -> list[tuple[int, bool]]:
        """Those that the clock is running towards, each with whether it ends a countdown."""
        match = self.match
        if not match.running:
            return []
        ahead = [(match.deadline, True), *((timer.deadline, timer.kind == "countdown") for timer in match.timers)]
        return [(deadline, is_countdown) for deadline, is_countdown in ahead if deadline and deadline > match.clock]

    def _count_in(self, now: int, end: int) -> None:
        before, self._now = self._now, min(now, end)
        if now >= end:
            self._lead_in_end, self._play_resumes = None, False
            self.match.play("resume")
            self._game.save("resume")
            self._tell(Notice((News(msg("Go!")),), Sound.GO, commits=1))
        elif countdown.shown_second(end - now) != countdown.shown_second(end - before):
            self._tell(Notice(sound=Sound.LEAD_IN))

    def until_time_up(self) -> int | None:
        """Milliseconds to the nearest deadline that the clock is running towards."""
        return min((deadline - self.match.clock for deadline, _ in self._deadlines()), default=None)

    def next_wake(self) -> int | None:
        """In how many milliseconds `advance` will have something to do."""
        if self._lead_in_end is not None:
            return countdown.until_next_second(self._lead_in_end - self._now)
        waits = (countdown.until_next_second(deadline - self.match.clock) for deadline, _ in self._deadlines())
        return min(waits, default=None)

    def save_again(self) -> None:
        self._game.save_again()

    def close(self) -> None:
        self._game.save_clock()


def _score_moved(verb: str, before: View, after: View) -> list[News]:
    """Several taps are told by their sum, since the last of them alone would mislead."""
    moved = scores_moved(before, after)
    said = msg("Undone: {what}", what=moved) if verb == "undo" else msg("Redone: {what}", what=moved)
    return [News(said)] if moved else []
