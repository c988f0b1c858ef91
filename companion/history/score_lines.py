"""How the scores of a game at the table went, read back from its journal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.rules.engine.match import Match
from companion.rules.text.message import Message, Seat, Value, msg, plain
from companion.rules.view import Panel
from companion.store import History, Journal, LoggedPlay, StoreError

from .roster import seat_colours

_MOST_POINTS = 160
_TIMED_FROM = 60_000  # a game that was typed in within a minute is charted by its actions


@dataclass(frozen=True, slots=True)
class ScoreLines:
    """A line for each side of one game, thinned to what a chart can show."""

    measure: Message
    is_timed: bool  # each point's first number is minutes, and not a count of actions
    lines: tuple[tuple[int, Message, tuple[tuple[float, float], ...]], ...]  # a seat, its label and its points
    colours: tuple[str, ...] = ()  # in seat order
    is_by_rounds: bool = False  # each point's first number is a round


def named(message: Message, names: Sequence[str]) -> Message:
    """With each seat's name in its place, since a screen would take the names from the game that is open."""

    def fill(value: Value) -> Value:
        if isinstance(value, Seat):
            return plain(value).render(names)
        if isinstance(value, Message):
            return named(value, names)
        return tuple(map(fill, value)) if isinstance(value, tuple) else value

    return Message(message.text, tuple((key, fill(value)) for key, value in message.values), message.plural)


def _standing(panel: Panel) -> tuple[Message, float] | None:
    if panel.scores:
        return panel.scores[0].label, panel.scores[0].value
    return (msg("Stones inserted"), sum(mask.inserted for mask in panel.masks)) if panel.masks else None


def score_lines(match: Match) -> ScoreLines | None:
    """None where nothing was ever scored."""
    view = match.game.view(match.state)
    if view.ending and (grid := view.ending.grid) and grid.lines:
        by_title = dict(zip(grid.columns, grid.lines, strict=True))
        rounds = (
            (panel.seat, named(panel.title, match.names), tuple(enumerate(by_title[panel.title])))
            for panel in view.panels
        )
        return ScoreLines(view.panels[0].scores[0].label, False, tuple(rounds), is_by_rounds=True)
    depths = sorted({round(match.head * point / _MOST_POINTS) for point in range(_MOST_POINTS + 1)})
    is_timed = match.steps[match.head].at >= _TIMED_FROM
    measure = None
    lines: dict[int, tuple[Message, list[tuple[float, float]]]] = {}
    for depth in depths:
        step = match.steps[depth]
        for panel in match.game.view(step.state).panels:
            if standing := _standing(panel):
                measure = standing[0]
                points = lines.setdefault(panel.seat, (panel.title, []))[1]
                points.append((step.at / 60_000 if is_timed else depth, standing[1]))
    if measure is None or all(len({value for _, value in points}) == 1 for _, points in lines.values()):
        return None
    charted = tuple((seat, named(label, match.names), tuple(points)) for seat, (label, points) in lines.items())
    return ScoreLines(measure, is_timed, charted)


def stored_score_lines(history: History, play: LoggedPlay) -> ScoreLines | None:
    """In the players' colours. None unless it was played at the table, and something was scored."""
    try:
        with history.database.frozen():
            lines = score_lines(Journal(history.database).open(play.uuid).match)
    except StoreError:
        return None
    return replace(lines, colours=seat_colours(history, play)) if lines else None
