import pytest

from hardware.protocols.presence import Presence


def arrivals(in_field, period, seconds=5.0):
    presence = Presence()
    times = [step * period for step in range(int(seconds / period))]
    return [uid for now in times for uid in presence.look(in_field(now), now)]


@pytest.mark.parametrize("period", [0.02, 0.05, 0.12, 0.2])
@pytest.mark.parametrize(("away", "count"), [(0, 1), (0.3, 1), (0.5, 1), (1.0, 2), (2.0, 2)])
def test_a_tag_counts_again_only_after_a_second_away(period, away, count):
    assert arrivals(lambda now: [] if 1 <= now < 1 + away else ["A"], period) == ["A"] * count


def test_two_alternating_tags_count_once_each():
    assert arrivals(lambda now: ["AB"[round(now / 0.065) % 2]], 0.065) == ["A", "B"]


def test_a_tag_can_leave_and_return_while_another_rests():
    assert arrivals(lambda now: ["A"] if 1 <= now < 2 else ["A", "B"], 0.065) == ["A", "B", "B"]


def test_a_tag_that_answers_every_second_slow_poll_has_not_left():
    assert arrivals(lambda now: ["A"] if now % 2 == 0 else [], 1.0) == ["A"]


def test_a_host_that_stalls_does_not_count_a_resting_tag_again():
    assert arrivals(lambda now: ["A"], 10.0, seconds=30) == ["A"]


@pytest.mark.parametrize(("outage", "arrived"), [(0.3, []), (1.0, ["A"])])
def test_time_unplugged_is_time_away(outage, arrived):
    presence = Presence()
    presence.look(["A"], 0)
    presence.resume(outage)
    assert presence.look(["A"], outage) == arrived


def test_a_flood_of_ids_is_bounded():
    presence = Presence()
    presence.look([str(number) for number in range(1000)], 0)
    assert len(presence) == 64
