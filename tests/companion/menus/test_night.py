import codecs
import csv
import json
import os
import threading
import zipfile
from datetime import date, timedelta

import pytest
from PIL import Image

from companion.history import over_time
from companion.history.exports import bg_stats_link
from companion.menus import Who
from companion.menus.pages import tonight
from companion.store import COLOURS
from tests.companion.history.logs import bg_stats_export, play, take_in, written
from tests.companion.store.test_faults import full_disk
from tests.ui.sticks import plug_in
from ui.app.files import SavedFiles

from .walker import Walker


@pytest.fixture
def night(menus, monkeypatch):
    monkeypatch.setattr(tonight, "clock_is_trusted", lambda: True)
    return menus.open("night")


@pytest.fixture
def history(evening):
    return evening.table.journal.history


def put(history, *plays):
    for one in plays:
        history.put(one)


def facts(menus):
    return [
        tuple(menus.say(part) for part in (fact.label, fact.value, fact.detail) if part) for fact in menus.page.facts
    ]


def winners(history):
    return [one.winners for one in history.plays()]


def test_a_night_from_start_to_champion(night, history):
    assert "End the night" in night.pick("Tonight", "Start a game night").labels
    put(history, play("Ana*=9 Ben=5 Cy=1"), play("Ben* Ana", "Tin Comet"))
    assert night.back().pick("Tonight").title == "Ben leads"
    assert facts(night)[0] == ("1. Ben", "1.5", "0.5 + 1")
    assert night.pick("Leave out Tin Comet").title == "Ana leads"
    assert night.pick("End the night").title == "Ana is the champion"
    assert "Start a game night" not in night.labels
    assert night.pick("Undo", "Count Tin Comet").title == "Ben leads"


def test_earlier_nights_are_looked_up(night, history):
    assert "Earlier" not in night.pick("Tonight", "Start a game night").labels
    put(history, play("Ana* Ben"))
    night.pick("End the night").back().pick("Tonight", "Start a game night", "Earlier")
    assert night.pick(history.nights.all()[1].date).title == "Ana is the champion"
    assert night.labels == ["Recap", "Harbour Lights", "Leave out Harbour Lights"]


def test_the_date_is_asked_when_the_clock_is_not_synchronised(night, history, monkeypatch):
    monkeypatch.setattr(tonight, "clock_is_trusted", lambda: False)
    night.pick("Tonight", "Start a game night")
    for _ in range(2):
        night.submit(night.page.counters[2].up)
    night.pick("Done")
    put(history, play("Ana* Ben"))
    assert history.newest(1)[0].date.startswith(str(date.today() + timedelta(2)))


@pytest.mark.parametrize(("start", "wheel", "end"), [("2024-01-31", 1, "2024-02-29"), ("2199-12-31", 2, "2199-12-31")])
def test_a_date_stays_a_date(night, history, start, wheel, end):
    put(history, play("Ana* Ben", date=f"{start}T20:30:00"))
    night.pick("History", "Harbour Lights", "Correct", "Date")
    night.submit(night.page.counters[wheel].up)
    night.pick("Done", "Save")
    assert history.newest(1)[0].date == f"{end}T20:30:00"


def test_another_tables_result_is_added_while_the_live_game_runs_on(evening, night, history):
    evening.start(game="amos Ana Ben")
    assert night.pick("Tonight", "Start a game night", "Add a result", "Save").note == "Choose the game first."
    assert night.pick("Which game", "Another game…").type("Tin Comet").pick("Save").note == "Add who played."
    night.pick("Add a player", "Ana", "Add a player", "A guest", "Add a player", "Someone new…")
    assert night.type("ana").page.note_is_bad
    night.type("Cy").pick("Ana’s score").enter(7).pick("Guest’s score").enter(9).pick("Cy’s score").enter(0)
    assert night.pick("Length").enter(45).pick("Save").title == "Guest leads"
    [stored] = history.plays()
    assert ([seat.score for seat in stored.seats], stored.length) == ([7, 9, 0], 45 * 60_000)
    assert {player.name for player in history.players.all()} == {"Ana", "Ben", "Cy"}
    assert not evening["paused"]


def test_a_game_is_corrected_deleted_and_brought_back(night, history):
    put(history, play("Ana*=9 Ben=5"))
    night.pick("History", "Harbour Lights", "Correct", "Ben’s score").enter(12).pick("Save")
    assert facts(night) == [("Result", "Won by Ben"), ("1. Ben", "12"), ("2. Ana", "9")]
    night.pick("Correct", "Ana won", "Save")
    assert winners(history) == [("Ana", "Ben")]
    night.pick("Delete")
    assert winners(history) == []
    assert "Harbour Lights" in night.pick("Undo").labels


def test_a_correction_keeps_all_else_and_stores_nothing_before_save(night, history):
    put(history, play('Ana*=9 {}=5 "x"=1', 'A "{}" #1', "2020-01-01", comments='Line\n"two" {}\0', location="Chez Zoé"))
    before = list(history.plays())
    night.pick("History", 'A "{}" #1', "Correct", "{}", "Nobody", "Highest wins").back()
    assert list(history.plays()) == before
    night.pick("Correct", "Save")
    assert list(history.plays()) == before


def test_a_team_wins_together_and_so_can_everyone(night, history):
    put(history, play("Ana Ben Cy"))
    night.pick("History", "Harbour Lights", "Correct", "Ana’s team", "Cy’s team", "Cy won", "Save")
    assert winners(history) == [("Ana", "Cy")]
    night.pick("Correct", "Highest wins", "Lowest wins", "Add a player", "A guest", "Save")
    assert winners(history) == [("Ana", "Ben", "Cy", "Guest")]


def test_a_player_gets_a_colour_a_badge_and_a_new_name_in_mid_game(evening, night, history):
    evening.start(game="amos Ana Ben")
    night.pick("Players", "Ben", "purple", "Give a badge")
    assert evening.table.snapshot.colours[1] == COLOURS["purple"]
    evening.scan("0A0B0C0D")
    assert (night.title, evening.table.snapshot.enrolment) == ("Ben", None)
    night.pick("Rename").type("Benoît")
    ben = history.players.named("Benoît")
    assert (ben.colour, ben.badges) == ("purple", ("0A0B0C0D",))
    assert evening.scan("0A0B0C0D")["turn"] == "Benoît"


def test_a_tag_in_use_makes_no_badge_and_a_freed_badge_can_be_had_back(evening, night, history):
    evening.bind("0B", "next")
    night.pick("Players", "Add").type("Ana").pick("Give a badge")
    evening.scan("0B")
    assert night.note.startswith("That tag is in use already.")
    evening.scan("0C")
    night.pick("Free the badge")
    assert history.players.named("Ana").badges == ()
    night.pick("Undo")
    assert history.players.named("Ana").badges == ("0C",)


def test_a_merge_can_be_undone_and_a_refused_one_says_why(night, history):
    put(history, play("Ana* Ben"), play("Anna* Ben"))
    assert "so they are two people" in night.pick("Players", "Anna", "Merge…", "Ben").note
    assert night.pick("Ana").title == "Players"
    assert winners(history) == [("Ana",), ("Ana",)]
    night.pick("Undo")
    assert winners(history) == [("Ana",), ("Anna",)]
    assert "Anna" not in night.pick("Anna", "Remove").labels
    assert night.pick("Undo", "Anna", "Games").detail == "1 game"


def test_the_history_is_leafed_through_and_narrowed(night, history):
    put(history, *(play(f"Kim{n}* Lou{n}", f"Game {n}", f"{2000 + n}-05-01") for n in range(30)))
    assert night.pick("History", "Older games", "Older games").labels[1:7] == [f"Game {n}" for n in range(5, -1, -1)]
    assert "Game 17" in night.pick("Newer games").labels
    assert night.pick("All games", "Game 3").detail == "1 game"
    night.navigator.choose(night.page.choices[-1])
    night.pick("All games", "All time", "2020")
    assert night.say(night.choice("Game 20").detail) == "2020-05-01 · Won by Kim20"
    assert night.back().title == "Game night"


def test_the_standings_are_worked_out_aside_and_read_as_plain_words(night, history, monkeypatch):
    threads, real = set(), over_time.over_time
    monkeypatch.setattr(over_time, "over_time", lambda *given: threads.add(threading.current_thread()) or real(*given))
    put(history, play("Ana*=9 Ben=5", date="2020-01-01"), play("Ana*=7 Ben=5", date="2021-01-01"))
    assert night.say(night.pick("Over time").choice("Ana").detail).endswith("Wins: 2 · Streak: 2 · Best streak: 2")
    assert facts(night.pick("Ana"))[1] == ("Ben", "2 – 0 – 0")
    assert [len(fact[1].split(" → ")) for fact in facts(night.back().pick("Ratings"))] == [2, 2]
    assert night.pick("Records", "All time", "2021", "Best score in Harbour Lights").detail == "2021-01-01"
    assert threads
    assert threading.current_thread() not in threads


def test_a_stored_game_keeps_its_own_names_while_another_is_open(evening, night):
    evening.start("score Ana +3; score Ben +5; end", game="pad Ana Ben").start(game="amos Xia Yan")
    assert facts(night.pick("History", "Score pad", "Log"))[0] == ("0:00", "Ana +3, now 3")
    assert facts(night.back().pick("Chart")) == [("Ana", "0, 3, 3, 3"), ("Ben", "0, 0, 5, 5")]


def test_the_link_to_bg_stats_is_given_also_when_the_result_cannot_be_saved(evening, menus, history):
    evening.start("end Ana", game="amos Ana Ben")
    [stored] = history.plays()
    assert menus.say(menus.open(f"play.code {stored.uuid}").page.notes[0].text) == bg_stats_link(stored)
    evening.start(game="amos Ana Ben")
    with full_disk():
        evening.table.play("end Ben")
        assert menus.open(f"play.code {evening.shot.uuid}").detail == "Amos Daragon · Won by Ben"


def test_the_recap_and_a_backup_go_to_a_stick(night, history, tmp_path, monkeypatch):
    stick = plug_in(tmp_path, monkeypatch, disks=[])
    put(history, play("Ana* Ben"))
    (config := tmp_path / "programs" / "mine.conf").write_text("# no devices")
    night.equipment.files = SavedFiles(tmp_path, config)
    assert "No USB stick was found" in night.pick("Back up and export", "Backup: To a USB stick").note
    plug_in(tmp_path, monkeypatch)
    assert "The stick can be pulled out" in night.pick("Backup: To a USB stick").note
    night.back().pick("Tonight", "Start a game night", "Recap", "Recap: To a USB stick")
    assert "The stick can be pulled out" in night.note
    picture, backup = sorted(stick.iterdir())
    with Image.open(picture) as recap, zipfile.ZipFile(backup) as archive:
        assert recap.width == 1080
        assert archive.namelist() == ["tableside.sqlite3", "config.toml"]


def test_the_history_is_exported_and_no_file_is_replaced(night, history, tmp_path, monkeypatch):
    stick = plug_in(tmp_path, monkeypatch)
    put(history, play("Chloé*=3 +1+1=2"))
    note = night.pick("Back up and export", "CSV: To a USB stick", "CSV: To a USB stick", "JSON: On this device").note
    one, other = stick.iterdir()
    assert one.read_bytes() == other.read_bytes()
    assert one.read_bytes().startswith(codecs.BOM_UTF8)
    assert [row["player"] for row in csv.DictReader(one.read_text("utf-8-sig").splitlines())] == ["Chloé", "'+1+1"]
    [kept] = (tmp_path / "exports").iterdir()
    assert str(kept) in note
    assert json.loads(kept.read_bytes())[0]["players"][0]["name"] == "Chloé"


def test_a_log_is_imported_from_a_stick(night, history, tmp_path, monkeypatch):
    stick = plug_in(tmp_path, monkeypatch, disks=[])
    assert "No USB stick was found" in night.pick("Import plays").note
    plug_in(tmp_path, monkeypatch)
    assert "no JSON, XML or CSV file" in night.pick("Look again").note
    (stick / "Logs").mkdir()
    for name in ("Logs/[b]{}.JSON", "._hidden.json", "photo.jpg"):
        written(stick, bg_stats_export(3), name)
    written(stick, "{", os.fsdecode(b"caf\xe9.json"))
    assert sorted(night.pick("Look again").labels) == ["Look again", "[b]{}.JSON", "café.json"]
    assert night.pick("café.json").note == "Cannot import café.json: it is cut short. Nothing was changed."
    assert night.say(night.pick("[b]{}.JSON").page.notes[0].title).startswith("Added 3 plays")
    assert history.count() == 3


def test_a_logs_pages_are_imported_together_and_unclear_dates_are_asked(night, history, tmp_path, monkeypatch):
    stick = plug_in(tmp_path, monkeypatch)
    for number in (1, 2):
        page = f'<plays total="2"><play id="{number}" date="2025-01-01"><item name="Moss"/></play></plays>'
        written(stick, page, f"{number}.xml")
    written(stick, "date,game,player\n01/02/2024,Moss,Ana\n", "ours.csv")
    told = [
        night.say(note.title) + night.say(note.text) for note in night.pick("Import plays", "All XML files").page.notes
    ]
    assert "Added 2 plays" in told[0]
    assert not any("Only part" in line for line in told)
    assert night.pick("Another file", "ours.csv").title == "Which comes first in its dates?"
    assert night.pick("The month").title == "Import plays"
    assert [one.date for one in history.plays()] == ["2024-01-02", "2025-01-01", "2025-01-01"]


def test_a_full_stick_says_so_and_holds_no_half_file(night, history, tmp_path, monkeypatch):
    stick = plug_in(tmp_path, monkeypatch)
    put(history, play("Ana* Ben"))
    night.pick("Back up and export")
    for kind in ("CSV", "Backup"):
        with full_disk():
            assert "Cannot" in night.pick(f"{kind}: To a USB stick").note
        assert list(stick.iterdir()) == []


def test_every_page_opens_has_something_plain_to_show_and_is_closed_to_phones(evening, menus, history, tmp_path):
    take_in(history, written(tmp_path, bg_stats_export(2)))
    history.nights.start()
    evening.start("score Ana +3; end", game="pad Ana Ben")
    pages = {path: page for start in ("tonight", "players", "night") for path, page in menus.crawl(start, 60).items()}
    assert {page.kind for page in pages.values()} >= {
        "tonight",
        "play",
        "chart",
        "history",
        "career",
        "player",
        "recap",
    }
    phone = Walker(menus.table, menus.equipment, Who.SEAT)
    for path, page in pages.items():
        assert page.all_choices or page.facts or page.notes or page.typed or page.entry or page.counters, path
        assert phone.open(path).page is None, path


def test_a_long_list_of_names_is_narrowed_whatever_the_accents(menus):
    for name in ("Chloé", *(f"Player {letter}" for letter in "ABCDEFGHIJKL")):
        menus.table.journal.history.players.add(name)
    assert menus.open("players").pick("Find…").type("LOE").labels == ["Add", "Show all", "Chloé"]
    assert menus.pick("Chloé").back().labels == ["Add", "Show all", "Chloé"]
    nothing = menus.pick("Show all", "Find…").type('"{}').page.facts[0]
    assert menus.say(nothing.value) == "No name has these letters"
