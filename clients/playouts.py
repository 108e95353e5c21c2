"""Whole games between simulated children, straight on the engine."""

from dataclasses import replace
from random import Random
from typing import Any

import orjson

from clients.players import CARELESS, choose_move
from games.engine.api import JsonObject
from games.engine.catalog import GAMES
from games.engine.history import Entry, History
from games.engine.position import EARLY_ENDING, Position

MOVES_IN_A_TEAMS_TIME = 90


def view_json(position: Position, seat: int | None) -> Any:
    return orjson.loads(orjson.dumps(position.view(seat)))


def play_out(
    game: str, options: JsonObject, seats: int, rng: Random, careless: float = CARELESS
) -> History:
    first_shuffle = Position.begin(GAMES[game], options, seats).shuffle(rng)
    history = History(GAMES[game], options, seats, first_shuffle)
    position = history.opening()
    entries = []
    while not position.has_ended:
        if history.game.team_play and position.version >= MOVES_IN_A_TEAMS_TIME:
            entries.append(Entry(None, EARLY_ENDING))
            break
        seat = rng.choice(position.status.waiting_for)
        move = choose_move({"game": game, "view": view_json(position, seat)}, rng, careless)
        position = position.after(seat, move)
        entries.append(Entry(seat, move, position.shuffle(rng)))
        position = position.dealt(entries[-1].shuffle)
    return replace(history, entries=entries)
