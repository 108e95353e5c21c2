"""Reading and writing tables in the database."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import sql
from games.clocks import fresh_clock, seconds_until
from games.engine.api import SKIP, AnyGame, JsonObject, Needs, Refusal
from games.engine.history import Entry, History
from games.engine.phrases import phrase
from games.engine.position import EARLY_ENDING, Position, known_fields
from games.engine.values import immutable
from games.models import ComputerLevel, MadeBy, Move, Table
from games.prepared import prepared
from games.signals import table_moved

SECURE_RANDOM = SystemRandom()


@immutable
class Request:
    """Somebody's wish to move, not yet checked."""

    id: str
    seat: int | None
    move: Any
    made_by: MadeBy


@immutable
class NewMove:
    """The columns of a `Move`, which would take longer to build than the rules take to run."""

    table_id: int
    number: int
    seat: int | None
    body: JsonObject
    shuffle: Any
    made_by: str
    aids: list[str]
    request_id: str
    made_at: datetime


@immutable
class Change:
    """A legal move, ready to be stored."""

    move: NewMove
    position: Position
    revision: int
    table_fields: dict[str, Any]


class Outdated(Exception):
    """The table was paused or its players changed, after the move had been allowed."""


def create_table(
    game: AnyGame,
    options: JsonObject,
    seat_count: int,
    computer_seats: Sequence[int] = (),
    turn_seconds: Sequence[int | None] = (),
    computer_level: str = ComputerLevel.MEDIUM,
    needs: Sequence[Needs] = (),
    team_seconds: float | None = None,
) -> Table:
    """A team has the time that its options give, unless it is given `team_seconds`."""
    position = Position.begin(game, options, seat_count)
    shuffle = position.shuffle(SECURE_RANDOM, needs)
    table = Table(
        game=game.key,
        rules_version=game.rules_version,
        options=options,
        seat_count=seat_count,
        first_shuffle=shuffle,
        computer_seats=list(computer_seats),
        computer_level=computer_level,
        needs=list(needs),
        turn_seconds=list(turn_seconds) or [None] * seat_count,
    )
    if game.team_play:
        seconds = game.team_play.seconds(options) if team_seconds is None else team_seconds
        table.due_at = table.created_at + timedelta(seconds=seconds)
        table.clock_at_moves = [seconds] * seat_count
    set_fields(table, table_fields(table, position.dealt(shuffle), timeouts_in_a_row=0))
    table.save()
    return table


def set_fields(table: Table, fields: dict[str, Any]) -> None:
    vars(table).update(fields)


def moves_of(table: Table, after: int = 0) -> list[Move]:
    return list(table.moves.filter(number__gt=after).order_by("number"))


def history_of(table: Table, moves: Sequence[Move]) -> History:
    entries = [move.entry for move in moves]
    return History(table.rules, table.options, table.seat_count, table.first_shuffle, entries)


def read_history(table: Table) -> History:
    """Without a model for each move, which would take longer to build than to replay."""
    entries = [Entry(*row) for row in _entries(table.pk)]
    return History(table.rules, table.options, table.seat_count, table.first_shuffle, entries)


@prepared
def _entries(table_id: int) -> QuerySet[Move, tuple[int | None, JsonObject, Any]]:
    moves = Move.objects.filter(table=table_id).order_by("number")
    return moves.values_list("seat", "body", "shuffle")


def prepare(table: Table, position: Position, request: Request) -> Change:
    """Apply the rules to a request, or raise their refusal. Touches no database."""
    after = position.after(request.seat, request.move)
    body = EARLY_ENDING if after.ended_early else known_fields(position.game, request.move)
    if body == SKIP and request.made_by == MadeBy.STUDENT:
        raise Refusal("bad_move", phrase("Only the teacher can skip a turn."))
    shuffle = after.shuffle(SECURE_RANDOM, table.needs_by_seat)
    after = after.dealt(shuffle)
    move = NewMove(
        table_id=table.pk,
        number=after.version,
        seat=request.seat,
        body=body,
        shuffle=shuffle,
        made_by=request.made_by,
        aids=table.aids if request.made_by == MadeBy.STUDENT else [],
        request_id=request.id,
        made_at=timezone.now(),
    )
    timeouts = table.timeouts_in_a_row + 1 if request.made_by == MadeBy.TIMEOUT else 0
    fields = table_fields(table, after, timeouts)
    fields["clock_at_moves"] = [
        seconds_until(table.due_at, table.paused_at) if seat == request.seat else seconds
        for seat, seconds in enumerate(table.clock_at_moves)
    ]
    return Change(move, after, table.revision, fields)


def commit(changes: Sequence[Change]) -> None:
    """Store all the changes or none. IntegrityError means that a table has moved on."""
    tables = [
        {"id": each.move.table_id, "revision": each.revision, **each.table_fields}
        for each in changes
    ]
    with transaction.atomic():
        # Tables first, because their rows are what writers take turns at.
        if sql.update_tables(tables) < len(changes):
            raise Outdated
        sql.insert_moves([vars(change.move) for change in changes])
        # Nothing more is dealt there, so nothing more need be known of its players.
        if ended := [each.move.table_id for each in changes if each.position.has_ended]:
            Table.objects.filter(pk__in=ended).update(needs=[])


def announce(move: NewMove) -> None:
    table_moved.send_robust(Move, table_id=move.table_id, version=move.number)


def table_fields(table: Table, position: Position, timeouts_in_a_row: int) -> dict[str, Any]:
    status = position.status
    # In set-up everyone moves at once, so one player's move must not restart another's time.
    since = table.waiting_since if status.setting_up and table.pk else None
    is_same_turn = list(status.waiting_for) == list(table.waiting_for or ())
    team_play = position.game.team_play
    return {
        "team_score": list(team_play.score(position.state)) if team_play else [],
        "aids": table.aids if is_same_turn else [],
        "version": position.version,
        "setting_up": status.setting_up,
        "waiting_for": status.waiting_for,
        "pieces_left": position.pieces_left(),
        "ended_at": timezone.now() if position.has_ended else None,
        "ended_early": position.ended_early,
        "standings": position.standings() if position.has_ended else [],
        **fresh_clock(table, status.waiting_for, timeouts_in_a_row, since, position),
    }
