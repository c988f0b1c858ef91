"""Phones run the night: the host's code, files, several tables and the television."""

import json
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.table.tables import reopen_other_tables
from tests.companion.history.logs import bg_stats_export, written
from ui.web.parcels import IN_TRANSIT

from .browser import TELEVISION
from .conftest import UNHURRIED
from .served import served_table

MAY_START = "Players may start games and see standings"
EIGHT = ["Ana", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal"]


def plays(table):
    return json.loads(table.get(f"/history?code={table.phones.host_code}").text)


def downloaded(phone, label):
    with phone.page.expect_download() as waiting:
        phone.tap(label)
    return waiting.value.suggested_filename, Path(waiting.value.path())


def upload(phone, *files):
    with phone.page.expect_response(lambda response: "/upload" in response.url):
        phone.page.locator("input[type=file]").set_input_files(files)
    expect(phone.page.get_by_text("Sending ")).to_have_count(0)
    return phone.settle()


def add_player(phone, name):
    phone.tap("Add a player").page.get_by_role("textbox").fill(name)
    phone.tap("Enter")


def test_a_whole_night_from_the_hosts_phone(table, new_phone, monkeypatch):
    monkeypatch.setattr("companion.menus.pages.tonight.clock_is_trusted", lambda: True)
    host, ben = new_phone().join(table.host_url), new_phone().join(table.url)
    host.shows("Algomancy")
    host.photograph("home")
    host.tap("Game night", "Tonight", "Start a game night", "Back", "Back", "Algomancy")
    for name in ("Ana", "Ben"):
        add_player(host, name)
    host.photograph("seating")
    ben.shows("No game is open")
    host.tap("Start", "Ana", "Ana")
    ben.tap("Ben", "Ben: Life", "0", "Set")
    host.tap("Menu").photograph("menu")
    host.tap("Game night", "Tonight").shows("1. Ana", ".ranking")
    host.photograph("tonight")
    host.tap("Recap").page.wait_for_function("() => document.querySelector('.picture').naturalWidth")
    host.photograph("recap")
    name, file = downloaded(host, "Recap: Download")
    assert (name.startswith("game-night-"), Image.open(file).format) == (True, "PNG")
    host.tap("Back", "Back", "History").photograph("history")
    host.tap("Back", "Players", "Ben", "Rename").page.get_by_role("textbox").fill("<b>Bo</b>")
    host.tap("Enter").photograph("player")
    ben.shows("Ana wins")
    assert [player["name"] for player in plays(table)[0]["players"]] == ["Ana", "<b>Bo</b>"]
    host.tap("Back", "Back", "Back", "Home", "Age of Primes", "Start", "Ana")
    assert [phone.text(".panel .name") for phone in (host, ben)] == [["Ana"], ["<b>Bo</b>"]]


def test_logs_and_backups_go_up_and_down(table, new_phone, tmp_path_factory):
    folder, host = tmp_path_factory.mktemp("phone"), new_phone().join(table.host_url, "Game night", "Import plays")
    host.photograph("upload")
    upload(host, written(folder, b"\x89PNG", "cat.png")).shows("cat.png is not one of these kinds", ".refusal")
    upload(host, written(folder, b'{"plays": [', "cut.json")).shows("cut.json", "footer")
    upload(host, written(folder, bg_stats_export(3), "Zoë’s plays.json")).shows("Added 3 plays")
    host.tap("Back", "Back up and export")
    assert downloaded(host, "JSON: Download")[1].read_text().count('"game"') == 3
    name, backup = downloaded(host, "Backup: Download")
    host.photograph("saving")
    assert zipfile.is_zipfile(backup)
    table.start("algomancy Ana Ben", "end Ana;leave")
    table.phones.renew().result()
    codes = table.phones.code, table.phones.host_code
    host.tap("Game night", "Back up and export", "Backups")
    upload(host, written(folder, b"no zip", "bad.zip")).shows("bad.zip is not a Tableside backup", "footer")
    assert IN_TRANSIT not in host.page.content()
    upload(host, backup.rename(folder / name)).shows("3 games")
    assert len(plays(table)) == 4
    host.tap("Restore").shows("Restored")
    assert len(plays(table)) == 3
    stored = table.ask(lambda table: table.preferences.settings())
    assert (stored["phones_code"], stored["phones_host_code"]) == codes


@pytest.mark.parametrize(
    ("query", "size", "status", "said"),
    [
        ("name=a.json", 100_000_001, 413, "a.json is over 100 MB."),
        ("name=a.json&place=20", 1, 413, "The most is 20."),
        ("name=a.json&place=1", 1, 400, "out of its turn"),
        ("name=a.json&place=-1", 1, 400, "size was not given"),
        (f"name={'a' * 300}.json", 1, 400, "name is too long"),
        ("name=a%00.json", 1, 400, "cannot be shown"),
        ("name=..", 1, 400, "not one of these kinds"),
    ],
)
def test_an_upload_past_its_limits_is_refused_before_it_is_read(table, query, size, status, said):
    table.host().catch_up().pick("Game night", "Import plays")
    path = f"/upload?code={table.phones.host_code}&page=host&{query}"
    answer = table.get(path, {"Content-Length": str(size)}, "POST")
    assert (answer.status, said in answer.text) == (status, True)
    assert list((table.live.data / IN_TRANSIT).rglob("*.*")) == []


def test_an_upload_keeps_its_name_alone_and_is_gone_at_the_end(tmp_path):
    with served_table(tmp_path / "data") as table:
        host, path = table.host().catch_up(), f"/upload?code={table.phones.host_code}&page=host&name=..%2F..%5Cx.json"
        assert table.get(path, method="POST", body=b"{}").text == "That page has closed."
        host.pick("Game night", "Import plays")
        assert table.get(path, method="POST", body=b"{}").status == 200
        [kept] = tmp_path.rglob("x.json")
        assert kept.is_relative_to(tmp_path / "data" / IN_TRANSIT)
    assert not kept.exists()


@pytest.mark.parametrize("may_start", [False, True])
@pytest.mark.parametrize(
    ("method", "path", "for_none", "for_join"),
    [
        ("GET", "/", 403, 200),
        ("GET", "/state", 403, 200),
        ("GET", "/sound/scan.wav", 404, 200),
        ("GET", "/picture", 403, 400),
        ("GET", "/history", 403, 403),
        ("GET", "/download", 403, 403),
        ("POST", "/upload", 403, 403),
    ],
)
def test_each_path_against_each_code(table, method, path, for_none, for_join, may_start):
    table.ask(lambda table: table.set_preference("phones_players", "on" if may_start else "off"))
    table.start("algomancy Ana Ben").host().pick("Menu", "Phones")
    codes = ("wrong", table.phones.code, table.phones.host_code)
    none, join, host = (table.get(f"{path}?code={code}&page=host", method=method).status for code in codes)
    assert (none, join, host) == (for_none, for_join, 400 if path in ("/download", "/upload") else 200)


def test_the_join_code_reaches_the_open_game_only_until_the_host_says_so(table, new_phone):
    table.start("algomancy Ana Ben", "end Ana")
    player, host = table.client().pick("Menu"), new_phone().join(table.host_url, "Menu", "Phones")
    assert not {"Home", "Game night", "Tables", "Settings"} & player.choices.keys()
    host.photograph("phones")
    host.tap("For the host", MAY_START).photograph("for-the-host")
    assert {"Home", "Game night", "Tables"} <= player.pick("Menu").choices.keys()
    assert list(player.pick("Game night").choices) == ["Tonight", "Over time"]
    player.walk(back=1)
    player.pick("Home", "Age of Primes", "Start", "Ben")
    assert (table["game"], table["turn"]) == ("primes", "Ben")
    player.pick("Menu", "Game night")
    host.tap("Menu", "Phones", "For the host", MAY_START)
    assert player.until("page")["page"] is None
    assert table.phones.host_code not in json.dumps(player.heard)


def test_a_start_that_comes_late_replaces_no_game(table):
    one, other = (table.host(name).catch_up().pick("Algomancy", "Just seats…", "2 players", "Start") for name in "ab")
    late = {"on": other.page["id"], "actions": other.choices["P1"]["actions"], "game": ""}
    one.pick("P2")
    assert other.answer_to({"type": "walk", "id": "late", **late}) == "A game has just been started at this table."
    assert len(table.ask(lambda table: table.journal.games())) == 1


def test_eight_people_split_into_two_games_of_one_night(tmp_path, new_phone):
    with served_table(tmp_path, UNHURRIED) as table:
        table.ask(lambda table: table.journal.history.nights.start())
        table.start("dreadforge " + " ".join(EIGHT[4:]), "end Eve")
        eve = new_phone().join(table.url, "Eve")
        table.start("algomancy " + " ".join(EIGHT[:4]))
        ana = new_phone().join(table.host_url, "Ana", "Menu", "Tables")
        ana.photograph("tables")
        ana.tap("Another table", "Age of Primes", "Clear the seats").tap("Eve", "Flo", after=100).tap("Start", "Eve")
        ana.photograph("two-tables")
        eve.shows("Table 2", "header")
        ana.tap("Ana", "Ana: Life: less")
        eve.tap("Eve: Prestige: more", "Eve: Prestige: more")
        ana.tap("Undo")
        second = table.at(2)
        assert (table["Ana.life"], second["Eve.prestige"]) == (30, 2)
        states = [table.get(f"/state?code={table.phones.code}{which}") for which in ("", "&table=2", "&table=3")]
        assert ([json.loads(each.text) for each in states[:2]], states[2].status) == ([table.state, second.state], 404)
        port = table.port
    with served_table(tmp_path, UNHURRIED, port, begin=reopen_other_tables) as table:
        eve.shows("Paused", ".pills")
        eve.tap("Eve: Prestige", "2", "5", "Set")
        ana.tap("Game night", "Tonight").shows("1. Eve", ".ranking")
        assert len(plays(table)) == 2


def test_the_box_holds_eight_tables_and_forty_eight_phones(tmp_path):
    with served_table(tmp_path) as table:
        tables = [table.at(number).start(f"algomancy A{number} B{number}") for number in range(1, 9)]
        sit = 'code={}&sit={{"type":"sit","table":{}}}'
        phones = [table.client(sit.format(table.phones.code, place % 8 + 1)) for place in range(48)]
        for phone in phones:
            phone.send(**phone.touch("life @1 -1"))
        assert [phone.until("played")["answer"].get("refusal") for phone in phones] == [None] * 48
        assert {phone.catch_up().game["view"]["panels"][0]["scores"][0]["value"] for phone in phones} == {24}
        assert [each.state["players"][0]["life"] for each in tables] == [24] * 8
        assert "actions" not in table.host().pick("Menu", "Tables").choices["Another table"]


def test_a_television_shows_every_table_and_the_standings_between_games(table, new_phone):
    def fits():
        return television.settle().page.locator("main").evaluate("main => main.scrollHeight <= main.clientHeight")

    table.ask(lambda table: table.journal.history.nights.start())
    table.start("algomancy Ana Ben Cy", "end Ana")
    television = new_phone(size=TELEVISION).join(table.url, "Just watch")
    assert television.text(".ranking") == []
    table.ask(lambda table: table.set_preference("phones_players", "on"))
    television.shows("1. Ana", ".ranking")
    television.photograph("television-between")
    table.start("amos Ana Ben Cy Di", "set Ben fire 2;finale Ana;resume;pause")
    table.at(2).start("dreadforge Eve Flo Gus", "power Eve +12")
    television.shows("Black Rose Wars")
    assert (television.text(".number, .brief-table .countdown"), fits()) == (["1", "4:00", "2"], True)
    television.photograph("television-tables")
    for number in range(3, 9):
        table.at(number).start("pad A B C D E F")
    expect(television.page.locator(".number")).to_have_count(8)
    television.photograph("television-eight")
    assert fits()
    television.tap("Menu", "Just watch: Table 2 · Black Rose Wars")
    assert television.text(".panel .name")[:1] == ["Eve"]


def test_a_television_plays_the_tables_sounds_once_it_is_allowed(table, new_phone):
    television = new_phone(size=TELEVISION).join(table.start("algomancy Ana Ben").url, "Just watch")
    television.page.evaluate(
        """() => {
            const { start } = AudioBufferSourceNode.prototype;
            window.heard = [];
            AudioBufferSourceNode.prototype.start = function (...given) {
                heard.push(this.buffer.duration);
                start.apply(this, given);
            };
        }"""
    )
    table.play("end Ana;undo")
    assert television.settle().page.evaluate("heard") == []
    television.tap("Sound: off").page.wait_for_function("() => heard.length === 1")
    table.play("end Ben")
    television.page.wait_for_function("() => heard[1] > 0.5")
