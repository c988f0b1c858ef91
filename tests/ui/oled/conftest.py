from tests.companion.conftest import evening

__all__ = ["evening"]
