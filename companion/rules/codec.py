"""Turns immutable state into JSON values and back.

A class's stored name and its field names are part of the journal's format. A field added later needs a default.
"""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

T = TypeVar("T")

_CLASSES: dict[str, type] = {}
_LAYOUTS: dict[type, tuple[str, tuple[str, ...]]] = {}


def stored(name: str) -> Callable[[type[T]], type[T]]:
    """Let a frozen dataclass be kept in the journal under this name."""

    def register(cls: Any) -> Any:
        _CLASSES[name] = cls
        _LAYOUTS[cls] = (name, tuple(field.name for field in fields(cls)))
        return cls

    return register


def fields_of(value: Any) -> dict[str, Any]:
    """One level of a stored class, as the `default` of a JSON encoder, which walks the rest more quickly."""
    name, field_names = _LAYOUTS[type(value)]
    encoded = {"$": name}
    for field in field_names:
        encoded[field] = getattr(value, field)
    return encoded


def decode(data: Any) -> Any:
    if isinstance(data, list):
        return tuple(decode(part) for part in data)
    if isinstance(data, dict):
        return _CLASSES[data["$"]](**{field: decode(part) for field, part in data.items() if field != "$"})
    return data
