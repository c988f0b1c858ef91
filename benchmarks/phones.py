"""Eight phones on loopback: how soon a tap reaches the others, also with 8 busy tables, and how well countdowns agree.

python -m benchmarks.phones
"""

import json
import multiprocessing
import platform
import random
import socket
import sqlite3
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import count
from multiprocessing.connection import Connection
from multiprocessing.synchronize import Event
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from benchmarks.speed.rows import percentile, ratio, row
from companion.rules.engine.setup import setup_from_arguments
from companion.store import Database
from companion.table.room import Room
from companion.table.table import Table
from tests.ui.web.browser import Phone, chromium
from tests.ui.web.served import LOOPBACK, served_table
from tests.waiting import PATIENCE
from ui.web.limits import Limits

PHONES = 8
TABLES, AT_A_TABLE = 8, 6
BUSY = 4  # taps a second at each other table
TAPS = 400
SECONDS = 20
PAUSE = 0.01  # between taps, so that each finds the server idle
GAMES = {
    "Algomancy for 8": ("algomancy A B C D E F G H", ("life @1 -1", "life @1 +1")),
    "Amos Daragon for 4": ("amos A B C D", ("find @1 stone fire", "lose @1 stone fire")),
}
NOTE_EACH_SECOND = """() => {
    const digits = document.querySelector(".countdown b");
    window.shown = {};
    new MutationObserver(() => (shown[digits.textContent] ??= Date.now()))
        .observe(digits, { characterData: true, subtree: true });
}"""


def serve(folder: Path, orders: Connection) -> None:
    """The table, in a process of its own, with one more path that only passes each message on."""
    joined: list[WebSocket] = []

    async def bare(sender: WebSocket) -> None:
        await sender.accept()
        joined.append(sender)
        with suppress(WebSocketDisconnect):
            while True:
                text = await sender.receive_text()
                for other in joined:
                    if other is not sender:
                        await other.send_text(text)
        joined.remove(sender)

    with served_table(folder, Limits(messages_a_second=1000, patience=600)) as table:
        table.phones._server.site.app.router.routes.append(WebSocketRoute("/bare", bare))
        while order := orders.recv():
            number, *game = order
            table.at(number).start(*game)
            orders.send((table.url, table.port, table.phones.code))


class Line:
    """A client with no thread or event loop, which would add to both sides of the ratio and flatter it."""

    def __init__(self, port: int, path: str) -> None:
        self._socket = socket.create_connection((LOOPBACK, port), PATIENCE)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._protocol = ClientProtocol(parse_uri(f"ws://{LOOPBACK}:{port}{path}"))
        self._texts: list[bytes] = []
        self._protocol.send_request(self._protocol.connect())
        self._flush()
        self._read()

    def _flush(self) -> None:
        self._socket.sendall(b"".join(self._protocol.data_to_send()))

    def _read(self) -> None:
        self._protocol.receive_data(self._socket.recv(1 << 16))
        frames = (event for event in self._protocol.events_received() if isinstance(event, Frame))
        self._texts += [bytes(frame.data) for frame in frames if frame.opcode is Opcode.TEXT]

    def send(self, text: str) -> None:
        self._protocol.send_text(text.encode())
        self._flush()

    def until(self, kind: str) -> bytes:
        while True:
            while not self._texts:
                self._read()
            if f'"{kind}"'.encode() in (text := self._texts.pop(0))[:20]:
                return text

    def expect_played(self) -> None:
        assert "refusal" not in (answer := json.loads(self.until("played"))["answer"]), answer

    def close(self) -> None:
        self._socket.close()


def milliseconds(job: Callable[[], object]) -> float:
    time.sleep(PAUSE)
    start = time.perf_counter()
    job()
    return 1000 * (time.perf_counter() - start)


def reach(lines: list[Line], text: str, kind: str) -> None:
    lines[0].send(text)
    for line in lines[1:]:
        line.until(kind)


def touch(game: dict[str, Any], action: str, since: int, number: int) -> str:
    """As a page sends it, `since` revisions after this frame."""
    seen = {"game": game["id"], "revision": game["view"]["revision"] + since, "shown_for": 2000}
    return json.dumps({"type": "play", "id": str(number), "actions": [action], **seen})


def seated(stack: ExitStack, port: int, code: str, table: int) -> tuple[list[Line], dict[str, Any]]:
    path = f"/live?{urlencode({'code': code, 'sit': json.dumps({'type': 'sit', 'table': table})})}"
    lines = [stack.enter_context(closing(Line(port, path))) for _ in range(AT_A_TABLE)]
    game, *_ = [json.loads(line.until("table"))["game"] for line in lines]
    return lines, game


def keep_busy(port: int, code: str, is_on: Event, has_joined: Event) -> None:
    """The other tables' phones, in a process of their own. Their taps come at random moments."""
    rng = random.Random(0)
    with ExitStack() as stack:
        others = [seated(stack, port, code, table) for table in range(2, TABLES + 1)]
        has_joined.set()
        for number in count():
            is_on.wait()
            time.sleep(rng.expovariate(BUSY * len(others)))
            lines, game = rng.choice(others)
            reach(lines, touch(game, f"life @1 {rng.choice('+-')}1", 0, number), "table")
            lines[0].expect_played()


def tables(orders: Connection, port: int, code: str, ids: Iterator[int]) -> Iterator[str]:
    for number in range(1, TABLES + 1):
        orders.send((number, "algomancy A B C D E F", "life A +1000"))
        orders.recv()
    is_on, has_joined = multiprocessing.Event(), multiprocessing.Event()
    others = multiprocessing.Process(target=keep_busy, args=(port, code, is_on, has_joined))
    others.start()
    samples: dict[bool, list[float]] = {False: [], True: []}
    with ExitStack() as stack:
        stack.callback(others.terminate)
        assert has_joined.wait(PATIENCE)
        lines, game = seated(stack, port, code, 1)
        for tap in range(2 * TAPS):  # in turns of 50
            is_busy = bool(tap // 50 % 2)
            is_on.set() if is_busy else is_on.clear()
            text = touch(game, f"life @1 {'+-'[tap % 2]}1", tap, next(ids))
            samples[is_busy].append(milliseconds(partial(reach, lines, text, "table")))
            lines[0].expect_played()
    measure = (
        f"A tap with {TABLES} tables of {AT_A_TABLE} phones, the others at {BUSY} taps a second each, against none"
    )
    yield ratio(measure, median(samples[True]), median(samples[False]), "ms", 1.5)
    yield ratio(
        "The same, at the 90th percentile", *(percentile(samples[each], 90) for each in (True, False)), "ms", None
    )


def taps(name: str, folder: Path, port: int, code: str, ids: Iterator[int]) -> Iterator[str]:
    game_line, actions = GAMES[name]
    with ExitStack() as stack:
        alone = Table(Room(stack.enter_context(Database(folder / "alone"))))
        alone.start(setup_from_arguments(game_line.split()))
        phones = [stack.enter_context(closing(Line(port, f"/live?code={code}"))) for _ in range(PHONES)]
        bare = [stack.enter_context(closing(Line(port, "/bare"))) for _ in range(PHONES)]
        database = stack.enter_context(closing(sqlite3.connect(folder / "bare.sqlite", isolation_level=None)))
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS t (x)")
        game, *_ = [json.loads(phone.until("table"))["game"] for phone in phones]
        samples = []
        for tap in range(TAPS):  # in turns, so that a busy moment slows all alike
            text = touch(game, actions[tap % 2], tap, next(ids))
            ours = milliseconds(partial(reach, phones, text, "table"))
            phones[0].expect_played()
            broadcast = milliseconds(partial(reach, bare, text, "play"))
            commit = milliseconds(partial(database.execute, "INSERT INTO t VALUES (?)", (text,)))
            samples.append((ours, broadcast, commit, milliseconds(partial(alone.play, actions[tap % 2]))))
    ours, broadcast, commit, unserved = map(median, zip(*samples, strict=True))
    measure = f"{name}: a tap reaches 7 phones (broadcast {broadcast:.2f} ms, commit {commit:.2f} ms)"
    yield ratio(measure, ours, broadcast + commit, "ms", 1.7)
    yield ratio("Of that, the rules, the View and the journal", unserved, broadcast + commit, "ms", None)


def countdowns(url: str) -> Iterator[str]:
    """Real pages, each of which notes when its digits change."""
    with chromium() as browser:
        pages = [Phone(browser).join(url, "ABCD"[number % 4]).page for number in range(PHONES)]
        for page in pages:
            page.evaluate(NOTE_EACH_SECOND)
        time.sleep(SECONDS + 2)
        moments = defaultdict(list)
        for page in pages:
            for digits, moment in page.evaluate("shown").items():
                moments[digits].append(moment)
    spreads = [max(each) - min(each) for each in moments.values() if len(each) == PHONES]
    measure = f"First to last of {PHONES} Chromium pages to show a second, the worst of {len(spreads)}"
    usual = f"median {percentile(spreads, 50):.0f} ms"
    yield row(measure, f"{max(spreads)} ms ({usual})", "", "", "100 ms", max(spreads) <= 100)


def main() -> None:
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print("| Measure | Tableside | Baseline | Ratio | Target | Met |\n|---|---|---|---|---|---|")
    orders, theirs = multiprocessing.Pipe()
    with tempfile.TemporaryDirectory() as name:
        folder, ids = Path(name), count()
        server = multiprocessing.Process(target=serve, args=(folder, theirs))
        server.start()
        theirs.close()
        try:
            for title, (game, _) in GAMES.items():
                orders.send((1, game))
                _, port, code = orders.recv()
                print(*taps(title, folder, port, code, ids), sep="\n", flush=True)
            print(*tables(orders, port, code, ids), sep="\n", flush=True)
            orders.send((1, "amos A B C D finale=900", "finale A;resume"))
            print(*countdowns(orders.recv()[0]), sep="\n")
        finally:
            orders.send(None)
            server.join()


if __name__ == "__main__":
    main()
