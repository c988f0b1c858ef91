"""The way in to game night."""

from companion.history.tonight import night_that_is_on
from companion.history.wording import champions_text
from companion.menus import Page, Visit, Who, link, page
from companion.rules.text.message import msg, plural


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
