"""Each page and command, against each role."""

import pkgutil
from importlib import import_module

import pytest

from companion.menus import Who, pages, paths
from companion.rules import Refusal

from .walker import Walker

# A module's name stands for all that it has. Whatever is named nowhere here is the box's alone.
OPENED_TO = {
    Who.SEAT: "game.game game.own game.press log tables.tables tables.move",
    Who.PLAYER: "home seating options starter tables.add night over_time scopes names tonight.tonight tonight.earlier",
    Who.HOST: """backups brought dates entry false_start game.save history pads pad_rows pad_formulas
        importing play players saving sound tonight
        phones.phones phones.host phones.renew settings.settings settings.language settings.speak settings.shut_down""",
}
THE_BOXES = {"players.badge"}


def every_line():
    for module in pkgutil.iter_modules(pages.__path__):
        import_module(f"{pages.__name__}.{module.name}")
    for role, function in paths._marked:
        if function.__module__.startswith(pages.__name__):
            yield role, f"{function.__module__.rpartition('.')[2]}.{function.__name__}"


def is_open(role, line, who):
    try:
        return bool(paths.find(role, line, who))
    except Refusal:
        return False


@pytest.mark.parametrize("who", Who)
def test_each_role_reaches_what_is_opened_to_it_and_no_more(who):
    names = {name for role, listed in OPENED_TO.items() if role <= who for name in listed.split()}
    lines = set(every_line())
    expected = {
        (role, line) for role, line in lines if {line, line.partition(".")[0]} & names and line not in THE_BOXES
    }
    assert {each for each in lines if is_open(*each, who)} == (lines if who is Who.BOX else expected)


@pytest.mark.parametrize(
    ("who", "shown", "hidden"),
    [
        (Who.SEAT, {"Pause", "Log"}, {"Home", "Game night", "Settings", "Phones", "Save as a record"}),
        (Who.PLAYER, {"Game night"}, {"Home", "Settings", "Phones"}),
        (Who.HOST, {"Home", "Game night", "Settings", "Phones"}, set()),
    ],
)
def test_no_link_leads_where_its_phone_may_not_go(menus, evening, who, shown, hidden):
    evening.start("end Ada;rematch;next")
    phone = Walker(menus.table, menus.equipment, who)
    assert set(phone.open("game").labels) & (shown | hidden) == shown
    assert len(phone.crawl("game", 80)) > 3
    assert not evening.refused


@pytest.mark.parametrize("line", ["leave", "shutdown", "prefer sound off", "backups.restore ..", "game.press shutdown"])
def test_a_phone_runs_nothing_that_its_page_did_not_offer(menus, evening, line):
    before = evening.start().table.snapshot
    phone = Walker(menus.table, menus.equipment, Who.HOST).open("night")
    assert phone.title == "Game night"
    assert phone.submit(line).note == "That is no longer on offer."
    assert evening.table.snapshot is before
