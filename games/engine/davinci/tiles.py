"""Tiles, and the order in which they stand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal

from games.engine.api import Refusal

DASH: Final = "-"
COLORS = ("black", "white")

Value = int | Literal["-"]


@dataclass(frozen=True)
class Tile:
    color: str
    value: Value

    @property
    def name(self) -> str:
        return f"{self.color[0].upper()}{self.value}"

    @property
    def rank(self) -> int | None:
        """Its place among the numbers, where black comes before white. A dash has none."""
        if self.value == DASH:
            return None
        return 2 * self.value + COLORS.index(self.color)


def all_values(top: int, dashes: bool) -> list[Value]:
    values: list[Value] = list(range(top + 1))
    return [*values, DASH] if dashes else values


def all_tiles(top: int, dashes: bool) -> list[Tile]:
    """The whole set in rising order, dashes last."""
    return [Tile(color, value) for value in all_values(top, dashes) for color in COLORS]


def read_tiles(names: list[Any], tiles: Sequence[Tile]) -> list[Tile]:
    by_name = {tile.name: tile for tile in tiles}
    if not all(isinstance(name, str) and name in by_name for name in names):
        raise Refusal("bad_value", 'A tile must be one of this game\'s, written like "B7" or "W0".')
    return [by_name[name] for name in names]


def is_in_order(row: Sequence[Tile]) -> bool:
    ranks = [tile.rank for tile in row if tile.rank is not None]
    return ranks == sorted(ranks)


def places_for(tile: Tile, row: Sequence[Tile]) -> tuple[int, ...]:
    """The positions at which `tile` may join `row`, which is in order."""
    first, last, rank = 0, len(row), tile.rank
    for position, other in enumerate(row):
        if rank is None or other.rank is None:
            continue
        if other.rank < rank:
            first = position + 1
        else:
            last = min(last, position)
    return tuple(range(first, last + 1))
