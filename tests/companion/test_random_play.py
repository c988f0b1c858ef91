"""Every game is played at random on a real table and journal. What is particular to one is in `random_play`."""

import importlib
import random
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

from companion.rules import replay
from companion.rules.engine import record
from companion.rules.engine.match import Match, StepList
from companion.rules.games.catalogue import GAMES
from companion.rules.text.message import Message
from companion.store import stored_json
from tests.companion.evening import Evening
from tests.companion.random_play import offers

MOVES = 160
SEEN_IN_EVERY_GAME = {"undo", "redo", "restart", "refusal", "every menu"}


class RandomGame:
    def __init__(self, guide, rng, folder, seen):
        self.guide, self.rng, self.seen = guide, rng, seen
        self.evening = Evening(folder, on_screen=rng.random() < 0.3).start(game=guide.game_line(rng))
        self.history = [self.match.steps[0].state]  # the state at each depth, kept apart from the journal
        self.explored = set()

    @property
    def match(self):
        return self.evening.table.match

    def move(self):
        rng, view = self.rng, self.evening.shot.view
        moves = {
            self.type_a_line: 50,
            self.touch: 12,
            self.answer: 250 if view.prompt else 0,
            self.undo: 60 if view.ending else 3,
            self.redo: 20 if self.evening.shot.can_redo else 0,
            self.wait: 6,
            self.amend: 1,
            self.restart: 1,
        }
        rng.choices(list(moves), list(moves.values()))[0]()
        self.guide.check_state(self.match)
        self.check_offers()
        if result := self.match.result:
            self.seen[result.outcome] += 1
        self.evening.notices.clear()

    def play(self, *lines, **how):
        match, head = self.match, self.match.head
        before = match.state, match.report(), match.revision, len(match.steps)
        self.evening.table.play(*lines, **how)
        if self.evening.refused:
            assert self.evening.said
            assert (match.state, match.report(), match.revision, len(match.steps)) == before
            self.seen["refusal"] += 1
            return False
        state = before[0]
        if lines[0].startswith("undo"):
            head = match.head - match.last_run()
            state = self.history[head]
        del self.history[head + 1 :]
        for step in (match.steps[depth] for depth in range(head + 1, match.head + 1)):
            assert step.news
            self.check_messages(step.news)
            if not step.action.startswith("clock"):
                self.guide.check_step(state, step)
                self.seen.update(self.guide.sights(state, step))
            self.history.append(state := step.state)
        return True

    def type_a_line(self):
        self.play(self.guide.action(self.rng, self.match))

    def pick_from(self, shown, **how):
        while choices := list(offers.choices(shown, self.rng)):
            choice = self.rng.choice(choices)
            if choice.actions:
                assert self.play(*choice.actions, **how), self.evening.said
                return True
            shown = self.evening.shot.menu(choice.opens)
        return False

    def touch(self):
        self.pick_from(offers.in_reach(self.evening.shot.view))

    def answer(self):
        prompt = self.evening.shot.view.prompt
        self.pick_from(prompt.form if prompt.form and self.rng.random() < 0.8 else prompt)

    def amendable(self):
        return [line for line in self.evening.table.log(30) if line.news.amend and not line.struck]

    def amend(self):
        if lines := self.amendable():
            line = self.rng.choice(lines)
            self.seen["amend"] += self.pick_from(self.evening.shot.menu(line.news.amend), amends=line.depth)

    def travel(self, verb, most, direction):
        if most:
            count, head, clock = self.rng.randint(1, min(most, 4)), self.match.head, self.match.clock
            self.evening.play(f"{verb} {count}")
            assert (self.match.head, self.match.clock) == (head + direction * count, clock)
            assert self.match.steps[self.match.head].state == self.history[self.match.head]
            self.seen[verb] += 1

    def undo(self):
        self.travel("undo", self.match.head, -1)

    def redo(self):
        self.travel("redo", len(self.history) - 1 - self.match.head, +1)

    def wait(self):
        if not self.match.result:
            self.evening.play("pause" if self.rng.random() < 0.2 else "resume")
        self.evening.now += self.rng.choice([1, 999, 7_321, 31_000])
        self.evening.table.tick()

    def restart(self):
        self.check_export()
        self.evening.table.close()
        state, report = self.match.state, self.match.report()
        self.evening.restart()
        assert (self.match.state, self.match.report()) == (state, {**report, "paused": True})
        assert len(self.match.steps) == len(self.history)
        self.seen["restart"] += 1

    def check_export(self):
        assert replay(record.export(self.match)) == self.match.report()
        assert stored_json.load(stored_json.dump(self.match.state)) == self.match.state

    def check_messages(self, shown):
        for part in offers.parts(shown):
            if isinstance(part, Message):
                rendered = part.render(self.match.names)
                assert rendered.strip()
                assert not {"{", "@"} & set(rendered), rendered

    def check_offers(self):
        """The prompt after every move; the whole tree of menus, which is large, at a sample of them."""
        match, view = self.match, self.evening.shot.view
        kind = view.prompt and view.prompt.id.partition(":")[0], bool(view.countdown), bool(view.ending)
        if self.rng.random() > (0.005 if kind in self.explored else 0.2):
            self.check_choices(match.state, view.prompt, set())
            return
        self.explored.add(kind)
        self.seen["every menu"] += 1
        self.check_messages(view)
        amend_menus = [self.evening.shot.menu(line.news.amend) for line in self.amendable()]
        self.check_choices(match.state, [offers.in_reach(view), amend_menus], set())

    def trial(self, state, *, rewinds):
        """A copy to try a choice on. The way back is copied too where the game is over."""
        match = self.match
        earlier = range(match.head) if rewinds or match.result else ()
        steps = StepList([*(match.steps[depth] for depth in earlier), replace(match.steps[match.head], state=state)])
        steps[0] = replace(steps[0], joined=False)
        return Match(match.opening, steps, head=len(steps) - 1, clock=match.clock)

    def check_choices(self, state, shown, tried):
        self.check_messages(shown)
        for choice in offers.choices(shown, self.rng):
            if (choice.actions, choice.opens) not in tried:
                tried.add((choice.actions, choice.opens))
                trial = self.trial(state, rewinds=any(action.startswith("undo") for action in choice.actions))
                self.check_messages(trial.play(*choice.actions))
                if choice.opens:
                    self.check_choices(trial.state, trial.menu()(choice.opens), tried)


@pytest.mark.parametrize("game_id", GAMES)
def test_random_play(game_id):
    guide, seen = importlib.import_module(f"tests.companion.random_play.{game_id}"), Counter()

    # Hypothesis picks a seed rather than each move: its own choices lean to the first option, and games go nowhere.
    @settings(max_examples=settings().max_examples // 4)
    @given(st.integers(0, 2**32))
    def play(seed):
        with tempfile.TemporaryDirectory() as folder:
            game = RandomGame(guide, random.Random(seed), Path(folder), seen)
            try:
                for _ in range(getattr(guide, "MOVES", MOVES)):
                    game.move()
                game.check_export()
            finally:
                note(record.export(game.match))
                game.evening.database.close()

    play()
    print(seen)
    assert {sight for sight in guide.MUST_SEE | SEEN_IN_EVERY_GAME if not seen[sight]} == set()
