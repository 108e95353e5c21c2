"""What is done to a table from outside the game: pausing, changing players, skipping, ending."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from django.db import transaction
from django.db.models import DateTimeField, F, QuerySet, Value
from django.utils import timezone

from games import sql, store
from games.clocks import fresh_clock
from games.engine.api import JsonObject, Needs
from games.engine.position import EARLY_ENDING, Position
from games.models import MadeBy, Table


def locked(table_id: int) -> Table:
    """The table as it is now. No move is made at it until this transaction ends."""
    return Table.objects.select_for_update(no_key=True).get(pk=table_id)


@transaction.atomic
def set_players(
    table_id: int,
    computer_seats: Sequence[int],
    turn_seconds: Sequence[int | None],
    needs: Sequence[Needs] = (),
) -> None:
    """Voids every move that is still on its way. The time that the turn has taken still counts."""
    table = locked(table_id)
    table.computer_seats = list(computer_seats)
    table.turn_seconds = list(turn_seconds)
    table.needs = list(needs)
    table.revision += 1
    clock = fresh_clock(table, table.waiting_for, timeouts_in_a_row=0, since=table.waiting_since)
    if table.due_at is None and clock["due_at"] is not None:
        # A timer that was not running begins now.
        clock = fresh_clock(table, table.waiting_for, timeouts_in_a_row=0)
    store.set_fields(table, clock)
    table.save()


@transaction.atomic
def give_full_time(table_id: int, seat: int | None = None) -> None:
    """Start the turn's time again. Given a seat, only if it is that seat's turn."""
    table = locked(table_id)
    if seat is None or seat in table.waiting_for:
        table.revision += 1
        store.set_fields(table, fresh_clock(table, table.waiting_for, timeouts_in_a_row=0))
        table.save()


@transaction.atomic
def note_aid(table_id: int, version: int, aid: str) -> bool:
    """The player to move has this aid for the rest of their turn. False if they are too late."""
    table = locked(table_id)
    if table.version == version and aid not in table.aids:
        table.aids.append(aid)
        table.revision += 1
        table.save()
    return table.version == version


def pause(tables: QuerySet[Table]) -> None:
    running = tables.filter(ended_at=None, paused_at=None)
    running.update(paused_at=timezone.now(), revision=F("revision") + 1)


def resume(tables: QuerySet[Table]) -> None:
    """Clocks go on from where they stopped."""
    now = _value(timezone.now())
    tables.exclude(paused_at=None).update(
        waiting_since=now + (F("waiting_since") - F("paused_at")),
        due_at=now + (F("due_at") - F("paused_at")),
        paused_at=None,
        revision=F("revision") + 1,
    )


def restart_clocks() -> None:
    """A table that somebody is changing is waited for alone, with no other held."""
    running = Table.objects.filter(ended_at=None, paused_at=None)
    ids = running.values_list("pk", flat=True)
    with transaction.atomic():
        free = sql.among(ids.select_for_update(no_key=True, skip_locked=True))
        _restart(running.filter(pk__in=free))
    for table_id in list(ids.exclude(pk__in=free)):
        with transaction.atomic():
            held = list(ids.filter(pk=table_id).select_for_update(no_key=True))
            _restart(running.filter(pk__in=held))


def _restart(running: QuerySet[Table]) -> None:
    now = _value(timezone.now())
    # A computer needs no more time, and on a slow server would be put off again and again.
    clocks = running.exclude(due_at=None).values_list("pk", "waiting_for", "computer_seats")
    timed = [pk for pk, waiting_for, computers in clocks if not set(waiting_for) & set(computers)]
    running.filter(pk__in=timed).update(
        due_at=now + (F("due_at") - F("waiting_since")), revision=F("revision") + 1
    )
    running.update(waiting_since=now)


@transaction.atomic
def skip_turn(table_id: int, seat: int, made_by: MadeBy) -> bool:
    """False if it is not that seat's turn."""
    table = locked(table_id)
    if seat not in table.waiting_for:
        return False
    position = store.read_history(table).latest()
    for move in table.rules.skipping_moves(position.view(seat), store.SECURE_RANDOM):
        position = _make_move(table, position, seat, move, made_by)
    return True


@transaction.atomic
def time_out(table_id: int) -> None:
    """If its time is up, end a team's game, or skip whoever any other table waits for."""
    table = locked(table_id)
    is_due = table.paused_at is None and table.due_at is not None and table.due_at <= timezone.now()
    if is_due and table.is_team:
        end_early(table_id, MadeBy.TIMEOUT)
    elif is_due and not set(table.waiting_for) & set(table.computer_seats):
        for seat in table.waiting_for:
            skip_turn(table_id, seat, MadeBy.TIMEOUT)


@transaction.atomic
def end_early(table_id: int, made_by: MadeBy = MadeBy.TEACHER) -> None:
    """End a table as it stands. One that has already ended stays as it is."""
    table = locked(table_id)
    if table.ended_at is None:
        _make_move(table, store.read_history(table).latest(), None, EARLY_ENDING, made_by)


def _make_move(
    table: Table, position: Position, seat: int | None, move: JsonObject, made_by: MadeBy
) -> Position:
    request = store.Request(f"{made_by}:{position.version}", seat, move, made_by)
    change = store.prepare(table, position, request)
    store.commit([change])
    transaction.on_commit(partial(store.announce, change.move))
    return change.position


def _value(moment: datetime) -> Value:
    return Value(moment, output_field=DateTimeField())
