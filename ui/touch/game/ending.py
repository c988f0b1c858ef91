"""The result."""

from functools import partial

from companion.rules.view import Choice, Ending
from companion.rules.view.forms import Score
from companion.table.snapshot import GameShot
from companion.table.table import Table
from ui.i18n.language import tr

from ..pages.menu import open_menu
from ..prompt.choices import choice_button, choose
from ..prompt.grids import draw_grid
from ..prompt.names import draw_name
from ..screen import Screen
from ..toolkit import Box, Button, Pager, Painter, parts
from ..toolkit.theme import GAP, GOLD, MUTED, PANEL, TEXT, WHITE, faded, from_hex
from . import effects, scenery
from .glance import Glance
from .strip import menu_button, undo_button
from .tale import draw_tale

_SETTLING = 700  # milliseconds in which a tap was still meant for the game that has just ended
_CORNER = 128
_LEADERS = 5


class Result:
    """Who won, with the final scores and the ways on from there."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._pager = Pager()
        self._glance = Glance(screen)

    def draw(self, painter: Painter, game: GameShot, ending: Ending, *, was_racing: bool) -> None:
        screen = self._screen
        foot, body = painter.area.inset(GAP).cut_bottom(56 if ending.grid else 72)
        self._glance.follow()
        told = game.told(screen.now)
        if ending.art:
            tint = WHITE if ending.won else from_hex("5f5a96")
            scenery.draw_sky(painter, foot.y, scenery.DAWN if ending.won else scenery.DUSK, tint, stars=not ending.won)
        body = self._draw_standings(painter, body)
        if ending.choices and not ending.art:
            row, body = body.cut_bottom(foot.h, GAP if ending.grid else 16)
            specs = [choice_button(screen, choice) for choice in ending.choices]
            parts.buttons(painter, row.middle(w=380 * len(specs)).columns(len(specs)), specs, size=foot.h / 3)
        top = body
        if ending.art:
            draw_tale(painter, screen, ending, body, told.at if told else None)
        elif ending.grid:
            verdict, body = body.cut_top(56 + 22 * len(ending.lines), 4)
            self._draw_small_verdict(painter, verdict, ending)
            draw_grid(painter, body, screen, ending.grid, self._pager, self._open_total)
        else:
            self._draw_verdict(painter, body, ending)
        self._draw_corners(painter, top, game)
        is_alone = len(game.setup.names) == 1
        rematch = partial(screen.play, "rematch") if is_alone else partial(open_menu, screen, "starter")
        specs = [
            undo_button(screen, game),
            menu_button(screen),
            Button(tr("Log"), partial(open_menu, screen, "log")),
            Button(tr("Chart"), partial(open_menu, screen, f"play.chart {game.uuid}")),
            Button(tr("Home"), lambda: screen.ask(Table.leave)),
            Button(tr("Rematch"), rematch, primary=True),
        ]
        parts.buttons(painter, foot.columns([1, 1, 1, 1, 1, 1.7]), specs, size=20)
        if told and ending.won:
            effects.confetti(painter, screen, told.at, told.until)
        settled = screen.snapshot.latest_at + _SETTLING
        was_tapping = any(len(change.depths) > 1 for change in game.changes.values())
        if (was_racing or was_tapping) and screen.now < settled:
            painter.targets.clear()
            screen.redraw_at(settled)

    def _open_total(self, cell: Score, _title: str) -> None:
        choose(self._screen, Choice(cell.label, opens=cell.opens))

    def _draw_corners(self, painter: Painter, body: Box, game: GameShot) -> None:
        screen, top = self._screen, body.cut_top(parts.HEADER)[0]
        specs = [
            Button(tr("Tonight"), partial(open_menu, screen, "tonight"), "trophy"),
            Button("BG Stats", partial(open_menu, screen, f"play.code {game.uuid}"), "phone"),
        ]
        parts.buttons(painter, [top.cut_left(_CORNER)[0], top.cut_right(_CORNER)[0]], specs, size=17)

    def _draw_standings(self, painter: Painter, body: Box) -> Box:
        """Tonight's leaders in one line, while a night is on. Returns the room that is left."""
        night = self._glance.night
        if night is None or not night.standings:
            return body
        row, body = body.cut_bottom(30, 4)
        label, row = row.cut_left(painter.width(tr("Tonight"), 16) + 12)
        painter.text(tr("Tonight"), label, 16, MUTED)
        shown = night.standings[:_LEADERS]
        for standing, box in zip(shown, row.columns(max(3, len(shown)), 4), strict=False):
            painter.rect(box, PANEL, 8)
            total, name = box.inset(8, 0).cut_right(painter.width(standing.total_text, 18, True), 4)
            if standing.honour:
                badge, name = name.cut_right(26, 2)
                painter.icon("ether", badge, 23, GOLD)
            draw_name(painter, name, standing.name, standing.colour, 16)
            painter.text(standing.total_text, total, 18, GOLD if standing.name in night.champions else TEXT, bold=True)
        return body

    def _draw_verdict(self, painter: Painter, body: Box, ending: Ending) -> None:
        say, shares = self._screen.say, [116, 76, *[34] * len(ending.lines)]
        emblem, title, *lines = body.inset(24, 0).middle(h=sum(shares)).rows(shares, 0)
        if ending.won:
            painter.glow(emblem, 300, faded(GOLD, 0.5), has_rays=True)
        painter.icon(ending.icon if ending.won else "flag", emblem, emblem.h * 0.9, GOLD if ending.won else MUTED)
        painter.text(say(ending.title), title, 52, GOLD if ending.won else TEXT, bold=True, lines=2, smallest=20)
        for box, line in zip(lines, ending.lines, strict=True):
            painter.text(say(line), box, 23, TEXT if ending.won else MUTED)

    def _draw_small_verdict(self, painter: Painter, box: Box, ending: Ending) -> None:
        say = self._screen.say
        top, *lines = box.inset(16, 0).rows([56, *[22] * len(ending.lines)], 0)
        emblem, title = (
            top.inset(_CORNER - GAP, 0).middle(w=painter.width(say(ending.title), 42, True) + 62).cut_left(48, 12)
        )
        painter.icon(ending.icon if ending.won else "flag", emblem, 44, GOLD if ending.won else MUTED)
        painter.text(say(ending.title), title, 42, GOLD if ending.won else TEXT, bold=True, lines=2, smallest=16)
        for row, line in zip(lines, ending.lines, strict=True):
            painter.text(say(line), row, 17, MUTED, smallest=11)
