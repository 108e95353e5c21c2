"""Laying out rows of tiles in which a call is sure."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from analytics.learning.davinci import skills
from analytics.learning.patterns import Pattern
from analytics.learning.skills import Skill
from analytics.practice.kinds.api import Order, Puzzle, nearest_first
from games.engine.davinci.advice import ruled_out_values
from games.engine.davinci.snapshots import restore, snapshot
from games.engine.davinci.solver import Spot, count_worlds
from games.engine.davinci.tiles import Tile, all_tiles
from games.engine.davinci.view import View
from games.engine.seats import with_item

TRIES = 200
# The kind of clue that practices each skill.
_REASONS = {
    skills.SEEN_TILES: "own",
    skills.MISSES: "repeat",
    skills.ORDER: "order",
    skills.COUNTING: "counting",
}


class Rung(NamedTuple):
    top: int
    # For the student's own row and then each other: how many tiles, and how many are hidden.
    rows: tuple[tuple[int, int], ...]
    needs_counting: bool = False


RUNGS = (
    Rung(4, ((2, 2), (3, 1))),
    Rung(5, ((3, 3), (4, 1))),
    Rung(5, ((3, 3), (4, 2))),
    Rung(7, ((4, 3), (5, 2))),
    Rung(7, ((4, 3), (6, 3))),
    Rung(5, ((4, 3), (4, 2)), needs_counting=True),
    Rung(11, ((5, 3), (5, 2), (5, 2))),
    Rung(7, ((5, 3), (5, 3)), needs_counting=True),
    Rung(11, ((7, 4), (7, 4)), needs_counting=True),
    Rung(11, ((6, 3), (6, 3), (6, 4)), needs_counting=True),
)


def make(order: Order, rng: Random) -> Puzzle:
    while True:
        for rung in nearest_first(order.rung, len(RUNGS) - 1):
            if order.skill == skills.COUNTING and not RUNGS[rung].needs_counting:
                continue
            for _ in range(TRIES):
                view = _with_a_miss(_deal(RUNGS[rung], rng), order.skill, rng)
                if _is_fair(view, RUNGS[rung], order.skill):
                    return Puzzle(snapshot(view, {}))


def probe(pattern: Pattern, order: Order, rng: Random) -> Puzzle:
    return make(replace(order, skill=pattern.skill), rng)


def _deal(rung: Rung, rng: Random) -> View:
    tiles = all_tiles(rung.top, dashes=False)
    pile = rng.sample(tiles, len(tiles))
    rows = []
    for seat, (size, hidden) in enumerate(rung.rows):
        row = sorted((pile.pop() for _ in range(size)), key=tiles.index)
        face_down = rng.sample(row, hidden)
        rows.append([_slot(tile, tile not in face_down, is_own=seat == 0) for tile in row])
    return restore({"top": rung.top, "dashes": False, "seat": 0, "rows": rows, "drawn": None})


def _slot(tile: Tile, face_up: bool, *, is_own: bool) -> list[object]:
    return [tile.color, tile.value if face_up or is_own else None, face_up, []]


def _with_a_miss(view: View, skill: Skill | None, rng: Random) -> View:
    """Now and then, a call has missed on a tile that had two values left."""
    pairs = [
        (spot, list(each)) for spot, each in count_worlds(view).counts.items() if len(each) == 2
    ]
    if not pairs or (skill != skills.MISSES and rng.random() < 0.7):
        return view
    spot, values = rng.choice(pairs)
    slot = replace(view.rows[spot.seat][spot.position], misses=(rng.choice(values),))
    row = with_item(view.rows[spot.seat], spot.position, slot)
    return replace(view, rows=with_item(view.rows, spot.seat, row))


def _is_fair(view: View, rung: Rung, skill: Skill | None) -> bool:
    """Just one tile is sure, and it takes the clues that were meant."""
    counts = count_worlds(view).counts
    sure: list[Spot] = [spot for spot, values in counts.items() if len(values) == 1]
    if len(sure) != 1:
        return False
    reasons = ruled_out_values(view, sure[0], list(counts[sure[0]]))
    has_wanted_clue = skill not in _REASONS or _REASONS[skill] in reasons
    return has_wanted_clue and ("counting" in reasons) == rung.needs_counting
