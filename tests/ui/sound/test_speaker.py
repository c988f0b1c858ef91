"""A live table with no touchscreen, heard through the real ALSA library."""

import subprocess
import sys
import threading

import pytest

from tests.waiting import until
from ui.app.wiring import live_table
from ui.sound.cues import samples

from .cards import HDMI, JACK, USB

REFUSAL, TEST = "refused", "won"


def play(live, *lines):
    for line in lines:
        live.thread.call(lambda table, line=line: table.play(line)).result()


@pytest.fixture
def live(cards, tmp_path):
    with live_table(tmp_path / "data") as running:
        yield running


def test_the_choice_outlasts_a_restart_that_numbers_the_cards_anew(cards, tmp_path):
    hdmi, jack = cards.plug(HDMI), cards.plug(JACK)
    with live_table(tmp_path / "data") as live:
        play(live, "prefer sound_output vc4-hdmi-0", "prefer volume 60")
    cards.unplug(hdmi)
    usb, hdmi = cards.plug(USB), cards.plug(HDMI)
    with live_table(tmp_path / "data") as live:
        play(live, "nonsense")
        hdmi.hears(samples(REFUSAL, 60))
    assert not jack.heard + usb.heard


def test_a_buzzer_has_the_tunes_to_itself_until_an_output_is_chosen(cards, live):
    card = cards.plug(USB)
    live.speaker.leaves_tunes = lambda: True
    play(live, "nonsense")
    live.speaker.test()
    card.hears(samples(TEST, 100))
    assert not card.count(samples(REFUSAL, 100))
    play(live, 'prefer sound_output "USB2.0 Device"', "nonsense")
    card.hears(samples(REFUSAL, 100))


def test_the_test_sound_says_where_it_went(cards, live):
    assert live.speaker.test() is None
    cards.plug(HDMI), cards.plug(JACK)
    assert list(live.speaker.outputs()) == ["bcm2835 Headphones", "vc4-hdmi-0"]
    assert live.speaker.test() == "bcm2835 Headphones"
    play(live, "prefer sound_output vc4-hdmi-0")
    assert live.speaker.test() == "vc4-hdmi-0"


def test_the_output_is_ready_before_a_countdown_starts_and_open_while_it_runs(cards, live):
    card = cards.plug(USB)
    play(live, "prefer sound off", "game amos Ana Ben", "next", "finale Ana")
    assert "sound" not in [thread.name for thread in threading.enumerate()]
    play(live, "prefer sound on")
    until(lambda: "ui.sound.playback" in sys.modules)
    assert "sound" in [thread.name for thread in threading.enumerate()]
    assert not card.is_open
    play(live, "resume")
    until(lambda: card.is_open)


def test_muting_cuts_a_sound_short(cards, live):
    cards.plug(USB)
    live.speaker.mixer.play("long", samples("won") * 100)
    play(live, "prefer sound off")
    assert not live.speaker.mixer.is_playing("long")


def test_a_table_that_has_made_no_sound_has_loaded_nothing_and_a_sound_needs_no_kivy(tmp_path):
    script = """
import pathlib, sys, threading, time
from ui.app.wiring import live_table
with live_table(pathlib.Path(sys.argv[1])) as live:
    live.thread.call(lambda table: table.play("game amos Ana Ben")).result()
    assert "miniaudio" not in sys.modules and "sound" not in [thread.name for thread in threading.enumerate()]
    live.thread.call(lambda table: table.play("nonsense")).result()
    while live.speaker.mixer.is_playing(live.thread.table.snapshot.latest.cue):
        time.sleep(0.01)
    assert "miniaudio" in sys.modules and "kivy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)
