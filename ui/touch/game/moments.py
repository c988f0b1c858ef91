"""Moments over the game in play: pieces that fly to their places, and a card that tells the rest. It hides no panel."""

import math
from functools import partial

from companion.rules.view.moments import Side
from companion.table.snapshot import GameShot
from companion.table.staging import Staged

from ..prompt.news import is_fresh
from ..screen import Screen
from ..toolkit import Box, Painter, theme
from ..toolkit.motion import GONE, Pose
from ..toolkit.theme import GOLD, MUTED, NIGHT, TEXT, faded, from_hex
from . import effects

_CARD = from_hex("241b4d")
_MASK, _STONE = 124, 60  # as large as each is shown before it flies
_EMBLEM_FOR = 2000  # milliseconds


def lands_at(staged: Staged) -> int:
    return staged.until - 500


def place_of(staged: Staged) -> tuple[int | None, str, int | None]:
    """The key that a piece's place is marked with. One that is only kept has no socket."""
    moment = staged.moment
    return moment.seat, moment.art, None if moment.kind == "keep" else moment.socket


def draw_flights(painter: Painter, screen: Screen, game: GameShot, start: Box) -> None:
    for staged in game.on_stage(screen.now):
        if staged.is_piece and place_of(staged) in painter.marks and effects.is_to_come(screen, staged.until):
            box, is_upside_down = painter.marks[place_of(staged)]
            size = _MASK if staged.moment.kind == "gain" else _STONE
            colour = theme.icon_colour(staged.moment.art)
            course = partial(_flight, start, box, size, 180 * is_upside_down)
            with effects.moving(painter, screen, start, staged.at - 1, lands_at(staged) - staged.at, course):
                painter.glow(start, size * 2, colour)
                painter.art(staged.moment.art, start, size)
            effects.burst(painter, screen, box, lands_at(staged), 18 + box.h * 0.7, colour)


def _flight(start: Box, end: Box, size: float, degrees: float, share: float) -> Pose:
    if not 0 < share < 1:
        return GONE
    shown, flown = effects.part(share, 0, 0.25), effects.smooth(effects.part(share, 0.55 if size == _MASK else 0.25, 1))
    across, down = (to - at for at, to in zip(start.centre, end.centre, strict=True))
    arc = math.sin(math.pi * flown) * math.copysign(50, across)
    scale = effects.pop(shown).size + (end.h / size - 1) * flown
    return Pose(across * flown + arc, down * flown, scale, 1, degrees)


def is_warned(screen: Screen) -> bool:
    """Whether there is a refusal or an alert to read, which nothing may cover."""
    latest = screen.snapshot.latest
    return bool(latest and is_fresh(screen) and (latest.refused or any(news.alert for news in latest.news)))


def draw_card(painter: Painter, screen: Screen, game: GameShot, box: Box) -> bool:
    """The moment that is being told, if there is one and no warning has come since. Says whether there was."""
    staged, latest = game.told(screen.now), screen.snapshot.latest
    if not staged or staged.moment.kind == "reveal" or (is_warned(screen) and latest and not latest.moments):
        return False
    moment = staged.moment
    screen.redraw_at(staged.until)
    with effects.moving(painter, screen, box, staged.at, 0 if moment.kind == "take" else 260, effects.pop):
        painter.rect(box, MUTED if moment.kind in ("miss", "out") else GOLD, 14)
        painter.rect(box.inset(2), _CARD, 12)
        (_draw_duel if moment.sides else _draw_words)(painter, screen, staged, box.inset(8, 3))
    return True


def draw_emblem(painter: Painter, screen: Screen, staged: Staged, box: Box) -> None:
    """Where there is no room for a card, the picture of a glad moment comes and goes."""

    def come_and_go(share: float) -> Pose:
        return effects.pop(effects.part(share, 0, 0.15))._replace(alpha=1 - effects.part(share, 0.8, 1))

    if staged.moment.kind not in ("miss", "minute") and effects.is_to_come(screen, staged.at + _EMBLEM_FOR):
        with effects.moving(painter, screen, box, staged.at, _EMBLEM_FOR, come_and_go):
            painter.glow(box, 300, GOLD, has_rays=True)
            painter.art(staged.moment.art, box, box.h * 1.1)


def _draw_words(painter: Painter, screen: Screen, staged: Staged, box: Box) -> None:
    moment = staged.moment
    title, detail = screen.say(moment.title), screen.say(moment.detail)
    size = min(32, box.h * 0.56)
    widest = max(painter.width(title, size, True), painter.width(detail, 18))
    emblem, words = box.middle(w=box.h + 12 + widest).cut_left(box.h)
    is_glad = moment.kind not in ("miss", "out")
    if is_glad:
        effects.rays(painter, screen, emblem, box.h * 1.5, staged.at, staged.until - staged.at, 0.8)
    _draw_art(painter, moment.art, emblem, box.h * 0.92, GOLD if is_glad else MUTED)
    if detail:
        words, below = words.rows([2.4, 1], 0)
        painter.text(detail, below, 18, TEXT)
    painter.text(title, words, size, GOLD if is_glad else TEXT, bold=True, lines=2, smallest=14)


def _draw_art(painter: Painter, name: str, box: Box, size: float, colour: theme.Colour) -> None:
    """An icon fills its square less than a picture does."""
    painter.icon(name, box, size / 1.15, colour)


def _draw_duel(painter: Painter, screen: Screen, staged: Staged, box: Box) -> None:
    moment = staged.moment
    foot, top = box.cut_bottom(25, 0)
    for index, (half, side) in enumerate(zip(top.columns(2, 10), moment.sides, strict=True)):
        _draw_side(painter, screen, half, side, is_left=index == 0)
    said = " · ".join(filter(None, (screen.say(moment.title), screen.say(moment.detail))))
    if moment.art:
        prize, foot = foot.middle(w=painter.width(said, 20, True) + 34).cut_right(28, 4)
        _draw_art(painter, moment.art, prize, 26, GOLD)
    painter.text(said, foot, 20, GOLD, bold=True, smallest=11)


def _draw_side(painter: Painter, screen: Screen, box: Box, side: Side, *, is_left: bool) -> None:
    """The two totals face each other in the middle."""
    inner, outer = (Box.cut_right, Box.cut_left) if is_left else (Box.cut_left, Box.cut_right)
    total, rest = inner(box.inset(0, 2), 68, 4)
    face, words = outer(rest, 48, 4)
    _draw_art(painter, side.art, face, 52, faded(TEXT, 1 if side.won else 0.5))
    name, added = words.middle(h=52).rows(2, 0)
    painter.text(screen.say(side.name), name, 19, TEXT if side.won else MUTED, bold=True, smallest=11)
    painter.rect(total, GOLD if side.won else faded(NIGHT, 0.7), 12)
    if side.roll is None:
        painter.icon("crown" if side.won else "close", total, 40, NIGHT if side.won else MUTED)
    else:
        painter.text(side.sum_text.partition(" =")[0], added, 21, TEXT if side.won else MUTED)
        painter.text(str(side.roll + side.bonus), total, 56, NIGHT if side.won else MUTED, bold=True, smallest=20)


def draw_hint(painter: Painter, screen: Screen, box: Box) -> bool:
    """Says whether there is one."""
    if hint := screen.say(screen.snapshot.hint):
        pill = box.middle(w=painter.width(hint, 16) + 46)
        painter.rect(pill, from_hex("17483f"), 10)
        bulb, words = pill.inset(8, 0).cut_left(20, 4)
        painter.icon("bulb", bulb, 19, theme.GREEN)
        painter.text(hint, words, 16, lines=2, smallest=11)
    return bool(hint)
