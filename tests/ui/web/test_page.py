"""The page in real Chromium, worked by touch."""

from playwright.sync_api import expect

from companion.rules.text import quote
from tests.waiting import until
from ui.i18n.language import translations

from .browser import HOST, TELEVISION
from .conftest import UNHURRIED
from .served import LOOPBACK, served_table

MARKUP = ("<img src=x onerror=alert(1)>", '</b><b id="own">&amp;', "{n} {} $& \\")


def seated(table, new_phone, *names, **options):
    return [new_phone(**options).join(table.url, name) for name in names]


def test_algomancy_with_taps_holds_the_keypad_and_a_draw(table, new_phone):
    ana, ben = seated(table.start("algomancy Ana Ben"), new_phone, "Ana", "Ben")
    ana.tap("Ana: Life: less", "Ana: Life: less")
    assert ben.text(".standing .total") == ["28"]
    ben.shows("Ana 30 → 28", ".undo")
    ana.photograph("algomancy")
    ana.tap("Undo")
    ana.button("Ana: Life: more").hover()
    ana.page.mouse.down()
    until(lambda: table["Ana.life"] > 30)
    ana.page.mouse.up()
    ana.settle()
    assert table["Ana.life"] % 5 == 0
    ana.tap("Ana: Life", "4", "Set", "Step", "Ana", "Fire: more", "Done")
    assert (table["Ana.life"], table["Ana.resources"], table["phase"]) == (4, {"fire": 1}, "draft")
    ben.tap("Ben: Life", "3", "0", "Subtract")
    ana.shows("Ana wins", ".verdict")
    ben.tap("At the same time…", "Ana · 4", "4", "Sign", "Enter")
    assert (table["over"], table["winners"], table["Ana.life"]) == (True, [], 0)
    ana.tap("Rematch")
    assert ben.text(".panel .name, .panel .figure") == ["Ben", "30"]


def test_primes_with_a_chess_clock_and_typed_text(table, new_phone):
    [ana] = seated(table.start("primes Ana Ben"), new_phone, "Ana")
    ana.tap("Menu", "Clocks", "Chess clock", "Other…")
    ana.page.get_by_role("textbox").fill("soon")
    ana.tap("Enter").shows("soon", ".refusal")
    ana.page.get_by_role("textbox").fill("10:00")
    ana.tap("Enter", "Ana: Prestige: more", "Next")
    ana.shows("Ben", ".timer")
    ana.photograph("primes")
    ana.tap("Ben", "Ben: Prestige", "2", "5", "Add").shows("Ben wins", ".verdict")
    assert (table["winners"], table["Ana.prestige"]) == (["Ben"], 1)


def test_dreadforge_with_a_defeat_and_the_final_count(table, new_phone):
    [ana] = seated(table.start("dreadforge Ana Ben Cy"), new_phone, "Ana")
    ana.tap("Defeat or Room", "Cy", "Ana", "Ana", "Ben", "Score")
    assert table["Ana.power"] > table["Ben.power"] > table["Cy.power"] == 0
    assert table["Ana.trophies"] == 1
    ana.photograph("dreadforge")
    table.play("power Ben +1;end")
    ana.tap("Quests, Trophies, Crown…", "Ben: Quests: more", "Count the score")
    assert (table["over"], table["Ben.quests"]) == (True, 1)
    expect(ana.page.get_by_text("Total")).to_be_in_viewport()
    ana.photograph("dreadforge-result")


def test_a_television_shows_the_whole_table_and_has_no_controls(table, new_phone):
    [television] = seated(table.start("pad Ana Ben"), new_phone, "Just watch", size=TELEVISION)
    for game, actions, said in [
        ("amos Ana Ben Cy Di", "fight Ben;roll action 4", "Ben: roll the d12"),
        ("amos Ana Ben Cy Di", "set Ben fire 2;finale Ana;resume;pause", "Ana"),
        ("dreadforge A B C D E F scenario=catastrophe chess=10:00", "power A +7", "Black Rose"),
        ("pad:catan Ana Ben Cy Di", "", "Longest road"),
        ("pad A B C D E F G H I J K L", "score A -123456;end", "123456"),
    ]:
        table.start(game, actions)
        television.settle().shows(said)
        assert television.page.locator("main").evaluate("main => main.scrollHeight <= main.clientHeight"), game
        assert television.page.locator("button:not([inert] *)").all_inner_texts() == ["Sound: off", "Menu"]
        television.photograph(f"television-{game.split()[0].replace(':', '-')}")


def test_a_name_with_markup_in_it_stays_text(table, new_phone):
    table.start(" ".join(["algomancy", *map(quote, MARKUP)]), "life @2 -1;life @3 -1")
    phone = new_phone().join(table.url)
    assert phone.text(".seats b") == list(MARKUP)
    assert phone.tap(MARKUP[0], f"{MARKUP[0]}: Life: less").text(".name") == list(MARKUP)
    assert MARKUP[0] in phone.text(".undo")[0]
    log = "".join(phone.tap("Menu", "Log").text(".log li"))
    assert all(name in log for name in MARKUP)
    assert phone.page.locator("img, #own").count() == 0
    table.play("end @2")
    phone.settle().shows(f"{MARKUP[1]} wins", ".verdict h2")
    assert phone.page.locator("img, #own").count() == 0


def test_a_touch_whose_answer_is_lost_in_a_sleep_counts_once(table, new_phone):
    [ben] = seated(table.start("algomancy Ana Ben"), new_phone, "Ben")
    ben.page.evaluate('import("/static/app.js").then(({ app }) => { app.link.socket.onmessage = null; })')
    ben.button("Ben: Life: less").tap()
    until(lambda: table["Ben.life"] == 29)
    table.play("life Ana -7")
    ben.page.evaluate('document.dispatchEvent(new Event("visibilitychange"))')
    ben.shows("23", ".total")
    assert (ben.text(".figure"), table["Ben.life"]) == (["29"], 29)
    ben.page.reload()
    assert ben.text(".panel .name") == ["Ben"]
    until(lambda: table.phones.joined == ((1, 1),))


def test_a_phone_keeps_its_seat_through_a_power_cut(tmp_path, new_phone):
    with served_table(tmp_path, UNHURRIED, skipped=10**9) as table:
        [ben] = seated(table.start("amos Ana Ben"), new_phone, "Ben")
        table.play("fight Ben;cancel")
        ben.settle()
        port, game = table.port, table.live.thread.table.snapshot.game.uuid
    ben.shows("Looking for the table")
    ben.page.evaluate('import("/static/app.js").then(({ play }) => play("find Ben mask fire"))')
    # A machine's clock starts again from nothing.
    with served_table(tmp_path, UNHURRIED, port, begin=lambda table: table.resume(game)) as table:
        ben.shows("Paused")
        # The table no longer knows what it has counted, so that touch is not sent again.
        assert "may not have reached" in ben.page.evaluate('import("/static/app.js").then(({ app }) => app.word.text)')
        ben.tap("Ben: Air mask")
        assert table["Ben.masks"] == {"air": 0}


def test_after_a_new_code_a_phone_asks_for_it_and_sits_down_again(table, new_phone):
    [ben] = seated(table.start("algomancy Ana Ben"), new_phone, "Ben")
    table.phones.renew()
    ben.shows("has been renewed", "body")
    assert "Ben" not in ben.page.content()
    ben.page.get_by_label("Join code").fill(table.phones.code.upper())
    ben.button("Join").tap()
    ben.shows("Ben", ".panel")
    assert ben.page.evaluate("isSecureContext") is False
    ben.page.goto(table.url.replace(LOOPBACK, HOST).partition("?")[0])
    ben.shows("Ben", ".panel")


def test_each_phone_speaks_its_own_language(table, new_phone):
    word = "Next"
    french = translations("fr").gettext(word)
    assert french != word
    [ana] = seated(table.start("amos Ana Ben"), new_phone, "Ana", locale="fr-CA")
    ana.shows(french, "footer")
    ana.photograph("french")
    ana.tap(translations("fr").gettext("Menu"), "English", "Back").shows(word, "footer")
    ana.page.reload()
    ana.shows(word, "footer")


def test_each_player_has_the_colour_of_their_record_and_a_guest_has_none(table, new_phone):
    [ana] = seated(table.start("dreadforge Ana Ben Guest", "power Ana +3;power Ben +5"), new_phone, "Ana")
    blue, orange = "rgb(74, 168, 242)", "rgb(244, 131, 44)"
    painted = "nodes => nodes.map((node) => getComputedStyle(node).backgroundColor)"
    assert ana.settle().page.locator(".stripes i").evaluate_all(painted) == [blue, orange]
    assert ana.page.locator(".pawn").evaluate_all(painted)[1:] == [blue, orange]
    ana.photograph("colours")


def test_a_repair_of_the_store_is_told_of_in_mid_game(table, new_phone):
    [ana] = seated(table.start("algomancy Ana Ben"), new_phone, "Ana")
    table.ask(lambda table: table.room.database.query("UPDATE players SET checksum = 0"))
    table.ask(lambda table: table.room.database.suspect())
    ana.shows("The stored games were damaged", ".pills")
    ana.tap("Ana: Life: less")
    ana.photograph("repaired")
    assert table["Ana.life"] == 29
