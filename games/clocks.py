"""How long a table waits for its next move."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random
from typing import Any

from django.conf import settings
from django.utils import timezone

from games.engine.position import Position
from games.models import ComputerLevel, Table

# After this many timeouts a seat, everyone has left, and the timer rests until somebody moves.
TIMEOUTS_A_SEAT = 2
# A computer player's pause, as a share of the usual one.
PACE: dict[str, float] = {
    ComputerLevel.EASY: 1.3,
    ComputerLevel.MEDIUM: 1,
    ComputerLevel.EXPERT: 0.8,
}
JITTER = 0.35


def fresh_clock(
    table: Table,
    waiting_for: Sequence[int],
    timeouts_in_a_row: int,
    since: datetime | None = None,
    position: Position | None = None,
) -> dict[str, Any]:
    """The fields of a table that starts to wait now, or has waited `since`."""
    now = since or table.paused_at or timezone.now()
    if table.is_team:
        due_at = table.due_at if waiting_for else None
    else:
        seconds = _allowed_seconds(table, waiting_for, timeouts_in_a_row, position)
        due_at = None if seconds is None else now + timedelta(seconds=seconds)
    return {"waiting_since": now, "timeouts_in_a_row": timeouts_in_a_row, "due_at": due_at}


def seconds_until(due_at: datetime | None, paused_at: datetime | None) -> float:
    """A team's time. A pause stops it."""
    if due_at is None:
        return 0
    return max(round((due_at - (paused_at or timezone.now())).total_seconds(), 1), 0)


def seconds_left(table: Table, seat: int) -> float | None:
    """A seat's own time for this move. Nobody else learns who has extra time."""
    allowed = table.turn_seconds[seat]
    is_timed = allowed is not None and seat not in table.computer_seats and not table.is_team
    if table.due_at is None or seat not in table.waiting_for or not is_timed:
        return None
    waited = (table.paused_at or timezone.now()) - table.waiting_since
    return max(round(float(allowed) - waited.total_seconds(), 1), 0)


def computer_pause(table: Table, position: Position) -> float:
    """From public facts alone, because a longer think would say something about the hand."""
    thought = position.game.thought(position.view(None))
    jitter = Random(f"{table.pk}:{position.version}").uniform(1 - JITTER, 1 + JITTER)
    return settings.COMPUTER_PAUSE * PACE[table.computer_level] * thought * jitter


def _allowed_seconds(
    table: Table, waiting_for: Sequence[int], timeouts: int, position: Position | None
) -> float | None:
    # Computers do not play among themselves: the game keeps for its absent players.
    if not waiting_for or len(table.computer_seats) == table.seat_count:
        return None
    if any(seat in table.computer_seats for seat in waiting_for):
        return computer_pause(table, position) if position else settings.COMPUTER_PAUSE
    limits = [table.turn_seconds[seat] for seat in waiting_for]
    if None in limits or timeouts >= TIMEOUTS_A_SEAT * table.seat_count:
        return None
    return float(max(limits))
