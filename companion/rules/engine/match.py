"""One game in progress: its steps, undo and redo, and its clock. Live play and replay both run on this."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ..text import check_length
from ..text.message import Message, News, Refusal, msg, plural
from ..text.words import Words
from ..view import Choice, Timer, View
from . import clocks, menus
from .game import Game, Help, Result, Setup
from .registry import game_of
from .steps import Step as Step
from .steps import StepList as StepList
from .steps import Steps, run_start
from .steps import first_step as first_step

COMMON_HELP = {
    "undo": Help(("undo [N]",), msg("Take back the last N actions, to any depth. The clock is not turned back.")),
    "redo": Help(("redo [N]",), msg("Play again what was undone.")),
    "pause": Help(("pause",), msg("Stop the clock. Actions are still accepted.")),
    "resume": Help(("resume",), msg("Start the clock again.")),
    "clock": clocks.HELP,
    "end": Help(("end [WINNER…]",), msg("End the game. With no names, its own scoring decides.")),
}
_CONTROLS = ("undo", "redo", "pause", "resume", "wait")
_AN_ACTION = msg("an action")


def all_help(game: Game[Any]) -> dict[str, Help]:
    return {**game.help, **COMMON_HELP}


class Match:
    """A game being played. `head` is the step that it stands at: those after it can be redone."""

    def __init__(
        self,
        setup: Setup,
        steps: Steps | None = None,
        *,
        head: int = 0,
        clock: int = 0,
        paused: bool = False,
        revision: int = 0,
    ) -> None:
        self.setup = setup
        self.game = game_of(setup)
        self.names = self.game.names(setup)
        self._aliases = tuple(self.game.aliases(setup).items())
        self._verbs = {verb: entry for verb, entry in all_help(self.game).items() if verb not in _CONTROLS}
        self._reading: tuple[Choice, ...] | None = None
        self.steps: Steps = StepList([first_step(setup)]) if steps is None else steps
        self.head = head
        self.clock = clock
        self.paused = paused
        self.revision = revision
        self._starters = len(setup.names)
        self._follow_seats()

    def _follow_seats(self) -> None:
        """`setup` and `names` take in whoever has joined, as of the step that the game stands at."""
        newcomers = self.game.newcomers(self.steps[self.head].state)
        if newcomers != self.setup.names[self._starters :]:
            self.setup = replace(self.setup, names=self.opening.names + newcomers)
            self.names = self.game.names(self.setup)

    @property
    def opening(self) -> Setup:
        """The set-up without those who joined later."""
        return replace(self.setup, names=self.setup.names[: self._starters])

    def rename(self, opening: Setup) -> None:
        """Takes the names of the first players from a set-up that is otherwise the same."""
        self.setup, self.names = opening, self.game.names(opening)
        self._follow_seats()

    def rematch(self) -> Setup:
        """The set-up for another game: with those who are at the table now, if they are a number that can play."""
        gone, first = self.game.leavers(self.state), self.setup.names[self.setup.first]
        names = tuple(name for seat, name in enumerate(self.setup.names) if seat not in gone)
        if len(names) not in self.game.players:
            return self.opening
        return replace(self.setup, names=names, first=names.index(first) if first in names else 0)

    def _after_deadline(self, state: Any) -> tuple[Any, list[News]]:
        # A time-out is worked out and never stored as a step, so undo cannot take it back.
        deadline = self.game.deadline(state)
        return self.game.expire(state) if deadline is not None and deadline <= self.clock else (state, [])

    @property
    def state(self) -> Any:
        return self._after_deadline(self.steps[self.head].state)[0]

    @property
    def timeout_news(self) -> list[News]:
        return self._after_deadline(self.steps[self.head].state)[1]

    @property
    def result(self) -> Result | None:
        return self.game.result(self.state)

    @property
    def deadline(self) -> int | None:
        return self.game.deadline(self.state)

    @property
    def running(self) -> bool:
        return not self.paused and self.result is None

    @property
    def timers(self) -> tuple[Timer, ...]:
        """The table's clocks. They give way to a countdown of the game's own."""
        table_clocks = self.steps[self.head].clocks
        return clocks.timers(table_clocks) if table_clocks and self.deadline is None else ()

    def advance(self, ms: int) -> list[News]:
        """Let time pass. There is news only if it runs out."""
        if not self.running:
            return []
        deadline, before, timers = self.deadline, self.clock, self.timers
        self.clock = self.clock + ms if deadline is None else min(self.clock + ms, deadline)
        news = self.timeout_news + clocks.run_out(timers, before, self.clock)
        self.revision += bool(news)
        return news

    def play(
        self,
        *lines: str,
        amends: int | None = None,
        scanned: tuple[str, str] | None = None,
        joins: Callable[[str], bool] | None = None,
    ) -> list[News]:
        """Play these lines as one run: all of them, or none. An undo may lead a run; the other controls stand alone.

        `scanned` is the UID and key of the tagged token that this run comes from.
        `joins` is asked of a lone action, in its stored spelling, whether it continues the run before it.
        """
        try:
            if len(lines) != 1:
                return self._play_run(lines, amends, scanned)
            words = Words(lines[0], self.names, self._aliases)
            if words.peek() in _CONTROLS:
                return self._control(words)
            if not words.left:
                return []
            step = self._step_after(self.steps[self.head], words, 0, amends, scanned, joins)
        except Refusal as refusal:
            refusal.names = self.names
            raise
        self.head, self.revision = self.head + 1, step.revision
        self.steps.put(self.head, step)
        self._follow_seats()
        return [*step.news]

    def _play_run(self, lines: Sequence[str], amends: int | None, scanned: tuple[str, str] | None) -> list[News]:
        run = [words for line in lines if (words := Words(line, self.names, self._aliases))]
        if len(run) == 1 and run[0].peek() in _CONTROLS:
            return self._control(run[0])
        place = self.head, self.revision
        try:
            if run and run[0].peek() == "undo":
                self._control(run.pop(0))
            steps = [self.steps[self.head]]
            for place_in_run, words in enumerate(run):
                steps.append(self._step_after(steps[-1], words, place_in_run, amends, scanned, None))
        except Refusal:
            self.head, self.revision = place
            self._follow_seats()
            raise
        for step in steps[1:]:
            self.head, self.revision = self.head + 1, step.revision
            self.steps.put(self.head, step)
        self._follow_seats()
        return [news for step in steps[1:] for news in step.news]

    def _step_after(
        self,
        last: Step,
        words: Words,
        place_in_run: int,
        amends: int | None,
        scanned: tuple[str, str] | None,
        joins: Callable[[str], bool] | None,
    ) -> Step:
        game, now, state, timed, objects = self.game, self.clock, last.state, last.clocks, last.objects
        if not place_in_run and game.deadline(state) is not None:
            state = self._after_deadline(state)[0]
        verb, work = "", game.working_copy(state, now)
        try:
            verb = words.keyword(self._verbs, _AN_ACTION, "verb")
            if verb == "end":
                game.end(work, tuple(sorted({words.player() for _ in range(len(words))})))
            elif state.result is not None:
                raise _over()
            elif verb == "clock":
                timed, work.news = clocks.apply(timed, words, self.setup, game.view(state), now)
            else:
                game.apply(work, verb, words)
                timed = timed and clocks.seating(timed, self._starters + len(game.newcomers(work.state)))
                timed = timed and clocks.follow(timed, game.view(state), game.view(work.state), now)
            check_length(action := words.finish())
        except Refusal as refusal:
            refusal.reason = self._explain(refusal, verb, words)
            raise
        if (
            scanned
            and scanned not in objects
            and game.in_play(work.state, scanned[1]) > game.in_play(state, scanned[1])
        ):
            objects += (scanned,)
        revision, joined = self.revision + place_in_run + 1, place_in_run > 0 or bool(joins and joins(action))
        return Step(action, now, work.state, tuple(work.news), revision, joined, amends, objects, timed)

    def _explain(self, refusal: Refusal, verb: str, words: Words) -> Message:
        if verb and refusal.code == "syntax":
            return msg("{reason} Write: {forms}", reason=refusal.reason, forms="  |  ".join(self._verbs[verb].forms))
        if not verb and words.peek() == "game":
            return msg("This game has started already: a record holds one game.")
        if not verb and words.peek() == "step":
            return msg("{game} has no phases to step through.", game=self.game.title)
        return refusal.reason

    def _control(self, words: Words) -> list[News]:
        verb = words.keyword(_CONTROLS, _AN_ACTION)
        if verb == "wait":
            ms = words.milliseconds()
            words.finish()
            return self.advance(ms)
        count = words.number(1) if words and verb in ("undo", "redo") else 1
        words.finish()
        if verb == "undo":
            said = self._undo(count)
        elif verb == "redo":
            said = self._redo(count)
        elif self.result:
            raise _over()
        else:
            self.paused = verb == "pause"
            said = msg("Paused") if self.paused else msg("The clock is running")
        self.revision += 1
        self._follow_seats()
        return [News(said)]

    def _undo(self, count: int) -> Message:
        if not self.head:
            raise Refusal("undo", msg("There is nothing to undo."))
        if count > self.head:
            raise Refusal(
                "undo", plural("Only {n} action can be undone.", "Only {n} actions can be undone.", self.head)
            )
        said = msg("Undone: {what}", what=self.summary(self.head))
        self.head -= count
        return said

    def _redo(self, count: int) -> Message:
        ahead = len(self.steps) - 1 - self.head
        if not ahead:
            raise Refusal("redo", msg("There is nothing to redo."))
        if count > ahead:
            raise Refusal("redo", plural("Only {n} action can be redone.", "Only {n} actions can be redone.", ahead))
        self.head += count
        return msg("Redone: {what}", what=self.summary(self.head))

    def summary(self, depth: int) -> Message:
        step = self.steps[depth]
        return step.news[0].message if step.news else msg("the last action")

    def last_run(self) -> int:
        """How many steps the last touch, scan or roll made."""
        return self.head - run_start(self.steps, self.head) + 1 if self.head else 0

    def next_run(self) -> int:
        """How many steps the next run that can be redone has."""
        depth = self.head + 1
        if depth == len(self.steps):
            return 0
        while depth + 1 < len(self.steps) and self.steps[depth + 1].joined:
            depth += 1
        return depth - self.head

    def _rewind(self) -> menus.Rewind | None:
        depth = self.head
        while self.game.result(self.steps[depth].state):
            depth -= 1
        if depth == self.head:
            return None
        start = run_start(self.steps, depth + 1)
        run = tuple(self.steps[place].action for place in range(start, self.head + 1))
        ending = run[depth + 1 - start :]
        while len(ending) > 1 and ending[-1].startswith("end "):
            ending = ending[:-1]
        return menus.Rewind(self.head - depth, ending, len(run), run, self.steps[start - 1].state)

    def menu(self) -> menus.Menus:
        timed = self.steps[self.head].clocks
        return menus.Menus(self.game, self.setup, self.state, self._rewind(), bool(timed and timed.chess))

    def view(self) -> View:
        view = self.game.view(self.state)
        if self._reading is None:
            self._reading = menus.reading(self.game, self.setup)
        ending, common = view.ending, self._reading
        if ending is None:
            common = (*([menus.TOGETHER] if view.together else []), menus.CLOCKS, *common)
        elif menus.can_reenter(view, self._rewind()):
            ending = replace(ending, choices=(menus.TOGETHER, *ending.choices))
        prompt = view.prompt and replace(view.prompt, id=f"{view.prompt.id}:{self.steps[self.head].revision}")
        offered = (*view.menus, *common)
        return replace(view, prompt=prompt, menus=offered, ending=ending, timers=self.timers, revision=self.revision)

    def report(self, steps_back: int = 0) -> dict[str, Any]:
        """The state as JSON values."""
        state = self.steps[self.head - steps_back].state if steps_back else self.state
        result, timed = self.game.result(state), self.steps[self.head - steps_back].clocks
        left = clocks.report(timed, self.names, self.clock) if timed else {}
        return {
            "game": self.setup.game,
            "over": result is not None,
            "winners": [self.names[seat] for seat in result.winners] if result else [],
            "paused": self.paused,
            **({"clocks": left, "seconds_left": left.get("countdown")} if left else {}),
            **self.game.report(state, self.setup, self.clock),
        }


def _over() -> Refusal:
    return Refusal("over", msg("The game is over. Undo takes the ending back."))
