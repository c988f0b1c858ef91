import re

import pytest
from typer.testing import CliRunner

from companion.rules import Refusal
from companion.store import pad_files
from ui.cli.app import app


@pytest.fixture
def pads(tmp_path):
    def run(*arguments):
        return (
            CliRunner()
            .invoke(app, ["pads", *map(str, arguments), "--data", str(tmp_path)], catch_exceptions=False)
            .stdout
        )

    return run


def test_a_new_pad_can_be_played_as_it_is_and_with_every_comment_taken_off(pads, tmp_path):
    assert "pad:l-été-2" in pads("new", 'L’été "{2}"\\')
    path = tmp_path / "pads" / "l-été-2.toml"
    assert pad_files.shelf(tmp_path).find("pad:l-été-2").title.render() == 'L’été "{2}"\\'
    path.write_text(re.sub(r"(?m)^# (?=\[|\w+ =)", "", path.read_text("utf-8")), "utf-8")
    read = pads("check", path).splitlines()
    assert {"Play to: 100", "Shared counter: Alarm, min 0, loses_at 8", "Map: Coast, Hills"} <= set(read)


def test_a_new_pad_can_start_from_another_and_never_overwrites_one(pads, tmp_path):
    pads("new", "Hearts", "--like", "hearts")
    assert pad_files.shelf(tmp_path).files["pad:hearts"] == tmp_path / "pads" / "hearts.toml"
    with pytest.raises(Refusal, match="exists already"):
        pads("new", "HEARTS")
    assert "Who wins: lowest score" in pads("check", tmp_path / "pads" / "hearts.toml")


@pytest.mark.parametrize(
    ("name", "like", "title"),
    [("Skat", "hearts", "Skat"), ('My "{hunt}"\\', "gaea", 'My "{hunt}"\\'), ("life", "life", "Life counter")],
)
def test_a_copy_takes_its_own_name_unless_it_replaces_the_original(pads, tmp_path, name, like, title):
    pads("new", name, "--like", like)
    (path,) = (tmp_path / "pads").iterdir()
    assert pad_files.load(path).title.render() == title


@pytest.mark.parametrize("name", ["", "../", "x" * 41])
def test_a_name_that_makes_no_file_is_refused(pads, name):
    with pytest.raises(Refusal, match="1 to 40"):
        pads("new", name)


def test_a_broken_pad_is_listed_beside_the_others(pads, tmp_path):
    (path := tmp_path / "pads" / "bad.toml").parent.mkdir()
    path.write_text('title = "Bad"\n"[b]x" = 1')
    listing = pads("list")
    assert "pad:gaea" in listing
    assert "bad.toml line 2: [b]x:" in listing
    with pytest.raises(Refusal, match="line 2"):
        pads("check", path)
    with pytest.raises(Refusal, match="cannot be read: No such file"):
        pads("check", tmp_path / "none.toml")
