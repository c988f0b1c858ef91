import pytest

from tests.companion.evening import Evening


@pytest.fixture
def evening(tmp_path):
    evening = Evening(tmp_path)
    yield evening
    evening.database.close()
