"""The way in to game night."""

from companion.history.tonight import night_that_is_on
from companion.history.wording import champions_text
from companion.menus import Page, Slow, Visit, Who, link, page
from companion.rules.text.message import msg, plain, plural
from companion.rules.view import Fact
from companion.store import History

_FROM_THE_SOFA = 10  # rows


@page(Who.PLAYER)
def night(visit: Visit) -> Page:
    history = visit.history
    on = night_that_is_on(history)
    choices = (
        link(
            msg("Tonight"),
            "tonight",
            "trophy",
            champions_text(on) if on else msg("Start a game night"),
            primary=bool(on),
        ),
        link(msg("Over time"), "over_time", "chart", msg("Ratings, streaks and records")),
        link(msg("History"), "history", "log", plural("{n} game", "{n} games", history.count())),
        link(msg("Players"), "players", "people", plural("{n} player", "{n} players", len(history.players.all()))),
        link(msg("Back up and export"), "saving", "save", key="foot"),
        link(msg("Import plays"), "importing", "plus", key="foot"),
    )
    return Page(visit.path, msg("Game night"), choices=choices, kind="night")


@page(Who.PLAYER)
def standings(visit: Visit) -> Slow:
    """For a television between games: tonight's, or with no night on, those of all time."""

    def build(history: History) -> Page:
        from companion.history.over_time import over_time, season

        if (on := night_that_is_on(history)) and on.plays:
            rows = (
                Fact(plain(f"{one.place}. {one.name}"), plain(one.total_text), active=one.place == 1)
                for one in on.standings
            )
            return Page(visit.path, msg("Tonight"), champions_text(on), facts=tuple(rows)[:_FROM_THE_SOFA])
        found = over_time(history, season(0, ""))
        lines = found.lines[:_FROM_THE_SOFA]
        rows = (
            Fact(plain(line.player.name), plain(line.rating_text), plural("{n} win", "{n} wins", line.career.wins))
            for line in lines
        )
        return Page(visit.path, msg("Standings"), found.footnote, facts=tuple(rows))

    return Slow(msg("Standings"), build)
