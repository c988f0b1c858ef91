"""Ratings, wins and streaks, records, and one player's head-to-head. All are worked out aside."""

from collections.abc import Callable
from functools import partial

from companion.history import over_time as totals
from companion.history.ledger import CONTEST
from companion.history.over_time import OverTime, Ranking
from companion.history.wording import day_text, joined, length_text
from companion.menus import Outcome, Page, Slow, Visit, Who, go, link, page, path, run
from companion.rules.text.message import Message, msg, plain, plural
from companion.rules.view import Choice, Fact

from .scopes import scope_choices

_TABS = {"standings": msg("Standings"), "ratings": msg("Ratings"), "records": msg("Records")}
_DAYS_IN_WORDS = 6


def _aside(heading: Message, year: str, title: str, build: Callable[[OverTime], Page | Outcome]) -> Slow:
    return Slow(heading, lambda history: build(totals.over_time(history, totals.season(int(year or 0), title))))


@page(Who.PLAYER)
def over_time(visit: Visit, year: str = "", title: str = "", tab: str = "standings") -> Slow:
    here, scopes = visit.path, scope_choices(visit, year, title)
    tabs = tuple(
        run(label, go(path("over_time", year, title, name)), primary=name == tab) for name, label in _TABS.items()
    )

    def build(found: OverTime) -> Page:
        rated = [line for line in found.lines if line.career.rated] if tab == "ratings" else []
        rows = {
            "standings": map(partial(_standing, found, year, title), found.lines),
            "records": map(_record, found.highlights),
        }
        choices, facts = tuple(rows.get(tab, ())), tuple(map(_lately, rated))
        return Page(
            here,
            msg("Over time"),
            joined(
                [
                    plural("{n} game", "{n} games", found.plays),
                    length_text(found.length) if found.length else None,
                    found.footnote,
                ]
            ),
            choices=(*choices, *scopes),
            facts=facts or (() if choices else (Fact(_TABS[tab], msg("Play a few games, and this fills up")),)),
            tabs=tabs,
            kind=tab,
            data=found,
        )

    return _aside(msg("Over time"), year, title, build)


def _standing(found: OverTime, year: str, title: str, line: Ranking) -> Choice:
    figures = joined(
        msg("{label}: {value}", label=label, value=cell)
        for label, cell in zip(found.headings, found.cells(line), strict=True)
    )
    player = line.player
    return link(
        plain(player.name),
        path("over_time.career", year, title, player.id),
        "",
        figures,
        colour=player.colour,
        key="row",
    )


def _record(best: totals.Highlight) -> Choice:
    detail = joined([best.value, day_text(best.play) if best.play else None, ", ".join(best.holders)])
    return link(best.label, path("play", best.play.uuid) if best.play else "", "", detail, key="row")


def _lately(line: Ranking) -> Fact:
    ratings = list(dict(line.career.curve).values())[-_DAYS_IN_WORDS:]
    return Fact(plain(line.player.name), plain(" → ".join(map(str, ratings))))


@page(Who.PLAYER)
def career(visit: Visit, year: str, title: str, player: str) -> Slow:
    def build(found: OverTime) -> Page | Outcome:
        line = next((line for line in found.lines if line.player.id == player), None)
        if line is None:
            return Outcome(back=1)
        own, rivals = line.career, found.rivals(line)
        detail = [plural("{n} game", "{n} games", own.plays), plural("{n} win", "{n} wins", own.wins)]
        detail += [
            msg("{label}: {value}", label=label, value=line.won_text(manner))
            for manner, label in found.manners.items()
            if own.played[manner] and own.played[CONTEST] < own.plays
        ]
        detail += [plural("Amos {n} time", "Amos {n} times", own.amos)] if own.amos else []
        caption = msg("Ahead – level – behind") if rivals else msg("No game against another player yet")
        facts = [Fact(plain(rival.name), plain(" – ".join(map(str, counts)))) for rival, counts in rivals]
        return Page(
            visit.path,
            plain(line.player.name),
            joined(detail),
            facts=(Fact(msg("Against"), caption), *facts),
            kind="career",
            data=(line, rivals),
        )

    return _aside(msg("Over time"), year, title, build)
