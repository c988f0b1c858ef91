"""What the terminal shows of a moment: the boards, and the one question that letters and numbers now answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rich.console import RenderableType

from companion.rules.text.message import Seat, msg
from companion.rules.view import Choice, Panel, Prompt
from companion.table.snapshot import GameShot, Snapshot
from ui.i18n.language import say, tr
from ui.terminal import boards
from ui.terminal.printing import words
from ui.terminal.questions import Question

MAIN_MENU = ""
SHARED_MENUS = "tableside"  # the action of the choice that leads to them
_UNTITLED = msg("")
_SHARED = Choice(msg("Tableside…"), (SHARED_MENUS,), detail=msg("Log, game night, settings"))


@dataclass(frozen=True)
class Menu:
    """One of the game's own menus, while it is open."""

    path: str
    amends: int | None = None  # the step of the log that its choices correct
    ticked: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Scene:
    """A game as it was last printed."""

    game: GameShot
    question: Question | None
    in_menu: bool

    @property
    def game_prompt(self) -> str | None:
        """The id of the question, if it is the game's own. A device may answer that one first."""
        prompt = self.game.view.prompt
        return prompt.id if prompt and self.question and self.question.prompt == prompt else None

    @property
    def key(self) -> object:
        """Changes when the scene needs showing again."""
        return self.game.uuid, self.game.view.revision, self.question and (self.question.prompt, self.question.ticked)

    @property
    def _table_top(self) -> object:
        view = self.game.view
        panels = [replace(panel, select=None, buttons=()) for panel in view.panels]
        return self.game.uuid, panels, view.pool, view.countdown, view.ending, view.round, view.phase, view.timers

    def drawn(self, now: int, before: "Scene | None") -> Iterator[RenderableType]:
        """Boards that have not changed since `before` are not shown again."""
        game, view, names = self.game, self.game.view, self.game.names
        if before is None or before._table_top != self._table_top:
            change = partial(game.running_change, now=now)
            yield from ("", boards.boards(view, names, game.clock_at(now), paused=game.paused, change=change))
            if view.ending:
                yield boards.ending(view.ending, names)
            elif view.countdown and game.awaits_start:
                yield boards.briefing(view.countdown, names)
        if self.question:
            yield self.question.drawn()
        if self.in_menu:
            yield words(tr("Enter goes back."), "dim")
        elif game.awaits_start:
            yield words(tr("Press Enter to start the clock."), "bold yellow")
        elif not view.ending and not (self.question and self.question.prompt.title.text):
            yield words(say(view.headline, names), "bold yellow")


def scene_of(snapshot: Snapshot, game: GameShot, menu: Menu | None) -> Scene:
    if menu and not snapshot.enrolment:
        prompt: Prompt | None = game.menu(menu.path) if menu.path != MAIN_MENU else _main_menu(game)
    else:
        prompt = snapshot.enrolment or _standing_prompt(game)
    question = Question(prompt, game.names, menu.ticked if menu else ()) if prompt else None
    return Scene(game, question, menu is not None)


def _standing_prompt(game: GameShot) -> Prompt | None:
    view = game.view
    if view.ending:
        own = (Choice(msg("Rematch"), ("rematch",)), Choice(msg("New game"), ("new",)))
        return Prompt("ending", _UNTITLED, choices=(*view.ending.choices, *own))
    if view.countdown and game.awaits_start:
        choices = view.countdown.briefing.choices
    elif view.prompt:
        return view.prompt
    else:
        # A table that wants only the score sees only the score.
        choices = _panel_buttons([panel for panel in view.panels if not panel.scores])
    return Prompt("buttons", _UNTITLED, choices=choices) if choices else None


def _panel_buttons(panels: Sequence[Panel]) -> tuple[Choice, ...]:
    # Each panel's main button comes first, so that its letter does not move as others come and go.
    buttons = [
        (panel.title, button) for panel in panels for button in _buttons_of(panel) if button.actions or button.opens
    ]
    return tuple(
        replace(button, label=msg("{player}: {item}", player=player, item=button.label))
        for player, button in sorted(buttons, key=lambda pair: not pair[1].primary)
    )


def _buttons_of(panel: Panel) -> Iterator[Choice]:
    yield from panel.buttons
    yield from (Choice(score.label, opens=score.opens) for score in panel.scores if score.opens)
    yield from (tally.choice for tally in panel.held if tally.choice)
    if panel.scores and panel.select and panel.select.opens:
        yield replace(panel.select, label=msg("More…"))


def _main_menu(game: GameShot) -> Prompt:
    view = game.view
    finds: list[Choice] = []
    for panel in view.panels:
        if panel.active:
            masks = () if panel.needs else panel.masks
            finds += [*(mask.find_stone for mask in masks), *(mask.find_mask for mask in masks)]
            finds += [need.choice for need in panel.needs if need.choice]
    own = [Choice(msg("Undo"), ("undo",))] if game.can_undo else []
    own += [Choice(msg("Redo"), ("redo",))] if game.can_redo else []
    if not view.ending:
        own.append(Choice(msg("Resume"), ("resume",)) if game.paused else Choice(msg("Pause"), ("pause",)))
    others = {(choice.actions, choice.opens): choice for choice in (*game.controls, *view.menus)}.values()
    choices = (*finds, *_panel_buttons(view.panels), *others, *own, Choice(msg("Log"), ("log",)), _SHARED)
    seat = next((panel.seat for panel in view.panels if panel.active), None)
    title = msg("Menu") if seat is None else msg("Menu for {player}", player=Seat(seat))
    return Prompt("menu", title, choices=choices)
