"""Dataclasses for what every move builds anew."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

Value = TypeVar("Value")


@dataclass_transform(frozen_default=True)
def immutable(cls: type[Value]) -> type[Value]:
    """Frozen for the type checker alone, since a frozen dataclass takes thrice as long to build."""
    return dataclass(cls, unsafe_hash=True)
