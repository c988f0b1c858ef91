"""A running countdown: the race across the middle of the screen, between low panels."""

from dataclasses import replace
from functools import partial

from companion.rules.text import clock_text
from companion.rules.view import Countdown
from companion.rules.view.moments import Race
from companion.table.countdown import shown_second
from companion.table.snapshot import GameShot
from ui.i18n.language import tr

from ..prompt.choices import choice_button
from ..prompt.news import draw_news, is_fresh
from ..screen import Screen
from ..toolkit import Box, Button, Painter, parts
from ..toolkit.motion import Pose
from ..toolkit.theme import GAP, GOLD, GREEN, LINE, MUTED, NIGHT, RAISED, RED, TEXT, WHITE, Colour, faded
from . import briefing, effects, mask_boards, moments, scenery
from .strip import draw_pool, menu_button, undo_button

_URGENT, _LAST = 30_000, 10_000
_PLATE = faded(NIGHT, 0.74)
_SIDE = 84  # of the buttons
_FOOT = 28
_THROB, _BEFORE_A_HINT = 900, 2000  # milliseconds


def draw_briefing(painter: Painter, screen: Screen, game: GameShot, countdown: Countdown) -> None:
    if game.lead_in_end is None:
        briefing.draw(painter, screen, game, countdown)
        return
    foot, scene = painter.area.inset(GAP).cut_bottom(56)
    scenery.draw_sky(painter, foot.y, scenery.DUSK)
    if race := countdown.race:
        scenery.draw_race(painter, screen, game, countdown, race, scene)
    number = game.lead_in(screen.now) or 1
    _draw_count(painter, screen, scene.middle(w=350), number, game.lead_in_end - 1000 * number, GOLD)
    parts.button(painter, foot.middle(w=180), Button(tr("Wait!"), partial(screen.press, "pause"), "pause"))


def draw(painter: Painter, screen: Screen, game: GameShot, countdown: Countdown) -> None:
    area, view, race = painter.area.inset(GAP), game.view, countdown.race
    far, rest = area.cut_top(mask_boards.LOW_PANEL, 4)
    near, scene = rest.cut_bottom(mask_boards.LOW_PANEL, 4)
    left = game.time_left(screen.now) or 0
    is_ending = left <= _LAST and not game.paused
    foot, middle = scene.inset(_SIDE + GAP, 0).cut_bottom(_FOOT, 2)
    with painter.turned(painter.area, screen.faces_away(view.turn)):
        if is_ending:
            scenery.draw_sky(painter, near.y, scenery.ALARM, stars=False)
        else:
            scenery.draw_sky(painter, near.y, scenery.DUSK, scenery.darkness(left, countdown.length))
        if race:
            scenery.draw_race(painter, screen, game, countdown, race, scene)
        if is_ending:
            second = shown_second(left)
            _draw_count(painter, screen, scene.middle(w=440), second, screen.now + left - 1000 * second, WHITE)
        else:
            _draw_middle(painter, screen, game, countdown, middle)
        if not is_ending or moments.is_warned(screen) or view.prompt:
            painter.rect(foot, faded(NIGHT, 0.8 * is_ending))
            _draw_foot(painter, screen, game, foot)
    if screen.is_flat or is_ending:
        _draw_corners(painter, screen, game, scene, race)
    mask_boards.draw_low_panels(painter, screen, game, far, near)
    _draw_buttons(painter, screen, game, scene)
    moments.draw_flights(painter, screen, game, scene)


def _draw_buttons(painter: Painter, screen: Screen, game: GameShot, scene: Box) -> None:
    """Undo and Next are where they are in the rest of the game, with the other two below them."""
    pause = Button(tr("Resume") if game.paused else tr("Pause"), partial(screen.press, "pause"), primary=game.paused)
    controls = [replace(choice_button(screen, each), icon="", primary=False) for each in game.view.controls[-1:]]
    row = scene.middle(h=60)
    for cut, upper, lower in (
        (Box.cut_left, [undo_button(screen, game)], menu_button(screen)),
        (Box.cut_right, controls, pause),
    ):
        box = cut(row, _SIDE)[0]
        parts.buttons(painter, [box], upper, size=18, fill=faded(RAISED, 0.94))
        parts.button(painter, box._replace(y=box.y + box.h + 6, h=54), lower, size=18, fill=faded(RAISED, 0.94))


def _shadowed(painter: Painter, text: str, box: Box, size: float, colour: Colour) -> None:
    painter.text(text, box, size, colour, bold=True, smallest=size / 3, shadow=_PLATE)


def _draw_count(painter: Painter, screen: Screen, box: Box, number: int, since: int, colour: Colour) -> None:
    """One huge number. Lying flat, each side of the table gets its own."""
    for index, half in enumerate(box.columns(2, 0) if screen.is_flat else [box]):
        with (
            painter.turned(half, screen.is_flat and index == 0),
            effects.moving(painter, screen, half, since, 450, lambda share: Pose(size=1 + 0.12 * (1 - share) ** 2)),
        ):
            _shadowed(painter, _numeral(screen, number), half, 280, colour)


def _draw_middle(painter: Painter, screen: Screen, game: GameShot, countdown: Countdown, room: Box) -> None:
    left, race = game.time_left(screen.now) or 0, countdown.race
    clock, below = room.cut_top(94, 0)
    told, row = game.told(screen.now), below.cut_bottom(56)[0]
    if race:
        scenery.draw_ward(painter, race, below._replace(h=below.h + 2))
    if told and not told.moment.sides:
        moments.draw_emblem(painter, screen, told, below)
    since = told.at if told and told.moment.kind == "minute" else screen.now - _THROB
    with effects.moving(painter, screen, clock, since, _THROB, lambda share: Pose(size=1 + 0.25 * (1 - share) ** 2)):
        _shadowed(painter, clock_text(left), clock, 112, _clock_colour(game, left))
    is_duel = told and told.moment.sides and moments.draw_card(painter, screen, game, below.middle(w=500))
    if race and not is_duel:
        _draw_needs(painter, screen, race, row.cut_left(200)[0])
        _draw_pace(painter, screen, game, countdown, race, row.cut_right(200)[0])


def _draw_corners(painter: Painter, screen: Screen, game: GameShot, scene: Box, race: Race | None) -> None:
    """The time and the needs again, for the side of the table that the scene is not facing."""
    left, top = game.time_left(screen.now) or 0, scene.cut_top(50)[0].inset(0, 2)
    is_upside_down = screen.is_flat and not screen.faces_away(game.view.turn)
    if screen.is_flat:
        with painter.turned(box := top.cut_left(_SIDE + 6)[0], is_upside_down):
            painter.rect(box, _PLATE)
            painter.text(clock_text(left), box, 42, _clock_colour(game, left), bold=True)
    if race:
        with painter.turned(box := top.cut_right(_SIDE + 6)[0], is_upside_down):
            painter.rect(box, _PLATE)
            piece, count = box.inset(5, 0).cut_left(34, 0)
            painter.art(race.piece, piece, 34)
            painter.text(_numeral(screen, race.count), count, 38, bold=True)


def _clock_colour(game: GameShot, left: int) -> Colour:
    return MUTED if game.paused else RED if left <= _URGENT else GOLD


def _numeral(screen: Screen, number: int) -> str:
    """Seen across the table, a bare 6 is a 9."""
    return f"{number}." if screen.is_flat and number in (6, 9) else str(number)


def _draw_needs(painter: Painter, screen: Screen, race: Race, box: Box) -> None:
    painter.rect(box, _PLATE)
    piece, rest = box.inset(6, 0).cut_left(48, 4)
    count, words = rest.cut_left(painter.width(str(race.count), 46, True), 6)
    painter.art(race.piece, piece, 48)
    painter.text(str(race.count), count, 46, bold=True)
    painter.text(screen.say(race.needs), words.middle(w=76), 17, lines=2, smallest=11)


def _draw_pace(painter: Painter, screen: Screen, game: GameShot, countdown: Countdown, race: Race, box: Box) -> None:
    """Whose turn it is, over a bar of what is done, on which a notch shows how much of the time has gone."""
    painter.rect(box, _PLATE)
    left, view = game.time_left(screen.now) or 0, game.view
    is_on_pace = 1 - left / countdown.length <= race.on_pace_until
    colour = GOLD if not race.on_pace_until else GREEN if is_on_pace else RED
    words, bar = box.inset(10, 4).cut_top(34, 2)
    if race.on_pace_until:
        verdict = tr("On pace") if is_on_pace else tr("Hurry!")
        place, words = words.cut_right(
            min(80, painter.width(verdict, 18, True)) if view.turn is not None else words.w, 4
        )
        painter.text(verdict, place, 18, colour, bold=True, lines=2)
    if view.turn is not None:
        marker, name = words.cut_left(16, 3)
        painter.icon("play", marker, 16, GOLD)
        painter.text(screen.say(view.panel_of(view.turn).title), name, 25, bold=True, align="left", smallest=12)
    bar = bar.middle(h=8)
    painter.rect(bar, LINE, 4)
    painter.rect(bar._replace(w=bar.w * race.done / race.total), colour, 4)
    painter.rect(Box(bar.x + (bar.w - 3) * max(0, 1 - left / countdown.length), bar.y - 3, 3, 14), TEXT, 1)


def _draw_foot(painter: Painter, screen: Screen, game: GameShot, foot: Box) -> None:
    view, is_news = game.view, screen.now < screen.snapshot.latest_at + _BEFORE_A_HINT
    if view.pool:
        box, foot = foot.cut_right(min(foot.w / 2, 80 + 48 * len(view.pool)))
        draw_pool(painter, box, screen, view)
    if view.prompt and not view.prompt.optional:
        painter.text(screen.say(view.prompt.title), foot, 21, GOLD, bold=True)
    elif game.paused and not is_fresh(screen):
        painter.text(tr("Paused"), foot, 21, bold=True)
    elif (told := game.told(screen.now)) and not told.moment.sides and not moments.is_warned(screen):
        screen.redraw_at(told.until)
        painter.text(
            "   ".join(filter(None, map(screen.say, (told.moment.title, told.moment.detail)))),
            foot,
            22,
            GOLD,
            bold=True,
            smallest=12,
        )
    elif moments.is_warned(screen) or is_news or not moments.draw_hint(painter, screen, foot):
        draw_news(painter, foot, screen, 17)
