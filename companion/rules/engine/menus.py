"""The menus of one moment: those that every game has, and the game's own."""

from dataclasses import replace
from math import ceil, floor
from typing import Any

from ..text import MAX_NUMBER, at, seat_number
from ..text.message import Seat, msg, plain
from ..values import value_class
from ..view import Choice, Prompt, View
from ..view.forms import Entry, Field, Typed
from ..view.parts import each_seat, tabs
from . import clocks
from .game import Game, Setup

TOGETHER = Choice(msg("At the same time…"), opens="together", icon="people")
CLOCKS = Choice(msg("Clocks"), opens="clocks", icon="clock")
CHECKLIST = Choice(msg("Set-up checklist"), opens="checklist", icon="check")
RULES = Choice(msg("Rules in short"), opens="rules", icon="book")


@value_class
class Rewind:
    """How to go back to before the end of a finished game."""

    steps: int  # to just before the ending action
    ending: tuple[str, ...]  # up to the last count of the score; winners named since then rested on that count
    run_steps: int  # to before the run that it was part of
    run: tuple[str, ...]
    state_before_run: Any


def reading(game: Game[Any], setup: Setup) -> tuple[Choice, ...]:
    """What there is to look up."""
    return (*([RULES] if game.reference(setup) else []), *([CHECKLIST] if game.checklist(setup) else []))


def can_reenter(view: View, rewind: Rewind | None) -> bool:
    """Whether the game ended on a change of score that others could have joined."""
    verb = view.together.partition("{}")[0]
    return bool(verb and rewind and all(action.startswith(verb) for action in rewind.run))


@value_class
class Menus:
    """It holds nothing that changes, so any thread may call it."""

    game: Game[Any]
    setup: Setup
    state: Any
    rewind: Rewind | None = None
    has_chess_clock: bool = False

    def __call__(self, path: str) -> Prompt:
        name, _, rest = path.partition(" ")
        if name == RULES.opens:
            return Prompt(path, RULES.label, self.game.title_of(self.setup), notes=self.game.reference(self.setup))
        if name == CHECKLIST.opens:
            return Prompt(path, CHECKLIST.label, self.game.title_of(self.setup), checks=self.game.checklist(self.setup))
        if name == CLOCKS.opens:
            return _one_clock(rest.partition(" ")[2]) if rest.startswith("set ") else self._clocks(*rest.split())
        if name == TOGETHER.opens:
            return self._together()
        prompt = self.game.menu(self.state, path)
        if (entry := prompt.entry) and entry.reopens and (rewind := self.rewind):
            before, after = (f"undo {rewind.steps}", *entry.before), (*entry.after, *rewind.ending)
            return replace(prompt, entry=replace(entry, before=before, after=after))
        return prompt

    def _together(self) -> Prompt:
        view = self.game.view(self.state)
        earlier = self.game.view(self.rewind.state_before_run) if self.rewind else view
        fields = tuple(
            Field(
                msg("{player} · {value}", player=then.title, value=score.value),
                f"{at(then.seat)} {{}}",
                now.scores[0].value - score.value,
                max(ceil(score.low - score.value), -MAX_NUMBER),
                min(floor(score.high - score.value), MAX_NUMBER),
                signed=True,
                decimals=score.decimals,
            )
            for then, now in zip(earlier.panels, view.panels, strict=True)
            for score in then.scores[:1]
            if not then.out
        )
        before = (f"undo {self.rewind.run_steps}",) if self.rewind else ()
        entry = Entry(view.together, fields, msg("Enter"), before=before)
        return Prompt("together", TOGETHER.label, msg("These changes land together"), entry=entry)

    def _clocks(self, kind: str = "countdown", typed: str = "") -> Prompt:
        prompt = _clocks(kind, typed)
        if kind != "chess" or typed or not self.has_chess_clock:
            return prompt
        own = each_seat(range(len(self.setup.names)), "clocks set", msg("Set this clock"))
        return replace(prompt, choices=(*prompt.choices, *own))


def _one_clock(who: str) -> Prompt:
    typed = Typed(f"clock set {who} {{}}", digits=True)
    return Prompt("clocks", plain(Seat(seat_number(who) or 0)), msg("Such as {time}", time="4:30"), typed=typed)


def _clocks(kind: str, typed: str) -> Prompt:
    setting = clocks.SETTINGS[kind]
    if typed:
        example = msg("Such as {time}", time=setting.presets[-2][0])
        return Prompt("clocks", setting.label, example, typed=Typed(f"clock {kind} {{}}", digits=True))
    kinds = tabs("clocks", ((key, other.label) for key, other in clocks.SETTINGS.items()), kind)
    choices = [Choice(label, (f"clock {kind} {value}",)) for value, label in setting.presets]
    choices.append(Choice(msg("Other…"), opens=f"clocks {kind} typed"))
    detail = msg("A clock that runs out sounds an alarm. Play can go on.")
    return Prompt("clocks", CLOCKS.label, detail, choices=tuple(choices), tabs=kinds)
