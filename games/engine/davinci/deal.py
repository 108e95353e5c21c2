"""Starting a game, at a live table or from a record."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from games.engine.api import JsonObject, Needs, Refusal
from games.engine.checks import a_list, option_value
from games.engine.davinci.options import DASHES, TOP
from games.engine.davinci.state import State, opening_row, tiles_of
from games.engine.davinci.tiles import DASH, Tile, all_tiles, is_in_order, read_tiles


def begin(options: JsonObject, seats: int) -> State:
    return State(
        top=option_value(TOP, options),
        dashes=option_value(DASHES, options),
        rows=((),) * seats,
        cracked=(0,) * seats,
    )


def shuffle(state: State, rng: Random, needs: Sequence[Needs]) -> JsonObject:
    tiles = all_tiles(state.top, state.dashes)
    rng.shuffle(tiles)
    size = _row_size(state)
    rows = [_sorted_row(tiles[seat * size : (seat + 1) * size]) for seat in range(len(state.rows))]
    return _as_json(rows, tiles[len(rows) * size :])


def deal(state: State, dealt: Any) -> State:
    tiles = all_tiles(state.top, state.dashes)
    rows = [
        read_tiles(a_list(row, "An opening row", _row_size(state)), tiles)
        for row in a_list(dealt.get("rows"), '"rows"', len(state.rows))
    ]
    pile = read_tiles(a_list(dealt.get("pile"), '"pile"'), tiles)
    counts = Counter(tile for group in (*rows, pile) for tile in group)
    for tile in tiles:
        if counts[tile] != 1:
            problem = "more than once" if counts[tile] else "nowhere"
            raise Refusal("bad_value", f"Tile {tile.name} is {problem} in the deal.")
    for seat, row in enumerate(rows):
        if not is_in_order(row):
            raise Refusal("bad_value", f"The row of seat {seat} is not in rising order.")

    state = replace(state, rows=tuple(opening_row(row) for row in rows), pile=tuple(pile))
    if state.dashes:
        return replace(state, phase="arrange", arranging=tuple(range(len(rows))))
    return replace(state, phase="draw")


def read_deal(options: JsonObject, seats: int, dealt: JsonObject) -> tuple[State, list[Any]]:
    # A record's rows are already arranged.
    return replace(deal(begin(options, seats), dealt), phase="draw", arranging=()), []


def write_deal(state: State, shuffles: list[Any]) -> JsonObject:
    return _as_json([tiles_of(row) for row in state.rows], list(state.pile))


def _row_size(state: State) -> int:
    return 3 if len(state.rows) == 4 else 4


def _sorted_row(tiles: list[Tile]) -> list[Tile]:
    """A dash stays where it fell, so a player who never moves it gives nothing away."""
    numbers = iter(sorted((tile for tile in tiles if tile.value != DASH), key=_rank))
    return [tile if tile.value == DASH else next(numbers) for tile in tiles]


def _rank(tile: Tile) -> int:
    assert tile.rank is not None
    return tile.rank


def _as_json(rows: list[list[Tile]], pile: list[Tile]) -> JsonObject:
    return {
        "rows": [[tile.name for tile in row] for row in rows],
        "pile": [tile.name for tile in pile],
    }
