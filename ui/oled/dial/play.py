"""The dial's first page during a game: what the game asks, or else all that a touch could reach."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from companion.rules.text.message import Message, msg
from companion.rules.view import Choice, Panel, Prompt, View
from companion.rules.view.forms import Score
from companion.table.snapshot import GameShot
from ui.oled.dial.pages import Listing, Outcome, Stop, opening, playing
from ui.oled.dial.prompts import PromptPage, choice_stop, grid_stops, open_score, score_text


def is_covered(view: View) -> bool:
    """Whether a question stands in front of the panels and controls."""
    return view.prompt is not None and not (view.prompt.optional or view.prompt.quiet)


def _asked(game: GameShot) -> Prompt:
    view = game.view
    if view.ending:
        return Prompt("dial", view.ending.title, choices=(*view.ending.choices, Choice(msg("Rematch"), ("rematch",))))
    if view.countdown and game.awaits_start:
        briefing = view.countdown.briefing
        return Prompt("dial", briefing.title, choices=(Choice(msg("Start"), ("start",)), *briefing.choices))
    return view.prompt or Prompt("dial", view.headline)


class PlayPage(PromptPage):
    """Scores come first, and Undo is one click the other way. `own` leads to the shared menus."""

    def __init__(
        self, game: Callable[[], GameShot], own: Stop, seat: int | None, scored: Callable[[int], None]
    ) -> None:
        super().__init__(lambda: _asked(game()), self._the_rest)
        self._game = game
        self._own = own
        self._scored = scored
        view = game().view
        if not (view.prompt or view.ending):
            seats = [panel.seat for panel in view.panels if panel.scores]
            seat = view.turn if seat is None else seat
            shared = None if seat is None else view.panel_of(seat).seat
            self.position = seats.index(shared) if shared in seats else 0

    def _the_rest(self) -> Iterator[Stop]:
        game = self._game()
        view, offered = game.view, []
        if view.ending:
            if view.ending.grid:
                rows = partial(grid_stops, lambda: end.grid if (end := self._game().view.ending) else None)
                yield opening(msg("Final scores"), partial(Listing, msg("Final scores"), rows))
        elif view.countdown and game.awaits_start:
            yield from map(Stop, view.countdown.briefing.lines)
        elif not is_covered(view):
            offered = [choice.opens for choice in self._game().controls if choice.opens]
            yield from self._table_top(view)
        # No question blocks a correction, undo or pause.
        yield from (choice_stop(menu) for menu in view.menus if menu.opens not in offered)
        yield self._own
        if not view.ending and not game.awaits_start:
            yield playing(msg("Resume"), "resume") if game.paused else playing(msg("Pause"), "pause")
        if game.can_redo:
            yield playing(msg("Redo"), "redo")
        if game.can_undo:
            yield playing(msg("Undo"), "undo")

    def _table_top(self, view: View) -> Iterator[Stop]:
        choices: list[Choice] = []
        for panel in view.panels:
            if panel.scores:
                yield self._score(panel, panel.scores[0], panel.title)
            else:
                choices += [
                    replace(button, detail=panel.title) for button in panel.buttons if button.actions or button.opens
                ]
        choices += [choice for panel in view.panels if panel.active and not panel.scores for choice in _finds(panel)]
        yield from (choice_stop(choice) for choice in (*choices, *self._game().controls))
        for panel in view.panels:
            if any(self._of_panel(panel.seat)):
                page = partial(Listing, panel.title, partial(self._panel_stops, panel.seat))
                yield opening(msg("More for {player}…", player=panel.title), page, panel.status)

    def _panel_stops(self, seat: int) -> list[Stop]:
        return list(self._of_panel(seat))

    def _of_panel(self, seat: int) -> Iterator[Stop]:
        panel = self._game().view.panel_of(seat)
        if select := panel.select:
            takes_turn = bool(select.actions) and select.actions[-1].startswith("turn ")
            yield choice_stop(replace(select, detail=msg("takes the turn")) if takes_turn else select)
        yield from (self._score(panel, score, score.label) for score in panel.scores[1:])
        for score in panel.scores[:1]:
            if score.opens:
                yield Stop(score.label, partial(Outcome, path=score.opens), score_text(score))
        yield from (choice_stop(choice) for choice in (*panel.buttons, *_finds(panel)))

    def _score(self, panel: Panel, score: Score, label: Message) -> Stop:
        def press() -> Outcome:
            self._scored(panel.seat)
            title = msg("{player} · {score}", player=panel.title, score=score.label)
            return open_score(score, title)

        return Stop(label, press, msg("{label}: {value}", label=score.label, value=score_text(score)))


def _finds(panel: Panel) -> list[Choice]:
    finds = [choice for mask in panel.masks if not panel.needs for choice in (mask.find_stone, mask.find_mask)]
    return [*finds, *(tally.choice for tally in (*panel.needs, *panel.held) if tally.choice)]
