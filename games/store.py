"""Reading and writing tables in the database."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from random import SystemRandom
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.engine.api import AnyGame, JsonObject
from games.engine.history import History
from games.engine.position import EARLY_ENDING, Position, known_fields
from games.models import MadeBy, Move, Table
from games.signals import table_moved

SECURE_RANDOM = SystemRandom()


@dataclass(frozen=True)
class Request:
    """Somebody's wish to move, not yet checked."""

    id: str
    seat: int | None
    move: Any
    made_by: MadeBy


@dataclass(frozen=True)
class Change:
    """A legal move, ready to be stored."""

    move: Move
    position: Position
    table_fields: dict[str, Any]


def create_table(
    game: AnyGame, options: JsonObject, seat_count: int, computer_seats: Sequence[int] = ()
) -> Table:
    position = Position.begin(game, options, seat_count)
    shuffle = position.shuffle(SECURE_RANDOM)
    return Table.objects.create(
        game=game.key,
        rules_version=game.rules_version,
        options=options,
        seat_count=seat_count,
        first_shuffle=shuffle,
        computer_seats=list(computer_seats),
        **_table_fields(position.dealt(shuffle), computer_seats),
    )


def moves_of(table: Table, after: int = 0) -> list[Move]:
    return list(table.moves.filter(number__gt=after).order_by("number"))


def history_of(table: Table, moves: Sequence[Move]) -> History:
    entries = [move.entry for move in moves]
    return History(table.rules, table.options, table.seat_count, table.first_shuffle, entries)


def prepare(table: Table, position: Position, request: Request) -> Change:
    """Apply the rules to a request, or raise their refusal. Touches no database."""
    after = position.after(request.seat, request.move)
    shuffle = after.shuffle(SECURE_RANDOM)
    after = after.dealt(shuffle)
    move = Move(
        table_id=table.pk,
        number=after.version,
        seat=request.seat,
        body=EARLY_ENDING if after.ended_early else known_fields(position.game, request.move),
        shuffle=shuffle,
        made_by=request.made_by,
        request_id=request.id,
    )
    return Change(move, after, _table_fields(after, table.computer_seats))


def commit(changes: Sequence[Change]) -> None:
    """Store all the changes or none. IntegrityError means that a table has moved on."""
    with transaction.atomic():
        # Tables first, and in one order, so that no two writers can wait for each other.
        for change in sorted(changes, key=lambda change: change.move.table_id):
            Table.objects.filter(pk=change.move.table_id).update(**change.table_fields)
        Move.objects.bulk_create([change.move for change in changes])


def announce(move: Move) -> None:
    table_moved.send_robust(Move, table_id=move.table_id, version=move.number)


@transaction.atomic
def end_early(table_id: int) -> None:
    """End a table as it stands. One that has already ended stays as it is."""
    table = Table.objects.select_for_update().get(pk=table_id)
    if table.ended_at is None:
        position = history_of(table, moves_of(table)).latest()
        change = prepare(table, position, Request("end", None, EARLY_ENDING, MadeBy.TEACHER))
        commit([change])
        transaction.on_commit(partial(announce, change.move))


def _table_fields(position: Position, computer_seats: Sequence[int]) -> dict[str, Any]:
    now = timezone.now()
    status = position.status
    computer_is_next = any(seat in computer_seats for seat in status.waiting_for)
    # Always the same pause, because a longer think would say something about the hand.
    pause = timedelta(seconds=settings.COMPUTER_PAUSE)
    return {
        "version": position.version,
        "setting_up": status.setting_up,
        "waiting_for": status.waiting_for,
        "due_at": now + pause if computer_is_next else None,
        "ended_at": now if position.has_ended else None,
        "ended_early": position.ended_early,
        "standings": position.standings() if position.has_ended else [],
    }
