"""The on-screen keyboard. A real one types here too."""

import re
from collections.abc import Callable
from functools import partial

from companion.rules.view.forms import Typed
from ui.i18n.language import tr

from ..screen import Screen
from ..toolkit import Box, Button, Painter, parts
from ..toolkit.theme import GOLD, RAISED, RED, TARGET

_LAYOUTS = {
    "abc": ("qwertyuiop", "asdfghjkl'", "zxcvbnm-."),
    "éàç": ("éèêëàâäáãå", "çîïíôöóõøœ", "ùûüúñßæłš"),
    "123": ("1234567890-*=", ":+,&!?#()/<>^", "čžřęąśćńż.|"),
    "абв": ("йцукенгшщзхъ", "фывапролджэё", "ячсмитьбюії"),
}
_KEY_GAP = 5
_WORDS_ACROSS = 6
_IN_SIGHT = 80


class Keyboard:
    """Asks for one line of text. Each word begins with a capital, unless Shift is touched."""

    def __init__(self, screen: Screen, title: str, typed: Typed, play: Callable[[tuple[str, ...]], None]) -> None:
        self._screen = screen
        self._title = title
        self._typed = typed
        self._play = play
        self._text = typed.value
        self._layout = "123" if typed.digits else "abc"
        self._shifted = False
        self.problem = ""

    @property
    def _capitals(self) -> bool:
        return self._shifted != (not self._typed.words and (not self._text or self._text[-1] in " -"))

    def type(self, key: str) -> None:
        self.problem, self._shifted = "", False
        if key == "\n":
            self._finish()
        elif key == "\b":
            self._text = self._text[:-1]
        elif len(self._text) < self._typed.longest:
            self._text += key
        else:
            self.problem = tr("There is room for {most} characters.", most=self._typed.longest)

    def _finish(self) -> None:
        self._play((self._typed.action(self._text),))

    def _shift(self) -> None:
        self._shifted = not self._shifted

    def _use(self, layout: str) -> None:
        self._layout = layout

    def _key(self, char: str) -> Button:
        shown = char.upper() if self._capitals and len(char.upper()) == 1 else char
        return Button(shown, partial(self.type, shown), name=char, repeats=True)

    def _draw_words(self, painter: Painter, row: Box) -> None:
        """Those that begin with what has been typed of one."""
        begun = re.split(r"[^\w-]", self._text)[-1]
        before = self._text.removesuffix(begun)
        words = [word for word in self._typed.words if word.startswith(begun.lower())]
        for word, box in zip(words, row.columns(_WORDS_ACROSS, _KEY_GAP), strict=False):
            whole = (before + word + " " * (word[-1] != "("))[: self._typed.longest]
            parts.button(painter, box, Button(word, partial(setattr, self, "_text", whole)), size=17)

    def draw(self, painter: Painter) -> None:
        done = Button(tr("Done"), self._finish, primary=True)
        field, body = parts.header(painter, self._title, self._screen.back, action=done).cut_top(64, 0)
        parts.card(painter, field)
        text = self._text if len(self._text) <= _IN_SIGHT else "…" + self._text[-_IN_SIGHT:]
        words = field.inset(16, 0).middle(w=painter.width(text, 32, True) + 2)
        painter.text(text, words, 32, bold=True, smallest=14)
        painter.rect(words._replace(x=words.x + words.w + 1, w=2).middle(h=36), GOLD, 0)
        problem, body = body.cut_top(32, 0)
        painter.text(self.problem, problem, 16, RED, lines=2, smallest=11)
        if self._typed.words:
            row, body = body.cut_top(TARGET, _KEY_GAP)
            self._draw_words(painter, row)
        top, home, bottom = ([self._key(char) for char in row] for row in _LAYOUTS[self._layout])
        bottom.append(Button("", partial(self.type, "\b"), "erase", name=tr("Erase")))
        *rows, last = body.rows(4, _KEY_GAP)
        for row, keys in zip(rows, (top, home, bottom), strict=True):
            parts.buttons(painter, row.columns(len(keys), _KEY_GAP), keys, size=28, fill=RAISED)
        keys = [Button("", self._shift, "shift", primary=self._capitals, name=tr("Shift"))]
        keys += [Button(layout, partial(self._use, layout)) for layout in _LAYOUTS if layout != self._layout]
        keys.insert(2, Button(tr("space"), partial(self.type, " ")))
        parts.buttons(painter, last.columns([1, 1, 4, 1, 1], _KEY_GAP), keys)
