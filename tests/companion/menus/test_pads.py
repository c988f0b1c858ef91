"""The pad editor, and how Home offers a household's games."""

import pytest

from companion.rules.games.catalogue import GAMES
from companion.store import pad_files

WRITTEN_BY_HAND = """\
# Grandma's rules
Title = “Harbour”   # as on the box
counters = ["Coins"]
score = "Gold"

# The sheet
[[fields]]
name = "Ships"  # not boats
points = 1

[[fields]]
name = "Docks"
points = "2 * ships"
"""


def own(menus, name="harbour"):
    return pad_files.folder(menus.equipment.data) / f"{name}.toml"


@pytest.fixture
def harbour(menus):
    own(menus).parent.mkdir()
    own(menus).write_text(WRITTEN_BY_HAND)
    return menus.open("pads").pick("Harbour")


def sheet(menus, name="harbour"):
    return pad_files.load(own(menus, name)).sheet


def test_every_change_keeps_the_files_comments(harbour):
    harbour.pick("Who wins", "The end", "After 5 rounds", "Teams", "Add a row").type("Fish")
    harbour.pick("Coins", "Points for each").enter(0.5).back().pick("Start at").enter(7)
    harbour.pick("Fish", "It holds", "Entered", "Move up", "Ships", "Rename").type("Boats").back()
    harbour.pick("Rename").type('Port "X"').pick("Players").enter(2, 4)
    harbour.pick("Formulas", "Add a check").type("Few ships").type("total(ships) < 9").pick("Tie-breaks").type(
        "coins | -fish"
    )
    made, text = sheet(harbour), own(harbour).read_text()
    assert all(comment in text for comment in ("# Grandma's rules", "# as on the box", "# The sheet", "# not boats"))
    assert (made.title.render(), made.players, made.score.key) == ('Port "X"', range(2, 5), "gold")
    assert (made.terms.wins, made.terms.last_round, made.terms.teams, made.terms.start) == ("lowest", 5, 2, 7)
    assert [(key, count.label.render(), count.kind, count.per_round) for key, count in made.fields.items()] == [
        ("coins", "Coins", "number", False),
        ("ships", "Boats", "number", True),
        ("fish", "Fish", "yes-no", False),
        ("docks", "Docks", "number", True),
    ]
    assert (made.fields["coins"].points, len(made.maths.round_checks), len(made.maths.tie_breaks)) == (0.5, 1, 2)


def test_a_change_that_would_break_the_pad_is_refused_and_any_other_can_be_undone(harbour):
    assert "“ships” is not" in harbour.pick("Ships", "Remove").note
    assert own(harbour).read_text() == WRITTEN_BY_HAND
    harbour.back().pick("Docks", "Remove")
    assert list(sheet(harbour).fields) == ["coins", "ships"]
    harbour.pick("Undo")
    assert own(harbour).read_text() == WRITTEN_BY_HAND


@pytest.mark.parametrize("path", sorted(pad_files.SHIPPED.iterdir()), ids=lambda path: path.stem)
def test_a_shipped_pad_is_changed_as_ones_own_until_that_is_dropped(menus, path):
    menus.open(f"pads.edit pad:{path.stem}").pick("Formulas", "Add a check").type("Anyone").type("players > 0").back()
    assert len(sheet(menus, path.stem).maths.checks) == len(pad_files.load(path).sheet.maths.checks) + 1
    menus.pick("Drop my changes")
    assert not own(menus, path.stem).exists()


def test_a_copy_has_a_name_of_its_own(menus):
    menus.open("pads").pick("Wizard", "Make a copy")
    assert "is taken" in menus.type("hearts").note
    menus.type("Witch")
    assert (sheet(menus, "witch").title.render(), menus.title) == ("Witch", "Witch")


def games_on(menus):
    return [menus.say(choice.label) for choice in menus.page.choices if choice.key in menus.page.data.emblems]


def test_home_has_the_households_games_first_and_a_letter_finds_the_rest(menus):
    for game in ("pad:wizard", "pad title=Uno", "pad:wizard", "primes"):
        menus.table.play(f"game {game} Ana Ben Cy")
    assert games_on(menus.open("home"))[:4] == ["Wizard", "Age of Primes", "Uno", "Amos Daragon"]
    assert [menus.say(choice.label) for choice in menus.pick("More pads", "S").page.choices] == [
        "Skull King",
        "Skyjo",
        "Spades",
    ]


def test_a_titled_game_keeps_its_own_rules_and_the_plain_pad_inherits_none(menus):
    menus.table.play("game pad Ana Ben title=Uno target=500 wins=lowest")
    menus.table.play("game pad Ana Ben title=Go start=3")
    menus.open("home").pick("Uno", "Start", "Ana")
    assert dict(menus.table.match.setup.options) == {"title": "Uno", "target": "500", "wins": "lowest"}
    menus.open("home").pick("Score pad", "Start", "Ana")
    assert menus.table.match.setup.options == ()


@pytest.mark.parametrize("game", ["Hearts", "Golf"])
def test_a_result_that_is_added_knows_that_lowest_wins(menus, game):
    menus.table.play("game pad Ana Ben title=Golf wins=lowest")
    menus.table.play("end")
    assert menus.open("entry.new").pick("Which game", game).choice("Lowest wins")


@pytest.mark.parametrize("game", [game for game in GAMES if game != "pad"])
@pytest.mark.parametrize("names", ["", "Ana Ben"])
def test_a_checklist_names_its_players_before_the_game(menus, game, names):
    checks = menus.open(f"seating {game} {names}").pick("Set-up checklist").page.checks
    assert [text for text in (check.render() for check in checks) if "@" in text] == []
