"""The result."""

from companion.rules.view import Ending
from companion.snapshot import GameShot
from companion.table import Table
from ui.language import tr

from .. import parts
from ..painter import Painter
from ..parts import Button
from ..screen import Screen
from ..theme import GAP, GOLD, MUTED, TEXT
from .boards import menu_button, undo_button
from .log import Log
from .prompt import choice_button
from .starter import WhoStarts


def draw(painter: Painter, screen: Screen, game: GameShot, ending: Ending) -> None:
    foot, body = painter.area.inset(GAP).cut_bottom(72)
    if ending.choices:
        row, body = body.cut_bottom(72, 16)
        specs = [choice_button(screen, choice) for choice in ending.choices]
        parts.buttons(painter, row.middle(w=380 * len(specs)).columns(len(specs)), specs, size=24)
    shares = [116, 76, *[34] * len(ending.lines)]
    emblem, title, *lines = body.inset(24, 0).middle(h=sum(shares)).rows(shares, 0)
    colour = GOLD if ending.won else MUTED
    painter.icon("ether" if ending.won else "flag", emblem, emblem.h * 0.9, colour)
    painter.text(screen.say(ending.title), title, 52, GOLD if ending.won else TEXT, bold=True, lines=2, smallest=20)
    for box, line in zip(lines, ending.lines, strict=True):
        painter.text(screen.say(line), box, 23, TEXT if ending.won else MUTED)
    specs = [
        undo_button(screen, game),
        menu_button(screen),
        Button(tr("Log"), lambda: screen.open(Log(screen))),
        Button(tr("Home"), lambda: screen.ask(Table.leave)),
        Button(tr("Rematch"), lambda: screen.open(WhoStarts(screen, game.setup)), primary=True),
    ]
    parts.buttons(painter, foot.columns([1, 1, 1, 1, 2]), specs, size=20)
