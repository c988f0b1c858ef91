def told(evening, most=None):
    return [evening.text(line.news.message) for line in evening.table.log(most)]


def first_find(evening):
    return next(line for line in evening.table.log() if line.news.amend)


def amend(evening, label):
    line = first_find(evening)
    (choice,) = (choice for choice in evening.shot.menu(line.news.amend).choices if evening.text(choice.label) == label)
    return evening.table.play(*choice.actions, amends=line.depth)


def test_the_log_tells_what_stands_in_order_with_its_time(evening):
    evening.start(game="dreadforge Ada Bo").wait(2000).play("quest Ada 2; crown Bo; undo").wait(3000).play("next")
    for _ in range(2):
        assert told(evening) == ["Ada solves a Quest for 2 Power", "Round 2 begins"]
        assert [line.at for line in evening.table.log()] == [2000, 5000]
        evening.restart()
    assert told(evening, 1) == ["Round 2 begins"]


def test_quick_taps_are_one_line(evening):
    evening.start("power Ada +1; power Ada +1; power Ada +1", game="dreadforge Ada Bo").wait(5000).play("power Ada +1")
    assert [line.times for line in evening.table.log()] == [3, 1]


def test_a_time_out_is_the_last_line(evening):
    evening.start("finale Ada; resume").wait(240_000).restart()
    assert told(evening)[-1] == "Time is up: the gods prevail"


def test_an_old_find_is_moved_to_another_player_and_the_turn_stays(evening):
    evening.start("find stone fire; next; find stone water; next")
    assert amend(evening, "Bo")
    assert (evening["Ada.loose"], evening["Bo.loose"], evening["turn"]) == ({}, {"fire": 1, "water": 1}, "Cy")
    assert first_find(evening.restart()).struck
    assert not first_find(evening.play("undo")).struck
    assert evening["Ada.loose"] == {"fire": 1}


def test_a_find_is_struck_out_only_once(evening):
    evening.start("find stone fire; find stone fire")
    assert amend(evening, "Strike it out")
    assert not amend(evening, "Strike it out")
    assert (evening.said, evening["Ada.loose"]) == ("That find has been corrected already.", {"fire": 1})


def test_a_find_that_has_moved_on_is_left_to_corrections(evening):
    evening.start("find stone fire; give Ada Bo stone fire")
    menu = evening.shot.menu(first_find(evening).news.amend)
    assert (menu.choices, evening.text(menu.detail)) == ((), "It has moved on since. Use Corrections instead.")
