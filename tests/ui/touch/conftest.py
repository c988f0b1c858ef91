import pytest

from .driver import launch

NAMES = ("Ana", "Ben", "Chloé", "Dev")


def fill_board(name):
    return [f"set {name} {element} 4" for element in ("fire", "water", "air", "earth")]


@pytest.fixture
def home(tmp_path):
    with launch(tmp_path) as driver:
        yield driver


@pytest.fixture
def app(home):
    home.start("amos", *NAMES)
    return home


@pytest.fixture
def finale(app):
    app.play("finale Ana")
    app.tap("Start")
    app.wait(3)
    app.touches = 0
    return app
