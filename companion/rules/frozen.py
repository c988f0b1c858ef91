"""The immutable records that the rules are made of."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """A dataclass that mypy keeps frozen. With `frozen=True`, each one would take four times as long to make."""
    return dataclass(slots=True, unsafe_hash=True)(cls)
