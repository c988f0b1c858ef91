import codecs

import pytest

RECORD = 'game amos Zoë "Marie Claire"\r\nfind mask fire  # a comment\r\n\r\nnext\r\n'


@pytest.mark.parametrize(
    "content",
    [RECORD.encode(), codecs.BOM_UTF8 + RECORD.encode(), RECORD.encode("utf-16"), RECORD.encode("cp1252")],
    ids=["utf-8", "bom", "utf-16", "windows-1252"],
)
def test_a_file_and_standard_input_give_one_state_and_store_nothing(companion, tmp_path, data, content):
    (tmp_path / "game.txt").write_bytes(content)
    [state] = companion("replay", tmp_path / "game.txt", "--json").states
    assert (state["turn"], state["players"][0]["name"]) == ("Marie Claire", "Zoë")
    assert companion("replay", "-", "--json", stdin=content).states == [state]
    assert not data.exists()


def test_without_json_it_draws_the_last_state(companion):
    ran = companion("replay", "-", stdin='game dreadforge Ana Ben\npower "Black Rose" +9\nend')
    assert (ran.status, "Black Rose wins" in ran.out, "Total" in ran.out) == (0, True, True)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("game amos Ana Ben\n\nfind stone fier", "line 3: "),
        ("", "line 1: The record is empty"),
        ("game amos Ana Ben\n" + "x" * 100_000, "line 2: A line can have 1,000"),
        ("game amos Ana Ben first=random", "line 1: “random” is not playing"),
        ("game pad:nothing Ana", "line 1: "),
    ],
    ids=["misspelt", "empty", "long", "random", "no pad"],
)
def test_a_refused_line_is_named(companion, content, said):
    ran = companion("replay", "-", "--json", stdin=content)
    assert (ran.status, ran.out, ran.err.startswith(said)) == (1, "", True)


def test_a_missing_file(companion, tmp_path):
    ran = companion("replay", tmp_path / "none.txt")
    assert (ran.status, ran.err) == (1, f"{tmp_path / 'none.txt'}: No such file or directory.\n")


def test_a_pad_comes_from_the_data_folder(companion, data):
    (data / "pads").mkdir(parents=True)
    (data / "pads" / "golf.toml").write_text('title = "Golf"\nwins = "lowest"\n')
    [state] = companion("replay", "-", "--json", stdin="game pad:golf Ana Ben\nscore Ana +3\nend").states
    assert state["winners"] == ["Ben"]
