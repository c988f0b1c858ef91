"""Choosing the language and the speech in the terminal, as a real process."""

import json
import os
import subprocess
import sys


def typed(data, *lines, arguments=(), **environment):
    command = [sys.executable, "-m", "ui.cli", "play", *arguments, "--ui", "terminal", "--data", str(data)]
    environment = {**os.environ, "COLUMNS": "120", "XDG_CONFIG_HOME": str(data), **environment}
    script = "".join(f"{line}\n" for line in lines)
    return subprocess.run(command, input=script, env=environment, capture_output=True, encoding="utf-8", check=True)


def test_french_is_chosen_before_the_first_game_and_kept(tmp_path):
    first = typed(tmp_path, "language français", "amos", "Ana Ben first=Ben", "find stone air", "next").stdout
    assert first.startswith("Pour jouer en français, tapez\xa0: language fr\n")
    for said in ("Qui joue\xa0?", "Ben trouve une pierre d’air", "Au tour d’Ana", "La partie est enregistrée"):
        assert said in first
    french, _, english = typed(tmp_path, "language de", "language English", "log").stdout.partition("language English")
    assert "Pour jouer" not in french
    assert "Écrivez\xa0: language en|fr" in french
    assert "Ben finds an air stone" in english, "nothing translated is stored"


def test_json_and_line_numbers_stay_as_they_are(tmp_path):
    typed(tmp_path / "fr", "language fr")
    english, french = (
        typed(tmp_path / code, "score Ana +3", "redo", arguments=("pad:hearts", "Ana", "Ben", "Zoé", "--json"))
        for code in ("en", "fr")
    )
    assert french.stdout == english.stdout
    assert json.loads(french.stdout.splitlines()[-1])["title"] == "Hearts"
    assert french.stderr == "line 2: Il n’y a rien à rétablir.\n"


def test_speech_says_how_to_get_its_program(tmp_path):
    shown = typed(tmp_path, "speech on", "speech", "speech off", arguments=("pad", "Ana"), PATH=str(tmp_path)).stdout
    for said in ("sudo apt install espeak-ng", "Write: speech on|off", "Speech is off"):
        assert said in shown
