import pytest

from hardware.camera.reading import Reader


@pytest.fixture
def reader():
    return Reader()
