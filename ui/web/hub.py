"""The connected phones. Each is sent the newest scene at its own pace, so a slow one holds nobody up."""

import asyncio
import logging
import secrets
import shutil
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from starlette.websockets import WebSocket, WebSocketDisconnect

from companion.menus import Equipment
from companion.rules.text.message import msg
from companion.rules.view import View
from companion.table.table import Table
from companion.table.tables import table_numbered
from companion.table.thread import TableThread
from ui.i18n.language import LANGUAGES

from . import requests
from .frames import Writer
from .guests import Answer, Guest
from .limits import Allowance, Limits
from .lines import Line
from .parcels import IN_TRANSIT
from .scenes import Scene
from .words import choose_language, words_in

T = TypeVar("T")
Name = tuple[str, bool]  # what a page calls itself, and whether it came with the host's code

_LONGEST_NAME = 64
_log = logging.getLogger(__name__)


class Hub:
    """For the server's thread, but for `seats`. `soon` runs a job on that thread, from any."""

    def __init__(
        self, thread: TableThread, equipment: Equipment, limits: Limits, soon: Callable[[Callable[[], object]], None]
    ) -> None:
        self.seats: tuple[tuple[int, int | None], ...] = ()
        self.scenes: Mapping[int, Scene] = {}
        self.room: dict[str, object] = {}
        self.data = equipment.data
        self._thread = thread
        self._equipment = equipment
        self._limits = limits
        self._soon = soon
        self._lines: list[Line] = []
        self._guests: dict[Name, Guest] = {}
        self._gone: dict[Name, float] = {}  # when each that has no line was last here, the longest gone first
        self._writers: dict[tuple[int, str], Writer] = {}
        self._reading_state = asyncio.Lock()
        shutil.rmtree(self.data / IN_TRANSIT, ignore_errors=True)  # what a power cut left

    def writer(self, table: int, language: str) -> Writer:
        if (table, language) not in self._writers:
            self._writers[table, language] = Writer(language)
        return self._writers[table, language]

    def guest(self, name: Name) -> Guest | None:
        return self._guests.get(name)

    def foresee(self, table: int, view: View) -> None:
        """Writes it in each language that is spoken there, and sends nothing."""
        for language in {line.language for line in self._lines if line.table == table}:
            self.writer(table, language).view(view)

    def show(self, scene: Scene) -> None:
        before, self.scenes = self.scenes.get(scene.table), {**self.scenes, scene.table: scene}
        if not before or (before.summary, before.players_may_start) != (scene.summary, scene.players_may_start):
            self._count_seats()
            for line in self._lines:
                line.must_look.set()
        for line in self._lines:
            if line.watches or line.table == scene.table:
                if not line.is_playing:  # it gets this with its answer, in one wake
                    line.has_news.set()
                if line.guest.whereabouts.page and not line.watches:
                    line.must_look.set()

    def send_away(self, *, players: bool = True, hosts: bool = True) -> None:
        for line in self._lines:
            if hosts if line.guest.is_host else players:
                line.hang_up()

    def sweep(self) -> None:
        """Forgets the pages that have long gone, and has the table notice what a command has changed beside it."""
        self._thread.call(lambda table: table.room.catch_up())
        for name, left_at in list(self._gone.items()):
            if time.monotonic() - left_at > self._limits.away or len(self._gone) > self._limits.phones:
                self._forget(name)

    def close(self) -> None:
        for name in list(self._guests):
            self._forget(name)

    def _forget(self, name: Name) -> None:
        guest = self._guests.pop(name)
        self._gone.pop(name, None)
        self._thread.call(lambda _: guest.close_menus())
        guest.parcels.clear()

    async def state(self, number: int) -> dict[str, Any]:
        """Raises Refusal if there is no such table."""
        table = table_numbered(self._thread.table.room, number)

        def report(_: Table) -> dict[str, Any]:
            table.tick()
            return table.match.report() if table.live_game else {"game": None}

        async with self._reading_state:  # one at a time, so that they never queue up ahead of a touch
            return await self._ask(report)

    async def serve(self, socket: WebSocket, *, is_host: bool) -> None:
        wanted = socket.query_params.get("languages") or socket.headers.get("accept-language", "")
        language = choose_language(wanted, self.scenes[1].language if self.scenes else "en")
        name = socket.query_params.get("page", "")[:_LONGEST_NAME] or secrets.token_hex(8), is_host
        is_known = name in self._guests
        # A page that comes back takes the place of its own dead line.
        others = [line for line in self._lines if line.guest is not self._guests.get(name)]
        if len(others) >= self._limits.phones:
            await socket.accept()
            await socket.send_json({"type": "full", "words": words_in(language)})
            return
        for line in set(self._lines) - set(others):
            line.hang_up()
        # It is counted before the first wait, or a code renewed during that would leave it in.
        self._lines.append(line := Line(socket, self._welcome(name), language))
        line.tasks = [asyncio.create_task(self._attend(line, is_known=is_known))]
        try:
            await asyncio.wait(line.tasks)
        finally:
            line.hang_up()
            self._lines.remove(line)
            if name in self._guests and all(other.guest is not line.guest for other in self._lines):
                self._gone[name] = time.monotonic()
            self._count_seats()
            for outcome in await asyncio.gather(*line.tasks, return_exceptions=True):
                if isinstance(outcome, Exception) and not isinstance(outcome, WebSocketDisconnect | OSError):
                    _log.error("A phone could not be served", exc_info=outcome)
                elif isinstance(outcome, Exception):
                    _log.info("A phone has gone: %r", outcome)

    def _welcome(self, name: Name) -> Guest:
        self._gone.pop(name, None)
        if name not in self._guests:
            wake = partial(self._soon, partial(self._wake, name))
            self._guests[name] = Guest(name[0], self._thread.table, self._equipment, wake, is_host=name[1])
        return self._guests[name]

    def _wake(self, name: Name) -> None:
        for line in self._lines:
            if line.guest is self._guests.get(name):
                line.must_look.set()

    async def _attend(self, line: Line, *, is_known: bool) -> None:
        await line.socket.accept()
        # A page that is not known, as after a restart, cannot be told which of its touches have counted.
        hello = {"type": "hello", "known": is_known, "now": self._thread.table.clock(), "languages": LANGUAGES}
        await line.socket.send_json({**hello, "language": line.language, "words": words_in(line.language)})
        query = line.socket.query_params
        with suppress(ValueError):  # it goes back to where it was, and is shown no other table first
            await self._sit(line, requests.Sit.model_validate_json(query.get("sit", '{"type":"sit"}')))
        for work in (self._write(line), self._follow_menus(line)):
            line.tasks.append(task := asyncio.create_task(work))
            task.add_done_callback(lambda _: line.hang_up())
        allowance = Allowance(self._limits.messages_a_second)
        while (text := (await line.socket.receive()).get("text")) is not None:
            try:
                request = requests.read_request(text)
            except ValueError as error:
                _log.info("A phone was cut off for what it sent: %s", error)
                return
            if wait := allowance.wait():
                await asyncio.sleep(wait)
            allowance.spend()
            await self._answer(line, request)

    async def _answer(self, line: Line, request: requests.Request) -> None:
        match request:
            case requests.Play() | requests.Walk():
                line.is_playing, table = True, line.table
                answer = await self._do(line.guest, request)
                line.is_playing = False
                if has_moved := line.table != table:
                    line.seat = None
                    self._count_seats()
                line.reply("played", id=request.id, answer=answer, **({"table": line.table} if has_moved else {}))
                if line.guest.whereabouts.page:
                    line.must_look.set()  # for its `refresh`
            case requests.Ping():
                line.reply("pong", sent=request.sent, now=self._thread.table.clock())
            case requests.Sit():
                await self._sit(line, request)
            case requests.Speak():
                line.language = choose_language(request.language, line.language)
                line.reply("words", language=line.language, words=words_in(line.language))
            case requests.Open():
                line.menu = request.path
                line.has_news.set()

    async def _sit(self, line: Line, request: requests.Sit) -> None:
        await self._ask(lambda _: line.guest.sit(request))
        line.seat, line.watches = request.seat, request.watches
        self._count_seats()
        line.has_news.set()

    async def _do(self, guest: Guest, deed: requests.Play | requests.Walk) -> Answer:
        try:
            return await self._ask(lambda _: guest.answer(deed))
        except Exception:  # the table's thread has logged it
            return Answer(msg("Something went wrong at the table."))

    async def _ask(self, job: Callable[[Table], T]) -> T:
        return await asyncio.wrap_future(self._thread.call(job))

    async def _write(self, line: Line) -> None:
        while True:
            await line.has_news.wait()
            line.has_news.clear()
            for text in line.news(self):
                await line.socket.send_text(text)

    async def _follow_menus(self, line: Line) -> None:
        while True:
            page = line.guest.whereabouts.page
            with suppress(TimeoutError):
                async with asyncio.timeout(page.refresh / 1000 if page and page.refresh else None):
                    await line.must_look.wait()
            line.must_look.clear()
            await self._ask(lambda _: line.guest.look())
            line.has_news.set()

    def _count_seats(self) -> None:
        self.seats = tuple((line.table, line.seat) for line in self._lines)
        tables = [
            {**scene.summary, "taken": [seat for table, seat in self.seats if table == number and seat is not None]}
            for number, scene in sorted(self.scenes.items())
        ]
        if (room := {"type": "room", "tables": tables}) != self.room:
            self.room = dict(room)
            for line in self._lines:
                line.has_news.set()
