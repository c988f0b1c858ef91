"""The strip between the panels: Undo, the menu, what to do next, the clocks and the game's controls."""

from dataclasses import replace
from functools import partial

from companion.rules.text import clock_text
from companion.rules.view import Panel, Tally, Timer, Track, View
from companion.table.snapshot import GameShot
from ui.i18n.language import tr

from ..pages.menu import open_menu
from ..prompt.choices import choice_button
from ..prompt.news import draw_news, is_fresh
from ..screen import Screen
from ..toolkit import Box, Button, Painter, parts
from ..toolkit.theme import GOLD, LINE, MUTED, NIGHT, PANEL, RED, TEXT
from . import moments
from .tallies import draw_tally, tally_width

_URGENT = 10_000
_TRACK = 34


def height(view: View) -> float:
    if not any(panel.scores for panel in view.panels):
        return 104
    return 60 + _TRACK * (bool(view.track) + bool(view.pool))


def undo_button(screen: Screen, game: GameShot) -> Button:
    return Button(tr("Undo"), partial(screen.press, "undo") if game.can_undo else None)


def menu_button(screen: Screen) -> Button:
    return Button(tr("Menu"), partial(open_menu, screen, "game"))


def draw(painter: Painter, strip: Box, screen: Screen, game: GameShot) -> None:
    view = game.view
    if view.track:
        track, strip = strip.cut_top(_TRACK, 0)
        _draw_track(painter, track, screen, view, view.track)
    if view.pool and any(panel.scores for panel in view.panels):
        row, strip = strip.cut_top(_TRACK, 0)
        shared = (f"{screen.say(held.label)}  {parts.numeral(held.count)}" for held in view.pool)
        painter.text("   ·   ".join(shared), row.cut_bottom(4, 0)[1], 22, GOLD, bold=True, smallest=11)
    strip = _draw_buttons(painter, strip, screen, game)
    running = [timer for timer in view.timers if timer.deadline is not None]
    for timer in running:
        box, strip = strip.cut_right(104 if len(running) == 1 else 72, 4)
        _draw_timer(painter, box.middle(h=64), screen, game, timer)
    if view.phases:
        painter.target(tr("Step"), strip, partial(screen.play, "step"))
    else:
        painter.target(tr("Log"), strip, partial(open_menu, screen, "log"))
    with painter.turned(strip, screen.faces_away(view.turn)):
        if not moments.draw_card(painter, screen, game, strip.inset(0, -3)):
            (_draw_phases if view.phases else _draw_words)(painter, strip, screen, view)
    moments.draw_flights(painter, screen, game, strip)


def _draw_words(painter: Painter, strip: Box, screen: Screen, view: View) -> None:
    if strip.h < 100:
        headline, news = strip.rows([1, 1 if screen.snapshot.latest else 0], 0)
        painter.text(screen.say(view.headline), headline, 22, bold=True, lines=2, smallest=12)
        draw_news(painter, news, screen, 15)
    else:
        headline, news, pool = strip.rows([36, 38, 30], 0)
        painter.text(screen.say(view.headline), headline, 26, bold=True, lines=2, smallest=14)
        draw_news(painter, news, screen)
        if not moments.draw_hint(painter, screen, pool):
            draw_pool(painter, pool, screen, view)


def _draw_buttons(painter: Painter, strip: Box, screen: Screen, game: GameShot) -> Box:
    """Returns the room between them."""
    box, strip = strip.cut_left(76)
    parts.button(painter, box.middle(h=64), undo_button(screen, game), size=18)
    box, strip = strip.cut_left(72)
    if game.can_redo and box.h > 100:
        redo = Button(tr("Redo"), partial(screen.press, "redo"))
        parts.buttons(painter, box.rows(2), [redo, menu_button(screen)], size=18)
    else:
        parts.button(painter, box.middle(h=64), menu_button(screen), size=18)
    for control in sorted(game.view.controls, key=lambda control: not control.primary):
        box, strip = strip.cut_right(96 if control.primary else 88)
        parts.button(painter, box.middle(h=64), replace(choice_button(screen, control), icon="", detail=""), size=18)
    return strip


def _draw_phases(painter: Painter, strip: Box, screen: Screen, view: View) -> None:
    row, foot = strip.cut_top(26, 0)
    labels = {-1: tr("Round {n}", n=view.round), **dict(enumerate(map(screen.say, view.phases)))}
    if sum(painter.width(label, 16, True) + 10 for label in labels.values()) > row.w:
        labels = {-1: labels[-1], view.phase: f"{labels[view.phase]}  {view.phase + 1}/{len(view.phases)}"}
    widths = [painter.width(label, 18, True) + 10 for label in labels.values()]
    for box, (phase, label) in zip(row.middle(w=sum(widths) * 1.15).columns(widths, 0), labels.items(), strict=True):
        colour = TEXT if phase < 0 else GOLD if phase == view.phase else MUTED
        painter.text(label, box, 18, colour, bold=colour != MUTED, smallest=11)
    if is_fresh(screen):
        draw_news(painter, foot, screen, 15)
    else:
        painter.text(screen.say(view.headline), foot, 15, MUTED, lines=2, smallest=11)


def _draw_timer(painter: Painter, box: Box, screen: Screen, game: GameShot, timer: Timer) -> None:
    """Where all play at once, a tap hands the chess clock on. Any other tap pauses."""
    passes = timer.kind == "chess" and game.view.turn is None and not game.paused
    left = game.timer_left(timer, screen.now)
    painter.rect(box, PANEL if left else RED)
    painter.target(
        tr("Pass the clock") if passes else screen.say(timer.label),
        box,
        partial(screen.press, "clock pass" if passes else "pause"),
    )
    with painter.turned(box, screen.faces_away(game.view.turn if timer.seat is None else timer.seat)):
        label, digits = box.inset(4, 3).cut_top(16, 0)
        ink = NIGHT if not left else MUTED if game.paused else RED if left <= _URGENT else GOLD
        painter.text(screen.say(timer.label), label, 13, MUTED if left else NIGHT, smallest=10)
        painter.text(clock_text(left), digits, 36, ink, bold=True, smallest=14)


def _draw_track(painter: Painter, box: Box, screen: Screen, view: View, track: Track) -> None:
    line = box.inset(24, 0)._replace(y=box.y + 20, h=4)
    scores = [panel.scores[0].value for panel in view.panels if panel.scores]

    def at(value: float, y: float, width: float = 20) -> Box:
        return Box(line.x + line.w * max(0, min(1, value / track.end)) - width / 2, y - 9, width, 18)

    painter.rect(line, LINE, 2)
    painter.rect(line._replace(w=at(max(scores), 0, 0).x - line.x), GOLD, 2)
    for mark in track.marks or (Tally("flag", track.end, view.title),):
        colour = GOLD if max(scores) >= mark.count else MUTED
        label = at(mark.count, box.y + 6, 22 + painter.width(str(mark.count), 14, True))
        icon, number = label._replace(x=min(label.x, box.x + box.w - label.w)).cut_left(18, 2)
        painter.icon(mark.icon, icon, 16, colour)
        painter.text(str(mark.count), number, 14, colour, bold=True, align="left")
        painter.rect(at(mark.count, line.y + 2, 2).middle(h=12), colour, 0)
    for value in sorted(set(scores)):
        sharing = [panel for panel in view.panels if panel.scores and panel.scores[0].value == value]
        place = at(value, line.y + 2)
        painter.icon("disc", place, 20, (len(sharing) == 1 and screen.colour_of(sharing[0].seat)) or TEXT)
        initial = _initial(screen, view, sharing[0]) if len(sharing) == 1 else f"×{len(sharing)}"
        painter.text(initial, place, 13 if len(initial) == 1 else 11, NIGHT, bold=True, smallest=9)


def _initial(screen: Screen, view: View, panel: Panel) -> str:
    name = screen.say(panel.title)
    return name[: 1 + any(screen.say(other.title)[0] == name[0] for other in view.panels if other is not panel)]


def draw_pool(painter: Painter, box: Box, screen: Screen, view: View) -> None:
    label = screen.say(view.pool_label)
    if not view.pool:
        painter.text(label and tr("{pool}: empty", pool=label), box, 15, MUTED)
        return
    size = 18 if len(view.pool) <= 5 else 14
    widths = [painter.width(label, 15) + 1, *(tally_width(painter, tally, size) for tally in view.pool)]
    caption, *places = box.middle(w=sum(widths) + 10 * len(view.pool)).columns(widths, 10)
    painter.text(label, caption, 15, MUTED)
    for place, tally in zip(places, view.pool, strict=True):
        draw_tally(painter, place, tally, size)
