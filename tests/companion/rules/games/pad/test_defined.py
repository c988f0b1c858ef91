"""Pads that a file defines, the shipped ones among them."""

import tomllib
from gettext import NullTranslations

from companion.rules.games.pad import reading
from companion.store import pad_files, stored_json
from ui.drawing import icons

from .sitting import on_pad, on_shipped, scores, table


def test_the_shipped_pads_use_every_key_between_them():
    files = [tomllib.loads(path.read_text("utf-8")) for path in pad_files.SHIPPED.iterdir()]
    assert {key for file in files for key in file} == set(reading.KEYS)


def test_every_icon_that_a_pad_may_name_is_drawn():
    assert all(icons.render(icon, 8).getbbox() for icon in reading.ICONS)


def test_gaea_the_bounty_changes_the_checklist_and_all_win_or_lose():
    def first_item(game):
        return game.text(game.match.menu()("checklist").checks[0])

    game = on_shipped("gaea", players="Ada Bo bounty=Yes")
    assert "No card has to be drawn" in first_item(game)
    assert "Event deck" in first_item(on_shipped("gaea"))
    assert sum("Large Models" in game.text(note.title) for note in game.match.menu()("rules").notes) == 4
    game.match.play(*game.menu("end").choices[0].actions)
    assert (game["winners"], game["outcome"], game["choices"]) == (["Ada", "Bo"], "won", {"bounty": "yes"})


def test_hearts_ends_with_the_hand_that_passes_100():
    game = on_shipped("hearts", "round Ada 99 Bo 5; score Ada 1")
    assert "ends with this round" in game.text(game.view.headline)
    assert game.play("round Ada 13 Cy 13")["winners"] == ["Bo"]
    assert table(game, game.view.ending.grid) == {
        "Total": [5, 13, 112],
        "Round 1": ["5", "0", "99"],
        "Round 2": ["0", "13", "13"],
    }
    assert game.view.ending.grid.lines == ((0, 5, 5), (0, 0, 13), (0, 99, 112))


def test_belote_is_for_two_teams_and_its_target_can_be_changed():
    game = on_shipped("belote", "round Cy 400 Bo 20; round Ada 101", "Ada Bo Cy Di target=501")
    assert game["winners"] == ["Ada", "Cy"]


def test_rummy_names_its_rounds_and_ends_after_the_last():
    game = on_shipped("rummy", "round Ada 5 Bo 1;" * 6)
    assert game.text(game.view.headline) == "Three runs · Lowest score wins"
    assert (game.play("round Cy 7")["winners"], game["round"]) == (["Bo"], 7)


def test_five_dice_boxes_bonus_and_finish():
    upper = "set Ada ones 3; set Ada twos 6; set Ada threes 9; set Ada fours 12; set Ada fives 15"
    game = on_shipped("five-dice", upper, "Ada")
    grid = game.menu(game.view.controls[-1].opens).grid
    assert (table(game, grid)["Bonus"], table(game, grid)["Sixes"], grid.focus) == (["45/63"], [None], 5)
    game.match.play(*game.menu(grid.rows[5].cells[0].opens).choices[3].actions)
    assert scores(game) == [63 + 35]
    assert "one of 0, 25" in str(game.refusal('set Ada "Full House" 20'))
    assert scores(game.play("set Ada sixes none")) == [45]
    game.play(";".join(f"set Ada {key} 0" for key, value in game["Ada.categories"].items() if value is None))
    assert not game["over"]
    assert game.play(game.view.controls[-1].actions[0])["over"]


def test_life_the_last_one_in_wins_and_a_mistake_can_be_put_right():
    game = on_shipped("life", "add Ada poison 10")
    assert (game["Ada.out"], game["over"]) == (True, False)
    assert not game.play("set Ada poison 9")["Ada.out"]
    assert game.play("set Ada life 0; score Bo -25")["winners"] == ["Cy"]
    assert on_shipped("life", "score Ada -20 Bo -20", "Ada Bo")["outcome"] == "lost"


def test_a_player_who_is_out_has_no_turn():
    game = on_shipped("life", "set turns on; score Bo -20; next")
    assert game["turn"] == "Cy"
    assert (game.play("next")["turn"], game["round"]) == ("Ada", 2)


def test_catan_counters_score_and_all_are_in_the_players_menu():
    game = on_shipped("catan", "add Bo cities 3")
    counters = game.menu(game.view.panels[1].select.opens).counters
    assert (scores(game), len(counters)) == ([2, 8, 2], 5)
    assert "cannot go above 4" in str(game.refusal("add Bo cities 2"))
    assert game.play(counters[2].up).play("next")["winners"] == ["Bo"]


def test_orchard_is_won_by_the_fruit_or_lost_to_the_raven():
    assert on_shipped("orchard", "score Ada 9; score Bo 7")["outcome"] == "won"
    game = on_shipped("orchard", "set raven's-steps 5")
    assert game.text(game.view.headline) == "Ada’s turn · Raven’s steps: 5"
    assert game.play(game.view.controls[0].actions[0])["outcome"] == "lost"


def test_a_counter_can_win():
    counters = 'counters = [{ name = "Keys", wins_at = 3 }, { name = "Doors", start = 2, wins_at = 0, shared = true }]'
    assert on_pad(counters.replace("wins_at = 0", "loses_at = 0"), "add Bo keys 3")["winners"] == ["Bo"]
    assert on_pad(f'wins = "together"\n{counters}', "add doors -2")["winners"] == ["Ada", "Bo", "Cy"]


def test_a_player_may_have_a_counters_name():
    game = on_pad('counters = { name = "Doom", shared = true }', "set Doom 3; set Doom score 4", "Doom Turns")
    assert (game.play("set Turns score 1")["counters"], scores(game)) == ({"doom": 3}, [4, 1])


def test_a_real_die_gives_a_face_by_name_or_by_place():
    game = on_shipped("orchard")
    rolls = [("colour", "RAVEN"), ("action", "5"), ("colour", "7"), ("other", "1")]
    assert [game.match.game.live_roll(game.match.state, *roll, 0) for roll in rolls] == [
        ("roll colour raven",),
        ("roll colour basket",),
        (),
        (),
    ]
    numbers = on_pad('dice = { name = "Average", faces = [2, 3, 3, 4, 4, 5] }')
    assert len(numbers.menu("dice").form.options) == 6
    assert numbers.play("roll average 2").said == "Average: 2"
    assert "not a face" in str(numbers.refusal("roll average 1"))


def test_a_pads_text_stays_text():
    game = on_pad("""counters = ['{x} "#" [b]']""")
    game.play(game.view.panels[0].scores[1].step(2))
    assert game.said == 'Ada · {x} "#" [b]: 2'
    faces = on_pad("""translate = true\ndice = { name = "D", faces = ["{}", '“a” #1', "@1"] }""")
    assert [faces.play(faces.menu("dice").form.action([n])).said for n in range(3)] == ["D: {}", "D: “a” #1", "D: @1"]


def test_only_the_shipped_pads_are_translated_and_the_journal_keeps_their_ids():
    class French(NullTranslations):
        def gettext(self, message):
            return {"Poison": "Venin"}.get(message, message)

    def in_french(game):
        return stored_json.load(stored_json.dump(game.news[0])).message.render(["Ada"], French())

    assert in_french(on_shipped("life", "add Ada poison 1")) == "Ada · Venin: 1"
    assert in_french(on_pad('counters = ["Poison"]', "add Ada poison 1")) == "Ada · Poison: 1"
    assert {"Poison", "Large Models: moving", "Heads"} <= {text for _, text in pad_files.shipped_texts()}
