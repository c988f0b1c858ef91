"""A night on one page, to share."""

from fractions import Fraction
from itertools import accumulate, pairwise

from PIL.Image import Image

from companion.history.places import points
from companion.history.tonight import Standing, Tonight
from companion.history.wording import champions_text, length_text, result_text, seats_text, title_text
from companion.rules.text.message import plural
from companion.store import LoggedPlay
from ui.i18n.language import say, tr

from .charts import Chart, Series, draw_chart
from .sheet import GOLD, LINE, MUTED, NIGHT, PANEL, RAISED, Sheet, player_ink

_WIDTH, _MARGIN = 720, 28
_INNER = _WIDTH - 2 * _MARGIN
_HEAD, _STANDING, _GAME, _RACE, _GAP = 250, 54, 72, 250, 16
_MOST_ROWS = 24
_MOST_LINES = 8


def _race(night: Tonight) -> Chart | None:
    """The points, game by game."""
    games = [{seat.name: share for seat, share in points(play)} for play in night.plays if not play.left_out]
    series = []
    for standing in night.standings[:_MOST_LINES]:
        totals = [Fraction()]
        for game in games:
            totals.append(totals[-1] + game.get(standing.name, 0))
        series.append(Series(standing.name, standing.colour, list(enumerate(map(float, totals)))))
    if len(games) < 2 or not night.champions:
        return None
    return Chart(tr("Points, game by game"), series, "{:.0f}".format)


def _draw_head(sheet: Sheet, night: Tonight) -> None:
    middle = _WIDTH / 2
    sheet.icon("trophy", middle, 72, 84, GOLD if night.champions else MUTED)
    sheet.text(say(champions_text(night)), middle, 152, 42, GOLD, room=_INNER, bold=True, align="m")
    length = sum(play.length for play in night.plays)
    facts = [tr("Game night of {date}", date=night.night.date), say(plural("{n} game", "{n} games", len(night.plays)))]
    facts += [say(length_text(length))] if length else []
    sheet.text("  ·  ".join(facts), middle, 203, 20, MUTED, room=_INNER, align="m")


def _draw_standing(sheet: Sheet, standing: Standing, y: float, most: Fraction) -> None:
    ink, middle = player_ink(standing.colour), y + _STANDING / 2
    leads = standing.place == 1 and bool(standing.total)
    sheet.text(str(standing.place), _MARGIN + 28, middle, 22, GOLD if leads else MUTED, bold=True, align="m")
    sheet.text(standing.name, _MARGIN + 56, middle - 8 * bool(standing.honour), 24, room=200, bold=True)
    if standing.honour:
        sheet.icon("ether", _MARGIN + 64, middle + 15, 16, GOLD)
        sheet.text(say(standing.honour), _MARGIN + 76, middle + 15, 15, GOLD, bold=True)
    left, room = _MARGIN + 268, _INNER - 268 - 96
    sheet.rect(left, middle - 16, room, 12, RAISED, 6)
    if standing.total:
        sheet.rect(left, middle - 16, max(12, room * float(standing.total / most)), 12, ink, 6)
    sheet.text(standing.sum_text, left, middle + 11, 14, MUTED, room=room)
    total = standing.total_text
    sheet.text(total, _WIDTH - _MARGIN - 18, middle, 27, GOLD if leads else ink, room=72, bold=True, align="r")


def _draw_game(sheet: Sheet, play: LoggedPlay, y: float) -> None:
    left, right = _MARGIN + 20, _WIDTH - _MARGIN - 20
    sheet.text(say(title_text(play.title)), left, y + 24, 21, room=_INNER * 0.42, bold=True)
    sheet.text(say(result_text(play)), right, y + 24, 17, GOLD, room=_INNER * 0.5, align="r")
    note = tr("Left out") if play.left_out else say(length_text(play.length)) if play.length else ""
    sheet.text(seats_text(play), left, y + 50, 16, MUTED, room=_INNER - 140)
    sheet.text(note, right, y + 50, 16, MUTED, room=90, align="r")


def _layout(night: Tonight) -> tuple[list[int], list[int], int]:
    """The heights of the standings, the chart and the games, their tops, and the height of the whole."""
    standings, plays = len(night.standings[:_MOST_ROWS]), len(night.plays[:_MOST_ROWS])
    blocks = [standings * _STANDING + 16 if standings else 0, _RACE if _race(night) else 0, plays * _GAME]
    *tops, foot = accumulate((block and block + _GAP for block in blocks), initial=_HEAD)
    return blocks, tops, foot + 40


def screenfuls(night: Tonight, width: int, height: int) -> list[tuple[int, int]]:
    """The top and the bottom of each, in pixels of a recap of this width. None ends in the middle of a row."""
    blocks, (standings, race, games), whole = _layout(night)
    gaps = [
        *(top - _GAP // 2 for top in (standings, race, games)),
        *range(standings + 8 + _STANDING, standings + blocks[0] - _STANDING, _STANDING),
        *range(games + _GAME, games + blocks[2], _GAME),
        whole,
    ]
    cuts, edges = sorted(round(gap * width / _WIDTH) for gap in gaps), [0]
    while (top := edges[-1]) < cuts[-1]:
        edges.append(max((cut for cut in cuts if top < cut <= top + height), default=min(top + height, cuts[-1])))
    return list(pairwise(edges))


def recap(night: Tonight, scale: float = 1.5) -> Image:
    """720 units wide, and as tall as the night needs. `scale` is pixels to a unit."""
    standings, plays, race = night.standings[:_MOST_ROWS], night.plays[:_MOST_ROWS], _race(night)
    blocks, tops, height = _layout(night)
    sheet = Sheet(_WIDTH, height, scale, NIGHT)
    _draw_head(sheet, night)
    for block, top in zip(blocks, tops, strict=True):
        if block:
            sheet.rect(_MARGIN, top, _INNER, block, PANEL)
    for row, standing in enumerate(standings):
        _draw_standing(sheet, standing, tops[0] + 8 + row * _STANDING, standings[0].total)
    if race:
        draw_chart(sheet, race, _MARGIN, tops[1], _INNER, _RACE)
    for row, play in enumerate(plays):
        top = tops[2] + row * _GAME
        if row:
            sheet.line([(_MARGIN + 20, top), (_WIDTH - _MARGIN - 20, top)], RAISED, 1)
        _draw_game(sheet, play, top)
    sheet.text("Tableside", _WIDTH / 2, height - 26, 16, LINE, bold=True, align="m")
    return sheet.finished()
