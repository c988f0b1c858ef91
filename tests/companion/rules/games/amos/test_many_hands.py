"""What each seat's own screen is given, and what happens when several people reach at once."""

import pytest

from tests.companion.rules.sitting import Sitting, full_board


def own_prompts(game):
    return {panel.seat: panel.prompt for panel in game.view.panels if panel.prompt}


def alerts(game):
    return [game.text(news.message) for news in game.news if news.alert]


@pytest.mark.parametrize(("foe", "seats"), [("Cy", [0, 2]), ("dragon", [0, 1])])
@pytest.mark.parametrize("order", [1, -1])
def test_either_side_of_a_fight_rolls_first(foe, seats, order):
    game = Sitting(f"fight {foe}")
    asked = own_prompts(game)
    assert list(asked) == seats
    first, second = seats[::order]
    game.play(asked[first].form.action([11 if first == 0 else 0]))
    assert {seat: prompt.id for seat, prompt in own_prompts(game).items()} == {second: asked[second].id}
    game.play(asked[second].form.action([11 if second == 0 else 0]))
    assert "Ada wins" in game.said
    assert not own_prompts(game)


def test_a_tie_and_a_new_fight_are_new_questions():
    game = Sitting("fight Bo")
    ids = [own_prompts(game)[0].id]
    ids.append(own_prompts(game.play("roll action 4; roll action 4"))[0].id)
    ids.append(own_prompts(game.play("cancel; fight Bo"))[0].id)
    assert len(set(ids)) == 3


def test_a_seats_other_menu_is_its_own_and_can_take_the_turn():
    game = Sitting()
    choices = {game.text(choice.label): choice for choice in game.menu(game.view.panels[2].controls[0].opens).choices}
    assert game.play(*choices["Keep a card"].actions)["Cy.cards"] == 1
    assert (game["turn"], game.play(*choices["Take the turn"].actions)["turn"]) == ("Ada", "Cy")


def test_the_other_menu_keeps_its_places():
    game = Sitting("find move 1; find stone air; finale Bo")
    menus = [[choice.label for choice in game.menu(f"other @{seat}").choices[:-1]] for seat in (1, 2, 3)]
    assert menus[0] == menus[1] == menus[2]


@pytest.mark.parametrize("action", ["next", "turn Cy", "finale Cy", "set Cy ether yes"])
def test_a_fight_is_not_dropped_in_silence(action):
    assert alerts(Sitting("fight Bo; roll action 3").play(action)) == ["Ada’s fight was dropped, unfinished"]


@pytest.mark.parametrize(
    ("action", "is_told"),
    [
        ("next", True),
        ("find Bo stone air", True),
        ("ether Bo 1 2 3", True),
        ("ether 7 8 9", False),
        ("roll action 1", False),
        ("decline", False),
        ("set Bo cards 1", False),
    ],
)
def test_nor_is_a_roll_for_the_ether(action, is_told):
    game = Sitting(f"{full_board('Ada')}; {full_board('Bo')}; ether 4 5 6; {action}")
    assert ("Ada’s roll for the Ether was dropped, unmade" in alerts(game)) == is_told


def test_a_wrong_mask_is_taken_back_without_its_stones():
    for way in ("log", "corrections"):
        game = Sitting("find stone air; find stone air; find mask air")
        if way == "log":
            [action] = game.menu(game.news[0].amend).choices[-1].actions
        else:
            action = next(counter.down for counter in game.menu("correct @1").counters if counter.icon == "mask air")
        assert (game.play(action)["Ada.masks"], game["Ada.loose"]) == ({}, {"air": 2})


def test_the_control_that_wins_keeps_its_own_place():
    game = Sitting(f"{full_board('Bo', earth=2)}; set Cy earth 1; finale Ada")
    steps = [
        "find stone earth",
        "find Bo stone earth",
        "find Bo stone earth",
        "ether Bo 1 2 3",
        "roll action 4",
        "next",
    ]
    for step in steps:
        panel = game.play(step).view.panels[1]
        assert len(panel.masks) == 4
        assert [button.actions == ("set @2 ether yes",) for button in panel.buttons] == [False, True]
        assert all("ether yes" not in "".join(choice.actions) for choice in game.menu("ether @2").choices)


def test_the_predicted_numbers_are_marked_on_the_rolls_keys():
    keys = Sitting(f"{full_board('Ada')}; ether 12 2 5").view.prompt.form.options
    assert [key.words for key in keys if key.icon] == ["2", "5", "12"]
