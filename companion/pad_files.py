"""The games on offer: those that are built in, and the score pads that files define."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.rules.catalogue import GAMES, find_game
from companion.rules.game import Game
from companion.rules.message import Message


@dataclass(frozen=True, slots=True)
class Shelf:
    games: Mapping[str, Game[Any]]
    problems: Mapping[str, Message]  # why a pad's file cannot be used, by the id that it would have

    def find(self, game_id: str) -> Game[Any]:
        return find_game(game_id)


def shelf(data: Path) -> Shelf:
    return Shelf(GAMES, {})
