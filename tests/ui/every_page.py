"""Walks all the shared menus with a front end's own means, and checks that each page shows all that it holds."""

import pkgutil
from collections import Counter, deque
from importlib import import_module

from companion.inputs.dice import numbered
from companion.inputs.events import DeviceStatus, DieFound
from companion.menus import pages, paths
from companion.rules.text.message import plain
from tests.companion.history.logs import bg_stats_export, take_in, written

# These lead straight on to another page.
_WAYS_IN = {"seating", "seating.afresh", "entry.new", "entry.correct"}
# A badge, an untrusted clock, a die with a sensor, a backup or a server opens these. They have tests of their own.
_NOT_BY_LINKS = {
    "phones.host",
    "home.gather",
    "tonight.today",
    "die_lessons.sides",
    "die_lessons.calibrate",
    "backups.confirm",
}
_NOT_ON_EVERY_FRONT_END = {"tables", "night.standings"}  # the dial and the terminal keep to one table
_ON_THE_GAMES_PAGE = {"game.own"}  # both front ends draw the game's own menus by themselves
_WITH_A_CAMERA = {"camera", *(f"camera_lessons.{name}" for name in ("new", "teach", "new_face", "typing", "review"))}
_EACH = 2  # ways to one page that are tried


def furnish(table, inputs, equipment, folder):
    """So that there is something on every page."""
    (folder / "pads").mkdir()
    (folder / "pads" / "bad.toml").write_text("title = ")
    history = table.journal.history
    take_in(history, written(folder, bg_stats_export(2)))
    for letter in "ABCDEFGHIJKL":  # enough to be searched
        history.players.add(f"Player {letter}")
    history.nights.start()
    history.nights.end()
    history.nights.start()
    for line in ("game amos Ana Ben", "game pad Ana Ben", "score Ana +3", "end", "game algomancy Ana Ben"):
        assert table.play(line)
    inputs.handle(DieFound("pins", "colour", "pins:1", numbered(3), patterns=()))
    inputs.handle(DeviceStatus("reader", plain("Plug it in")))
    table.room.power_off = equipment.find_devices = bool
    equipment.has_login = True


def _all_names():
    for module in pkgutil.iter_modules(pages.__path__):
        import_module(f"{pages.__name__}.{module.name}")
    found = ((role, function.__module__, function.__name__) for role, function in paths._marked)
    return {
        short if name == (short := module.rpartition(".")[2]) else f"{short}.{name}"
        for role, module, name in found
        if role == "page" and module.startswith(pages.__name__)
    }


def _target(choice):
    action = "".join(choice.actions[-1:])
    if choice.opens or action.startswith(paths.GO):
        return paths.name_of(choice.opens or action.removeprefix(paths.GO))
    return {"starter.begin": "starter", "leave": "home"}.get(paths.name_of(action))


def _choices(page):
    other_tabs = [tab for tab in page.tabs if not tab.primary]
    choices = [each for each in page.all_choices if each is not page.action or each.actions or each.opens]
    return [choice for choice in (*choices, *other_tabs) if choice.key != "own"]


def held_by(page):
    """All the words that a front end must show."""
    listed = [choice.label for choice in _choices(page)]
    facts = [part for fact in page.facts for part in (fact.label, fact.value)]
    others = [*(note.title for note in page.notes), *page.checks, *(counter.label for counter in page.counters)]
    return [page.title, *listed, *facts, *others]


def walk(follow):
    """`follow` picks each of some labels from the game's menu on, checks what shows, and returns the page."""
    reached, tried, routes = set(), Counter(), deque([()])
    while routes:
        page = follow(route := routes.popleft())
        reached.add(name := paths.name_of(page.id))
        for choice in _choices(page):
            target = _target(choice)
            way = (target, target == name)
            is_also_a_row = page.grid and choice.label.render() in (row.label.render() for row in page.grid.rows)
            if target and choice.key != "seated" and not is_also_a_row and tried[way] < _EACH:
                tried[way] += 1
                routes.append((*route, choice.label.render()))
    missed = (
        _all_names()
        - reached
        - _WAYS_IN
        - _NOT_BY_LINKS
        - _ON_THE_GAMES_PAGE
        - _NOT_ON_EVERY_FRONT_END
        - _WITH_A_CAMERA
    )
    assert not missed, missed
