"""Small things that every game does with its seats."""

from collections.abc import Sequence
from typing import Any, TypeVar

from games.engine.api import Refusal
from games.engine.checks import whole_number
from games.engine.phrases import phrase

Item = TypeVar("Item")


def with_item(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def next_seat(after: int, still_in: Sequence[int]) -> int:
    """The first seat still in, clockwise from `after`."""
    return next((seat for seat in still_in if seat > after), still_in[0])


def opponent(value: Any, seat: int, seats: int, still_in: Sequence[int]) -> int:
    target = whole_number(value, 0, seats - 1, phrase("The target"))
    if target == seat:
        raise Refusal("bad_target", phrase("Pick another player, not yourself."))
    if target not in still_in:
        raise Refusal("bad_target", phrase("That player is already out."))
    return target
