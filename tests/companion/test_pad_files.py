import codecs
import random
import tomllib
import unicodedata

import pytest

from companion.rules import Refusal, replay
from companion.rules.engine import record
from companion.rules.engine.setup import make_setup
from companion.rules.games.catalogue import GAMES
from companion.rules.text import MAX_LINE
from companion.store import pad_files

PAD = """\
title = "Café – l’été"
players = "2-4"
target = 50
turns = true
checklist = [
    "Shuffle.",
]

[[counters]]
name = "Pièces"
start = -3

[[counters]]
name = "Gems"
points = 2
"""


def write(data, content, name="cafe.toml"):
    path = pad_files.folder(data) / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def curly(text):
    parts = text.split('"')
    return "".join(part + "“”"[place % 2] for place, part in enumerate(parts[:-1])) + parts[-1]


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + PAD.replace("\n", "\r\n").encode(),
        PAD.replace("\n", "\r"),
        PAD.encode("utf-16"),
        PAD.encode("cp1252"),
        unicodedata.normalize("NFD", PAD),
        curly(PAD),
        PAD.replace('"Shuffle."', "“““Shuffle.”””"),
        PAD.replace(" = ", "\u00a0=\u00a0").replace("-3", "−3"),
        PAD.replace("title", "Title").replace("true", "Yes").replace("50", '"50"').replace('"2-4"', "[2, 4]"),
        f"```toml\n{PAD}```",
    ],
    ids=range(10),
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    expected = pad_files.load(write(tmp_path, PAD)).sheet
    assert (expected.title.render(), expected.counters[0].start) == ("Café – l’été", -3)
    assert pad_files.load(write(tmp_path, saved)).sheet == expected


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("target", "targte", "line 3: targte: “targte” is not a key here. Did you mean target?"),
        ("50", "10.000", "line 3: target: “10.0” is not a whole number"),
        ("50", "10,000", "line 3: target = 10,000: This is not valid TOML"),
        ("50", "true", "line 3: target: “True” is not a whole number"),
        ("50", "0", "line 3: target: The target cannot be 0"),
        ("50", "0x" + "f" * 5000, "line 3: target: This number is too large"),
        ("50", "[" * 5000, "line 1: A value is too long or too deeply nested"),
        ("target", "a." * 30_000 + "a", "line 3: A value is too long or too deeply nested"),
        ('"2-4"', "[2, 4, 6]", "line 2: players: Give the fewest and the most"),
        ('"2-4"', '"2-13"', "line 2: players: “13” is not a whole number from 1 to 12"),
        ('"Gems"', "Gems", "line 14: name = Gems: This is no value"),
        ('"Gems"', '"Gems', 'line 14: name = "Gems: The closing quote is missing'),
        ('"Gems"', '"PIÈCES"', "line 14: name: The name “PIÈCES” is taken"),
        ('name = "Gems"\n', "", "line 13: name: This is needed"),
        ("points = 2", "rounds = 2", "line 15: rounds: Move this up"),
        ("points = 2", "points = 2\nshared = true", "line 15: points: A shared counter is nobody’s"),
        ("start = -3", "start = 5\nmax = 4", "line 11: start: “5” is not a whole number from 0 to 4"),
        ("start = -3", "loses_at = 0", "line 11: loses_at: It starts there"),
        ('"Shuffle.",', '"Shuffle.",\n"",', "line 7: checklist: Give this text"),
        ("turns = true", "format = 2\nnew = 1", "line 4: format: This pad was written for a newer Tableside"),
        ("turns = true", 'dice = { name = "d", faces = "a b" }', "line 4: faces: List every face"),
        ("turns = true", 'bonuses = { name = "b", categories = ["x"] }', "line 4: categories: “x” is not a category"),
        (PAD, "", "line 1: title: This is needed"),
        (PAD, "#" * 70_000, "line 1: A pad can have 64,000 characters at most"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_reported_with_its_line_and_the_other_games_still_start(tmp_path, old, new, problem):
    write(tmp_path, PAD.replace(old, new))
    shelf = pad_files.shelf(tmp_path)
    assert list(shelf.problems) == ["pad:cafe"]
    with pytest.raises(Refusal) as refused:
        shelf.find("pad:cafe")
    assert str(refused.value).startswith(f"cafe.toml {problem}")
    assert {*GAMES, "pad:gaea"} <= set(shelf.games)
    assert make_setup(shelf.find("pad:gaea"), ["Ana"]).game == "pad:gaea"


def test_a_damaged_file_is_refused_or_playable(tmp_path):
    rng = random.Random(1)
    files = [path.read_text("utf-8").split("\n") for path in sorted(pad_files.SHIPPED.iterdir())]
    values = ["-1", "0", "1", "99", '""', '"x"', "true", "[]", "[[1]]", "{}", '["a", "b"]', "1979-05-27", "nan"]
    outcomes = set()
    for _ in range(250):
        lines = list(rng.choice(files))
        place = rng.randrange(len(lines))
        lines[place] = rng.choice([f"{lines[place].partition('=')[0]}= {rng.choice(values)}", rng.choice(lines)])
        try:
            pad, _ = pad_files.check(write(tmp_path, "\n".join(lines)))
        except Refusal as refusal:
            outcomes.add(str(refusal)[:14])
            continue
        names = " ".join(f"P{seat}" for seat in range(pad.players[0]))
        outcomes.add(bool(record.load(f"game pad:cafe {names}\nnext\nend", lambda _, pad=pad: pad).view().ending))
    assert outcomes == {"cafe.toml line", True}


def test_file_names(tmp_path):
    for name in ("My Game.TOML", "noted.toml.txt", "gaea.toml", "._junk.toml", "read me.txt", "a b.toml", "a_b.toml"):
        write(tmp_path, PAD, name)
    write(tmp_path, b"PK\3\4\0\0", "word.toml")
    shelf = pad_files.shelf(tmp_path)
    assert {shelf.find(name).title.render() for name in ("PAD:my_game", "pad:noted", "pad:gaea")} == {"Café – l’été"}
    assert {key: problem.render() for key, problem in shelf.problems.items()} == {
        "pad:a-b": "a b.toml and a_b.toml name the same pad.",
        "pad:word": "word.toml: This is not plain text. Save it as plain text, in UTF-8.",
    }
    with pytest.raises(Refusal, match="Did you mean pad:hearts"):
        shelf.find("pad:heart")


def test_a_pads_folder_that_cannot_be_read_stops_no_game(tmp_path):
    pad_files.folder(tmp_path).write_text("")
    shelf = pad_files.shelf(tmp_path)
    assert "cannot be read" in shelf.problems["pad:"].render()
    assert "pad:hearts" in shelf.games


@pytest.mark.parametrize("later", [None, 'title = "Other"\ntarget = 1', "broken"])
def test_a_stored_game_and_its_record_outlive_the_file(evening, later):
    path = write(evening.folder, PAD)
    evening.start("add Ada gems 5; next", game="pad:cafe Ada Bo")
    path.write_text(later) if later else path.unlink()
    evening.restart().play("undo 2; redo; add Ada gems 20")
    assert (evening["title"], evening["Ada.score"], evening["winners"]) == ("Café – l’été", 50, ["Ada"])
    assert replay(record.export(evening.table.match)) == evening.table.match.report()


def test_a_record_carries_long_lines_through_an_editor(tmp_path):
    pad = pad_files.load(write(tmp_path, f'{PAD}\n[[notes]]\ntitle = "| #"\ntext = "{"“a” b " * 240}"'))
    match = record.load("game pad:cafe Ada Bo\nscore Bo 1", lambda _: pad)
    lines = record.export(match).splitlines()
    assert max(map(len, lines)) <= MAX_LINE
    edited = record.load("\r\n\r\n".join(line.rstrip() for line in lines).encode("utf-16"))
    assert (edited.setup, edited.report()) == (match.setup, match.report())


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('\ngame pad:x Ada\n| title = "X"\n\n# hm\n| tagret = 3\nnext', "line 6: tagret:"),
        ('game pad:x Ada\n| title = "X"\nnext\nscore Bo 1', "line 4: “Bo” is not playing"),
        ('game pad:x Ada\n| title = "X"\n| players = 2', "line 1: X is for"),
        ('game amos Ada Bo\n| title = "X"', "line 2: Only a game such as pad:NAME"),
        ("game pad:x Ada\nnext", "line 1: “pad:x” is a score pad whose definition is not here"),
    ],
)
def test_a_mistake_in_a_record_has_the_records_line(text, reason):
    with pytest.raises(Refusal) as refused:
        replay(text)
    assert str(refused.value).startswith(reason)


@pytest.mark.parametrize(
    "content",
    [
        PAD.replace('"Shuffle.",', f"# [{'x' * 30}]\n" * 1700),
        f"#{'x' * 50_000}\n" + "".join(f"a{n}=“”\n" for n in range(900)),
    ],
    ids=["a mistake after a long list", "many curly quotes"],
)
def test_a_large_bad_file_is_not_read_over_and_over(tmp_path, monkeypatch, content):
    read, loads = [], tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text: read.append(len(text)) or loads(text))
    with pytest.raises(Refusal, match="line"):
        pad_files.load(write(tmp_path, content.replace("points = 2", "points = []")))
    assert sum(read) < 50 * len(content)
