"""Several tables in one room: finding them, adding one, and setting them out again after a restart."""

from typing import cast

from companion.rules.text.message import Refusal, msg
from companion.table.room import GAMES, MOST_TABLES, Room
from companion.table.table import Table


def tables_of(room: Room) -> list[Table]:
    """In the order of their numbers. The devices belong to the first."""
    return cast(list[Table], room.tables)


def table_numbered(room: Room, number: int) -> Table:
    """Raises Refusal."""
    if not 1 <= number <= len(room.tables):
        raise Refusal("table", msg("There is no table {n}.", n=number))
    return tables_of(room)[number - 1]


def add_table(room: Room) -> Table:
    """Raises Refusal if the room is full."""
    first = tables_of(room)[0]
    table = Table(room, on_screen=first.on_screen)
    table.verbs = dict.fromkeys(first.verbs, _has_no_devices)
    table.publish()
    for tell in room.on_new_table:
        tell(table.number)
    return table


def _has_no_devices(line: str) -> None:
    raise Refusal("table", msg("Tags, dice and buttons belong to table 1."))


def reopen_other_tables(first: Table) -> None:
    """Each unfinished game that was at another table than the first goes back to it, paused."""
    room = first.room
    if not (stored := room.settings.get(GAMES, "")):
        return
    unfinished = {game.uuid for game in room.journal.games(unfinished=True)}
    games = [game if game in unfinished else "" for game in stored.split(",")[1:MOST_TABLES]]
    while any(games):
        table = add_table(room)
        if game := games.pop(0):
            table.resume(game)
    if len(room.tables) == 1:
        room.set_preference(GAMES, "")


def last_game_for(table: Table, *, unfinished: bool) -> str:
    """The UUID of the game that was played last, of those that no other table has open. Empty if there is none."""
    elsewhere = {other.game_id for other in table.room.tables}
    games = table.journal.games(unfinished=unfinished, limit=MOST_TABLES + 1)
    return next((game.uuid for game in games if game.uuid not in elsewhere), "")
