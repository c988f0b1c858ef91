"""What the table puts on stage, and what it says of a finale afterwards."""

import pytest

from companion.history.score_lines import score_lines
from companion.history.tonight import tonight
from companion.rules.view.moments import Finish
from companion.table.past_races import suggested_length
from tests.companion.rules.sitting import full_board


def staged(evening):
    return [each.moment.kind for each in evening.shot.on_stage(evening.now)]


def cues(evening):
    heard = [notice.cue for notice in evening.notices if notice.cue]
    evening.notices.clear()
    return heard


def story(evening):
    return {evening.text(fact.label): evening.text(fact.value) for fact in evening.shot.view.ending.story}


@pytest.mark.parametrize(
    ("before", "action", "kinds", "cue"),
    [
        ("", "find mask fire", ["gain"], "gain fire"),
        ("", "find stone air", ["keep"], "keep air"),
        ("find mask water", "find stone water", ["fill"], "fill water"),
        ("find stone air; find stone air", "find mask air", ["gain", "fill", "fill"], "gain air"),
        ("set Ada earth 3", "find stone earth", ["fill", "complete"], "complete earth"),
        (full_board("Ada", earth=3), "find stone earth", ["fill", "last"], "last"),
        (f"{full_board('Ada')}; ether 1 2 3", "roll action 4", ["miss"], "miss"),
        (f"{full_board('Ada')}; ether 1 2 3", "roll action 3", ["reveal"], "reveal"),
        ("finale Ada; resume", "set Bo ether yes", ["honour"], "honour"),
        ("fight Bo; roll action 9", "roll action 2", ["duel"], "duel"),
        ("find Bo stone air; find Bo move 1; fight Bo; won", "take stone air", ["keep", "take"], "take"),
        ("finale Ada; set Bo ether yes", "set Cy ether yes", ["win"], "won"),
        ("finale Ada", "end", ["loss"], "time_up"),
    ],
)
def test_each_moment_is_staged_and_heard_once(evening, before, action, kinds, cue):
    cues(evening.start(before).wait(10_000))
    assert (staged(evening.play(action)), cues(evening)) == (kinds, [cue])
    assert (staged(evening.play("undo; redo")), cues(evening)) == ([], [])
    assert (staged(evening.restart()), cues(evening)) == ([], [])


def test_a_fight_shows_both_sums_and_the_prize_for_long_enough(evening):
    evening.start("set Ada fire 4; find Bo stone air; find combat 2; fight Bo; roll action 5; roll action 7")
    moment = evening.shot.told(evening.now).moment
    assert [(side.sum_text, side.won) for side in moment.sides] == [("5 + 5 = 10", True), ("7 + 0 = 7", False)]
    assert (evening.text(moment.detail), moment.art) == ("takes an air stone", "stone air")
    assert "duel" in staged(evening.wait(6000))
    assert staged(evening.wait(1000)) == []


def test_each_minute_of_a_long_finale_is_a_moment(evening):
    cues(evening.start("finale Ada; resume", game="amos Ada Bo finale=300"))
    assert (staged(evening.wait(60_000)), cues(evening)) == (["minute"], ["minute"])
    assert (staged(evening.wait(60_000)), cues(evening)) == (["minute"], ["three_minutes"])


@pytest.mark.parametrize(
    ("game", "before", "action", "kind"),
    [
        ("dreadforge Ada Bo", "power Ada +3; power Bo +3", "power Bo +1", "lead"),
        ("algomancy Ada Bo Cy", "", "life Bo -30", "out"),
        ("algomancy Ada Bo", "", "life Bo -30", "win"),
        ("pad Ada Bo", "set Ada score 5", "set Bo score 6", "lead"),
        ("pad Ada Bo wins=lowest", "set Ada score 5", "set Bo score 6", "lead"),
        ("pad Ada Bo", "set Ada score 5", "end", "win"),
    ],
)
def test_the_other_games_have_their_moments(evening, game, before, action, kind):
    assert staged(evening.start(before, game=game).wait(10_000).play(action)) == [kind]


def test_a_leader_who_stays_ahead_is_no_news(evening):
    assert staged(evening.start("power Ada +3; power Bo +3; power Ada +1", game="dreadforge Ada Bo")) == []


def test_a_stone_holds_the_gods_back_and_they_arrive_at_zero(evening):
    evening.start(f"{full_board('Bo', earth=0)}; {full_board('Cy', earth=2)}; finale Ada")
    before = evening.shot.view.countdown.race
    after = evening.play("find Bo stone earth").shot.view.countdown.race
    assert (before.count, after.count) == (6, 5)
    assert after.nearness(120_000, 240_000) < before.nearness(120_000, 240_000) == 0.5
    assert before.on_pace_until < after.on_pace_until
    assert after.nearness(0, 240_000) == 1


def test_the_story_has_the_time_to_spare_the_best_helper_and_the_record(evening):
    opening = f"{full_board('Bo', earth=2)}; {full_board('Cy', earth=3)}; finale Ada; resume"
    evening.start(opening).play("find Bo stone earth; find stone earth; find Cy stone earth").wait(100_000)
    evening.play("set Bo ether yes; set Cy ether yes")
    assert story(evening) == {"Time to spare": "2:20", "Best helper": "Ada", "New record!": "1:40"}
    assert evening.text(evening.shot.view.ending.story[1].detail) == "gave 2 stones"
    harder = evening.shot.view.ending.choices[-1]
    evening.play(*harder.actions).play(opening)
    assert (evening.text(harder.detail), evening["seconds_left"]) == ("A harder rematch", 120)
    assert story(evening.wait(120_000)) == {"Still to go": "3", "Table’s record": "1:40"}
    assert evening.text(evening.shot.view.ending.choices[-1].detail) == "A gentler rematch"


@pytest.mark.parametrize(
    ("length", "used", "done", "earlier", "suggested"),
    [
        (240, 240, 9, [], 300),
        (240, 240, 0, [], 360),
        (240, 235, 10, [], 240),
        (240, 30, 10, [], 120),
        (240, 100, 10, [(240, 240, 6), (240, 240, 7)], 240),
        (60, 10, 10, [], 60),
        (20, 10, 10, [], 20),
        (1200, 1200, 5, [], 1200),
    ],
)
def test_the_next_length_follows_the_tables_own_finales(length, used, done, earlier, suggested):
    finishes = [
        Finish(1000 * one, 1000 * took, steps, 10, "finale") for one, took, steps in [(length, used, done), *earlier]
    ]
    assert suggested_length(finishes[0], finishes[1:]) == 1000 * suggested


def test_hints_are_for_a_first_game_until_they_are_switched(evening):
    def hint():
        return evening.table.snapshot.hint and evening.text(evening.table.snapshot.hint)

    evening.start()
    hints = [hint()]
    for action in ("find mask fire", "next", "find dragon"):
        evening.play(action)
        hints.append(hint())
    assert all(hints)
    assert len(set(hints)) == len(hints)
    evening.play("prefer hints off")
    assert not hint()
    evening.play("prefer hints first; end; rematch")
    assert not hint()
    evening.play("prefer hints on")
    assert hint() == hints[0]


def test_the_chart_of_a_won_game_ends_at_sixteen_stones(evening):
    evening.start(f"{full_board('Bo', earth=3)}; {full_board('Cy')}; finale Ada; find Bo stone earth")
    evening.play("set Bo ether yes; set Cy ether yes")
    assert [points[-1][1] for *_, points in score_lines(evening.table.match).lines] == [16, 16, 16]


def test_amos_is_honoured_in_the_nights_standings_and_earns_no_points_for_it(evening):
    history = evening.table.journal.history
    history.nights.start()
    evening.start("finale Bo; end; rematch; finale Bo; end")
    standings = {each.name: (each.honour and each.honour.render(), each.total) for each in tonight(history).standings}
    assert standings == {"Ada": (None, 0), "Bo": ("Amos ×2", 0), "Cy": (None, 0)}
