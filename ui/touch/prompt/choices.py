"""A game's choices, and the menus of its own that they open."""

from functools import partial

from companion.rules.view import Choice
from companion.table.snapshot import Notice
from ui.i18n.language import tr

from ..screen import Page, Screen
from ..toolkit import Button, Painter, Tap, parts
from .grids import has_scores
from .sheet import Sheet, labelled


def choose(screen: Screen, choice: Choice, *, prompt: str | None = None) -> None:
    """With `prompt`, its actions are played only if that is still being asked."""
    if choice.actions:
        screen.play(*choice.actions, prompt=prompt)
    if choice.opens:
        screen.open(GameMenu(screen, choice.opens))


def choice_button(screen: Screen, choice: Choice, tap: Tap | None = None, *, name: str = "") -> Button:
    return labelled(screen, choice, tap or partial(choose, screen, choice), name)


class GameMenu(Page):
    """A menu of the game's. With `amends`, its choices correct that step of the log."""

    def __init__(self, screen: Screen, path: str, amends: int | None = None) -> None:
        super().__init__(screen)
        self.game_path = path
        self._amends = amends
        self._sheet = Sheet(screen)
        self._upside_down: bool | None = None
        self._tabs: tuple[Choice, ...] = ()
        self._stays_open = False

    def draw(self, painter: Painter) -> None:
        screen = self.screen
        if game := screen.snapshot.game:
            prompt = game.menu(self.game_path)
            self._tabs = prompt.tabs
            self._stays_open = bool(prompt.counters or (prompt.grid and has_scores(prompt.grid)))
            if self._upside_down is None:  # or the page would spin as its tabs are touched
                self._upside_down = screen.faces_away(prompt.seat)
            left = [parts.back_button(screen.back)]
            done = Button(tr("Done"), screen.close_pages, primary=True) if self._stays_open else None
            self._sheet.draw(painter, prompt, left, done, self._pick, screen.play, upside_down=self._upside_down)

    def _pick(self, choice: Choice) -> None:
        screen = self.screen
        if choice in self._tabs:
            self.game_path = choice.opens
        elif choice.opens:
            choose(screen, choice)
        else:
            then = partial(screen.close, self) if self._amends else screen.close_pages
            screen.play(*choice.actions, amends=self._amends, then=then)

    def type(self, key: str) -> None:
        self._sheet.type(key)

    def hear(self, notice: Notice) -> None:
        # A die or a tag has moved the game on, and may have asked something.
        game = self.screen.snapshot.game
        if notice.refused:
            self._sheet.complain(self.screen.say(notice.news[0].message))
        if notice.commits and notice.sound and game and not self._stays_open:
            self.screen.close_pages()
