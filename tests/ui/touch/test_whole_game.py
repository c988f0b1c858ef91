"""A whole game in which the table hears nothing but bytes on ptys and edges on mock pins."""

from companion.rules import replay
from companion.rules.engine import record
from companion.rules.text import at
from companion.store import Binding
from tests.hardware.captures import EM4100_GHOSTS, EM4100_TAGS, PN532_TAGS
from tests.waiting import until
from ui.demo import kit
from ui.demo.autoplay import Autoplayer
from ui.demo.bench import Bench
from ui.oled.display import render
from ui.sound import cues
from ui.touch.toolkit.theme import GOLD

from .driver import launch

CAPTURES = {
    "stone fire": ("pn532", "047BCB51962280"),
    "stone water": ("pn532", "9EB36E66"),
    "stone air": ("rdm6300", "000414CD7E"),
    "stone earth": ("id12", "0500207B32"),
    "mask fire": ("rdm6300", "0D00319CD0"),
    "mask water": ("rdm6300", "0114AE3BBC"),
}


def await_oled(rig, app):
    """The pixels that crossed the I2C bus, once they are the page for this moment."""
    expected = render(app.ask(lambda table: table.snapshot), app.clock())
    until(lambda: rig.oled_image().convert("1").tobytes() == expected.tobytes(), "the OLED")
    return rig.oled_image()


def gold_share(image):
    gold = tuple(round(channel * 255) for channel in GOLD[:3])
    return next((count for count, colour in image.getcolors(1 << 20) if colour == gold), 0) / (
        image.width * image.height
    )


def test_four_players_restore_the_balance_with_dice_tags_and_buttons(tmp_path):
    with kit.make_rig() as rig, launch(tmp_path, rig.open) as app:
        uids, scanned = app.ask(kit.enrol), set()
        for key, (_, uid) in CAPTURES.items():
            app.ask(lambda table, key=key, uid=uid: table.preferences.bind(Binding(uid, f"find {key}")))
        app.start("amos", *kit.NAMES)

        def scan(key):
            if key in CAPTURES and key not in scanned:
                reader, uid = CAPTURES[key]
                rig.tap(getattr(rig, reader), {**PN532_TAGS, **EM4100_TAGS}[uid])
            else:
                rig.tap(rig.pn532, uids[key])
            scanned.add(key)

        rig.rdm6300.send(EM4100_GHOSTS[0] * 2)
        scan(at(1))
        app.wait(10)
        assert app.state["turn"] == "Ben"
        until(lambda: rig.lit_seats() == [1], "Ben's light")
        standings = await_oled(rig, app)
        rig.press("undo")

        players = Autoplayer(rig, app.live, scan, lambda: app.wait(0.5), seed=2)
        while app.state["stage"] == 1:
            assert players.step()
        assert (app.state["paused"], app.state["seconds_left"]) == (True, 240)
        assert app.shows(f"{app.state['amos']} is Amos Daragon")

        while app.state["paused"]:
            assert players.step()
        app.wait(app.state["seconds_left"] - 180)
        until(lambda: rig.tones[-3:] == [cues.tune("three_minutes")[0][0]] * 3, "three chimes")
        app.wait(0.5)
        assert app.texts.count("3:00") == 2
        top = 265 if app.app.screen.faces_away(app.app.screen.snapshot.game.view.turn) else 120
        clock_box = (290, top, 510, top + 95)
        assert gold_share(app.screenshot().crop(clock_box)) > 0.2
        clock = await_oled(rig, app)
        _, top, _, bottom = clock.crop((0, 12, 128, 64)).getbbox()
        assert bottom - top >= 40
        assert clock.tobytes() != standings.tobytes()

        while players.step():
            pass
        state = app.state
        assert (state["outcome"], state["winners"]) == ("balance", list(kit.NAMES))
        assert all(player["strength"] == 12 and player["ether"] for player in state["players"])
        assert app.shows("Balance restored")
        assert await_oled(rig, app).tobytes() not in (clock.tobytes(), standings.tobytes())
        assert app.touches == 0
        assert scanned >= set(CAPTURES)
        exported = app.ask(lambda table: record.export(table.match))
        assert replay(exported) == state
        assert {"find", "roll", "ether", "next"} <= {line.split()[0] for line in exported.splitlines()}


def test_the_demos_rig_works_the_game_through_its_drivers(tmp_path):
    benches = []

    def beside(live):
        benches.append(Bench(rig, live, live.thread.call(kit.enrol).result(), pace=0))
        return benches[0].surface

    with kit.make_rig() as rig, launch(tmp_path, rig.open, beside=beside, size=(1200, 480)) as app:
        [bench] = benches
        try:
            app.start("amos", *kit.NAMES)
            app.tap("Air mask", "Next", surface=bench.surface)
            until(lambda: app.state["turn"] == "Ben", "the button")
            assert app.player("Ana")["masks"] == {"air": 0}
            app.tap("Play a whole game by itself", surface=bench.surface)
            until(lambda: app.state["round"] >= 2, "the unattended players")
        finally:
            bench.close()
