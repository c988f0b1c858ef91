"""Narrows a page to one year or one game. Those are the first two words of its path, and empty for all."""

from companion.history.wording import title_text
from companion.menus import Outcome, Page, Visit, Who, command, link, page, path, run
from companion.menus.paths import name_of, words_of
from companion.rules.text.message import msg, plain
from companion.rules.view import Choice

from .names import names_page


def scope_choices(visit: Visit, year: str, title: str) -> tuple[Choice, Choice]:
    """Each is labelled with the value in force."""
    return (
        link(
            plain(year) if year else msg("All time"),
            path("scopes.years", visit.path),
            "clock",
            msg("Which season"),
            key="scope",
        ),
        link(
            title_text(title) if title else msg("All games"),
            path("scopes.games", visit.path),
            "die",
            msg("Which game"),
            key="scope",
        ),
    )


@page(Who.PLAYER)
def years(visit: Visit, narrowed: str) -> Page:
    choices = [run(plain(str(year)), path("scopes.narrow", 0, year)) for year in visit.history.years()]
    everything = run(msg("All time"), path("scopes.narrow", 0, ""))
    return names_page(visit, msg("Which season"), (everything, *choices))


@page(Who.PLAYER)
def games(visit: Visit, narrowed: str) -> Page:
    titles = visit.history.titles()
    choices = [run(title_text(title), path("scopes.narrow", 1, title)) for title, _ in titles]
    everything = run(msg("All games"), path("scopes.narrow", 1, ""), "log")
    return names_page(visit, msg("Which game"), (everything, *choices))


@command(Who.PLAYER)
def narrow(visit: Visit, place: str, value: str) -> Outcome:
    """The page is opened afresh, so that it starts at its top and never shows the old figures meanwhile."""
    [narrowed] = words_of(visit.path)
    words = words_of(narrowed) or ["", ""]
    words[int(place)] = value
    return Outcome(back=2, opens=path(name_of(narrowed), *words))
