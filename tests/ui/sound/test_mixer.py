"""The real miniaudio and ALSA libraries, over cards that keep what they are given."""

import time
from array import array
from concurrent.futures import Future
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.waiting import PATIENCE, until
from ui.sound import cues
from ui.sound import mixer as mixing
from ui.sound.mixer import Mixer
from ui.sound.samples import RATE

from .cards import HDMI, JACK, USB

BEEP = cues.samples("scan")


def level(value, seconds):
    return array("h", [value]) * int(seconds * RATE)


@pytest.fixture
def clock():
    return SimpleNamespace(now=0.0, reads=0)


@pytest.fixture
def mixer(cards, clock):
    def read():
        clock.reads += 1
        return clock.now

    with closing(Mixer(read)) as playing:
        yield playing


def played_on(mixer):
    started = Future()
    mixer.play("beep", BEEP, started.set_result)
    return (output := started.result(PATIENCE)) and output.name


def test_a_sound_arrives_whole_and_at_once_on_the_best_card_and_not_on_card_0(cards, mixer):
    hdmi, jack = cards.plug(HDMI), cards.plug(JACK)
    mixer.play("beep", BEEP)
    jack.hears(BEEP)
    assert jack.heard.tobytes().index(BEEP.tobytes()) / 2 / RATE <= 0.02
    assert not hdmi.heard


def test_an_output_with_no_clock_is_fed_no_faster_than_a_card(cards, mixer):
    card, began = cards.plug(USB), time.monotonic()
    mixer.play("speech", level(7, 200))
    until(lambda: len(card.heard) > 0.8 * RATE)
    assert len(card.heard) / RATE < (time.monotonic() - began + 0.6) * 1.05


def test_two_sounds_share_one_card(cards, mixer):
    card = cards.plug(USB)
    mixer.play("speech", level(100, 200))
    mixer.play("tune", level(23, 0.1))
    card.hears(level(123, 0.1) + level(100, 0.1))


def test_a_channel_starts_again_and_can_be_stopped(cards, mixer):
    card = cards.plug(USB)
    mixer.play("tune", level(1, 200))
    until(lambda: 1 in card.heard)
    mixer.play("tune", level(2, 200))
    until(lambda: 2 in card.heard)
    mixer.stop("tune")
    card.hears(array("h", [2, 0]))
    assert set(card.heard) == {0, 1, 2}


def test_the_chosen_card_is_used_whenever_it_is_there(cards, mixer):
    jack, hdmi = cards.plug(JACK), cards.plug(HDMI)
    mixer.choose("vc4-hdmi-0")
    mixer.play("beep", BEEP)
    hdmi.hears(BEEP)
    cards.unplug(hdmi)
    mixer.play("beep", BEEP)
    jack.hears(BEEP)
    hdmi = cards.plug(HDMI)
    mixer.play("beep", BEEP)
    hdmi.hears(BEEP)


def test_a_sound_goes_on_elsewhere_when_its_speaker_is_pulled_out(cards, mixer):
    jack, usb = cards.plug(JACK), cards.plug(USB)
    mixer.play("speech", level(7, 200))
    until(lambda: 7 in usb.heard)
    cards.unplug(usb)
    until(lambda: 7 in jack.heard)


def test_a_card_that_stops_taking_sound_is_given_up(cards, mixer):
    jack, usb = cards.plug(JACK), cards.plug(USB)
    mixer.play("speech", level(7, 200))
    until(lambda: 7 in usb.heard)
    usb.is_stuck = True
    until(lambda: mixer.output is None)
    usb.is_stuck = False
    until(lambda: 7 in jack.heard)


def test_a_busy_card_is_passed_over_without_a_word_on_the_terminal(cards, mixer, capfd):
    jack, usb = cards.plug(JACK), cards.plug(USB)
    usb.is_busy = True
    cards.write()
    assert played_on(mixer) == "bcm2835 Headphones"
    jack.hears(BEEP)
    assert capfd.readouterr() == ("", "")


def test_what_could_not_be_played_is_not_played_later(cards, mixer):
    mixer.play("speech", level(7, 200))
    assert played_on(mixer) is None
    until(lambda: not mixer.is_playing("speech"))
    card = cards.plug(USB)
    assert played_on(mixer) == "USB2.0 Device"
    card.hears(BEEP)


@pytest.mark.parametrize(("listed", "linger"), [(USB, mixing.LINGER), (HDMI, mixing.LINGER_ON_HDMI)])
def test_a_silent_card_is_let_go_unless_it_is_held(cards, mixer, clock, listed, linger):
    card = cards.plug(listed)
    mixer.play("beep", BEEP)
    card.hears(BEEP)
    clock.now, reads = linger - 1, clock.reads
    until(lambda: clock.reads > reads + 1)
    assert card.is_open
    mixer.hold(True)
    clock.now, heard = linger + 1, len(card.heard)
    until(lambda: len(card.heard) > heard + 0.4 * RATE)
    mixer.hold(False)
    until(lambda: mixer.output is None and not card.is_open)
