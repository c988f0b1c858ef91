"""An ending that has a picture: the picture, its words, and the story of the game in a few figures."""

from companion.rules.view import Ending, Fact

from ..prompt.choices import choice_button
from ..screen import Screen
from ..toolkit import Box, Painter, parts
from ..toolkit.motion import Pose
from ..toolkit.theme import GAP, GOLD, MUTED, NIGHT, RAISED, TEXT, faded
from . import effects
from .mask_boards import LOW_PANEL

_CORNERS = 136  # kept free for the buttons on each side of the title
_ENTRANCE = 1400  # milliseconds
_PLATE = faded(NIGHT, 0.74)


def draw_tale(painter: Painter, screen: Screen, ending: Ending, room: Box, since: int | None) -> None:
    """`since` is when it ended, if that was just now."""
    start = screen.now - 10 * _ENTRANCE if since is None else since
    title, room = room.cut_top(parts.HEADER, 6)
    picture, right = room.cut_left(min(room.h, room.w * 0.42))
    if ending.won:
        effects.rays(painter, screen, picture, picture.w * 1.9, start, 5000, 0.8)

    def enter(share: float) -> Pose:
        """She rises if she is freed, and sinks if she is not."""
        rest = (1 - share) ** 3
        return Pose(0, (70 if ending.won else -70) * rest, 1 - 0.3 * rest, min(1, 0.3 + 3 * share))

    with effects.moving(painter, screen, picture, start, _ENTRANCE, enter):
        painter.art(ending.art, picture, picture.w)
    painter.text(
        screen.say(ending.title), title.inset(_CORNERS, 0), 48, GOLD if ending.won else TEXT, bold=True, smallest=18
    )
    # These replace or win a game, so they keep clear of where the race's panels were.
    row, right = right._replace(h=min(right.h, painter.area.h - LOW_PANEL - GAP - right.y)).cut_bottom(56)
    specs = [choice_button(screen, choice) for choice in ending.choices]
    parts.buttons(painter, row.columns(len(specs) or 1), specs, size=18, fill=RAISED)
    words, figures = right.rows([1, 1.5])
    painter.rect(words, _PLATE)
    first, *others = words.inset(12, 4).rows([2, *[1] * (len(ending.lines) - 1)], 0)
    for box, line in zip([first, *others], ending.lines, strict=True):
        painter.text(screen.say(line), box, 20, TEXT if box is first else GOLD, lines=2, smallest=12)
    for index, (box, fact) in enumerate(zip(figures.columns(len(ending.story) or 1), ending.story, strict=False)):
        with effects.moving(painter, screen, box, start + 500 + 350 * index, 300, _turn_up):
            _draw_figure(painter, screen, fact, box)


def _turn_up(share: float) -> Pose:
    return effects.pop(share)._replace(alpha=share)


def _draw_figure(painter: Painter, screen: Screen, fact: Fact, box: Box) -> None:
    ink = NIGHT if fact.active else TEXT
    painter.rect(box, GOLD if fact.active else _PLATE)
    icon, label, value, detail = box.inset(6).middle(h=150).rows([40, 24, 46, 22], 0)
    painter.icon(fact.icon, icon, min(36, icon.h - 4), NIGHT if fact.active else GOLD)
    painter.text(screen.say(fact.label), label, 17, ink, smallest=11)
    painter.text(screen.say(fact.value), value, 40, ink, bold=True, lines=2, smallest=13)
    painter.text(screen.say(fact.detail), detail, 16, NIGHT if fact.active else MUTED, smallest=11)
