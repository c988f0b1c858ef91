"""The log of the game in play, the newest first. A find in it can be moved to another player or struck out."""

from dataclasses import dataclass

from companion.history.wording import joined
from companion.menus import Page, Visit, Who, go, link, page, path, run
from companion.rules.text import clock_text
from companion.rules.text.message import Message, msg, plain
from companion.rules.view import Choice, Fact
from companion.table.log import LogLine

_AT_A_TIME = 20
_STEPS_A_READ = 60


@dataclass(frozen=True, slots=True)
class Excerpt:
    """The page's `data`."""

    first: int  # how many newer lines there are
    has_corrections: bool  # among all the lines that were read
    corrections: tuple[Choice | None, ...]  # one for each fact


def fact_of(line: LogLine, said: Message) -> Fact:
    """It has a detail if a later action corrected it, and is active if it was an alert."""
    return Fact(
        plain(clock_text(line.at // 1000 * 1000)),
        joined([said, f"(×{line.times})" if line.times > 1 else ""], "  "),
        msg("Corrected later") if line.struck else None,
        line.news.alert,
        line.news.icon,
    )


def _correction(line: LogLine, fact: Fact) -> Choice | None:
    if line.struck or not line.news.amend:
        return None
    return link(fact.value, path("game.own", line.news.amend, line.depth), "edit", msg("Move it or strike it out"))


@page(Who.SEAT)
def log(visit: Visit, newer: str = "0") -> Page:
    """It reads only as far back as has been turned to, so a long game opens as quickly as a short one."""
    first, game = int(newer), visit.table.snapshot.game
    read = visit.table.log(first + _STEPS_A_READ)[::-1]
    lines = read[first:]
    facts = tuple(fact_of(line, line.news.message) for line in lines[:_AT_A_TIME])
    is_over = not game or game.view.ending
    corrections = tuple(None if is_over else _correction(*pair) for pair in zip(lines, facts, strict=False))
    choices = list(filter(None, corrections))
    if lines[_AT_A_TIME:]:
        choices.append(run(msg("Older"), go(path("log", first + _AT_A_TIME)), key="older"))
    if first:
        choices.append(run(msg("Newer"), go(path("log", max(0, first - _AT_A_TIME)))))
    title, detail = msg("Log, the newest first"), None if facts else msg("Nothing has happened yet")
    excerpt = Excerpt(first, any(line.news.amend for line in read), corrections)
    return Page(visit.path, title, detail, choices=tuple(choices), facts=facts, kind="log", data=excerpt)
