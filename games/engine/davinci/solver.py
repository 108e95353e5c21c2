"""Exact odds for every hidden tile, counted without listing the worlds.

The unseen numbers are handed out in rising order. Each goes to the next open slot of one row,
or stays in the pile, so a world is one path through stages that say only how far each row is
filled and which dashes are used. Counting paths forward and backward gives, for each step, the
number of worlds that take it.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from games.engine.davinci.tiles import COLORS, DASH, Tile, Value, all_tiles
from games.engine.davinci.view import SlotView, View, tiles_in_sight
from games.engine.seats import with_item

_NO_RANK = -1
_ANY_RANK = 100


class Spot(NamedTuple):
    seat: int
    position: int


@dataclass(frozen=True)
class Odds:
    worlds: int
    # For each hidden tile of an opponent: in how many worlds it has each value, rising.
    counts: dict[Spot, dict[Value, int]]

    def probability(self, spot: Spot, value: Value) -> float:
        return self.counts[spot].get(value, 0) / self.worlds

    def best_calls(self) -> list[tuple[Spot, Value]]:
        most = max(max(counts.values()) for counts in self.counts.values())
        return [
            (spot, value)
            for spot, counts in self.counts.items()
            for value, count in counts.items()
            if count == most
        ]

    @property
    def best(self) -> float:
        return self.probability(*self.best_calls()[0])


@dataclass(frozen=True)
class _Hole:
    """A hidden slot, with what could fill it if it were the only one."""

    spot: Spot
    ranks: frozenset[int]
    # The bit of the dash that could stand here, or 0.
    dash: int


@dataclass(frozen=True, eq=False)
class _Stage:
    """The rows partly filled, with the ways to put the next number in one of them."""

    exits: list[tuple[_Hole, "_Stage"]]
    # The highest that the next number can be, if the rest are still to fit.
    last_rank: int

    @property
    def is_complete(self) -> bool:
        return self.last_rank == _ANY_RANK


def count_worlds(view: View) -> Odds:
    seen = set(tiles_in_sight(view))
    unseen = [tile for tile in all_tiles(view.top, view.dashes) if tile not in seen]
    rows = [holes for seat in range(len(view.rows)) if (holes := _holes(view, seat, unseen))]
    numbers = [(tile.rank, tile.value) for tile in unseen if tile.rank is not None]

    # forward[n]: the ways to reach each stage with the first n numbers.
    forward = [dict.fromkeys(_first_stages(rows), 1)]
    for rank, _ in numbers:
        reached = {stage: ways for stage, ways in forward[-1].items() if stage.last_rank > rank}
        for stage, ways in forward[-1].items():
            for hole, after in stage.exits:
                if rank in hole.ranks and after.last_rank > rank:
                    reached[after] = reached.get(after, 0) + ways
        forward.append(reached)

    # backward: the ways to finish from each stage, with the numbers not yet gone back over.
    backward = {stage: 1 for stage in forward[-1] if stage.is_complete}
    worlds = sum(forward[-1][stage] for stage in backward)
    counts: dict[Spot, dict[Value, int]] = {hole.spot: {} for row in rows for hole in row}
    for index, (rank, value) in reversed(list(enumerate(numbers))):
        earlier = defaultdict(int, backward)
        for stage, ways in forward[index].items():
            for hole, after in stage.exits:
                if rank in hole.ranks and after in backward:
                    earlier[stage] += backward[after]
                    tally = counts[hole.spot]
                    tally[value] = tally.get(value, 0) + ways * backward[after]
        backward = earlier
    return Odds(worlds, {spot: _rising_with_dash(counts[spot], worlds) for spot in counts})


def blocking_tile(row: tuple[SlotView, ...], position: int, tile: Tile) -> Tile | None:
    """The nearest face-up number that `tile` would be on the wrong side of."""
    if tile.rank is None:
        return None
    for other in sorted(range(len(row)), key=lambda other: abs(other - position)):
        slot = row[other]
        if slot.face_up and slot.value is not None:
            shown = Tile(slot.color, slot.value)
            if shown.rank is not None and (shown.rank < tile.rank) != (other < position):
                return shown
    return None


def _holes(view: View, seat: int, unseen: list[Tile]) -> list[_Hole]:
    row = view.rows[seat]
    holes = []
    for position, slot in enumerate(row):
        if slot.value is not None:
            continue
        fitting = [
            tile
            for tile in unseen
            if tile.color == slot.color
            and tile.value not in slot.misses
            and blocking_tile(row, position, tile) is None
        ]
        ranks = frozenset(tile.rank for tile in fitting if tile.rank is not None)
        dash = 1 << COLORS.index(slot.color) if Tile(slot.color, DASH) in fitting else 0
        holes.append(_Hole(Spot(seat, position), ranks, dash))
    return holes


def _dash_runs(row: list[_Hole], filled: int, used: int) -> Iterator[tuple[int, int]]:
    """Each way to put no, one or two dashes in a row's next slots.

    Dashes are settled as soon as a slot is reached, so that each world has exactly one path.
    """
    yield filled, used
    while filled < len(row) and row[filled].dash & ~used:
        used |= row[filled].dash
        filled += 1
        yield filled, used


def _first_stages(rows: list[list[_Hole]]) -> Iterator[_Stage]:
    @cache
    def stage(filled: tuple[int, ...], used: int) -> _Stage:
        exits = []
        for index, row in enumerate(rows):
            if filled[index] < len(row):
                for count, dashes in _dash_runs(row, filled[index] + 1, used):
                    exits.append(
                        (row[filled[index]], stage(with_item(filled, index, count), dashes))
                    )
        if not exits:
            return _Stage([], _ANY_RANK)
        usable = (rank for hole, after in exits for rank in hole.ranks if rank < after.last_rank)
        return _Stage(exits, max(usable, default=_NO_RANK))

    for runs in product(*(_dash_runs(row, 0, 0) for row in rows)):
        used = 0
        for _, dashes in runs:
            if used & dashes:
                break
            used |= dashes
        else:
            yield stage(tuple(count for count, _ in runs), used)


def _rising_with_dash(falling: dict[Value, int], worlds: int) -> dict[Value, int]:
    """A slot is a dash in every world where it is no number."""
    counts = dict(reversed(falling.items()))
    if dash_worlds := worlds - sum(counts.values()):
        counts[DASH] = dash_worlds
    return counts
