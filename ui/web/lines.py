"""One phone's connection: what it has asked to see, and what of that it has yet to be sent."""

import asyncio
import zlib
from collections import deque
from collections.abc import Iterator, Mapping
from operator import is_
from typing import Protocol

from starlette.websockets import WebSocket

from companion.table.touches import menu_or_none

from .frames import Writer
from .guests import Guest
from .pictures import has_picture
from .scenes import Scene

_MOST_UNSENT = 200  # replies to a phone that asks and never reads


class Source(Protocol):
    """What there is to tell."""

    scenes: Mapping[int, Scene]  # by table
    room: dict[str, object]  # a new one whenever it changes

    def writer(self, table: int, language: str) -> Writer: ...


class Line:
    """For the server's thread."""

    def __init__(self, socket: WebSocket, guest: Guest, language: str) -> None:
        self.socket = socket
        self.guest = guest
        self.language = language
        self.seat: int | None = None
        self.watches = False
        self.menu = ""
        self.is_playing = False
        self.has_news = asyncio.Event()
        self.must_look = asyncio.Event()  # its page of the menus may have changed
        self.tasks: list[asyncio.Task[None]] = []
        self._replies: deque[dict[str, object]] = deque()
        self._sent: dict[object, str] = {}  # the last message of each kind
        self._place = 0, False
        self._made_from: tuple[object, ...] = ()

    @property
    def table(self) -> int:
        return self.guest.whereabouts.table

    def reply(self, kind: str, **fields: object) -> None:
        self._replies.append({"type": kind, **fields})
        self.has_news.set()
        if len(self._replies) > _MOST_UNSENT:
            self.hang_up()

    def hang_up(self) -> None:
        for task in self.tasks:
            task.cancel()

    def news(self, source: Source) -> list[str]:
        """The scene goes before the replies, so that a page which hears "played" is already showing the outcome."""
        scene = source.scenes.get(self.table) or Scene(self.table)
        writer = source.writer(scene.table, self.language)
        if self._place != (place := (scene.table, self.watches)):  # the page forgets the tables that it leaves
            self._place, self._sent, self._made_from = place, {}, ()
        texts = [text for kind, text in self._standing(source, scene, writer) if self._is_new(kind, text)]
        while self._replies:
            texts.append(writer.write(self._replies.popleft(), scene))
        return texts

    def _is_new(self, kind: object, text: str) -> bool:
        is_new = self._sent.get(kind) != text
        self._sent[kind] = text
        return is_new

    def _standing(self, source: Source, scene: Scene, writer: Writer) -> Iterator[tuple[object, str]]:
        if self.menu:
            prompt = scene.game and menu_or_none(scene.game, self.menu)
            yield "menu", writer.write({"type": "menu", "path": self.menu, "prompt": prompt}, scene)
        else:
            self._sent.pop("menu", None)
        guest = self.guest
        made_from = source.room, guest.whereabouts, guest.parcels.to_send, self.language
        is_same = len(made_from) == len(self._made_from) and all(map(is_, made_from, self._made_from))
        self._made_from = made_from
        if not is_same:
            yield "room", writer.write(source.room, scene)
        for each in source.scenes.values() if self.watches else [scene]:
            yield each.table, source.writer(each.table, self.language).frame(each)
        if not is_same:
            yield "page", self._page(scene, writer)
        if not is_same and (file := guest.parcels.to_send):
            yield "file", writer.write({"type": "file", "name": file.name, "key": file.parent.name}, scene)

    def _page(self, scene: Scene, writer: Writer) -> str:
        page, depth = self.guest.whereabouts.page, self.guest.whereabouts.depth
        message: dict[str, object] = {"type": "page", "page": page, "depth": depth}
        if page and has_picture(page):  # its address changes with the page, so that it is fetched again
            message["picture"] = zlib.crc32(writer.write(message, scene).encode())
        return writer.write(message, scene)
