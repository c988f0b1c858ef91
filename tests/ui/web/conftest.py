import asyncio
from types import SimpleNamespace

import pytest

from ui.web.limits import Limits

from .browser import Phone, chromium
from .served import served_table

UNHURRIED = Limits(messages_a_second=5000, requests_a_second=5000, patience=60)


@pytest.fixture(autouse=True)
def _stops_promptly(monkeypatch):
    """uvicorn takes two naps of 0.1 s to stop, which is longer than most of these tests take."""
    hurried = SimpleNamespace(**vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(seconds / 10)})
    monkeypatch.setattr("uvicorn.server.asyncio", hurried)


@pytest.fixture
def table(tmp_path):
    with served_table(tmp_path, UNHURRIED) as served:
        yield served


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def new_phone(browser):
    """No page may raise an error, or ask anything of another site."""
    phones = []

    def new(kind=Phone, **options):
        phones.append(kind(browser, **options))
        return phones[-1]

    yield new
    for phone in phones:
        phone.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []
    assert [url for phone in phones for url in phone.requests if not url.startswith("http://table.test:")] == []
