"""Works any prompt or menu with a rotary encoder and its one button: turn to choose, press to pick, hold to go back."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from companion.rules.message import Message, Seat, msg
from companion.rules.view import Choice, Prompt
from companion.snapshot import DialShot, GameShot

if TYPE_CHECKING:
    from companion.table import Table

IDLE = 15_000  # milliseconds after which the display goes back to the game


@dataclass(frozen=True, slots=True)
class _Stop:
    """One click of the dial."""

    choice: Choice
    option: int | None = None  # it picks this option of the form
    stays: bool = False  # the menu stays open after it


def _table_prompt(game: GameShot) -> Prompt:
    """What the game asks, or else everything that a touch could reach."""
    view = game.view
    if view.ending:
        return Prompt("dial", view.ending.title, choices=(*view.ending.choices, Choice(msg("Rematch"), ("rematch",))))
    if view.countdown and game.awaits_start:
        briefing = view.countdown.briefing
        return Prompt("dial", briefing.title, choices=(Choice(msg("Start"), ("start",)), *briefing.choices))
    if view.prompt:
        return view.prompt
    choices = []
    for panel in view.panels:
        choices += [replace(button, detail=msg("{player}", player=Seat(panel.seat))) for button in panel.buttons]
    for panel in view.panels:
        if panel.active:
            choices += [choice for mask in panel.masks for choice in (mask.find_stone, mask.find_mask)]
            choices += [need.choice for need in panel.needs if need.choice]
    choices += view.controls
    choices += [
        replace(panel.select, detail=msg("takes the turn"))
        for panel in view.panels
        if panel.select and not panel.active
    ]
    return Prompt("dial", view.headline, choices=tuple(choices))


def _always_in_reach(game: GameShot) -> list[Choice]:
    """No question blocks a correction, undo or pause."""
    choices = list(game.view.menus)
    if not game.view.ending and not game.awaits_start:
        choices.append(Choice(msg("Resume"), ("resume",)) if game.paused else Choice(msg("Pause"), ("pause",)))
    if game.can_redo:
        choices.append(Choice(msg("Redo"), ("redo",)))
    return [*choices, Choice(msg("Undo"), ("undo",))] if game.can_undo else choices


def _stops(prompt: Prompt, picked: list[int]) -> list[_Stop]:
    stops = []
    if form := prompt.form:
        for index, option in enumerate(form.options):
            stops.append(_Stop(Choice(option.label, detail=msg("picked") if index in picked else None), index))
        if form.submit and len(picked) >= form.least:
            stops.append(_Stop(Choice(form.submit, (form.action(picked),))))
    stops += [_Stop(choice) for choice in prompt.choices]
    for counter in prompt.counters:
        for sign, action in (("+", counter.up), ("−", counter.down)):
            label = msg("{label} {sign}", label=counter.label, sign=sign)
            stops.append(_Stop(Choice(label, (action,) if action else (), detail=counter.value), stays=True))
    if prompt.dismiss:
        stops.append(_Stop(prompt.dismiss))
    return [*stops, *(_Stop(tab) for tab in prompt.tabs if not tab.primary)]


class Dial:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self._menus: list[str] = []
        self._position = 0
        self._picked: list[int] = []
        self._showing = ""
        self._keeps_place = False
        self.awake_until: int | None = None

    def _prompt(self, game: GameShot | None, enrolment: Prompt | None) -> Prompt | None:
        if enrolment or game is None:
            prompt, showing = enrolment, enrolment.id if enrolment else ""
        else:
            showing = f"{game.uuid}:{game.view.revision}"
            if showing != self._showing and (game.view.ending or not self._keeps_place):
                self._menus, self._keeps_place = [], False
            if self._menus:
                prompt = game.menu(self._menus[-1])
            else:
                prompt = _table_prompt(game)
                prompt = replace(prompt, tabs=(*prompt.tabs, *_always_in_reach(game)))
        if showing != self._showing:
            self._position, self._picked = self._position if self._keeps_place else 0, []
            self._showing, self._keeps_place = showing, False
        return prompt

    def shot(self, game: GameShot | None, enrolment: Prompt | None, now: int) -> DialShot | None:
        if self.awake_until is None or now >= self.awake_until:
            self.awake_until = None
            return None
        prompt = self._prompt(game, enrolment)
        if prompt is None or not (stops := _stops(prompt, self._picked)):
            return None
        position = self._position % len(stops)
        label: Message = stops[position].choice.label
        return DialShot(prompt.title, label, stops[position].choice.detail, position, len(stops))

    def _wake(self, now: int) -> bool:
        """The first click after a rest only shows where the dial is."""
        was_awake = self.awake_until is not None and now < self.awake_until
        self.awake_until = now + IDLE
        return was_awake

    def turn(self, steps: int, game: GameShot | None, enrolment: Prompt | None, now: int) -> None:
        self._prompt(game, enrolment)
        self._position += steps if self._wake(now) else steps - (steps > 0) + (steps < 0)

    def back(self, now: int) -> None:
        self._position, self._picked = 0, []
        if self._menus:
            self._menus.pop()
            self._wake(now)
        else:
            self.awake_until = None

    def press(self, game: GameShot | None, enrolment: Prompt | None, now: int) -> tuple[str, ...]:
        """The actions to play, if the press completes any."""
        prompt = self._prompt(game, enrolment)
        if not self._wake(now) or prompt is None or not (stops := _stops(prompt, self._picked)):
            return ()
        stop = stops[self._position % len(stops)]
        actions = stop.choice.actions
        if stop.option is not None and (form := prompt.form):
            self._picked = sorted({*self._picked} ^ {stop.option})
            if len(self._picked) == form.most and not form.submit:
                actions, self._picked = (form.action(self._picked),), []
        elif stop.choice.opens:
            self._menus.append(stop.choice.opens)
            self._position, self._picked = 0, []
        self._keeps_place = bool(actions) and (stop.stays or bool(stop.choice.opens))
        if actions and not self._keeps_place:
            self.awake_until = None
        return actions
