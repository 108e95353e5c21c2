"""How many turns each preset takes simulated children."""

from random import Random
from statistics import quantiles
from typing import Any

from clients.playouts import play_out
from games.engine.api import MAX_SEATS, MIN_SEATS, JsonObject, Length
from games.engine.catalog import TURN_BASED
from games.engine.history import History

GAMES_PLAYED = 300
# These are slower to deal.
GAMES_OF_A_TOPIC = 40
# Beginners make many slips, and an estimate that is too short spoils a lesson.
CARELESS = 0.45


def run() -> dict[str, Any]:
    return {
        f"{game.key} {preset.key}": {
            seats: measure(game.key, preset.options, seats, games)._asdict()
            for seats in range(MIN_SEATS, MAX_SEATS + 1)
        }
        for game in TURN_BASED.values()
        for presets, games in ((game.presets, GAMES_PLAYED), (game.topic_presets, GAMES_OF_A_TOPIC))
        for preset in presets
    }


def measure(game: str, options: JsonObject, seats: int, games: int) -> Length:
    rng = Random(seats)
    turns = [_turns(play_out(game, options, seats, rng, CARELESS)) for _ in range(games)]
    deciles = quantiles(turns, n=10)
    return Length(median=round(deciles[4]), nine_in_ten=round(deciles[8]))


def _turns(history: History) -> int:
    """A player's moves in a row are one turn, but each guess takes as long as a turn."""
    turns = 0
    last_seat = None
    has_guessed = False
    for entry in history.entries:
        is_guess = entry.move["do"] == "guess"
        if entry.seat != last_seat:
            turns += 1
            has_guessed = False
        elif is_guess and has_guessed:
            turns += 1
        has_guessed |= is_guess
        last_seat = entry.seat
    return turns
