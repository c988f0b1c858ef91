"""Everyone enters their own round or column, at the same time."""

from .sitting import on_shipped, scores

FOUR = "Ada Bo Cy Di"


def own_entry(game, seat):
    return game.menu(game.view.panels[seat].controls[-1].opens).entry


def enter(game, seat, points):
    game.match.play(*own_entry(game, seat).actions((points,)))


def test_a_hand_of_hearts_waits_for_the_last_phone():
    game = on_shipped("hearts", "set Ada score 95; set Bo score 16; set Cy score 35; set Di score 36", FOUR)
    enter(game, 0, 5)
    assert (game["over"], game.text(game.view.headline)) == (False, "Round 1 · Waiting for Bo, Cy, Di")
    assert [game.text(panel.status) for panel in game.view.panels[:2]] == ["In: 5", "Not in yet"]
    for seat, points in ((1, 21), (3, 0), (2, 0)):
        enter(game, seat, points)
    assert (scores(game), game["winners"]) == ([100, 37, 35, 36], ["Cy"])


def test_an_entry_burns_no_round_and_can_be_changed_or_blanked():
    game = on_shipped("rummy", "enter Ada 0; enter Ada 15; enter Bo 5")
    assert (game["round"], scores(game)) == (1, [15, 5, 0])
    game.play(game.menu("rounds").grid.rows[0].cells[1].clear).play("enter Cy 0")
    assert (game["round"], scores(game)) == (1, [15, 0, 0])
    assert game.play("enter Bo")["round"] == 2


def test_the_tables_form_needs_something_typed_and_keeps_what_phones_entered():
    game = on_shipped("rummy")
    entry = game.menu("round").entry
    assert entry.actions(entry.values) == ()
    game.play("enter Bo 7").match.play(*entry.actions((3, 0, 0)))
    assert (game["round"], scores(game)) == (2, [3, 7, 0])


def test_ending_a_round_on_purpose_says_who_gets_nothing():
    game = on_shipped("rummy", "enter Ada 4")
    [close] = game.menu(game.view.panels[0].controls[0].opens).choices
    assert game.text(close.detail) == "Bo gets 0, Cy gets 0"
    assert (game.play(*close.actions)["round"], scores(game)) == (2, [4, 0, 0])


def test_a_phone_opens_its_own_column_and_blanks_a_cell():
    game = on_shipped("five-dice", "set Bo chance 20")
    grid = game.menu(game.view.panels[1].controls[-1].opens).grid
    [chance] = next(row.cells for row in grid.rows if game.text(row.label) == "Chance")
    assert (len(grid.columns), chance.value) == (1, 20)
    assert game.play(chance.clear)["Bo.categories"]["chance"] is None
