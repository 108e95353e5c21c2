"""How long a table waits for its next move."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

from games.models import Table

# After this many timeouts a seat, everyone has left, and the timer rests until somebody moves.
TIMEOUTS_A_SEAT = 2


def fresh_clock(
    table: Table, waiting_for: Sequence[int], timeouts_in_a_row: int, since: datetime | None = None
) -> dict[str, Any]:
    """The fields of a table that starts to wait now, or has waited `since`."""
    now = since or table.paused_at or timezone.now()
    seconds = _allowed_seconds(table, waiting_for, timeouts_in_a_row)
    return {
        "waiting_since": now,
        "timeouts_in_a_row": timeouts_in_a_row,
        "due_at": None if seconds is None else now + timedelta(seconds=seconds),
    }


def seconds_left(table: Table, seat: int) -> float | None:
    """A seat's own time for this move. Nobody else learns who has extra time."""
    allowed = table.turn_seconds[seat]
    is_timed = allowed is not None and seat not in table.computer_seats
    if table.due_at is None or seat not in table.waiting_for or not is_timed:
        return None
    waited = (table.paused_at or timezone.now()) - table.waiting_since
    return max(round(float(allowed) - waited.total_seconds(), 1), 0)


def _allowed_seconds(table: Table, waiting_for: Sequence[int], timeouts: int) -> float | None:
    # Computers do not play among themselves: the game keeps for its absent players.
    if not waiting_for or len(table.computer_seats) == table.seat_count:
        return None
    if any(seat in table.computer_seats for seat in waiting_for):
        # Always the same pause, because a longer think would say something about the hand.
        return settings.COMPUTER_PAUSE
    limits = [table.turn_seconds[seat] for seat in waiting_for]
    if None in limits or timeouts >= TIMEOUTS_A_SEAT * table.seat_count:
        return None
    return float(max(limits))
