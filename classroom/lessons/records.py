"""The game record of a stored table, and who made each of its moves."""

from collections.abc import Sequence

from django.utils import translation

from classroom.common import attendance
from classroom.models import ClassGame, Seat
from games import store
from games.engine.api import JsonObject
from games.engine.record import write_record
from games.models import MadeBy, Move, Table


def record_of(table: Table) -> JsonObject | None:
    """None while the table is in play, as a record holds every secret, or if play never began."""
    if table.ended_at is None:
        return None
    moves, seats = store.moves_of(table), seats_of(table)
    # A record is the same file, whoever downloads it.
    with translation.override("en"):
        notes = [_notes_on(table, move, seats) for move in moves]
        players = names_at(table, seats, table.version + 1)
    return write_record(store.history_of(table, moves), players, notes)


def class_game_record(stored: ClassGame) -> JsonObject | None:
    history = stored.history
    return write_record(history, ["The class", "Computer"], [{} for _ in history.entries])


def seats_of(table: Table) -> list[Seat]:
    seats = table.seats.select_related("student", "partner", "credited_to")
    return list(seats.order_by("number", "pk"))


def names_at(table: Table, seats: Sequence[Seat], move_number: int) -> list[str]:
    """Who played each seat at that move."""
    return [_name(table, seat_at(seats, each, move_number)) for each in range(table.seat_count)]


def latest_names(table: Table) -> list[str]:
    """During play a seat goes by its login, as it does on the students' boards."""
    if table.ended_at is None:
        return attendance.player_names(table)
    return [_name(table, seat) for seat in attendance.holders(table)]


def _name(table: Table, seat: Seat | None) -> str:
    return player_name(seat) if seat else attendance.unheld_label(table.rules)


def player_name(seat: Seat) -> str:
    """The student whom the teacher gave the moves to, or else whoever was signed in."""
    if seat.credited_to_id != seat.student_id and seat.credited_to is not None:
        return seat.credited_to.label
    return attendance.seat_label(seat)


def seat_at(seats: Sequence[Seat], number: int | None, move_number: int) -> Seat | None:
    found = (seat for seat in seats if seat.number == number and seat.includes(move_number))
    return next(found, None)


def _notes_on(table: Table, move: Move, seats: Sequence[Seat]) -> JsonObject:
    seat = None if move.made_by == MadeBy.COMPUTER else seat_at(seats, move.seat, move.number)
    notes: JsonObject = {
        "by": move.made_by,
        "player": _name(table, seat),
        "at": move.made_at.isoformat(timespec="seconds"),
    }
    if move.aids:
        notes["aids"] = move.aids
    if seat is not None and seat.is_void:
        notes["void"] = True
    return notes
