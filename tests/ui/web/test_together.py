"""Phones beside the touchscreen and a tag reader."""

import socket
from contextlib import closing

import pytest
import segno
from PIL import Image

from companion.rules import replay
from companion.rules.engine import record
from companion.store import Binding
from hardware.sim.rig import Rig
from tests.ui.touch.driver import launch
from tests.waiting import until
from ui.web import Phones
from ui.web.code import in_groups

from .conftest import UNHURRIED
from .served import LOOPBACK, serving

NAMES = ("Ana", "Ben", "Chloé", "Dev")
ELEMENTS = ("fire", "water", "air", "earth")
TAGS = {"04A1B2C3": "find stone fire", "04A1B2C4": "find dragon"}
BOARDS = """() => Object.fromEntries([...document.querySelectorAll(".panel, .standing")].map((card) => [
    card.querySelector(".name").textContent,
    Object.fromEntries([...card.querySelectorAll(".element:has(.owned)")].map(
        (element) => [element.classList[1], element.querySelectorAll(".filled").length])),
]))"""


def test_four_phones_the_touchscreen_and_a_tag_reader_play_one_game(tmp_path, new_phone):
    with Rig() as rig, launch(tmp_path, rig.open) as app, serving(app.live, UNHURRIED) as table:
        for uid, action in TAGS.items():
            app.ask(lambda table, uid=uid, action=action: table.preferences.bind(Binding(uid, action)))
        app.start("amos", *NAMES)
        ana, ben, chloe, dev = phones = [new_phone().join(table.url, name) for name in NAMES]

        def touch(*names):
            app.wait(1)
            app.tap(*names)

        ana.tap("Ana: Fire mask")
        rig.tap(rig.pn532, "04A1B2C3")
        touch("Next")
        ben.tap("Ben: Air stone", "Next")
        chloe.tap("Chloé: Water mask", "Other…", "Combat +2", "Ben")
        chloe.photograph("amos-fight")
        chloe.tap("9")
        ben.tap("3")
        assert (table["Chloé.loose"], table["Ben.loose"]) == ({"air": 1}, {})
        touch("Next")
        rig.tap(rig.pn532, "04A1B2C4")
        dev.tap("12")
        touch("1")
        dev.tap("Dev: Earth mask", "Dev: Earth stone", "Dev: Earth stone")
        ana.settle().shows("Dev finds an earth stone", ".undo")
        ana.tap("Undo")
        boards = {"Ana": {"fire": 1}, "Ben": {}, "Chloé": {"water": 0}, "Dev": {"earth": 1}}
        assert {player["name"]: player["masks"] for player in table["players"]} == boards
        assert [phone.settle().page.evaluate(BOARDS) for phone in phones] == [boards] * 4
        dev.photograph("amos")

        table.play(";".join(f"set Ana {element} 4" for element in ELEMENTS) + ";next")
        ana.tap("2", "5", "7", "5")
        ben.settle().shows("Ana is Amos Daragon", ".briefing")
        ben.tap("Start")
        app.wait(3)
        ana.tap("Ben: Fire mask")
        rig.tap(rig.pn532, "04A1B2C3")
        ana.photograph("amos-handover")
        ana.hesitate().page.get_by_role("region", name="Dev").get_by_text("Give it here").tap()
        ana.settle()
        app.wait(40)
        dev.tap("Pause")
        assert (table["Ben.masks"], table["Dev.loose"], table["seconds_left"]) == ({"fire": 0}, {"fire": 1}, 200)
        app.settle()
        assert app.shows("3:20")
        assert [phone.text(".countdown") for phone in phones] == [["3:20"]] * 4
        dev.photograph("amos-finale")
        touch("Resume")
        for phone in (ben, chloe, dev):
            phone.tap("Claim the Ether")

        app.settle()
        assert (table["outcome"], table["winners"]) == ("balance", list(NAMES))
        assert app.shows("Balance restored")
        for phone in phones:
            assert phone.text(".verdict h2") == ["Balance restored"]
            assert all(map(app.shows, phone.text(".verdict p")))
        ana.photograph("amos-result")
        assert replay(app.ask(lambda table: record.export(table.match))) == table.state


@pytest.fixture
def app(tmp_path):
    with launch(tmp_path) as app, closing(app.live.phones) as phones:
        phones.menu_address = (LOOPBACK, 0)
        app.start("algomancy", "Ana", "Ben")
        app.tap("Menu", "Phones")
        yield app


def switch(app, label):
    app.tap(label)
    until(lambda: not app.live.phones.is_switching)
    app.wait(1)


def qr_code_on(screenshot, side):
    """The modules in the white square, quiet zone and all."""
    left = screenshot.convert("L").crop((0, 70, screenshot.width // 2, screenshot.height))
    square = left.crop(left.point(lambda grey: 255 * (grey > 230)).getbbox())
    return [int(grey < 128) for grey in square.resize((side, side), Image.Resampling.NEAREST).tobytes()]


def test_the_menu_switches_phones_on_and_shows_how_to_join(app, new_phone):
    phones = app.live.phones
    assert not phones.is_on
    switch(app, "Switch on")
    [url], [address] = phones.urls(), phones.addresses
    rows = list(segno.make_qr(url, error="m").matrix_iter(border=4))
    assert qr_code_on(app.screenshot(), len(rows)) == [module for row in rows for module in row]
    assert all(map(app.shows, (address, in_groups(phones.code), "Only this machine", "No phone has joined")))

    ben = new_phone().join(url, "Ben")
    app.wait(1)
    assert app.shows("1 phone has joined")
    assert "Ben" in app.texts
    switch(app, "New code")
    assert phones.urls() != [url]
    assert app.shows(in_groups(phones.code))
    ben.shows("has been renewed", "body")
    switch(app, "Switch off")
    assert (phones.is_on, app.offers("Switch on")) == (False, True)


@pytest.mark.parametrize(
    ("labels", "is_on"), [((), False), (("Switch on",), True), (("Switch on", "Switch off"), False)]
)
def test_the_switch_is_remembered(app, labels, is_on):
    for label in labels:
        switch(app, label)
    with closing(Phones(app.live.thread, lambda: app.live.equip(app.live))) as next_time:
        next_time.menu_address = (LOOPBACK, 0)
        next_time.restore().result()
        assert next_time.is_on == is_on


def test_the_page_says_why_it_cannot_switch_on(app):
    with socket.create_server((LOOPBACK, 0)) as other:
        app.live.phones.menu_address = other.getsockname()
        switch(app, "Switch on")
        assert app.shows("Another program is using port")
    switch(app, "Switch on")
    assert app.live.phones.is_on
