"""Several games at once: which table this screen shows."""

from companion.menus import Outcome, Page, Visit, Who, command, link, page, path, run
from companion.rules.text.message import msg, plain
from companion.rules.view import Choice
from companion.table.room import MOST_TABLES
from companion.table.table import Table
from companion.table.tables import add_table, table_numbered, tables_of


def way_to_tables(visit: Visit) -> list[Choice]:
    """For a front end that can show another table, if there is one or it may add one."""
    is_of_use = len(visit.table.room.tables) > 1 or visit.who >= Who.PLAYER
    detail = msg("Table {n}", n=visit.table.number) if len(visit.table.room.tables) > 1 else msg("Two games at once")
    return [link(msg("Tables"), "tables", "people", detail, key="tables")] if visit.move_to and is_of_use else []


def _choice(table: Table, here: Table) -> Choice:
    game, action = table.snapshot.game, path("tables.move", table.number)
    label = msg("{n}. {game}", n=table.number, game=game.view.title if game else msg("Free"))
    icon = "plus" if game is None else "flag" if game.view.ending else "play"
    return run(label, action, icon, plain(game.setup.names) if game else None, selected=table is here)


@page(Who.SEAT)
def tables(visit: Visit) -> Page:
    every = tables_of(visit.table.room)
    adding = run(msg("Another table"), "tables.add" if len(every) < MOST_TABLES else "", "plus", primary=True)
    choices = tuple(_choice(table, visit.table) for table in every)
    detail = msg("Tags, dice and buttons belong to table 1.")
    return Page(visit.path, msg("Tables"), detail, choices=choices, action=adding, refresh=1000)


def _moving(visit: Visit, table: Table) -> Outcome:
    if visit.move_to:
        visit.move_to(table)
    return Outcome(back=2 if table.live_game else 1)


@command(Who.SEAT)
def move(visit: Visit, number: str) -> Outcome:
    return _moving(visit, table_numbered(visit.table.room, int(number)))


@command(Who.PLAYER)
def add(visit: Visit) -> Outcome:
    return _moving(visit, add_table(visit.table.room))
