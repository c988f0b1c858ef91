"""What is said aloud, and when nothing is."""

from concurrent.futures import Future
from contextlib import ExitStack

import pytest

from tests.companion.evening import Evening
from ui import voice
from ui.i18n.language import tr
from ui.sound.speaker import Speaker

HUSH = "(hush)"


class Loudspeaker:
    """Stands for `Speech`, and keeps what it is given."""

    def __init__(self):
        self.given = []

    def say(self, utterance):
        self.given.append(utterance)

    def hush(self):
        self.given.append(HUSH)

    def close(self):
        pass


class Room:
    def __init__(self, folder, stack, speaker):
        self.evening, self._stack, self.speaker = Evening(folder), stack, speaker
        self.connect()

    @property
    def table(self):
        return self.evening.table

    def call(self, job):
        (future := Future()).set_result(job(self.table))
        return future

    def connect(self):
        self._stack.enter_context(voice.connect(self, Speaker(leaves_tunes=lambda: True)))

    def play(self, *lines):
        for line in lines:
            self.table.apply((line,))
        return self

    def wait(self, seconds):
        self.evening.wait(seconds * 1000)
        return self

    def heard(self):
        given, self.speaker.given[:] = list(self.speaker.given), []
        return [utterance.words for utterance in given if utterance != HUSH]


@pytest.fixture
def quiet_room(tmp_path, monkeypatch):
    speaker = Loudspeaker()
    monkeypatch.setattr(voice, "Speech", lambda _mixer: speaker)
    monkeypatch.setattr(voice, "is_installed", lambda: True)
    with ExitStack() as stack:
        room = Room(tmp_path, stack, speaker)
        yield room
    room.evening.database.close()


@pytest.fixture
def room(quiet_room):
    assert quiet_room.play("prefer speech on").heard() == ["Speech is on"]
    return quiet_room


def test_speech_is_off_until_it_is_switched_on(quiet_room):
    assert quiet_room.play("game amos Ana Ben", "next", "end Ana").heard() == []


def test_the_screens_follow_the_language_setting_until_the_table_closes(tmp_path):
    with ExitStack() as stack:
        room = Room(tmp_path, stack, None)
        assert tr("Undo") == "Undo"
        room.play("prefer language fr")
        assert tr("Undo") == "Annuler"
        room.play("prefer language klingon")
        assert tr("Undo") == "Undo"
        room.play("prefer language fr")
    room.table.publish()
    room.evening.database.close()
    assert tr("Undo") == "Undo"


def test_turns_and_the_winner_are_told(room):
    room.play("game primes Ana Ben", "prestige Ana +1", "next", "next", "end Ben")
    assert room.heard() == ["Ana’s turn", "Ben’s turn", "Ana’s turn", "Ben wins"]


def test_a_finale_in_french(room):
    room.play("prefer language fr", "game amos Ana Ben", "finale Ben", "start").wait(243)
    assert {utterance.language for utterance in room.speaker.given if utterance != HUSH} == {"fr"}
    assert room.heard() == [
        "Au tour d’Ana",
        "Ben est Amos Daragon",
        "Partez\xa0!",
        "Plus que 3 minutes",
        "Plus que 2 minutes",
        "Plus qu’une minute",
        "Plus que 30 secondes",
        "Plus que 10 secondes",
        "Temps écoulé\xa0: les dieux l’emportent",
    ]


def test_the_tables_own_clocks_are_told(room):
    room.play("game pad Ana Ben countdown=1:10").wait(80)
    assert room.heard() == ["One minute left", "30 seconds left", "10 seconds left", "Time is up"]
    room.play("game primes Ana Ben chess=12").wait(20)
    assert room.heard() == ["Ana’s turn", "Ana is out of time"]


def test_undo_redo_and_resume_say_nothing_again(room):
    room.play("game primes Ana Ben", "next", "end Ben").heard()
    assert room.play("undo 2", "redo", "pause", "resume", "redo", "undo").heard() == []
    game = room.evening.shot.uuid
    assert room.play("leave", f"open {game}").heard() == []
    assert room.play("next").heard() == ["Ana’s turn"]


def test_a_restart_repeats_no_warning(room):
    room.play("game amos Ana Ben", "finale Ben", "start").wait(64).heard()
    room.evening.restart()
    room.connect()
    assert room.play("resume").wait(60).heard() == ["2 minutes left"]


@pytest.mark.parametrize("action", ["undo", "leave", "prefer speech off", "prefer sound off"])
def test_what_no_longer_holds_is_cut_short(room, action):
    room.play("game primes Ana Ben", "next", action)
    assert room.speaker.given[-1] == HUSH


def test_it_obeys_volume_and_mute(room):
    room.play("prefer volume 40", "game primes Ana Ben")
    assert room.speaker.given[-1].volume == 40
    room.heard()
    assert room.play("prefer sound off", "next", "prefer sound on", "prefer volume 0", "next").heard() == []


def test_a_warning_waits_for_its_chime_and_outranks_a_turn(room):
    room.play("game amos Ana Ben", "finale Ben", "start").wait(63).play("next")
    warning, turn = room.speaker.given[-2:]
    assert (warning.words, warning.is_urgent, warning.delay) == ("3 minutes left", True, pytest.approx(1.35))
    assert (turn.is_urgent, turn.delay) == (False, 0)


def test_switching_on_without_the_program_says_how_to_get_it(quiet_room, monkeypatch):
    monkeypatch.setattr(voice, "is_installed", lambda: False)
    assert quiet_room.play("prefer speech on").heard() == []
    assert "sudo apt install espeak-ng" in quiet_room.evening.said
