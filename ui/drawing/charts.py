"""Line charts. Each line is named at its end, so colour is never the only cue."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from PIL.Image import Image

from companion.history.over_time import Ranking
from companion.history.ratings import START
from companion.history.score_lines import ScoreLines
from companion.history.tonight import points_text
from companion.store import COLOURS
from companion.store.plays import UNDATED
from ui.i18n.language import say, tr

from .sheet import LINE, MUTED, PANEL, RAISED, TEXT, Point, Sheet, player_ink

_LABEL = 15
_LABEL_STEP = 19
_REGULARS = 8


@dataclass(frozen=True, slots=True)
class Series:
    """One line. Its colour is a player's, by name."""

    name: str
    colour: str
    points: Sequence[Point]


@dataclass(frozen=True, slots=True)
class Chart:
    """What to draw, already translated. `x_text` labels a mark on the lower axis."""

    title: str
    series: Sequence[Series]
    x_text: Callable[[float], str]
    stepped: bool = False  # a value holds until the next
    is_dated: bool = False  # its steps are days, so round numbers mean nothing


def _ticks(low: float, high: float, count: int) -> list[int]:
    """Round whole numbers that span the range."""
    rough = max(1, (high - low) / count)
    power = 10 ** math.floor(math.log10(rough))
    step = int(next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough))
    first = math.floor(low / step) * step
    return list(range(first, max(math.ceil(high / step) * step, first + step) + 1, step))


def _spread(wanted: list[float], top: float, bottom: float) -> list[float]:
    """Sorted heights, moved apart so that their labels do not overlap."""
    heights: list[float] = []
    for height in wanted:
        heights.append(max(height, heights[-1] + _LABEL_STEP if heights else top))
    return [min(height, bottom - _LABEL_STEP * (len(heights) - 1 - place)) for place, height in enumerate(heights)]


def draw_chart(sheet: Sheet, chart: Chart, x: float, y: float, w: float, h: float) -> None:
    xs, ys = zip(*(point for series in chart.series for point in series.points), strict=True)
    ticks, first, last = _ticks(min(ys), max(ys), 5), min(xs), max(xs)
    ends = [points_text(Fraction(series.points[-1][1])) for series in chart.series]
    number = max(sheet.width(end, _LABEL, True) for end in ends) + 6
    names = min(w * 0.22, max(sheet.width(series.name, _LABEL) for series in chart.series) + 2)
    left = x + 22 + max(sheet.width(str(tick), 13) for tick in ticks)
    right, top, bottom = x + w - names - number - 34, y + 48, y + h - 34

    def at(across: float, up: float) -> Point:
        share = (across - first) / (last - first) if last > first else 1
        return left + share * (right - left), bottom - (up - ticks[0]) / (ticks[-1] - ticks[0]) * (bottom - top)

    sheet.text(chart.title, x + 16, y + 22, 16, MUTED, room=w - 32, bold=True)
    for tick in ticks:
        level = at(first, tick)[1]
        sheet.line([(left, level), (right, level)], LINE if tick == ticks[0] else RAISED, 1)
        sheet.text(str(tick), left - 8, level, 13, MUTED, align="r")
    marks = [tick for tick in _ticks(first, last, max(2, round(w / 130))) if first <= tick <= last]
    if chart.is_dated:
        gaps = max(1, int((right - left) // 130))
        marks = sorted({round(first + 1 + (last - first - 1) * gap / gaps) for gap in range(gaps + 1)})
    for mark in marks:
        sheet.text(chart.x_text(mark), at(mark, 0)[0], bottom + 17, 13, MUTED, align="m")
    ranked = sorted(zip(chart.series, ends, strict=True), key=lambda pair: -pair[0].points[-1][1])
    heights = _spread([at(*series.points[-1])[1] for series, _ in ranked], top - 6, bottom)
    for (series, end), height in reversed(list(zip(ranked, heights, strict=True))):
        ink, path = player_ink(series.colour), [at(*point) for point in series.points]
        if chart.stepped:
            path[1:] = [corner for old, new in pairwise(path) for corner in ((new[0], old[1]), new)]
        sheet.line([path[-1], (right + 6, path[-1][1]), (right + 14, height)], LINE, 1)
        sheet.line(path, ink, 2.6)
        sheet.dot(*path[-1], 4.5, ink)
        sheet.text(end, right + 18, height, _LABEL, TEXT, bold=True)
        sheet.text(series.name, right + 18 + number, height, _LABEL, ink, room=names)


def chart_picture(chart: Chart, width: float, height: float, scale: float) -> Image:
    """The size is in units, and `scale` is pixels to a unit."""
    sheet = Sheet(width, height, scale, PANEL)
    draw_chart(sheet, chart, 0, 0, width, height)
    return sheet.finished()


def _told_apart(colours: Sequence[str]) -> list[str]:
    """Whoever has no colour, or one that is taken, borrows a free one."""
    free = (colour for colour in COLOURS if colour not in colours)
    return [own if own and own not in colours[:place] else next(free, own) for place, own in enumerate(colours)]


def score_chart(scores: ScoreLines) -> Chart:
    """One game's scores, by the minute or by the action."""
    colours = scores.colours
    inks = _told_apart([colours[seat] if seat < len(colours) else "" for seat, _, _ in scores.lines])
    series = [Series(say(label), ink, points) for (_, label, points), ink in zip(scores.lines, inks, strict=True)]
    if scores.is_by_rounds:
        return Chart(tr("Round by round"), series, "{:.0f}".format)
    if scores.is_timed:
        return Chart(say(scores.measure), series, lambda minute: tr("{min} min", min=round(minute)), stepped=True)
    return Chart(tr("{score}, action by action", score=scores.measure), series, "{:.0f}".format, stepped=True)


def round_chart(title: str, lines: Sequence[tuple[str, str, Sequence[float]]]) -> Chart:
    """Each line is a name, a colour in hex, and a total for the start and after each round."""
    by_code = {code: name for name, code in COLOURS.items()}
    inks = _told_apart([by_code.get(code, "") for _, code, _ in lines])
    series = [Series(name, ink, list(enumerate(totals))) for (name, _, totals), ink in zip(lines, inks, strict=True)]
    return Chart(title, series, "{:.0f}".format)


def rating_chart(lines: Sequence[Ranking]) -> Chart:
    """Of those who played most, from one day of play to the next, so that a quiet month takes no room.

    It has no series, and cannot be drawn, unless someone has been rated.
    """
    regulars = sorted((line for line in lines if line.career.rated), key=lambda line: -line.career.rated)[:_REGULARS]
    days = ["", *sorted({day for line in regulars for day, _ in line.career.curve})]
    series = []
    for line, ink in zip(regulars, _told_apart([line.player.colour for line in regulars]), strict=True):
        ratings = {days.index(day): rating for day, rating in line.career.curve}
        series.append(Series(line.player.name, ink, [(min(ratings) - 1, START), *ratings.items()]))
    return Chart(tr("Rating"), series, lambda step: days[int(step)].replace(UNDATED, ""), is_dated=True)
