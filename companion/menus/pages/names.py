"""A long list of names, which can be narrowed to a few typed letters, whatever their accents."""

import unicodedata
from collections.abc import Iterable

from companion.menus import Outcome, Page, Visit, Who, command, link, page, path, run
from companion.rules.text import fold
from companion.rules.text.message import Message, msg, plain
from companion.rules.view import Choice, Fact
from companion.rules.view.forms import Typed

_AT_A_GLANCE = 12


def _bare(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", fold(text)) if not unicodedata.combining(char))


def names_page(
    visit: Visit, title: Message, names: Iterable[Choice], detail: Message | None = None, action: Choice | None = None
) -> Page:
    """The way to narrow or widen it comes first, where a dial need not turn far for it."""
    choices, facts = list(names), []
    if letters := visit.memory.get("letters"):
        found = [choice for choice in choices if _bare(letters) in _bare(visit.equipment.say(choice.label))]
        choices = [run(msg("Show all"), "names.narrow", "close", plain(letters), key="all"), *found]
        facts = [] if found else [Fact(plain(letters), msg("No name has these letters"))]
    elif len(choices) > _AT_A_GLANCE:
        choices.insert(0, link(msg("Find…"), "names.find", "eye", key="find"))
    return Page(visit.path, title, detail, choices=tuple(choices), facts=tuple(facts), action=action, kind="names")


@page(Who.PLAYER)
def find(visit: Visit) -> Page:
    return Page(visit.path, msg("Find…"), typed=Typed("names.look_for {}"))


@command(Who.PLAYER)
def look_for(visit: Visit, letters: str) -> Outcome:
    return Outcome(back=1, then=path("names.narrow", letters))


@command(Who.PLAYER)
def narrow(visit: Visit, letters: str = "") -> None:
    visit.memory["letters"] = letters
