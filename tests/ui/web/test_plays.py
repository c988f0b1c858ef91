"""What a phone's touches do to the table, over a bare socket."""

import json

import pytest

from companion.store import journal
from ui.i18n.language import translations


def test_a_touch_is_committed_and_reaches_every_phone(table):
    table.start("algomancy Ana Ben")
    ana, ben = table.client(), table.client()
    assert ana.play("life @2 -3") is None
    assert ben.catch_up().game["view"]["panels"][1]["scores"][0]["value"] == 27
    assert json.loads(table.get(f"/state?code={table.phones.code}").text) == table.state
    assert table.ask(lambda table: table.journal.open(ana.game["id"]).match.report())["players"][1]["life"] == 27


def test_a_resent_touch_counts_once_on_any_connection(table):
    query = f"code={table.phones.code}&page=one"
    phone = table.start("algomancy Ana Ben").client(query)
    touch = phone.touch("life @1 -1")
    assert [phone.answer_to(touch), phone.answer_to(touch), phone.hello["known"]] == [None, None, False]
    phone = table.client(query)
    assert (phone.answer_to(touch), phone.hello["known"]) == (None, True)
    assert table["Ana.life"] == 29
    table.play("undo")
    phone.answer_to(touch)
    assert table["Ana.life"] == 30


def test_a_refused_touch_stays_refused_and_only_its_sender_is_told(table):
    table.start("amos Ana Ben")
    phone, other = table.client(), table.client()
    touch = phone.touch("won")
    refusal = phone.answer_to(touch)
    table.play("fight Ben")
    assert phone.answer_to(touch) == refusal is not None
    assert other.catch_up().game["view"]["prompt"]
    assert refusal not in json.dumps(other.heard, ensure_ascii=False)


def test_changes_of_score_from_several_phones_at_once_all_count(table):
    table.start("algomancy Ana Ben")
    phones = [table.client() for _ in range(4)]
    for phone in phones * 3:
        phone.send(**phone.touch("life @1 -1"))
    assert [phone.until("played")["answer"].get("refusal") for phone in phones * 3] == [None] * 12
    assert table["Ana.life"] == 18


def test_an_answer_to_a_question_that_has_passed_is_refused(table):
    table.start("amos Ana Ben", "fight Ben")
    ana, ben = table.client(), table.client()
    asked = ana.game["view"]["prompt"]["id"]
    assert ana.play("roll action 9", question=asked) is None
    assert ben.play("roll action 9", question=asked) == "That question has passed."
    table.play("cancel;fight Ben")  # the same question again is another one
    assert ben.play("roll action 9", question=asked) == "That question has passed."


@pytest.mark.parametrize(("game", "action"), [("amos", "next"), ("algomancy", "step"), ("algomancy", "next")])
def test_two_phones_that_move_play_on_together_move_it_once(table, game, action):
    table.start(f"{game} Ana Ben Cy")
    first, second = table.client(), table.client()
    assert first.play(action) is None
    moved = table.state
    assert second.play(action).startswith("Someone has just done that.")
    assert table.state == moved


def test_undo_names_what_it_will_undo_and_undoes_nothing_else(table):
    phone = table.start("algomancy Ana Ben").client()
    assert phone.game["undo"] is None
    for _ in range(3):
        phone.play("life @1 -1")
    assert phone.game["undo"] == {"action": "undo 3", "what": ["Ana 30 → 27"]}
    table.play("life Ben -5 Ana -2")
    assert "Look again" in phone.play("undo 3")
    assert sorted(part[:6] for part in phone.game["undo"]["what"]) == ["Ana −2", "Ben −5"]
    assert phone.play(phone.game["undo"]["action"]) is None
    assert (table["Ana.life"], table["Ben.life"]) == (27, 30)
    assert "Ben −5" in "".join(phone.game["redo"]["what"])


def test_a_touch_meant_for_another_game_is_refused(table):
    table.start("algomancy Ana Ben", "end Ana")
    ana, ben = table.client(), table.client()
    assert ana.play("rematch") is None
    assert ben.play("rematch") == "That game is no longer on the table."
    assert len(table.ask(lambda table: table.journal.games())) == 2


@pytest.mark.parametrize(
    "actions",
    [
        *(["shutdown"], [" ShutDown # now"], ['"shutdown"'], ["prefer language fr"], ["leave"], ["game pad A B"]),
        *(["open 1"], ["enrol cards"], ["player Ana"], ["next", "shutdown"], ["rematch"], ["wait 5"], [""], []),
        *(['life "Ana'], ["life Ana -1 " * 100], ["life Ana \x00"]),
    ],
)
def test_a_phone_reaches_the_game_only(table, actions):
    phone = table.start("algomancy Ana Ben").client()
    before, state = table.live.thread.table.snapshot, table.state
    assert phone.play(*actions) not in (None, "Something went wrong at the table.")
    after = table.live.thread.table.snapshot
    assert (after.settings, after.game.uuid, table.state) == (before.settings, before.game.uuid, state)
    assert (after.shutting_down, after.enrolment) == (False, None)


def test_a_phone_is_told_no_setting_and_no_path(table):
    table.ask(lambda table: table.set_preference("bgg_user", "a private matter"))
    heard = json.dumps(table.start("amos Ana Ben").client().catch_up().heard)
    assert [secret for secret in ("private matter", table.phones.code, str(table.live.data)) if secret in heard] == []


def test_an_open_menu_follows_the_game_and_a_made_up_one_is_empty(table):
    phone = table.start("pad:hearts Ana Ben Cy").client()
    phone.send(type="open", path=phone.game["view"]["controls"][-1]["opens"])
    assert phone.until("menu")["prompt"]["title"] == "Round 1"
    table.play("round Ana 26")
    assert phone.until("menu")["prompt"]["title"] == "Round 2"
    phone.send(type="open", path="clocks made up")
    assert phone.until("menu")["prompt"] is None


def test_a_menu_that_was_open_in_the_last_game_does_not_cut_its_phone_off(table):
    phone = table.start("pad:wizard Ana Ben Cy").client()
    phone.send(type="open", path="fields 1")
    assert phone.until("menu")["prompt"]
    table.start("pad Ana Ben")
    assert phone.until("menu")["prompt"] is None
    assert phone.catch_up().play("score @1 +1") is None


def test_a_fault_while_switching_on_is_logged_and_shown(table, monkeypatch, caplog):
    monkeypatch.setattr("ui.web.phones.open_port", lambda *_: 1 / 0)
    table.phones.switch(False).result()
    table.phones.switch(True).result()
    assert "division by zero" in table.phones.problem.render()
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize(
    ("asked", "at_the_table", "spoken"),
    [("fr-CA,en", "en", "fr"), ("de,en;q=0.8", "fr", "en"), ("de", "fr", "fr"), ("../fr", "en", "en")],
)
def test_each_phone_has_its_own_language_or_else_the_tables(table, asked, at_the_table, spoken):
    table.ask(lambda table: table.set_preference("language", at_the_table))
    phone = table.start("amos Ana Ben").client(f"code={table.phones.code}&languages={asked}")
    say = translations(spoken).gettext
    assert (phone.hello["language"], phone.hello["words"]["undo"]) == (spoken, say("Undo"))
    assert phone.game["view"]["controls"][-1]["label"] == say("Next")


def test_a_long_run_of_taps_is_not_read_back_at_each_tap(table, monkeypatch):
    phone, loads = table.start("algomancy Ana Ben").client(), []
    monkeypatch.setattr(journal, "_CACHED_STEPS", 10)
    monkeypatch.setattr(journal, "load", lambda stored, load=journal.load: loads.append(stored) or load(stored))
    table.ask(lambda table: [table.play("life @1 +1") for _ in range(60)])
    assert phone.catch_up().game["undo"] == {"action": "undo 60", "what": ["Ana 30 → 90"]}
    assert len(loads) < 60
    table.play("undo 10")
    assert phone.catch_up().game["undo"] == {"action": "undo 50", "what": ["Ana 30 → 80"]}
    assert phone.game["redo"] == {"action": "redo 10", "what": ["Ana 80 → 90"]}


def test_a_game_that_differs_only_in_its_names_shows_the_new_ones(table):
    phone = table.start("algomancy Ana Ben").client()
    table.start("algomancy Cy Di")
    assert [panel["name"] for panel in phone.catch_up().game["view"]["panels"]] == ["Cy", "Di"]
