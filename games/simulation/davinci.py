"""A simulated child at Da Vinci Code."""

from random import Random

from games.engine.api import JsonObject
from games.engine.davinci.bot import choose_move as routine_move
from games.engine.davinci.solver import Spot, count_worlds
from games.engine.davinci.tiles import Tile, Value, all_values
from games.engine.davinci.view import View, tiles_in_sight
from games.simulation.children import Child

# After a hit, a keen child goes on at these odds, and any other this often.
GOOD_ODDS = 0.6
GOES_ON = 0.6


def choose_move(child: Child, view: View, rng: Random) -> JsonObject:
    if view.phase not in ("guess", "again"):
        return routine_move(view, rng)
    odds = count_worlds(view)
    is_keen = rng.random() < child.keenness
    goes_on = odds.best >= GOOD_ODDS if is_keen else rng.random() < GOES_ON
    if view.phase == "again" and not goes_on:
        return {"do": "stop"}
    if is_keen:
        spot, best = rng.choice(odds.best_calls())
        values = [best]
    else:
        spot = rng.choice(list(odds.counts))
        values = list(odds.counts[spot])
    misplaced = _misplaced(view, spot) if child.active_habit == "order" else []
    if misplaced and child.gives_in_to_habit():
        values = misplaced
    elif rng.random() >= child.logic:
        values = all_values(view.top, view.dashes)
    value = rng.choice(values)
    return {"do": "guess", "target": spot.seat, "position": spot.position, "value": value}


def _misplaced(view: View, spot: Spot) -> list[Value]:
    """Values that would do, but for a face-up neighbor's number."""
    row = view.rows[spot.seat]
    slot = row[spot.position]
    lower = [each.value for each in row[: spot.position] if isinstance(each.value, int)]
    higher = [each.value for each in row[spot.position :] if isinstance(each.value, int)]
    low, high = max(lower, default=0), min(higher, default=view.top)
    seen = set(tiles_in_sight(view))
    return [
        value
        for value in range(view.top + 1)
        if not low <= value <= high
        and Tile(slot.color, value) not in seen
        and value not in slot.misses
    ]
