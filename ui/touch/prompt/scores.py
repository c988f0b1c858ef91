"""A panel's scores: a tap is 1, holding steps by 5, and a tap on the number opens a keypad."""

from collections.abc import Callable
from functools import partial

from companion.rules.view import Panel
from companion.rules.view.forms import Score
from ui.i18n.language import tr

from ..screen import Screen
from ..toolkit import HOLD_STEP, Box, Painter, numeral, parts
from ..toolkit.theme import LINE, MUTED, NIGHT, TARGET, TEXT, Colour
from .keypad import Keypad

WIDE = 250  # from this width, the buttons stand on either side of the number
_SMALL_SCORE = 170


def _play(screen: Screen, action: str) -> None:
    if action:
        screen.play(action)


def open_keypad(screen: Screen, score: Score, title: str, upside_down: bool) -> None:
    def add(amount: float) -> None:
        _play(screen, score.step(amount))

    keypad = Keypad(
        screen,
        title,
        lambda value: _play(screen, score.set(value) or score.step(value - score.value)),
        value=None if score.blank else score.value,
        low=score.low,
        high=score.high,
        add=add if score.change else None,
        decimals=score.decimals,
        upside_down=upside_down,
    )
    screen.open(keypad)


def beside_the_main_score(panel: Panel, width: float) -> tuple[Score, ...]:
    """The further scores that there is room to give buttons."""
    others = panel.scores[1:3]
    return others if width >= WIDE and width >= _SMALL_SCORE * len(others) else ()


def under_the_main_score(panel: Panel) -> tuple[Score, ...]:
    """Where there is no such room, they get a line each if one of them is more than a number."""
    return panel.scores[1:3] if any(score.shown for score in panel.scores[1:3]) else ()


def draw_scores(painter: Painter, body: Box, screen: Screen, panel: Panel, open_menu: Callable[[str], None]) -> None:
    name, main = screen.say(panel.title), panel.scores[0]
    if others := beside_the_main_score(panel, body.w):
        row, body = body.cut_bottom(TARGET + 6, 0)
        for box, score in zip(row.inset(6, 0).cut_bottom(6, 0)[1].columns(len(others), 6), others, strict=True):
            _draw_small(painter, box.middle(w=260), screen, panel, score, open_menu)
    elif others := under_the_main_score(panel):
        lines, body = body.cut_bottom(17 * len(others) + 5, 0)
        for box, score in zip(lines.inset(6, 0).cut_bottom(5, 0)[1].rows(len(others), 0), others, strict=True):
            text = tr(
                "{label}: {value}", label=screen.say(score.label), value=screen.say(score.shown) or numeral(score.value)
            )
            if score.value and score.icon and painter.width(text, 13, True) > box.w:  # the names matter more
                text = screen.say(score.shown) or numeral(score.value)
                place, box = box.middle(w=painter.width(text, 15, True) + 22).cut_left(18, 3)
                painter.icon(score.icon, place, 16, TEXT)
            painter.text(text, box, 15, TEXT if score.value else MUTED, bold=bool(score.value), smallest=10)
    if not main.change:
        number = body
    elif body.w >= WIDE:
        down, number, up = body.columns([1, 2.1, 1], 0)
        _draw_steppers(painter, (down, up), screen, main, name, 40)
    else:
        row, number = body.cut_bottom(max(TARGET, body.h * 0.4), 0)
        down, up = row.columns(2, 0)
        _draw_steppers(painter, (down, up), screen, main, name, 30)
    _draw_numeral(painter, number.inset(6, 0), screen, main, LINE if panel.out else TEXT)
    keypad = partial(open_keypad, screen, main, name, screen.faces_away(panel.seat))
    if main.opens or main.change or main.exact:
        painter.target(
            f"{name}: {screen.say(main.label)}", number, partial(open_menu, main.opens) if main.opens else keypad
        )


def _draw_numeral(painter: Painter, box: Box, screen: Screen, score: Score, ink: Colour) -> None:
    shown = numeral(score.value)
    size = min(box.h * (0.86 if box.h > 100 else 1.0), 220)
    size *= min(1, box.w / (painter.width(shown, size, True) + 4))
    painter.text(shown, box, size, ink, bold=True, smallest=size * 0.8)
    # Seen across the table, a bare 16 is a 91.
    if screen.is_flat and set(shown) <= set("01689") and set(shown) & set("69"):
        bar = box.middle(w=painter.width(shown, size, True) * 0.9, h=max(2, size / 30))
        painter.rect(bar._replace(y=bar.y + size * 0.44), LINE, 2)


def _draw_steppers(
    painter: Painter, places: tuple[Box, Box], screen: Screen, score: Score, name: str, size: float
) -> None:
    for place, by in zip(places, (-1, 1), strict=True):
        tap = partial(screen.play, score.step(by)) if score.step(by) else None
        parts.stepper(painter, place, name, by, tap, partial(_play, screen, score.step(by * HOLD_STEP)), size)


def _draw_small(
    painter: Painter, box: Box, screen: Screen, panel: Panel, score: Score, open_menu: Callable[[str], None]
) -> None:
    label = screen.say(score.label)
    name = f"{screen.say(panel.title)}: {label}"
    painter.rect(box, NIGHT, 9)
    down, middle = box.cut_left(TARGET, 0)
    up, middle = middle.cut_right(TARGET, 0)
    if score.change:
        _draw_steppers(painter, (down, up), screen, score, name, 22)
    if not (score.change or score.exact):
        middle = box.inset(6, 0)
        if score.opens:
            painter.target(name, box, partial(open_menu, score.opens))
    else:
        painter.target(name, middle, partial(open_keypad, screen, score, name, screen.faces_away(panel.seat)))
    caption, number = middle.inset(0, 2).cut_top(16, 0)
    painter.text(label, caption, 13, MUTED, smallest=10)
    painter.text(screen.say(score.shown) or numeral(score.value), number, 25, bold=True, smallest=12)
