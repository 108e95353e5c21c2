"""The game record of a stored table."""

from django.utils import translation

from classroom.attendance import player_names
from games import store
from games.engine.api import JsonObject
from games.engine.record import write_record
from games.models import Table


def record_of(table: Table) -> JsonObject | None:
    """None while the table is in play, as a record holds every secret, or if play never began."""
    if table.ended_at is None:
        return None
    moves = store.moves_of(table)
    notes = [
        {"by": move.made_by, "at": move.made_at.isoformat(timespec="seconds")}
        | ({"aids": move.aids} if move.aids else {})
        for move in moves
    ]
    # A record is the same file, whoever downloads it.
    with translation.override("en"):
        return write_record(store.history_of(table, moves), player_names(table), notes)
