"""The readable log of a game."""

from dataclasses import dataclass

from companion.rules.match import Match
from companion.rules.message import News


@dataclass(frozen=True, slots=True)
class LogLine:
    depth: int
    at: int
    news: News
    struck: bool  # a later action corrected it


def read_log(match: Match, most_steps: int | None = None) -> list[LogLine]:
    """The oldest line first. What was undone is not in it."""
    lines = [LogLine(match.head, match.clock, news, False) for news in match.timeout_news]
    amended: set[int | None] = set()
    for depth in range(match.head, 0, -1)[:most_steps]:
        step = match.steps[depth]
        amended.add(step.amends)
        lines += [LogLine(depth, step.at, news, bool(news.amend) and depth in amended) for news in reversed(step.news)]
    return lines[::-1]
