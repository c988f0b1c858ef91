"""Throwing a game away. It only leaves the lists, and Home offers it back until another has been played."""

from companion.menus import Visit, Who, command
from companion.rules.text.message import Refusal, msg


@command(Who.HOST)
def discard(visit: Visit) -> None:
    table = visit.table
    if table.match.result:
        raise Refusal("over", msg("This game has ended. Its result can be deleted in the history."))
    game = table.game_id
    table.put_away()
    table.journal.mark_discarded(game)
    table.remark(msg("The game was thrown away"), "erase")


@command(Who.HOST)
def bring_back(visit: Visit, game: str) -> None:
    visit.table.journal.mark_discarded(game, is_discarded=False)
    visit.table.resume(game)
