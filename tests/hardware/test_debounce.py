import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.protocols.debounce import SETTLE_SECONDS, Debouncer, Gesture
from tests.hardware.bench import quick

PRESS, HOLD = Gesture.PRESS, Gesture.HOLD


def test_with_no_hold_a_press_fires_on_the_down_edge():
    button = Debouncer()
    assert button.edge(True, 0) == [PRESS]
    assert button.deadline is None
    assert button.tick(5) + button.edge(False, 5) + button.tick(6) == []


def test_with_a_hold_a_press_fires_once_the_release_has_settled():
    button = Debouncer(0.8)
    assert button.edge(True, 0) + button.edge(False, 0.79) == []
    assert button.deadline == pytest.approx(0.79 + SETTLE_SECONDS)
    assert button.tick(button.deadline) == [PRESS]


def test_a_hold_fires_while_down_and_never_also_the_press():
    button = Debouncer(0.8)
    assert button.edge(True, 0) + button.edge(False, 0.4) + button.edge(True, 0.401) + button.tick(0.79) == []
    assert button.tick(button.deadline) == [HOLD]
    assert button.edge(False, 3) + button.tick(4) == []


def test_a_button_that_is_down_from_the_start_waits_to_be_let_go():
    button = Debouncer(0.8, is_down=True)
    assert button.tick(5) + button.edge(False, 6) + button.tick(7) == []
    assert button.edge(True, 8) + button.tick(9) == [HOLD]


@quick
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5), st.integers(0, 5))), st.sampled_from([None, 0.8]))
def test_each_push_gives_one_gesture_however_it_bounces_and_however_late_the_timer(pushes, hold_seconds):
    button, now, gestures = Debouncer(hold_seconds), 0.0, []
    for is_long, closing_bounces, opening_bounces in pushes:
        for is_down, bounces, stays in (
            (True, closing_bounces, 1.0 if is_long else 0.05),
            (False, opening_bounces, 0.04),
        ):
            for level in [is_down, not is_down] * bounces + [is_down]:
                now += 0.004
                gestures += button.edge(level, now)
            now += stays
    gestures += button.tick(now)
    assert gestures == [HOLD if is_long and hold_seconds else PRESS for is_long, _, _ in pushes]
