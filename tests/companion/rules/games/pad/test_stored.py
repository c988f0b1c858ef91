"""Pads in the journal."""

from companion.rules.engine.game import Setup
from companion.rules.engine.match import Match, Step, StepList
from companion.store import stored_json

# As the first release stored it, after: add Ada gems 2; set Bo ships 4; round Ada 5; add doom 1; score Bo 3
DEFINITION = """title = "Old"
rounds = true
counters = [{ name = "Gems", points = 2 }, { name = "Doom", shared = true }]
categories = ["Ships"]"""
RELEASED = """{"format": 1, "value": {"$": "pad.state", "terms": {"$": "pad.terms", "title": "", "wins": "highest",
"start": 0, "target": null, "by_rounds": true, "last_round": 0, "teams": 0, "turns": false}, "players": 2, "sides": [
{"$": "pad.side", "points": 0, "rounds": [5], "counters": [2], "categories": [null]},
{"$": "pad.side", "points": 3, "rounds": [0], "counters": [0], "categories": [4]}],
"first": 0, "turn": 0, "round": 2, "shared": [1], "rolls": [], "result": null}}"""


def test_a_game_of_the_first_release_plays_on():
    setup = Setup("pad:old", ("Ada", "Bo"), definition=DEFINITION)
    match = Match(setup, StepList([Step("", 0, stored_json.load(RELEASED))]))
    assert ([panel.scores[0].value for panel in match.view().panels], match.report()["counters"]) == (
        [9, 7],
        {"doom": 1},
    )
    match.play("next", "add Ada gems 1", "set Ada round 1 6")
    assert [player["score"] for player in match.report()["players"]] == [12, 7]


def test_a_newcomer_has_a_seat_in_the_history_and_an_undone_one_has_none(evening):
    evening.start("join Cy; undo; join Di; score Di 2.5", game="pad Ada Bo").restart().play("end")
    history = evening.table.journal.history
    [play] = history.plays()
    assert [(seat.name, seat.score, bool(seat.player)) for seat in play.seats][1:] == [
        ("Bo", 0, True),
        ("Di", 2.5, True),
    ]
    history.players.rename(history.players.find("Di"), "Dinah")
    assert evening.restart().table.match.names == ("Ada", "Bo", "Di")
    assert evening.play("rematch").table.match.names == ("Ada", "Bo", "Di")
