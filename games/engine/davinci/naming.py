"""How values and tiles are named within a sentence."""

from collections.abc import Sequence

from games.engine.davinci.solver import Spot
from games.engine.davinci.tiles import DASH, Tile, Value
from games.engine.davinci.view import View
from games.engine.phrases import Phrase, Words, phrase
from games.engine.words import one_of


def value_name(value: Value) -> Words:
    return phrase("a dash") if value == DASH else str(value)


def bare_value(value: Value) -> Words:
    """For a label, where no article is wanted."""
    return phrase("dash") if value == DASH else str(value)


def values_named(values: Sequence[Value]) -> Words:
    return one_of([value_name(value) for value in values])


def tile_name(tile: Tile) -> Phrase:
    if tile.color == "black":
        return phrase("the black {value}", value=bare_value(tile.value))
    return phrase("the white {value}", value=bare_value(tile.value))


def spot_name(view: View, spot: Spot, names: Sequence[str]) -> Phrase:
    gaps = {"name": names[spot.seat], "number": spot.position + 1}
    if view.rows[spot.seat][spot.position].color == "black":
        return phrase("{name}’s tile {number} (black)", **gaps)
    return phrase("{name}’s tile {number} (white)", **gaps)
