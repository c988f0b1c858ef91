"""The rules core: standard library only, with no I/O, clock, randomness or threads.

The names in `__all__` are Tableside's whole public Python API.
"""

from .message import Refusal
from .record import replay

__all__ = ["Refusal", "replay"]
