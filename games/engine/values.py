"""Dataclasses for what every move builds anew."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar, dataclass_transform

__all__ = ["immutable", "replace"]

Value = TypeVar("Value")


@dataclass_transform(frozen_default=True)
def immutable(cls: type[Value]) -> type[Value]:
    """Frozen for the type checker alone, since a frozen dataclass takes thrice as long to build."""
    return dataclass(cls, unsafe_hash=True)


if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        """As the standard one, but quicker, for a class that holds nothing but its fields."""
        return type(value)(*(vars(value) | changes).values())
