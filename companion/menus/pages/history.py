"""The finished games, newest first."""

from dataclasses import dataclass, replace

from companion.history.over_time import season
from companion.history.wording import date_text, joined, result_text, title_text
from companion.menus import Page, Visit, Who, command, link, page, path, run
from companion.rules.text.message import msg, plain, plural
from companion.store import LoggedPlay

from .players import player_with
from .scopes import scope_choices

AT_A_TIME = 12


@dataclass(frozen=True, slots=True)
class Excerpt:
    """The part of the history that the page holds: a choice opens each of these plays."""

    plays: list[LoggedPlay]
    first: int  # how many newer ones there are
    count: int


@page(Who.HOST)
def history(visit: Visit, year: str = "", title: str = "", player: str = "") -> Page:
    stored, scope = visit.history, replace(season(int(year or 0), title), player=player)
    count = stored.count(scope)
    first = max(0, min(visit.memory.get("first", 0), count - 1))
    first = visit.memory["first"] = first - first % visit.memory.get("step", AT_A_TIME)
    plays = stored.newest(AT_A_TIME, first, scope)
    choices = [
        link(
            title_text(play.title),
            path("play", play.uuid),
            "",
            joined([date_text(play), result_text(play)]),
            key="play",
        )
        for play in plays
    ]
    if first + AT_A_TIME < count:
        choices.append(run(msg("Older games"), path("history.leaf", 1), "next"))
    if first:
        choices.append(run(msg("Newer games"), path("history.leaf", -1), "back"))
    return Page(
        visit.path,
        plain(player_with(visit, player).name) if player else msg("History"),
        plural("{n} game", "{n} games", count),
        choices=(*choices, *scope_choices(visit, year, title)),
        action=link(msg("Add"), "entry.new", "plus"),
        kind="history",
        data=Excerpt(plays, first, count),
    )


@command(Who.HOST)
def leaf(visit: Visit, pages: str, step: str = str(AT_A_TIME)) -> None:
    """`step` is how many plays the front end shows at a time."""
    visit.memory.update(first=visit.memory["first"] + int(pages) * int(step), step=int(step))
