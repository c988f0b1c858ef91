"""A scene as JSON in one language. The View keeps its field names; whatever is empty or false is left out."""

import json
from collections.abc import Sequence
from typing import Any

from companion.log import LogLine
from companion.rules.message import Message
from companion.rules.text import clock_text
from companion.rules.view import Panel
from companion.snapshot import GameShot
from ui.language import translations

from .scenes import Scene, moment_of


class Writer:
    """One for each language, shared by the phones that speak it."""

    def __init__(self, language: str) -> None:
        self._translations = translations(language)
        self._names: Sequence[str] = ()
        self._encode = json.JSONEncoder(default=self._plain, separators=(",", ":"), check_circular=False).encode
        self._scene: Scene | None = None
        self._frame = ""

    def _plain(self, part: Any) -> object:
        if type(part) is Message:
            return part.render(self._names, self._translations)
        fields = {name: value for name in part.__slots__ if (value := getattr(part, name)) or type(value) is int}
        if type(part) is Panel:
            fields["name"] = part.title
        return fields

    def write(self, message: dict[str, object], scene: Scene) -> str:
        self._names = scene.game.names if scene.game else ()
        return self._encode(message)

    def frame(self, scene: Scene) -> str:
        if scene is not self._scene:
            game = scene.game and _game(scene, scene.game)
            self._frame, self._scene = (
                self.write({"type": "table", "game": game, "unsaved": scene.unsaved}, scene),
                scene,
            )
        return self._frame


def _game(scene: Scene, game: GameShot) -> dict[str, object]:
    is_running = not game.paused and not game.view.ending
    return {
        "id": game.uuid,
        "players": game.setup.names,
        "view": game.view,
        "moment": moment_of(game.view),
        "paused": game.paused,
        # On the table's clock. A running clock is given by when it read zero, so that its ticks are no news.
        "clock": {"zero": game.taken - game.clock} if is_running else {"stands": game.clock},
        "awaitsStart": game.awaits_start,
        "leadInEnd": game.lead_in_end,
        "changes": {score: (change.amount, change.until) for score, change in game.changes.items()},
        "news": [{"text": news.message, "alert": news.alert, "icon": news.icon} for news in scene.news],
        "flash": scene.flash and (scene.flash[0], scene.flash[1].name),
        "undo": scene.undo,
        "redo": scene.redo,
    }


def log_lines(lines: Sequence[LogLine]) -> list[dict[str, object]]:
    """The newest first."""
    return [
        {
            "at": clock_text(line.at // 1000 * 1000),
            "text": line.news.message,
            "icon": line.news.icon,
            "struck": line.struck,
            "times": line.times,
        }
        for line in reversed(lines)
    ]
