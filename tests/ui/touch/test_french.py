"""French and speech on the touchscreen."""

from ui import voice

from .driver import launch


def test_the_first_start_in_french_is_kept_and_can_be_changed(tmp_path):
    with launch(tmp_path, language=None) as first:
        first.tap("Français")
        first.start("amos", "Ana", "Ben")
        first.tap("Ana: Pierre d’eau")
        assert first.shows("Ana trouve une pierre d’eau")
    with launch(tmp_path, language=None) as second:
        second.tap("Réglages", "Langue", "English")
        assert second.offers("Language")


def test_speech_is_switched_on_the_sound_page_which_says_what_it_needs(home, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    home.tap("Settings", "Sound", "Speech")
    assert voice.is_on(home.app.screen.snapshot)
    assert home.shows("sudo apt install espeak-ng")
    home.tap("Speech")
    assert home.shows("Speech is off")
