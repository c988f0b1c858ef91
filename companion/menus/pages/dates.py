"""Asks for a date. The page that does so has it as the last word of its path."""

import calendar
from datetime import date, timedelta

from companion.menus import Outcome, Page, Visit, Who, command, path, run
from companion.menus.paths import name_of, words_of
from companion.rules.text.message import Message, msg, plain
from companion.rules.view import Counter

_YEARS = range(1950, 2200)


def _day(word: str) -> date:
    day = date.fromisoformat(word)
    return day if day.year in _YEARS else date.today()


def date_page(visit: Visit, title: Message, done: str, detail: Message | None = None) -> Page:
    """The command `done` is given the date as one more word."""
    day = _day(words_of(visit.path)[-1])
    wheels = ((msg("Year"), day.year, 12, 0), (msg("Month"), day.month, 1, 0), (msg("Day"), day.day, 0, 1))
    counters = tuple(
        Counter(label, plain(f"{value:02}"), path("dates.move", -months, -days), path("dates.move", months, days))
        for label, value, months, days in wheels
    )
    action = run(msg("Done"), f"{done} {day}", primary=True)
    return Page(visit.path, title, detail, counters=counters, action=action, kind="date")


@command(Who.HOST)
def move(visit: Visit, months: str, days: str) -> Outcome:
    *others, word = words_of(visit.path)
    day = _day(word)
    year, month = divmod(day.year * 12 + day.month - 1 + int(months), 12)
    moved = date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1])) + timedelta(int(days))
    return Outcome(go=path(name_of(visit.path), *others, moved if moved.year in _YEARS else day))
