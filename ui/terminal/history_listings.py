"""The history, the players and the standings as text."""

from collections.abc import Iterable, Sequence

from rich.console import Group, RenderableType

from companion.history.over_time import OverTime, Ranking
from companion.history.places import placed
from companion.history.tonight import Tonight
from companion.history.wording import champions_text, date_text, length_text, result_text, setup_text, title_text
from companion.store import COLOURS, LoggedPlay, Player
from companion.store.tag_ids import tag_name
from ui.app import streams
from ui.i18n.language import say, tr
from ui.terminal.printing import KEY, grid, words

_ID = 8


def _seats(play: LoggedPlay) -> str:
    return ", ".join(f"{seat.name}{'*' * seat.winner} {seat.shown_score}".strip() for seat in play.seats)


def plays(found: Iterable[LoggedPlay]) -> str:
    """A line each, with a star on the winners. Plain, since a table of thousands of rows is slow to lay out."""
    lines = [f"{play.uuid[:_ID]}  {say(date_text(play)):16}  {play.title}  {_seats(play)}".rstrip() for play in found]
    return streams.printable("\n".join(lines or [tr("No game has been finished yet.")])) + "\n"


def play(found: LoggedPlay) -> list[RenderableType]:
    facts = [
        say(title_text(found.title)),
        say(date_text(found)),
        say(length_text(found.length)) if found.length else "",
    ]
    facts += [f"×{found.quantity}" if found.quantity > 1 else "", found.location, found.uuid[:_ID]]
    rows = [
        map(
            words,
            (
                str(place or ""),
                seat.name,
                seat.shown_score,
                tr("Team {team}", team=seat.team) if seat.team else "",
                seat.role,
                tr("Bot") if seat.is_bot else "",
                tr("won") if seat.winner else "",
            ),
        )
        for seat, place in placed(found)
    ]
    comments = [words(found.comments, "italic")] if found.comments else []
    lines = [words(say(line)) for line in (setup_text(found), result_text(found)) if line]
    return [words(" · ".join(filter(None, facts)), "bold"), *lines, grid(rows), *comments]


def players(found: Sequence[Player]) -> RenderableType:
    if not found:
        return words(tr("Nobody has played yet."))
    rows = [
        (
            words(one.name),
            words(one.colour, f"#{COLOURS[one.colour]}"),
            words(" ".join(say(tag_name(uid)) for uid in one.badges)),
        )
        for one in found
    ]
    return grid(rows, (tr("Player"), tr("Colour"), tr("Badges")))


def night(found: Tonight) -> list[RenderableType]:
    standings = [
        map(words, (str(one.place), one.name, one.total_text, f"= {one.sum_text}" if one.earned[1:] else ""))
        for one in found.standings
    ]
    games = [
        (
            words(one.uuid[:_ID], KEY),
            words(say(title_text(one.title))),
            words(say(result_text(one))),
            words(tr("Left out") if one.left_out else "", "dim"),
        )
        for one in found.plays
    ]
    heading: list[RenderableType] = [
        words(tr("Game night of {date}", date=found.night.date)),
        words(say(champions_text(found)), "bold"),
    ]
    return [*heading, grid(standings), "", grid(games)] if games else heading


def careers(found: OverTime, lines: Sequence[Ranking]) -> RenderableType:
    rows = [map(words, (line.player.name, *found.cells(line))) for line in lines]
    table = grid(rows, (tr("Player"), *map(say, found.headings)))
    return Group(table, words(say(found.footnote), "dim")) if found.footnote else table


def rivals(found: OverTime, line: Ranking) -> RenderableType:
    rows = [map(words, (rival.name, *map(str, counts))) for rival, counts in found.rivals(line)]
    return grid(rows, (tr("Against"), tr("Ahead"), tr("Level"), tr("Behind")))


def highlights(found: OverTime) -> RenderableType:
    return grid(
        map(words, (say(highlight.label), say(highlight.value), ", ".join(highlight.holders)))
        for highlight in found.highlights
    )
