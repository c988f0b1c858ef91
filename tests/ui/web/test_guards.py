"""Bad input on the test's own loopback server. Each kind leaves the table playing."""

import json
import socket
from contextlib import ExitStack, suppress
from dataclasses import replace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.waiting import PATIENCE, until
from ui.web.limits import Allowance, Limits

from .served import LOOPBACK, served_table

GAME = "algomancy Zebedee Ben"
PATHS = ("/", "/state", "/state/", "/live", "/static/index.html", "/static/main.js", "/fonts/bold", "/docs")


@pytest.fixture
def guarded(tmp_path, caplog):
    """A table with the product's own limits, but for those given. A good phone plays on it at the end."""
    with ExitStack() as stack:
        tables = []

        def serve(**limits):
            served = stack.enter_context(served_table(tmp_path, replace(Limits(), **limits))).start(GAME)
            tables.append(served)
            return served

        yield serve
        [table] = tables
        before = table["Ben.life"]
        assert table.client().play("life @2 +1") is None
        assert table["Ben.life"] == before + 1
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


def read_to_the_end(phone):
    with pytest.raises(ConnectionClosed) as closed:
        phone.until("the end")
    return closed.value.rcvd and closed.value.rcvd.code


def is_closed(connection):
    with suppress(ConnectionResetError):
        return connection.recv(1) == b""
    return True


@pytest.mark.parametrize("query", ["", "code=", "code=0000000000000000", "code=%C3%A9%00", "code={short}"])
def test_without_the_code_nothing_is_shown_or_changed(guarded, query):
    table = guarded()
    query = query.format(short=table.phones.code[:-1])
    for path in PATHS:
        answer = table.get(f"{path}?{query}")
        assert "Zebedee" not in answer.text
        assert table.phones.code not in f"{answer.text}{answer.headers}"
        assert answer.status == 403 or path not in ("/", "/state")
    with pytest.raises(InvalidStatus, match="403"):
        table.socket(query)


def test_the_code_works_as_it_is_typed_and_then_as_a_cookie(guarded):
    table = guarded()
    code = table.phones.code
    typed = f"{code[:4]}+{code[4:]}".upper().replace("0", "O").replace("1", "l")
    cookie = table.get(f"/?code={typed}").headers["set-cookie"]
    assert all(flag in cookie.lower() for flag in ("httponly", "samesite=strict"))
    assert json.loads(table.get("/state", {"Cookie": cookie.partition(";")[0]}).text) == table.state


def test_a_new_code_sends_every_phone_away(guarded):
    table = guarded()
    old, phone = table.phones.code, table.client()
    table.phones.renew()
    read_to_the_end(phone)
    assert table.get(f"/state?code={old}").status == 403
    with pytest.raises(InvalidStatus):
        table.socket(f"code={old}")


@pytest.mark.parametrize("origin", ["http://elsewhere.test", f"http://{LOOPBACK}:1", "null", "http://["])
def test_another_sites_page_is_refused_even_with_the_code(guarded, origin):
    table = guarded()
    with pytest.raises(InvalidStatus, match="403"):
        table.socket(origin=origin)
    assert table.get(f"/state?code={table.phones.code}", {"Origin": origin}).status == 403
    assert table.client(origin=f"http://{LOOPBACK}:{table.port}").game


def test_no_file_is_served_but_the_pages_own_and_nothing_is_posted(guarded):
    table = guarded()
    code = f"?code={table.phones.code}"
    for path in ("/static/../site.py", "/static/..%2Fsite.py", "/static/%2e%2e", "/fonts/../../site.py"):
        assert table.get(path + code).status == 404
    assert table.get(f"/state{code}", method="POST").status == 405


def test_an_oversized_message_ends_its_connection(guarded):
    table = guarded()
    phone, other = table.client(), table.client()
    phone.send(**phone.touch("life @2 -9 #" + "x" * Limits().message_bytes))
    assert read_to_the_end(phone) == 1009
    assert (other.play("life @2 -1"), table["Ben.life"]) == (None, 29)


@pytest.mark.parametrize(
    "message",
    [
        "",
        "next",
        "[]",
        b"{}",
        '{"type": "prefer"}',
        '{"type": "sit", "seat": -1}',
        '{"type": "ping", "sent": NaN}',
        "[" * 4000,
    ],
    ids=lambda message: str(message)[:30],
)
def test_a_message_that_no_page_sends_ends_its_connection(guarded, message):
    phone = guarded().client()
    phone.socket.send(message)
    read_to_the_end(phone)


def test_a_flood_waits_its_turn_and_holds_nobody_up(guarded):
    table = guarded(messages_a_second=2)
    flooder, other = table.client(), table.client()
    for _ in range(500):
        flooder.send(**flooder.touch("life @1 +1"))
    until(lambda: table["Zebedee.life"] >= 34)
    assert (other.play("life @2 -1"), table["Ben.life"]) == (None, 29)
    assert table["Zebedee.life"] < 130  # all 500 would take four minutes


def test_a_flood_of_requests_is_cut_off_and_the_phones_play_on(tmp_path):
    with served_table(tmp_path, Limits(requests_a_second=2)) as table:
        phone, answered = table.start(GAME).client(), 0
        for _ in range(200):
            with suppress(ConnectionError):
                answered += table.get("/state?code=wrong").status == 403
        assert 3 <= answered < 100
        assert (phone.play("life @2 -1"), table["Ben.life"]) == (None, 29)


def test_an_allowance_is_two_seconds_worth_and_then_steady():
    now = [0.0]
    allowance = Allowance(10, lambda: now[0])
    for _ in range(2):
        for _ in range(20):
            assert allowance.wait() == 0
            allowance.spend()
        assert allowance.wait() == pytest.approx(0.1)
        now[0] += 3600


def stalled_phone(table):
    """It joins and then never reads, as a phone in a pocket."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.connect((LOOPBACK, table.port))
    connection.sendall(
        f"GET /live?code={table.phones.code} HTTP/1.1\r\nHost: {LOOPBACK}\r\nConnection: Upgrade\r\n"
        f"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
    )
    return connection


def test_a_stalled_phone_holds_nobody_up_and_nothing_piles_up_for_it(guarded):
    table = guarded(messages_a_second=5000, patience=600).start("amos Ana Ben Cy Di")
    with stalled_phone(table):
        until(lambda: len(table.phones.joined) == 1)
        [line] = table.phones._server._door._opened
        line.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)
        phone = table.client()
        assert [phone.play("next") for _ in range(100)] == [None] * 100
        sent = sum(len(json.dumps(message)) for message in phone.heard)
        assert 0 < line.get_write_buffer_size() < 100_000 < sent / 4
        assert table["round"] == 26
    table.start(GAME)


def test_a_stalled_phone_and_an_unfinished_request_are_dropped(tmp_path):
    with served_table(tmp_path, Limits(patience=0.3)) as table, ExitStack() as stack:
        table.start(GAME)
        phone = stack.enter_context(stalled_phone(table))
        request = stack.enter_context(socket.create_connection((LOOPBACK, table.port), PATIENCE))
        request.sendall(b"GET /state HTTP/1.1\r\n")
        assert is_closed(request)
        phone.settimeout(PATIENCE)
        while not is_closed(phone):
            pass
        until(lambda: not table.phones.joined)
        assert table.play("life @2 -1")["Ben.life"] == 29


def test_silent_connections_cannot_keep_a_phone_out(guarded):
    table = guarded(connections=8, patience=600)
    seated = table.client()
    with ExitStack() as stack:
        silent = []
        for _ in range(20):
            silent.append(stack.enter_context(socket.create_connection((LOOPBACK, table.port), PATIENCE)))
            seated.catch_up()
        assert all(map(is_closed, silent[:13]))
        assert [phone.play("life @2 -1") for phone in (seated, table.client())] == [None, None]


def test_a_phone_too_many_is_told_so_and_gets_the_next_place(guarded):
    table = guarded(phones=2)
    first, _ = table.client(), table.client()
    assert json.loads(table.socket().recv(PATIENCE))["type"] == "full"
    first.socket.close()
    until(lambda: len(table.phones.joined) == 1)
