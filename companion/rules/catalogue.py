"""The games that exist."""

from typing import Any

from .amos import Amos
from .game import Game
from .message import msg
from .text import fold
from .words import unknown

GAMES: dict[str, Game[Any]] = {game.id: game for game in (Amos(),)}


def find_game(game_id: str) -> Game[Any]:
    if fold(game_id) not in GAMES:
        raise unknown("game", msg("a game"), game_id, GAMES)
    return GAMES[fold(game_id)]
