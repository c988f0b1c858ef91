"""What must hold of the readers of lines and files: a result that can be used, or a refusal that can be shown."""

import io
import json
import random
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path

from companion.history.imports import read_logs
from companion.rules import Refusal, replay
from companion.rules.engine import record
from companion.rules.engine.match import Match, StepList
from companion.rules.engine.setup import make_setup
from companion.rules.games.catalogue import defined
from companion.rules.games.primes.deck import check_deck
from companion.rules.text import with_names
from companion.rules.text.decoding import decode_lines
from companion.store import Database, pad_files
from companion.table.room import Room
from companion.table.table import Table
from firmware_tools.die import fairness
from firmware_tools.die.captures import read_capture
from firmware_tools.die.programs import ToolError
from hardware.config import ConfigError, parse_config
from tests.companion.menus.walker import FakeEquipment
from tests.endurance.runs import require
from tests.endurance.runs.process import ROOT
from tests.endurance.runs.scripts import GAMES, make_script
from ui.decks import read_deck
from ui.terminal.lines import read_lines
from ui.web.guests import Guest
from ui.web.requests import Play, Walk, read_request

_SHELF = pad_files.shelf(Path("/nonexistent"))
_POSITIONS = 150
_PADS = ("pad:five-dice Ana Ben", "pad:gaea Ana Ben", "pad:hearts Ana Ben Chloé Dev")


@contextmanager
def _or_refused() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        require(str(refusal), "A refusal with no reason.")


def _check_match(match: Match) -> None:
    view, menu = match.view(), match.menu()
    for choice in view.menus:
        if choice.opens:
            menu(choice.opens)
    state = json.dumps(match.report())
    try:
        replayed = json.dumps(replay(exported := record.export(match)))
    except Refusal as refusal:
        replayed = str(refusal)
    require(replayed == state, f"The exported record replays to {replayed}:\n{exported}")


@cache
def _played(game: str) -> tuple[Match, list[str]]:
    lines = make_script(random.Random(1), game, _POSITIONS, _SHELF.find, rewinds=False).lines
    return record.load("\n".join([f"game {game}", *lines]), _SHELF.find), lines


def _match_at(game: str, depth: int) -> Match:
    whole = _played(game)[0]
    head = depth % _POSITIONS
    return Match(whole.opening, StepList([whole.steps[each] for each in range(head + 1)]), head=head, revision=head)


def actions(game: str, data: bytes) -> None:
    """The first byte picks a moment of a random game, and the rest is typed there."""
    match, again = (_match_at(game, sum(data[:1])) for _ in range(2))
    for line in decode_lines(data[1:])[:8]:
        before = match.head, match.clock, match.revision, match.state
        try:
            news = match.play(line)
        except Refusal as refusal:
            require(str(refusal), "A refusal with no reason.")
            require((match.head, match.clock, match.revision, match.state) == before, "A refusal changed the game.")
            continue
        if news:
            json.dumps([match.report(), *(each.message.render(match.names) for each in news)])
            match.view()
        step = match.steps[match.head]
        again.play(with_names(step.action, match.names) if step.revision > before[2] else line)
        require(again.state == match.state, "The action, as a record spells it, does something else.")


def records(data: bytes) -> None:
    file = io.BytesIO(data)
    streamed, whole = list(read_lines(lambda _: file.read(7))), decode_lines(data)
    require(streamed == (whole if whole[-1] else whole[:-1]) or len(data) > 4000, "A pipe and a file read unlike.")
    with _or_refused():
        _check_match(record.load(data, _SHELF.find))


def pads(data: bytes) -> None:
    with _or_refused():
        pad = defined("pad:fuzzed", "\n".join(decode_lines(data)).rstrip())
        _check_match(Match(make_setup(pad, [f"P{seat}" for seat in range(pad.players[0])])))


def config(data: bytes) -> None:
    with suppress(ConfigError):
        parsed = parse_config(data.decode(errors="replace"))
        parsed.bound_actions()


def decks(data: bytes) -> None:
    with _or_refused():
        deck = read_deck(data)
        for message in (*check_deck(deck.cards, deck.house), *deck.notes):
            message.render()


def rolls(data: bytes) -> None:
    faces = [str(face + 1) for face in range(10)]
    with _or_refused():
        result = fairness.assess(faces, fairness.read_rolls(data, faces)[0])
        require(0 <= result.p <= 1 and result.explanation.render(), "A chance that cannot be.")


@cache
def _folder() -> tempfile.TemporaryDirectory:
    return tempfile.TemporaryDirectory(prefix="fuzz-")


def _file_of(data: bytes) -> Path:
    (path := Path(_folder().name, "input")).unlink(missing_ok=True)
    path.write_bytes(data)
    return path


def play_logs(data: bytes) -> None:
    with _or_refused(), read_logs([_file_of(data)]):
        pass


def captures(data: bytes) -> None:
    with suppress(ToolError):
        list(map(str, read_capture(_file_of(data)).entries))


@cache
def _table() -> Table:
    database = Database(Path(_folder().name))
    database.query("PRAGMA synchronous = OFF")
    return Table(Room(database, lambda: 0))


def phone_messages(data: bytes) -> None:
    table = _table()
    guest = Guest("fuzz", table, FakeEquipment(Path(_folder().name)), bool, is_host=False)
    table.leave()
    for line in data.decode(errors="replace").split("\n"):
        try:
            request = read_request(line)
        except ValueError:
            continue
        if isinstance(request, Play | Walk):
            if table.live_game is None:
                table.start(make_setup("algomancy", ["Ana", "Ben"]))
            if refusal := guest.answer(request.model_copy(update={"game": table.game_id})).refusal:
                refusal.render(table.match.names)


def _action_seeds(game: str) -> list[bytes]:
    common = ("clock countdown 90\nwait 1.5\npause\nresume", "end Ana\nundo 2\nredo", "cancel", "step")
    return [bytes([depth]) + line.encode() for depth, line in (*enumerate(_played(game)[1]), *enumerate(common, 5))]


def _files(folder: str, pattern: str) -> list[bytes]:
    return [path.read_bytes() for path in sorted((ROOT / folder).glob(pattern))]


def _phone_seeds() -> list[bytes]:
    play = {"type": "play", "game": "g", "revision": 0, "shown_for": 2000}
    messages = (
        {**play, "id": "1", "actions": ["life @1 -3", "next"], "question": None},
        {**play, "id": "5", "actions": ["set @1 life 29"], "menu": "correct @1", "took": 9, "round": 1, "amends": 1},
        {**play, "id": "6", "take_back_own": True},
        {"type": "walk", "id": "7", "game": "g", "to": "game"},
        {"type": "walk", "id": "8", "game": "g", "on": "game", "opens": "log", "back": 0},
        {**play, "id": "2", "actions": ["life Ben -30"]},
        {**play, "id": "3", "take_back": "life @2 {}"},
        {**play, "id": "4", "actions": ["rematch"]},
        *(
            {"type": "ping", "sent": 1.5},
            {"type": "sit", "seat": 1},
        ),
        *({"type": "speak", "language": "fr"}, {"type": "open", "path": "clocks"}),
    )
    return ["\n".join(map(json.dumps, messages)).encode()]


_RECORDS = [
    *("\r\n".join([f"game {game} chess=300", *_played(game)[1][:6]]).encode() for game in GAMES),
    'game amos "Marie Claire" Zoë finale=240\nfinale @1\nwait 240'.encode("utf-16"),
    b'game pad Ana Ben title="Go fish" wins=lowest target=50 teams=2 turn_limit=30 countdown=600\nscore Ana +3',
    *(record.export(record.load(f"game {game}", _SHELF.find)).encode() for game in _PADS[2:]),
]
_CONFIG = b"""[[device]]
driver = "serial_die"
port = "/dev/ttyACM0"
[device.dice.d12]
role = "action"
faces = ["1", 2, "A"]
[[device]]
driver = "pixels"
address = "11:22:33:44:55:66"
[[device]]
driver = "button"
pin = "GPIO4"
press = "next"
hold_seconds = 1.5
[[device]]
driver = "encoder"
[[device]]
driver = "leds"
"""
_DECKS = [
    b"Deck: Lab\nPersona: Taren\nHouse: Wren\n## Primes (1)\n1x Taren [Prime]\nFollowers:\n- Guard x3 (Wren)\nTotal: 4",
    b'sep=,\nName,Count,House,Type,Prime\nTaren,1,"Clarity, Inc.",Prime,x\nGuard,3,wren,Follower,\nTotal,4,,',
]

SEEDS = {
    records: _RECORDS,
    pads: _files("companion/pads", "*.toml"),
    config: [_CONFIG, *_files("docs/kits", "*.toml")],
    decks: _DECKS,
    rolls: [b'Roll\r\n3\n"10",\n4.0 # a comment\n0\n1e+00\n' + b"1\n2\n5\n" * 20, b"No;Result;Who\n1;3;Ana\n"],
    captures: [b"capture 1 id12\n0.000 ! opened\n0.5 < 02 30 0D  # text\n0.6 > 55\n1 = tag 0A"],
    play_logs: _files("tests/companion/history/files", "*"),
    phone_messages: _phone_seeds(),
}
ACTIONS = {game.split()[0]: (partial(actions, game), _action_seeds(game)) for game in (*GAMES, *_PADS)}
