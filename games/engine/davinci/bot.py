"""The medium computer player at Da Vinci Code, and what all levels share."""

from random import Random

from games.engine.api import SKIP, JsonObject
from games.engine.davinci.solver import Spot, count_worlds
from games.engine.davinci.tiles import Tile, Value, places_for
from games.engine.davinci.view import View

ODDS_TO_GO_ON = 0.6
STOP: JsonObject = {"do": "stop"}
THOUGHT = {"draw": 0.5, "guess": 1.6, "again": 1.3}


def choose_move(view: View, rng: Random) -> JsonObject:
    assert view.seat is not None
    row = view.rows[view.seat]
    match view.phase:
        case "arrange":
            return {"do": "arrange", "row": [tile.name for tile in _own_tiles(view)]}
        case "draw":
            colors = [color for color, left in view.pile.items() if left]
            return {"do": "draw", "color": rng.choice(colors)}
        case "place":
            return {"do": "place", "position": rng.choice(view.places)}
        case "reveal":
            hidden = [position for position, slot in enumerate(row) if not slot.face_up]
            return {"do": "reveal", "position": rng.choice(hidden)}
        case _:
            return _call_or_stop(view, rng)


def thought(public: View) -> float:
    return THOUGHT.get(public.phase, 0.7)


def call(spot: Spot, value: Value) -> JsonObject:
    return {"do": "guess", "target": spot.seat, "position": spot.position, "value": value}


def skipping_moves(view: View, rng: Random) -> list[JsonObject]:
    if view.phase in ("arrange", "place", "reveal"):
        return [choose_move(view, rng)]
    if not view.dashes or view.drawn is None:
        return [SKIP]
    assert view.drawn.value is not None
    places = places_for(Tile(view.drawn.color, view.drawn.value), _own_tiles(view))
    return [SKIP, {"do": "place", "position": rng.choice(places)}]


def _own_tiles(view: View) -> list[Tile]:
    assert view.seat is not None
    return [Tile(slot.color, slot.value) for slot in view.rows[view.seat] if slot.value is not None]


def _call_or_stop(view: View, rng: Random) -> JsonObject:
    odds = count_worlds(view)
    if view.phase == "again" and odds.best < ODDS_TO_GO_ON:
        return STOP
    return call(*rng.choice(odds.best_calls()))
