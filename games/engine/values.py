"""Dataclasses for what every move builds anew."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar, dataclass_transform

__all__ = ["immutable", "remembering_last", "replace"]

Value = TypeVar("Value")
Result = TypeVar("Result")


@dataclass_transform(frozen_default=True)
def immutable(cls: type[Value]) -> type[Value]:
    """Frozen for the type checker alone, since a frozen dataclass takes thrice as long to build."""
    return dataclass(cls, unsafe_hash=True)


def remembering_last(function: Callable[[Value], Result]) -> Callable[[Value], Result]:
    """For what all the seats' views of one state share. Hashing a state would take longer."""
    last: tuple[Value, Result] | None = None

    def remembered(value: Value) -> Result:
        nonlocal last
        # Read once, since another thread may replace it.
        known = last
        if known is None or known[0] is not value:
            known = last = value, function(value)
        return known[1]

    return remembered


if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        """As the standard one, but quicker, for a class that holds nothing but its fields."""
        return type(value)(*(vars(value) | changes).values())
