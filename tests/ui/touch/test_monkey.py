import pytest

from .driver import launch
from .monkey import Monkey


@pytest.mark.parametrize(
    ("game", "language", "size"),
    [
        ("amos Ana Ben Chloé Dev", "fr", (800, 480)),
        ("algomancy Ana Ben chess=5:00", "en", (1280, 720)),
        ("primes Ana Ben Chloé", "fr", (1280, 720)),
        ("dreadforge Ana Ben Chloé Dev Eli Fay scenario=catastrophe", "en", (800, 480)),
        ("pad:five-dice Ana Ben", "en", (800, 480)),
    ],
)
def test_random_taps_meet_no_fault_no_dead_end_and_no_crowded_target(tmp_path, game, language, size):
    with launch(tmp_path, language=language, size=size) as app:
        app.play(f"game {game}")
        monkey = Monkey(app, seed=game)
        for _ in range(80):
            monkey.step()
            monkey.check()
