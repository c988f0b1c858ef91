"""The top of a panel: whose it is, what they hold, and their running change."""

from functools import partial

from companion.rules.engine.scoring import signed
from companion.rules.text import clock_text
from companion.rules.view import Panel
from companion.table import hands
from companion.table.snapshot import GameShot

from ..prompt.choices import choose
from ..prompt.scores import beside_the_main_score, under_the_main_score
from ..screen import Screen
from ..toolkit import Box, Painter, parts, theme
from ..toolkit.theme import GOLD, MUTED, NIGHT, TEXT
from .tallies import draw_tally, tally_width

_ONE_LINE_FROM = 300


def draw_heading(painter: Painter, head: Box, screen: Screen, game: GameShot, panel: Panel) -> None:
    name, width = screen.say(panel.title), head.w
    head = _draw_change(painter, head, screen, game, panel)
    if panel.select:
        painter.target(name, head, partial(choose, screen, panel.select))
    status = _status(screen, game, panel, width) if head.w == width or width >= _ONE_LINE_FROM else ""
    rest = head.inset(16 if width >= _ONE_LINE_FROM else 9, 0)
    if width >= _ONE_LINE_FROM or (not status and head.w == width and len(panel.held) <= width // 120):
        if status:
            box, rest = rest.cut_right(min(painter.width(status, 17) + 1, rest.w * (0.55 if panel.scores else 0.45)))
            painter.text(status, box, 17, MUTED, align="right", lines=2)
        rest = _draw_held(painter, rest, panel, 16 if len(panel.held) < 4 else 12)
    elif head.w == width and (status or panel.held):
        below, rest = rest.cut_top(2, 0)[1].cut_bottom(18, 0)
        painter.text(status, _draw_held(painter, below, panel, 13), 14, MUTED, align="left", smallest=10)
    if panel.active or panel.out:
        marker, rest = rest.cut_left(16, 5)
        painter.icon(
            "skull" if panel.out else "play", marker, 18 if panel.out else 16, theme.RED if panel.out else GOLD
        )
    rest = rest.middle(h=head.h - 8)  # a name in two lines keeps clear of the colour stripe
    painter.text(name, rest, 23, MUTED if panel.out else TEXT, bold=True, align="left", lines=2, smallest=12)


def _status(screen: Screen, game: GameShot, panel: Panel, width: float) -> str:
    unseen = () if beside_the_main_score(panel, width) or under_the_main_score(panel) else panel.scores[1:3]
    is_ambiguous = len(panel.scores) > 1 or bool(panel.scores and game.view.pool)
    seats = (panel.seat, *panel.teammates)
    words = [
        *(clock_text(game.timer_left(timer, screen.now)) for timer in game.view.timers if timer.seat in seats),
        screen.say(panel.status or (panel.scores[0].label if is_ambiguous else None)),
        *(f"{screen.say(score.label)} {parts.numeral(score.value)}" for score in unseen),
    ]
    return " · ".join(filter(None, words))


def _draw_held(painter: Painter, room: Box, panel: Panel, size: float) -> Box:
    """From the right. Returns what is left."""
    for held in reversed(panel.held):
        box, room = room.cut_right(tally_width(painter, held, size), size / 2)
        draw_tally(painter, box, held, size)
    return room


def _draw_change(painter: Painter, head: Box, screen: Screen, game: GameShot, panel: Panel) -> Box:
    """A tap on it takes it back. Returns the room beside it."""
    running = [score for score in panel.scores if game.running_change(score, screen.now)]
    if not running:
        return head
    score = max(running, key=lambda score: game.changes[score.change].until)
    shown = signed(game.running_change(score, screen.now))
    box, head = head.cut_right(min(head.w - theme.TARGET, 108, head.w / 2), 0)
    painter.rect(box.inset(5), GOLD, 9)
    inner = box.inset(9, 0)
    if box.w > 90:
        icon, inner = inner.cut_right(20, 2)
        painter.icon("undo", icon, 17, NIGHT)
    painter.text(shown, inner, 28, NIGHT, bold=True, smallest=11)
    take_back = partial(screen.ask, partial(hands.take_back, score=score.change))
    painter.target(f"{screen.say(panel.title)}: {shown}", box, take_back)
    return head
