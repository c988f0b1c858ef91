"""What the end of a game at the table, or its undo, writes to the history.

Each different result of a game has a row of its own, so that undo and redo bring it back as it was corrected. The
current one has the game's UUID. The others are withdrawn, under that UUID and the mark of their result.
"""

import sqlite3
import zlib
from dataclasses import replace
from datetime import datetime
from functools import partial

from companion.rules.engine.game import Result
from companion.rules.engine.match import Match

from .database import Work
from .nights import join_night
from .plays import AMOS, Finish, LoggedPlay, move_status, put_row, put_seats
from .stored_json import dump

_STEPS_TO_THE_FINALE = 20  # a result may have been corrected a few times
_OF_THE_GAME = "title, folded, game, date, night, sequence, left_out, ignored, location, comments, board, expansions"


def _finale(match: Match, result: Result) -> int | None:
    if AMOS not in dict(result.honours):
        return None
    for depth in range(match.head, -1, -1)[:_STEPS_TO_THE_FINALE]:
        if countdown := match.game.view(match.steps[depth].state).countdown:
            return countdown.length - max(0, countdown.deadline - result.at)
    return None


def _finish(match: Match, result: Result, seat: int, name: str) -> Finish:
    won = seat in result.winners
    # With no ranks there are only the winners and the rest, whatever the scores are.
    rank = result.ranks[seat] if seat < len(result.ranks) else 1 if won else len(result.winners) + 1
    return Finish(
        name,
        winner=won,
        score=result.scores[seat] if seat < len(result.scores) else None,
        rank=rank if result.ranks or result.winners else None,
        team=str(result.teams[seat] + 1) if seat < len(result.teams) else "",
        role=", ".join(honour for honour, holder in result.honours if holder == seat),
        started=seat == match.setup.first,
        is_party=seat >= len(match.setup.names),
    )


def play_of(game: str, match: Match, result: Result) -> LoggedPlay:
    """The history's entry for a game that has ended. It has no date yet."""
    setup = match.setup
    names = match.game.names(setup)
    return LoggedPlay(
        game,
        match.game.title_of(setup).render(),
        "",
        "table",
        setup.game,
        length=result.at,
        finale=_finale(match, result),
        outcome=result.outcome,
        cooperative=len(set(result.teams)) == 1 or (bool(result.honours) and len(result.winners) in (0, len(names))),
        lowest_wins=match.game.lowest_wins(match.state),
        seats=tuple(_finish(match, result, seat, name) for seat, name in enumerate(names)),
    )


def _ending(result: Result) -> str:
    """A mark of the result, and its time on the game clock."""
    return f"{zlib.crc32(dump(replace(result, at=0)).encode()):08x}@{result.at}"


def _add(connection: sqlite3.Connection, play: LoggedPlay) -> None:
    sql = """SELECT seat, players.id, name FROM game_players JOIN players ON players.id = player
        WHERE game = (SELECT id FROM games WHERE uuid = ?)"""
    seats = list(play.seats)
    for seat, player, name in connection.execute(sql, (play.uuid,)):
        seats[seat] = replace(seats[seat], player=player, name=name)
    for statement in (put_row(play), *put_seats(replace(play, seats=tuple(seats)))):
        connection.execute(*statement)


def _end(play: LoggedPlay, ending: str, now: datetime, connection: sqlite3.Connection) -> None:
    run, game = connection.execute, play.uuid
    current = "SELECT id, coalesce(nullif(ending, ''), '@' || length), night FROM plays WHERE uuid = ?"
    last, last_ending, night = run(current, (game,)).fetchone() or (None, "", None)
    (mark, _, at), (last_mark, _, last_at) = ending.partition("@"), last_ending.partition("@")
    if mark != last_mark:
        run("UPDATE plays SET uuid = ? WHERE id = ?", (f"{game}/{last_mark}", last))
        if not run("UPDATE plays SET uuid = ? WHERE uuid = ?", (game, f"{game}/{mark}")).rowcount:
            _add(connection, play)
        if last:
            inherit = (
                f"UPDATE plays SET ({_OF_THE_GAME}) = (SELECT {_OF_THE_GAME} FROM plays WHERE id = ?) WHERE uuid = ?"
            )
            run(inherit, (last, game))
    run(*move_status(game, withdrawn="kept", dropped="deleted"))
    # Only an ending that was redone stays deleted: one that was played for must not vanish.
    anew = "UPDATE plays SET status = 'kept', length = ?, finale = ?, ending = ?3 WHERE uuid = ? AND ending != ?3"
    run(anew, (play.length, play.finale, ending, game))
    if night is None and at != last_at:
        for statement in join_night(game, now):
            run(*statement)


def record(game: str, match: Match, result: Result | None, before: Result | None) -> list[Work]:
    """What takes the result `before` out of the history, and puts `result` in."""
    work: list[Work] = [move_status(game, kept="withdrawn", deleted="dropped")]
    if before:  # format 1 kept no mark
        work.append(("UPDATE plays SET ending = ? WHERE uuid = ? AND ending = ''", (_ending(before), game)))
    if result:
        work.append(partial(_end, play_of(game, match, result), _ending(result), datetime.now()))
    return work
