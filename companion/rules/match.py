"""One game in progress: its steps, undo and redo, and its clock. Live play and replay both run on this."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from .catalogue import find_game
from .codec import stored
from .game import Game, Help, Result, Setup
from .message import Message, News, Refusal, msg, plural
from .text import check_length
from .view import View
from .words import Words

COMMON_HELP = {
    "undo": Help(("undo [N]",), msg("Take back the last N actions, to any depth. The clock is not turned back.")),
    "redo": Help(("redo [N]",), msg("Play again what was undone.")),
    "pause": Help(("pause",), msg("Stop the clock. Actions are still accepted.")),
    "resume": Help(("resume",), msg("Start the clock again.")),
    "end": Help(("end [WINNER…]",), msg("End the game. With no names, its own scoring decides.")),
}
_CONTROLS = ("undo", "redo", "pause", "resume", "wait")


def all_help(game: Game[Any]) -> dict[str, Help]:
    return {**game.help, **COMMON_HELP}


@stored("step")
@dataclass(frozen=True, slots=True)
class Step:
    """An action and what came of it. Step 0 is the start of the game."""

    action: str  # with seats in place of names
    at: int
    state: Any
    news: tuple[News, ...] = ()
    revision: int = 0
    joined: bool = False  # it continues the run of the step before it
    amends: int | None = None  # the earlier step that it corrects
    objects: tuple[tuple[str, str], ...] = ()  # every tagged token scanned so far: its UID and key


class Steps(Protocol):
    """The current line of play, including what can be redone."""

    def __len__(self) -> int: ...

    def __getitem__(self, depth: int, /) -> Step: ...

    def put(self, depth: int, step: Step) -> None:
        """Make this the last step, dropping any at or past its depth."""


class StepList(list[Step]):
    def put(self, depth: int, step: Step) -> None:
        self[depth:] = [step]


def first_step(setup: Setup) -> Step:
    return Step("", 0, find_game(setup.game).start(setup))


class Match:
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
        self.game = find_game(setup.game)
        self.steps: Steps = StepList([first_step(setup)]) if steps is None else steps
        self.head = head
        self.clock = clock
        self.paused = paused
        self.revision = revision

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

    def advance(self, ms: int) -> list[News]:
        """Let time pass. There is news only if it runs out."""
        if not self.running:
            return []
        deadline = self.deadline
        self.clock = self.clock + ms if deadline is None else min(self.clock + ms, deadline)
        if self.clock == deadline:
            self.revision += 1
        return self.timeout_news

    def play(self, *lines: str, amends: int | None = None, scanned: tuple[str, str] | None = None) -> list[News]:
        """Play these lines as one run: all of them, or none. Undo, redo, pause, resume and wait stand alone.

        `scanned` is the UID and key of the tagged token that this run comes from.
        """
        try:
            run = [words for line in lines if (words := Words(line, self.setup.names))]
            if not run:
                return []
            if len(run) == 1 and run[0].peek() in _CONTROLS:
                return self._control(run[0])
            return self._extend(run, amends, scanned)
        except Refusal as refusal:
            refusal.names = self.setup.names
            raise

    def _extend(self, run: Sequence[Words], amends: int | None, scanned: tuple[str, str] | None) -> list[News]:
        state, objects = self.state, self.steps[self.head].objects
        steps: list[Step] = []
        for words in run:
            before = state
            state, news = self._apply(state, words)
            check_length(words.written)
            if scanned and scanned not in objects:
                taken = self.game.in_play(state, scanned[1]) > self.game.in_play(before, scanned[1])
                objects += (scanned,) if taken else ()
            revision = self.revision + len(steps) + 1
            steps.append(Step(words.written, self.clock, state, tuple(news), revision, bool(steps), amends, objects))
        for step in steps:
            self.head += 1
            self.revision += 1
            self.steps.put(self.head, step)
        return [news for step in steps for news in step.news]

    def _apply(self, state: Any, words: Words) -> tuple[Any, list[News]]:
        verbs = all_help(self.game)
        if words.peek() == "game":
            raise Refusal("verb", msg("This game has started already: a record holds one game."))
        if words.peek() == "step" and "step" not in verbs:
            raise Refusal("verb", msg("{game} has no phases to step through.", game=self.game.title))
        verb = words.keyword([verb for verb in verbs if verb not in _CONTROLS], msg("an action"), "verb")
        try:
            if verb == "end":
                winners = {words.player() for _ in range(len(words))}
                return self.game.end(state, tuple(sorted(winners)), self.clock)
            if self.game.result(state):
                raise _over()
            outcome = self.game.apply(state, verb, words, self.clock)
            words.finish()
        except Refusal as refusal:
            if refusal.code == "syntax":
                forms = "  |  ".join(verbs[verb].forms)
                refusal.reason = msg("{reason} Write: {forms}", reason=refusal.reason, forms=forms)
            raise
        return outcome

    def _control(self, words: Words) -> list[News]:
        verb = words.keyword(_CONTROLS, msg("an action"))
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
        depth = self.head
        while self.steps[depth].joined:
            depth -= 1
        return self.head - depth + 1 if self.head else 0

    def next_run(self) -> int:
        """How many steps the next run that can be redone has."""
        depth = self.head + 1
        if depth == len(self.steps):
            return 0
        while depth + 1 < len(self.steps) and self.steps[depth + 1].joined:
            depth += 1
        return depth - self.head

    def view(self) -> View:
        view = self.game.view(self.state)
        prompt = view.prompt and replace(view.prompt, id=f"{view.prompt.id}:{self.steps[self.head].revision}")
        return replace(view, prompt=prompt, revision=self.revision)

    def report(self, steps_back: int = 0) -> dict[str, Any]:
        """The state as JSON values."""
        state = self.steps[self.head - steps_back].state if steps_back else self.state
        result = self.game.result(state)
        return {
            "game": self.setup.game,
            "over": result is not None,
            "winners": [self.setup.names[seat] for seat in result.winners] if result else [],
            "paused": self.paused,
            **self.game.report(state, self.setup, self.clock),
        }


def _over() -> Refusal:
    return Refusal("over", msg("The game is over. Undo takes the ending back."))
