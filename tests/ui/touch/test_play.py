import threading
from dataclasses import replace

from companion.inputs.events import DeviceStatus, DieRolled, TagSeen
from companion.rules import replay
from companion.rules.text.message import plain
from tests.waiting import until

from .conftest import fill_board
from .driver import EventLoop, Finger


def test_undo_takes_back_a_find_and_the_turn_that_it_ended(app):
    before = app.state
    app.tap("Ben: Air stone")
    after = app.state
    app.tap("Undo")
    assert app.state == before
    assert app.shows("Undone: Ben finds an air stone")
    app.tap("Redo")
    assert app.state == after


def test_a_tap_on_a_name_gives_that_player_the_turn(app):
    app.tap("Chloé")
    assert app.state["turn"] == "Chloé"


def test_a_find_in_the_log_is_moved_or_struck_out_once(app):
    app.tap("Ana: Fire mask", "Ana: Air stone", "Log", "Ana finds the fire mask", "Dev")
    assert (app.player("Ana")["masks"], app.player("Dev")["masks"]) == ({}, {"fire": 0})
    assert not app.offers("Ana finds the fire mask")
    app.tap("Ana finds an air stone", "Strike it out")
    assert app.player("Ana")["loose"] == {}


def test_the_log_pages_back_to_the_first_line(app):
    app.play("find mask earth", *["next"] * 150)
    app.tap("Log")
    while app.offers("Older"):
        app.tap("Older")
    assert app.shows("Ana finds the earth mask")


def test_a_fight_shows_its_odds_and_takes_one_touch_for_each_die(app):
    app.play("set Dev loose air 1", "set Dev cards 1")
    app.tap("Other…", "Combat +3")
    assert app.shows("73% to win (11 in 15)")
    app.tap("Dev", "5", "8")
    assert app.shows("A tie at 8")
    app.tap("6", "8", "Adventure card")
    assert (app.player("Ana")["cards"], app.player("Dev")["cards"]) == (1, 0)


def test_the_d12_is_rolled_on_screen(app):
    app.tap("Other…", "Dragon", "Roll for me")
    assert app.shows("Ben: roll the d12 for Ragnarök")


def test_a_raid_is_staked_and_lost(app):
    app.play("set Ana loose air 1", "set Ana moves 2")
    app.tap("Other…", "Raid…", "Air stone", "Movement +2", "Fight Ragnarök", "Ana lost")
    assert (app.state["treasure"], app.state["treasure_moves"]) == ({"air": 1}, [2])


def test_no_question_blocks_undo_or_a_correction(app):
    app.tap("Other…", "Dragon", "Menu", "Corrections", "Fire mask mask fire plus", "Done")
    assert app.shows("d12 + 1")
    app.tap("Undo", "Undo")
    assert app.offers("Next")


def test_the_last_three_numbers_come_back_in_one_touch(app):
    app.play(*fill_board("Ana"))
    app.tap("3", "7", "11", "2", *["Next"] * 4, "3, 7, 11", "7")
    assert app.state["amos"] == "Ana"


def test_the_finale_waits_for_start_and_a_count_of_three(app):
    app.play("set treasure fire 2", *fill_board("Ana"), "ether 1 2 3", "roll action 2")
    app.wait(100)
    assert app.shows("4:00")
    assert app.shows("House rule")
    app.tap("Put the treasure back on the board", "Start")
    for number in "321":
        assert app.texts[:2] == [number, number]
        app.wait(1)
    app.wait(13)
    assert app.texts.count("3:47") == 2
    assert app.state["treasure"] == {}


def test_a_helpers_find_is_suggested_and_given(app):
    app.play("set Ben air 1", "set Dev air 3", "set Chloé air 4", "finale Ana", "resume", "find stone air")
    assert app.shows("Suggested")
    assert not app.offers("Chloé: Give it here")
    app.tap("Dev: Give it here")
    assert app.player("Dev")["masks"] == {"air": 4}


def test_the_time_out_closes_any_menu_and_can_be_overruled(finale):
    finale.tap("Menu")
    finale.wait(240)
    assert finale.shows("Time is up")
    finale.tap("We made it in time")
    assert finale.state["outcome"] == "balance"
    finale.tap("Rematch", "Ben")
    assert (finale.state["stage"], finale.state["turn"]) == (1, "Ben")


def test_pause_stops_the_large_clock(finale):
    finale.wait(5)
    finale.tap("Pause")
    finale.wait(60)
    assert finale.shows("3:55")
    finale.live.thread.table.snapshot = replace(finale.live.thread.table.snapshot, latest=None)  # as after a restart
    finale.ask(lambda table: table.publish())
    finale.wait(1)
    assert "Paused" in finale.texts
    finale.tap("Resume")
    finale.wait(1)
    assert finale.shows("3:54")


def test_several_people_touch_at_once(finale):
    fingers = [finale.finger(f"{name}: Claim the Ether") for name in ("Ben", "Chloé", "Dev")]
    for finger in fingers:
        finger.lift()
    finale.settle()
    assert finale.state["outcome"] == "balance"


def test_a_finger_that_slides_off_changes_nothing(app):
    app.finger("Next").lift(app.where("Undo") if app.offers("Undo") else (5, 5))
    app.settle()
    assert app.state["turn"] == "Ana"


def test_a_finger_is_ignored_when_a_question_comes_up_under_it(app):
    finger = app.finger("Ben: Fire stone")
    app.play("find dragon")
    finger.lift()
    app.settle()
    assert app.shows("Ana: roll the d12")


def test_a_double_tap_on_a_slow_disk_is_one_find_and_ends_one_turn(app):
    disk = threading.Event()
    app.live.thread.call(lambda _: disk.wait(10))
    for _ in range(2):
        Finger(*app.where("Ben: Fire stone")).lift()
        EventLoop.idle()
    disk.set()
    app.settle()
    assert (app.state["turn"], app.player("Ben")["loose"]) == ("Ben", {"fire": 1})


def test_a_die_closes_a_menu_that_it_has_overtaken(app):
    app.tap("Other…")
    app.live.emit(DieRolled("die", "movement", "2"))
    app.settle()
    assert app.shows("Ana: move a pawn 2")
    assert app.offers("Next")


def test_an_unknown_tag_is_enrolled_on_the_spot(app):
    app.live.emit(TagSeen("reader", "0A0B0C0D"))
    app.settle()
    app.tap("Water stone")
    app.live.emit(TagSeen("reader", "0A0B0C0D"))
    app.settle()
    assert app.player("Ana")["loose"] == {"water": 2}


def test_cards_are_enrolled_in_a_guided_run(home):
    home.tap("Settings", "Tags", "Enrol the cards", "Skip")
    assert home.shows("Scan the card: Water mask")
    home.live.emit(TagSeen("reader", "0A0B0C0D"))
    home.settle()
    assert home.shows("Enrolled: Water mask")
    home.tap("Finish")
    assert home.ask(lambda table: table.preferences.binding("0A0B0C0D", "amos").action) == "find mask water"


def test_a_dead_device_is_named_and_play_goes_on(app):
    app.live.emit(DeviceStatus("pn532 on /dev/ttyUSB0", plain("It is not plugged in.")))
    app.tap("Next")
    assert app.shows("Not working: pn532 on /dev/ttyUSB0")
    app.live.emit(DeviceStatus("id12 on /dev/serial/by-id/usb-1a86_USB_Serial-if00-port0", plain("It is gone.")))
    app.settle()
    assert any(text.endswith(" id12 on USB") for text in app.texts)
    assert app.shows("id12 on USB: It is gone.")
    app.tap("Menu", "Settings", "Devices")
    until(lambda: app.wait(0) or app.shows("It is not plugged in."))


def test_a_failed_commit_is_shown_until_it_is_saved(app):
    app.ask(lambda table: table.room.database.query("PRAGMA query_only = ON"))
    app.tap("Next")
    assert app.shows("Not saved")
    app.ask(lambda table: table.room.database.query("PRAGMA query_only = OFF"))
    app.wait(1)
    assert not app.shows("Not saved")


def test_a_saved_record_replays_to_the_same_state(app):
    app.tap("Ben: Earth mask", "Menu", "Save as a record")
    [record] = app.live.export_folder.iterdir()
    assert replay(record.read_bytes()) == app.state
    assert app.shows(record.name)


def test_a_second_record_never_replaces_the_first(app):
    app.play("game pad:hearts Ana Ben Chloé Dev")
    app.tap("Menu", "Save as a record", "Save as a record")
    names = [path.name for path in app.live.export_folder.iterdir()]
    assert len(names) == 2
    assert all(name.startswith("pad-hearts-") for name in names)


def test_a_tap_that_was_meant_for_the_finale_does_not_land_on_the_result(finale):
    spots = [finale.where(target.name) for target in finale.targets]
    finale.wait(240)
    for spot in spots:
        finale.touch(*spot)
    assert finale.shows("Time is up")
    finale.wait(1)
    finale.tap("We made it in time")
    assert finale.state["outcome"] == "balance"


def test_news_that_is_too_long_loses_its_start_and_keeps_its_outcome(home):
    name = "Maximiliana Wolfeschlegelsteinhausenberg"
    home.start("amos", "Ana", name)
    home.play("set treasure air 1", "set @2 loose fire 4", "finale Ana", "resume", "find @2 mask fire")
    assert home.shows(f"{name} inserts 2 stones into the fire mask")


def test_the_strip_names_the_next_player_and_the_one_who_is_lit(app):
    app.tap("Ana: Fire mask")
    assert app.shows("Ben is next, after Ana")


def test_a_sound_plays_once_with_a_flash_and_can_be_muted(finale, monkeypatch):
    played, speaker = [], finale.live.speaker
    speaker.leaves_tunes = lambda: False
    monkeypatch.setattr("ui.sound.cues.samples", lambda cue, volume: volume)
    monkeypatch.setattr(speaker.mixer, "play", lambda cue, make, _: played.append((cue, make())))
    finale.wait(60)
    lit = finale.screenshot().getpixel((2, 240))
    finale.wait(0.5)
    finale.resize(900, 500)
    assert played == [("three_minutes", 100)]
    assert sum(lit) > 400 > sum(finale.screenshot().getpixel((20, 3)))
    finale.tap("Menu", "Settings", "Sound", "Quieter", "Mute")
    finale.wait(60)
    finale.tap("Sound on")
    assert played[1:] == [("scan", 80)] * 2
