"""Phones as seats at the table. Importing this loads no server library."""

from .address import PhonesError, read_address
from .phones import Phones, open_port

__all__ = ["Phones", "PhonesError", "open_port", "read_address"]
