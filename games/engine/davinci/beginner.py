"""The easy computer player at Da Vinci Code, which slips as a child does."""

from random import Random

from games.engine.api import JsonObject
from games.engine.davinci import bot
from games.engine.davinci.solver import blocking_tile, count_worlds
from games.engine.davinci.tiles import Tile, all_values
from games.engine.davinci.view import View

GOES_ON = 0.5
# How often it minds only the row's order, and forgets the tiles in sight and the missed calls.
FORGETS = 0.35


def choose_move(view: View, rng: Random) -> JsonObject:
    if view.phase not in ("guess", "again"):
        return bot.choose_move(view, rng)
    if view.phase == "again" and rng.random() >= GOES_ON:
        return bot.STOP
    counts = count_worlds(view).counts
    spot = rng.choice(list(counts))
    values = list(counts[spot])
    if rng.random() < FORGETS:
        row = view.rows[spot.seat]
        values = [
            value
            for value in all_values(view.top, view.dashes)
            if blocking_tile(row, spot.position, Tile(row[spot.position].color, value)) is None
        ]
    return bot.call(spot, rng.choice(values))
