"""Turns immutable state into JSON values and back.

A class's stored name and its field names are part of the journal's format. A field added later needs a default.
"""

from collections.abc import Callable
from dataclasses import field, fields
from typing import Any, TypeVar, dataclass_transform

from .values import value_class

T = TypeVar("T")

_CLASSES: dict[str, type] = {}
_LAYOUTS: dict[type, tuple[str, tuple[str, ...]]] = {}
_LOADERS: dict[str, Callable[[], object]] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def stored(name: str) -> Callable[[type[T]], type[T]]:
    """A value class that the journal keeps under this name. A game's names start with its id and a dot."""

    def register(cls: Any) -> Any:
        cls = value_class(cls)
        keep(cls, name, *(each.name for each in fields(cls)))
        return cls

    return register


def keep(cls: type, name: str, *attributes: str) -> None:
    """Has the journal keep any class that can be made again from these attributes."""
    _LAYOUTS[cls] = (name, attributes)
    _CLASSES[name] = cls


def expect(game_id: str, load: Callable[[], object]) -> None:
    """Say how to load a game's stored classes, should one of its states be read before it has been played."""
    _LOADERS[game_id] = load


def fields_of(value: Any) -> dict[str, Any]:
    """One level of a stored class, as the `default` of a JSON encoder, which walks the rest more quickly."""
    name, field_names = _LAYOUTS[type(value)]
    encoded = {"$": name}
    for key in field_names:
        encoded[key] = getattr(value, key)
    return encoded


def decode(data: Any) -> Any:
    """From parsed JSON. An unknown name raises KeyError, and an unknown field TypeError."""
    if isinstance(data, list):
        return tuple(map(decode, data))
    if isinstance(data, dict):
        if (name := data["$"]) not in _CLASSES and (load := _LOADERS.get(str(name).partition(".")[0])):
            load()
        return _CLASSES[name](**{key: decode(part) for key, part in data.items() if key != "$"})
    return data
