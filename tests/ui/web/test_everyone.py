"""The pages in a second browser, and under an accessibility checker."""

from axe_playwright_python.sync_playwright import Axe

from .browser import HOST, TELEVISION
from .firefox import firefox
from .served import LOOPBACK


def test_firefox_starts_a_game_plays_it_and_watches(table, tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("profile")) as phone:
        phone.join(table.host_url).tap("Amos Daragon", "Just seats…", "3 players").shows("seat 3")
        phone.photograph("firefox-seating")
        phone.tap("Start", "P1").shows("Who are you?").tap("P1", "P1: Fire mask").tap("Next", times=2)
        phone.shows("P2", ".standing.lit").shows(" ", ".word").photograph("firefox-amos")
        assert (table["P1.masks"], table["turn"]) == ({"fire": 0}, "P2")
        phone.tap("Menu", "Log").shows("fire mask", ".log").go_back().shows("Change seat")
        table.start("algomancy P1 P2")
        phone.shows("Algomancy", "h1").tap("P1: Life: less", times=3).shows("27", ".score.main")
        phone.resize(TELEVISION)
        phone.tap("Menu", "Change seat", "Just watch", "Sound: off").shows("Sound: on").photograph("firefox-television")
        assert phone.faults == []


def test_an_accessibility_checker_finds_nothing(table, new_phone):
    axe, found, phone = Axe(), {}, new_phone()

    def check(name):
        for fault in axe.run(phone.page).response["violations"]:
            found.setdefault(f"{name}: {fault['id']}", [node["html"][:120] for node in fault["nodes"]][:3])

    phone.page.goto(table.url.replace(LOOPBACK, HOST).partition("?")[0])
    check("locked")
    phone.join(table.host_url).shows("Algomancy")
    routes = {
        "": ["Algomancy", "Add a player", "Back", "Back", "Game night", "Import plays"],
        "algomancy Ana Ben": ["Ana", "Ana: Life: less", "Ana: Life", "0", "Set", "Menu", "Log", "Back", "Phones"],
        "amos Ana Ben": ["Ana: Fire mask", "Other…", "Combat +1", "Ben", "Menu", "Rules in short"],
        "dreadforge Ana Ben Cy": ["Defeat or Room", "Cy", "Ana", "Cubes, or a tie"],
        "pad:five-dice Ana Ben": ["Score sheet", "Back", "Menu", "Game night", "Over time"],
        "primes Ana Ben": ["Menu", "Change seat", "Just watch"],
    }
    for game, labels in routes.items():
        if game:
            table.start(game)
        check(game or "home")
        for label in labels:
            phone.tap(label)
            check(f"{game} {label}")
    assert found == {}
