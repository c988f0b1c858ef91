"""A live table that serves phones on loopback, and a bare client for it."""

import itertools
import json
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from websockets.sync.client import connect

from companion.rules import text
from companion.rules.engine.setup import setup_from_words
from companion.table.room import monotonic_ms
from companion.table.table import Table
from companion.table.tables import add_table, table_numbered
from tests.waiting import PATIENCE
from ui.app.wiring import live_table
from ui.web import open_port

LOOPBACK = "127.0.0.1"
UNHURRIED = 10_000  # milliseconds for which a touch's maker has been looking
_ids = itertools.count()


class SkippingClock:
    """It runs, as the pages' own clocks do, and a test can move it on."""

    def __init__(self, skipped=0):
        self.skipped = skipped

    def __call__(self):
        return monotonic_ms() + self.skipped


class Served:
    def __init__(self, live, stack):
        self.live, self.phones, self._stack = live, live.phones, stack

    @property
    def url(self):
        return self.phones.urls()[0]

    @property
    def host_url(self):
        return self.phones.urls(host=True)[0]

    @property
    def port(self):
        return urlsplit(self.url).port

    def ask(self, job):
        return self.live.thread.call(job).result(PATIENCE)

    def start(self, game, actions=""):
        self.ask(lambda table: table.start(setup_from_words(text.split(game), table.shelf().find)))
        return self.play(actions)

    def play(self, actions):
        """Actions are set apart by semicolons, and none may be refused."""
        for line in filter(None, actions.split(";")):
            self.ask(lambda table, line=line: table.apply((line,)))
        return self

    def skip(self, seconds):
        self.live.thread.table.clock.skipped += round(seconds * 1000)
        self.ask(Table.tick)

    @property
    def state(self):
        return self.ask(lambda table: table.match.report())

    def __getitem__(self, field):
        name, _, key = field.rpartition(".")
        return (next(player for player in self.state["players"] if player["name"] == name) if name else self.state)[key]

    def get(self, path, headers=None, method="GET", body=None):
        with closing(HTTPConnection(LOOPBACK, self.port, timeout=PATIENCE)) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            response.body = response.read()
            response.text = response.body.decode(errors="replace")
            return response

    def socket(self, query=None, **options):
        query = f"code={self.phones.code}" if query is None else query
        address = f"ws://{LOOPBACK}:{self.port}/live?{query}"
        return self._stack.enter_context(connect(address, proxy=None, close_timeout=0.1, **options))

    def client(self, query=None, **options):
        return Client(self.socket(query, **options))

    def host(self, page="host"):
        return self.client(f"code={self.phones.host_code}&page={page}")

    def at(self, number):
        """Another table, which is added if it is the next."""
        room = self.live.thread.table.room
        table = self.ask(lambda _: add_table(room) if number > len(room.tables) else table_numbered(room, number))
        return Served(self.live.at(table), self._stack)


class Client:
    def __init__(self, socket):
        self.socket, self.game, self.page, self.heard = socket, None, None, []
        self.hello = self.until("hello")
        self.until("table")

    def until(self, kind):
        while True:
            self.heard.append(message := json.loads(self.socket.recv(PATIENCE)))
            if message["type"] == "table":
                self.game = message["game"]
            if message["type"] == "page":
                self.page = message["page"]
            if message["type"] == kind:
                return message

    def send(self, **request):
        self.socket.send(json.dumps(request))

    def catch_up(self):
        self.send(type="ping", sent=0)
        self.until("pong")
        return self

    def touch(self, *actions, **more):
        seen = {"game": self.game["id"], "revision": self.game["view"]["revision"], "shown_for": UNHURRIED}
        return {"type": "play", "id": f"test-{next(_ids)}", "actions": actions, **seen, **more}

    def answer_to(self, request):
        """Why it was refused, or None."""
        self.send(**request)
        return self.until("played")["answer"].get("refusal")

    def play(self, *actions, **more):
        return self.answer_to(self.touch(*actions, **more))

    def walk(self, **step):
        """Once any slow work is done."""
        game = self.game["id"] if self.game else ""
        refusal = self.answer_to({"type": "walk", "id": f"test-{next(_ids)}", "game": game, **step})
        while self.page and self.page.get("is_busy"):
            self.until("page")
        return refusal

    @property
    def choices(self):
        listed = [
            *self.page.get("choices", ()),
            *self.page.get("tabs", ()),
            self.page.get("action"),
            self.page.get("undo"),
        ]
        return {choice["label"]: choice for choice in listed if choice}

    def pick(self, *labels):
        for label in labels:
            if label == "Menu":
                self.walk(to="game")
            else:
                choice = self.catch_up().choices[label]
                assert not self.walk(
                    on=self.page["id"], actions=choice.get("actions", []), opens=choice.get("opens", "")
                )
        return self


@contextmanager
def serving(live, limits=None, port=0):
    with closing(live.phones), ExitStack() as stack:
        live.phones.limits = limits or live.phones.limits
        live.phones.serve(open_port(LOOPBACK, port))
        yield Served(live, stack)


@contextmanager
def served_table(folder, limits=None, port=0, *, skipped=0, begin=None):
    with live_table(folder, begin=begin, clock=SkippingClock(skipped)) as live, serving(live, limits, port) as served:
        yield served
