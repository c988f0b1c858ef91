"""`--web`, from outside the process."""

import json
import os
import pty
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
import segno
from ifaddr import IP, Adapter

from tests.ui.cli.conftest import ROOT, _own_home, companion, config, data, launch  # noqa: F401
from tests.waiting import PATIENCE
from ui.web import PhonesError, read_address
from ui.web.address import hosts_of

from .served import LOOPBACK

# ruff: noqa: F811

WEB = ("--web", f"{LOOPBACK}:0")
GAME = ("algomancy", "Ana", "Ben")
JSON = ("--ui", "terminal", "--json")


def urls_of(running):
    join = next(line for line in running.process.stderr if line.startswith("Join: "))
    return join.split()[1], next(running.process.stderr).removeprefix("Host: ").strip()


def join_url(running):
    return urls_of(running)[0]


def state_at(url, path="/state"):
    parts = urlsplit(url)
    assert parts.hostname == LOOPBACK
    with closing(HTTPConnection(parts.netloc, timeout=PATIENCE)) as connection:
        connection.request("GET", f"{path}?{parts.query}")
        return json.load(connection.getresponse())


def test_a_script_hears_what_a_phone_plays(launch, new_phone):
    running = launch("play", *GAME, *JSON, *WEB)
    url = join_url(running)
    assert state_at(url) == running.state()
    phone = new_phone().join(url, "Ben", "Ben: Life: less")
    assert running.state()["players"][1]["life"] == 29
    assert running.type("life Ben -9").state() == state_at(url)
    phone.shows("20", ".score.main")
    ran = running.finish()
    assert (ran.status, ran.out, ran.err) == (0, "", "")
    phone.shows("Looking for the table")


@pytest.mark.parametrize(
    ("arguments", "devices", "before"),
    [
        (("--ui", "terminal"), "", "import sys; sys.modules['kivy'] = None"),
        (("--ui", "touch"), "", "import os; os.environ['SDL_VIDEODRIVER'] = 'offscreen'"),
        (
            ("--ui", "oled"),
            '[[device]]\ndriver = "ssd1306"',
            "from hardware.sim.rig import Rig; rig = Rig().__enter__()",
        ),
        ((), "", "import ui.app.display as display; display.is_connected = display.is_ready = lambda: False"),
    ],
    ids=["terminal", "touch", "oled", "no screen"],
)
def test_every_interface_serves_phones_and_stops_cleanly(launch, config, arguments, devices, before):
    config.write_text(devices)
    running = launch("play", *GAME, *arguments, *WEB, before=before)
    url = join_url(running)
    assert [player["life"] for player in state_at(url)["players"]] == [30, 30]
    running.process.send_signal(signal.SIGTERM)
    assert "Traceback" not in running.finish().err


def test_the_code_outlasts_a_restart_until_it_is_renewed(companion):
    runs = [companion("play", *GAME, *JSON, *WEB, *more) for more in ((), (), ("--new-code",), ())]
    first, second, third, fourth = (codes_in(ran.err) for ran in runs)
    assert first == second != third == fourth
    assert len({*first, *third}) == 4


def codes_in(text):
    return re.fullmatch(r"Join: http://\S+/\?code=(\w{16})\nHost: http://\S+/\?code=(\w{16})\n", text).groups()


def test_a_command_shows_and_renews_the_codes_of_a_running_table(launch, companion, new_phone):
    running = launch("play", *GAME, *JSON, *WEB)
    join, host = urls_of(running)
    assert companion("codes").out == f"Join: {join}\nHost: {host}\n"
    ana, hosting = new_phone().join(join, "Ana"), new_phone().join(host, "Ben")
    renewed = companion("codes", "--renew", "join").out
    ana.shows("has been renewed", "body")
    assert (join in renewed, host in renewed) == (False, True)
    assert hosting.tap("Ben: Life: less").text(".figure") == ["29"]
    assert state_at(renewed.split()[1])["players"][1]["life"] == 29
    assert host not in companion("codes", "--renew", "HOST").out
    hosting.shows("has been renewed", "body")


def test_a_terminal_shows_the_qr_code(data, config):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "ui.cli", "play", *GAME, *JSON, *WEB, "--data", data, "--config", config]
    shown = b""
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=theirs, cwd=ROOT):
        os.close(theirs)
        with open(ours, "rb", 0) as terminal, suppress(OSError):  # noqa: PTH123
            while chunk := terminal.read(4096):
                shown += chunk
    lines = re.findall(r"\x1b\[30;107m(.*)\x1b", shown.decode())
    rows = [tuple(int(block in dark) for block in line) for line in lines for dark in ("▀█", "▄█")]
    wanted = list(segno.make_qr(shown.decode().split()[1]).matrix_iter(border=3))
    assert rows[: len(wanted)] == wanted


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("--web", "{busy}"), "Another program is using port"),
        (("--web", "phones"), "“phones” is not HOST:PORT"),
        (("--web", ""), "is not HOST:PORT"),
        (("--web", "é:0"), "is not an address of this machine"),
        (("--new-code",), "--new-code goes with --web"),
    ],
)
def test_an_address_that_cannot_be_served_starts_no_game(companion, data, arguments, said):
    with socket.create_server((LOOPBACK, 0)) as other:
        busy = f"{LOOPBACK}:{other.getsockname()[1]}"
        ran = companion("play", *GAME, *JSON, *(word.format(busy=busy) for word in arguments))
    assert (ran.status, ran.out, said in ran.err, data.exists()) == (1, "", True, False)


@pytest.mark.parametrize("library", ["uvicorn", "starlette", "websockets", "ifaddr"])
def test_without_the_extra_it_says_what_to_install(companion, data, monkeypatch, library):
    monkeypatch.setitem(sys.modules, library, None)
    ran = companion("play", *GAME, *JSON, *WEB)
    assert (ran.status, "pip install -e '.[web]'" in ran.err, data.exists()) == (1, True, False)


@pytest.mark.parametrize("arguments", [(), ("play", *JSON)], ids=["as a service", "for a script"])
def test_with_no_screen_and_no_game_the_host_starts_one(launch, companion, new_phone, arguments):
    no_screen = "import ui.app.display as display; display.is_connected = display.is_ready = lambda: False"
    running = launch(*arguments, *WEB, before=no_screen)
    join, host = urls_of(running)
    phone = new_phone().join(host, "Algomancy", "Just seats…", "2 players", "Start")
    phone.tap("P2").tap("P2", "P2: Life", "0", "Set")
    assert state_at(join)["winners"] == ["P1"]
    assert state_at(host, "/history") == json.loads(companion("history", "list", "--json").out) != []
    running.process.send_signal(signal.SIGTERM)
    assert "Traceback" not in running.finish().err


def test_without_the_option_nothing_of_the_server_is_loaded(launch):
    before = "import sys; sys.modules.update(dict.fromkeys(['ui.web', 'uvicorn', 'starlette', 'websockets']))"
    ran = launch("play", *GAME, *JSON, before=before).finish()
    assert (ran.status, ran.err, len(ran.states)) == (0, "", 1)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("localhost:80", ("localhost", 80)),
        (":8350", ("0.0.0.0", 8350)),
        ("8350", ("0.0.0.0", 8350)),
        ("[::1]:0", ("::1", 0)),
        (" http://localhost:8350/ ", ("localhost", 8350)),
    ],
)
def test_an_address_reads_as_people_type_it(typed, read):
    assert read_address(typed) == read


@pytest.mark.parametrize("typed", ["localhost", "localhost:", "localhost:65536", "localhost:-1", "localhost:²"])
def test_a_port_is_a_number_in_range(typed):
    with pytest.raises(PhonesError):
        read_address(typed)


def test_on_every_network_the_wifi_address_is_offered_first(monkeypatch):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "192.168.1.9", "wlan0": "10.42.0.1"}
    found = [Adapter(name, name, [IP(("fe80::1", 0, 1), 64, name), IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    assert hosts_of("0.0.0.0") == ["10.42.0.1", "192.168.1.9", "172.17.0.1"]
