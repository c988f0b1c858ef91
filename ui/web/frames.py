"""A scene as JSON in one language. The View keeps its field names; whatever is empty or false is left out."""

import json
from collections.abc import Sequence
from typing import Any

from companion.menus import Page
from companion.menus.paths import name_of, words_of
from companion.rules.text.message import Message
from companion.rules.view import Choice, Panel, View
from companion.store import COLOURS
from companion.table.snapshot import GameShot
from companion.table.touches import scene_of
from ui.i18n.language import translations
from ui.sound.samples import gain

from .scenes import Scene

_FOR_THE_BOX = ("data", "hears", "refresh")


class Writer:
    """One for each table and language, shared by the phones that speak it."""

    def __init__(self, language: str) -> None:
        self._translations = translations(language)
        self._names: Sequence[str] = ()
        self._encode = json.JSONEncoder(default=self._plain, separators=(",", ":"), check_circular=False).encode
        self._scene: Scene | None = None
        self._frame = ""
        self._written: dict[str | int, tuple[object, str]] = {}

    def _plain(self, part: Any) -> object:
        if type(part) is Message:
            return part.render(self._names, self._translations)
        fields = _filled(part)
        if type(part) is Panel:
            fields["name"] = part.title
        elif type(part) is Choice and part.colour:
            fields["colour"] = COLOURS.get(part.colour)
        elif type(part) is Choice and name_of(part.opens) == "game.own":  # a phone draws these by itself
            fields["own"] = words_of(part.opens)
        elif type(part) is Page:
            fields = {name: value for name, value in fields.items() if name not in _FOR_THE_BOX}
        return fields

    def write(self, message: dict[str, object], scene: Scene) -> str:
        self._use_names(scene)
        return self._encode(message)

    def _use_names(self, scene: Scene) -> None:
        if (names := scene.game.names if scene.game else ()) != self._names:
            self._names = names
            self._written.clear()

    def frame(self, scene: Scene) -> str:
        if scene is not self._scene:
            game = self._game(scene.game, scene) if scene.game else "null"
            repaired = ',"repaired":true' if scene.repaired else ""
            about = f'"table":{scene.table},"unsaved":{self._encode(scene.unsaved)}{repaired}'
            self._frame = f'{{"type":"table",{about},"game":{game}}}'
            self._scene = scene
        return self._frame

    def _game(self, game: GameShot, scene: Scene) -> str:
        self._use_names(scene)
        return f'{{"view":{self.view(game.view)},{self._encode(_beside_view(scene, game))[1:]}'

    def view(self, view: View) -> str:
        """With the names of the last frame."""
        if "view" in self._written and self._written["view"][0] is view:
            return self._written["view"][1]
        panels = ",".join(self._part(place, panel) for place, panel in enumerate(view.panels))
        fields = "".join(
            f',"{name}":{self._part(name, part)}' for name, part in _filled(view).items() if name != "panels"
        )
        self._written["view"] = view, (text := f'{{"panels":[{panels}]{fields}}}')
        return text

    def _part(self, place: str | int, part: object) -> str:
        """A tap changes little of a View, and comparing a part is several times quicker than writing it."""
        written = self._written.get(place)
        if written is None or (written[0] is not part and written[0] != part):
            written = self._written[place] = part, self._encode(part)
        return written[1]


def _filled(part: Any) -> dict[str, object]:
    return {name: value for name in part.__dataclass_fields__ if (value := getattr(part, name)) or type(value) is int}


def _beside_view(scene: Scene, game: GameShot) -> dict[str, object]:
    is_running = not game.paused and not game.view.ending
    return {
        "id": game.uuid,
        "players": game.setup.names,
        "colours": scene.colours,
        "scene": scene_of(game),
        "depth": scene.depth,
        "paused": game.paused,
        # On the table's clock. A running clock is given by when it read zero, so that its ticks are no news.
        "clock": {"zero": game.taken - game.clock} if is_running else {"stands": game.clock},
        "awaitsStart": game.awaits_start,
        "leadInEnd": game.lead_in_end,
        "changes": {score: (change.amount, change.until) for score, change in game.changes.items()},
        "news": [{"text": news.message, "alert": news.alert, "icon": news.icon} for news in scene.news],
        "flash": scene.flash and (scene.flash[0], scene.flash[1] and scene.flash[1].name, scene.flash[2]),
        "staged": game.staged,
        "hint": scene.hint,
        "calm": scene.is_calm,
        "music": game.view.countdown and gain(scene.music),
        "undo": scene.undo,
        "redo": scene.redo,
    }
