"""The standings across a night's games, and its champion."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from companion.history.tonight import Tonight, clock_is_trusted, night_numbered
from companion.history.wording import champions_text, joined, result_text, title_text
from companion.menus import Outcome, Page, Slow, Visit, Who, command, link, page, path, run
from companion.rules.text.message import msg, plain
from companion.rules.view import Choice, Fact
from companion.store import History

from .dates import date_page
from .names import names_page

_START = run(msg("Start a game night"), "tonight.start", "play", primary=True, key="foot")
_RULE = msg(
    "Play any games. You earn 1 for each opponent you beat and a half for a tie, "
    "scaled so that every game is worth 1 at most."
)


@page(Who.PLAYER)
def tonight(visit: Visit, number: str = "") -> Slow:
    """With no number it is the night that is on, or else the last."""
    has_just_ended = visit.memory.get("has_just_ended", False)
    return Slow(msg("Tonight"), partial(_tonight, visit.path, number, has_just_ended))


def _tonight(here: str, number: str, has_just_ended: bool, history: History) -> Page:
    night = night_numbered(history, int(number or 0))
    rule = Fact(msg("Points"), _RULE, active=not night or night.night.is_on, icon="trophy")
    if night is None:
        return Page(here, msg("Tonight"), choices=(_START,), facts=(rule,), kind="tonight")
    return Page(
        here,
        champions_text(night),
        msg("Game night of {date}", date=night.night.date),
        choices=(*_deeds(night, bool(number), has_just_ended), *_games(night)),
        facts=_standings(night) if night.plays else (rule,),
        action=None if number else link(msg("Earlier"), "tonight.earlier" if history.nights.all(2)[1:] else ""),
        kind="tonight",
        data=night,
    )


def _standings(night: Tonight) -> tuple[Fact, ...]:
    return tuple(
        Fact(
            plain(f"{one.place}. {one.name}"),
            plain(one.total_text),
            joined([one.sum_text * (len(night.plays) > 1), one.honour]) if night.plays[1:] or one.honour else None,
            one.name in night.champions,
            "ether" if one.honour else "",
        )
        for one in night.standings
    )


def _deeds(night: Tonight, is_earlier: bool, has_just_ended: bool) -> list[Choice]:
    recap = partial(link, msg("Recap"), path("saving.recap", night.night.id) if night.plays else "", "star", key="foot")
    if is_earlier:
        return [recap()]
    if night.night.is_on:
        add = link(msg("Add a result"), "entry.new", "plus", key="foot")
        return [add, recap(), run(msg("End the night"), "tonight.end", "flag", key="foot")]
    if has_just_ended:  # Start must not appear where End just was
        return [run(msg("Undo"), "tonight.reopen", "undo", key="foot"), recap(primary=True)]
    return [recap(), _START]


def _games(night: Tonight) -> Iterator[Choice]:
    for play in reversed(night.plays):
        title, toggle = title_text(play.title), path("tonight.leave_out", play.uuid, int(not play.left_out))
        yield link(
            title, path("play", play.uuid), "", msg("Left out") if play.left_out else result_text(play), key="play"
        )
        if play.left_out:
            yield run(msg("Count {game}", game=title), toggle, "skip", key="tick")
        else:
            yield run(msg("Leave out {game}", game=title), toggle, "check", key="tick")


@page(Who.PLAYER)
def earlier(visit: Visit) -> Page:
    nights = visit.history.nights.all()[1:]
    return names_page(visit, msg("Earlier nights"), (link(plain(one.date), path("tonight", one.id)) for one in nights))


@command(Who.HOST)
def start(visit: Visit) -> Slow:
    """Asking the system about its clock may take a second."""
    trusting, asking = Outcome(then="tonight.begin"), Outcome(opens=path("tonight.today", date.today()))
    return Slow(msg("Working it out…"), lambda _: trusting if clock_is_trusted() else asking)


@page(Who.HOST)
def today(visit: Visit, shown: str) -> Page:
    return date_page(visit, msg("What is today’s date?"), "tonight.begin", msg("The clock is not synchronised"))


@command(Who.HOST)
def begin(visit: Visit, day: str = "") -> Outcome:
    visit.change(lambda history: history.nights.start(date.fromisoformat(day) if day else None))
    return Outcome(go="tonight")


@command(Who.HOST)
def end(visit: Visit) -> None:
    visit.change(lambda history: history.nights.end())
    visit.memory["has_just_ended"] = True


@command(Who.HOST)
def reopen(visit: Visit) -> None:
    visit.change(lambda history: history.nights.reopen())


@command(Who.HOST)
def leave_out(visit: Visit, uuid: str, is_out: str) -> None:
    visit.change(lambda history: history.leave_out(uuid, is_out == "1"))
