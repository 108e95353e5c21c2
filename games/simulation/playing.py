"""Whole games between simulated children."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random
from typing import Any

from games import store
from games.engine.api import AnyGame, JsonObject
from games.engine.history import Entry, History
from games.engine.position import EARLY_ENDING, Position
from games.models import MadeBy, Move, Table
from games.simulation import davinci, mystic, teams
from games.simulation.children import Child

_PLAYERS: dict[str, Callable[[Child, Any, Random], JsonObject]] = {
    "mystic": mystic.choose_move,
    "davinci": davinci.choose_move,
    "teams": teams.choose_move,
}
_A_MOVE = timedelta(seconds=8)


def play(
    game: AnyGame,
    options: JsonObject,
    children: Sequence[Child],
    rng: Random,
    is_time_up: Callable[[], bool] = lambda: False,
) -> History:
    first_shuffle = Position.begin(game, options, len(children)).shuffle(rng)
    history = History(game, options, len(children), first_shuffle)
    position = history.opening()
    entries: list[Entry] = []
    while not position.has_ended:
        seat: int | None = None
        move = EARLY_ENDING
        if not is_time_up():
            waiting_for = position.status.waiting_for
            seat = rng.choice(waiting_for) if game.team_play else waiting_for[0]
            move = _PLAYERS[game.key](children[seat], position.view(seat), rng)
        position = position.after(seat, move)
        entries.append(Entry(seat, move, position.shuffle(rng)))
        position = position.dealt(entries[-1].shuffle)
    return replace(history, entries=entries)


def store_game(history: History, began: datetime) -> Table:
    """Store an ended game as if it had been played then."""
    table = store.create_table(history.game, history.options, history.seats)
    store.set_fields(table, store.table_fields(table, history.latest(), timeouts_in_a_row=0))
    table.first_shuffle = history.first_shuffle
    table.created_at = began
    table.ended_at = began + len(history.entries) * _A_MOVE
    table.save()
    Move.objects.bulk_create(
        Move(
            table=table,
            number=number,
            seat=entry.seat,
            body=entry.move,
            shuffle=entry.shuffle,
            made_by=MadeBy.TEACHER if entry.seat is None else MadeBy.STUDENT,
            request_id=f"simulated:{number}",
            made_at=began + number * _A_MOVE,
        )
        for number, entry in enumerate(history.entries, start=1)
    )
    return table
