"""Phones as seats at the table. Importing this loads no server library."""

from .address import PhonesError, read_address
from .phones import Phones

__all__ = ["Phones", "PhonesError", "read_address"]
