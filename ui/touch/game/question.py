"""A question that covers the game."""

from functools import partial

from companion.rules.view import Prompt
from ui.i18n.language import tr

from ..prompt.choices import choice_button, choose
from ..prompt.sheet import Sheet
from ..screen import Screen
from ..toolkit import Button, Painter
from ..toolkit.theme import GAP, NIGHT
from .moments import draw_hint, is_warned
from .strip import menu_button


class Question:
    """What the game, or a tag's enrolment, is asking. Undo and the menu stay in reach."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._sheet = Sheet(screen)
        self._swapped = ""  # the id of the question that has been put to its other side

    def type(self, key: str) -> None:
        self._sheet.type(key)

    def draw(self, painter: Painter, prompt: Prompt, *, from_game: bool) -> None:
        screen, game = self._screen, self._screen.snapshot.game
        pick = partial(choose, screen, prompt=prompt.id if from_game else None)
        left = [Button(tr("Undo"), partial(screen.press, "undo")), menu_button(screen)]
        own = [panel.prompt for panel in game.view.panels if panel.prompt] if game and from_game else []
        if own and len(prompt.facts) == 2:
            other = next((each for each in own if each.seat != prompt.seat), None)
            swap = partial(setattr, self, "_swapped", "" if self._swapped == prompt.id else prompt.id)
            left.append(Button(tr("Other side"), swap if other else None))
            prompt = other if other and self._swapped == prompt.id else prompt
        dismiss = choice_button(screen, prompt.dismiss, partial(pick, prompt.dismiss)) if prompt.dismiss else None
        is_upside_down = screen.faces_away(prompt.seat)
        self._sheet.draw(
            painter, prompt, left if from_game else [], dismiss, pick, screen.play, upside_down=is_upside_down
        )
        if from_game and screen.snapshot.hint and not is_warned(screen):
            with painter.turned(painter.area, is_upside_down):
                foot = painter.area.inset(GAP, 4).cut_bottom(28)[0]
                painter.rect(foot, NIGHT, 0)
                draw_hint(painter, screen, foot)
