import pytest

CARD, STONE, OTHER_STONE, WATER, BO, CY = (f"0000000{n}" for n in range(6))


@pytest.fixture
def tagged(evening):
    evening.bind(CARD, "find stone fire")
    for uid, element in ((STONE, "fire"), (OTHER_STONE, "fire"), (WATER, "water")):
        evening.bind(uid, f"find stone {element}", "amos", is_object=True)
    evening.bind(BO, "player bo")
    evening.bind(CY, "player Cy")
    return evening


def test_a_card_counts_at_each_scan_and_beeps(tagged):
    tagged.start().scan(CARD, CARD)
    assert (tagged["Ada.loose"], tagged.sounds()) == ({"fire": 2}, ["SCAN", "SCAN"])


def test_a_games_own_binding_wins(tagged):
    tagged.bind(CARD, "power @1 +1", "dreadforge")
    assert tagged.start(game="dreadforge Ada").scan(CARD)["Ada.power"] == 1
    assert tagged.start().scan(CARD)["Ada.loose"] == {"fire": 1}


def test_a_real_token_counts_once_even_after_a_restart(tagged):
    tagged.start().scan(STONE, STONE, OTHER_STONE).play("next").restart().scan(STONE)
    assert (tagged["Ada.loose"], tagged["Bo.loose"]) == ({"fire": 2}, {})
    assert tagged.said == "Fire stone: this one is counted already"
    assert tagged.sounds() == ["SCAN"] * 4


@pytest.mark.parametrize("back", ["undo", "give Ada board stone fire", "set Ada loose fire 0"])
def test_a_token_that_went_back_to_the_board_can_be_found_again(tagged, back):
    tagged.start().scan(STONE).play(back).scan(STONE, STONE)
    assert tagged["Ada.loose"] == {"fire": 1}


def test_a_token_is_free_again_in_the_next_game(tagged):
    assert tagged.start().scan(STONE).play("end; rematch").scan(STONE)["Ada.loose"] == {"fire": 1}


@pytest.mark.parametrize("answer", [STONE, CARD])
def test_tags_answer_who_is_fought_and_what_is_taken(tagged, answer):
    tagged.start().scan(STONE, WATER).play("turn Cy; find combat 2")
    tagged.bind("0A0A0A0A", "player Ada")
    tagged.scan("0A0A0A0A").play("won").scan(answer)
    assert (tagged["Ada.loose"], tagged["Cy.loose"], tagged.shot.view.prompt) == ({"water": 1}, {"fire": 1}, None)


def test_a_new_token_at_an_offer_is_a_find(tagged):
    tagged.start("find combat 1").scan(STONE)
    assert (tagged["Ada.loose"], tagged.shot.view.prompt) == ({"fire": 1}, None)


def test_a_players_tag_gives_them_the_turn(tagged):
    assert tagged.start().scan(CY)["turn"] == "Cy"
    assert tagged.scan(CY).said == "Cy’s turn"


def test_a_players_tag_does_not_drop_a_question(tagged):
    tagged.start("fight Bo").scan(CY)
    assert tagged.refused
    assert "Cy is not an answer to this" in tagged.said
    assert tagged.shot.view.prompt


def test_a_refused_tag_is_named_with_the_cause(tagged):
    tagged.start(game="amos Ada Bo").scan(CY)
    assert tagged.said == "Cy: “Cy” is not playing. The players are Ada, Bo."
    assert tagged.sounds() == ["REFUSED"]


def test_between_games_a_tag_is_only_named(tagged):
    assert tagged.scan(STONE).said == "Tag: Fire stone"
    assert tagged.scan(CY).notices[-1].player == "Cy"


def test_where_all_play_at_once_a_players_tag_tells_their_score(tagged):
    assert tagged.start("power Bo +4", game="dreadforge Ada Bo").scan(BO).said == "Bo: Power 4"


@pytest.mark.parametrize(
    ("game", "action", "field", "after"),
    [("dreadforge", "power @1 +1", "Ada.power", 2), ("algomancy", "life Bo -1", "Bo.life", 28)],
)
def test_a_tag_and_a_button_change_a_score(evening, game, action, field, after):
    evening.bind(CARD, action)
    assert evening.start(game=f"{game} Ada Bo").scan(CARD).button(action)[field] == after
