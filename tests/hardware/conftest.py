from contextlib import ExitStack

import pytest

from hardware.sim.bluez import SimulatedBluez
from tests.hardware.bench import Bench


@pytest.fixture
def bench(tmp_path):
    with ExitStack() as stack:
        yield Bench(tmp_path, stack)


@pytest.fixture
def bluez(monkeypatch):
    """Ask for it before `bench`, so that it outlasts the drivers."""
    with SimulatedBluez() as bluez:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", bluez.address)
        yield bluez
