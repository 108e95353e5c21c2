"""The SQL of live play, which hands the database many rows as one JSON text.

Through the ORM, storing a move would cost more than all the rest of it. And a statement for each
row would wait for the GIL each time.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

import orjson
from django.db import connection
from django.db.models.expressions import RawSQL

from games.models import Move, Table

Row = dict[str, Any]

_TABLES = Table._meta.db_table
_MOVES = Move._meta.db_table


def update_tables(rows: Sequence[Row]) -> int:
    """Each has an id, a revision and the same new values. Gives how many were updated.

    One whose revision has changed is left out, and so, among several, is one that is locked.
    """
    changed = [name for name in rows[0] if name not in ("id", "revision")]
    assignments = ", ".join(f"{name} = given.{name}" for name in changed)
    given = _select_given(_TABLES, rows[0])
    if connection.vendor == "postgresql" and len(rows) > 1:
        # To wait for one table while holding another could deadlock with a teacher's action.
        given += f" JOIN {_TABLES} held USING (id) FOR NO KEY UPDATE OF held SKIP LOCKED"
    return _run(
        f"UPDATE {_TABLES} AS stored SET {assignments} FROM ({given}) AS given "
        "WHERE stored.id = given.id AND stored.revision = given.revision",
        rows,
    )


def insert_moves(rows: Sequence[Row]) -> None:
    _run(f"INSERT INTO {_MOVES} ({', '.join(rows[0])}) {_select_given(_MOVES, rows[0])}", rows)


def tables_by_id(ids: Iterable[int]) -> dict[int, Table]:
    wanted = among(ids)
    found = Table.objects.raw(f"SELECT * FROM {_TABLES} WHERE id IN ({wanted.sql})", wanted.params)
    return {table.pk: table for table in found}


def moves_after(known: Iterable[tuple[int, int]]) -> Iterable[Move]:
    """For each table's id, the moves after that number."""
    rows = [{"table_id": table_id, "number": number} for table_id, number in known]
    given = _select_given(_MOVES, rows[0])
    is_later = "later.table_id = given.table_id AND later.number > given.number"
    # Each wording keeps its planner from scanning all the moves.
    if connection.vendor == "postgresql":
        later = f"LATERAL (SELECT * FROM {_MOVES} AS later WHERE {is_later} OFFSET 0) AS later"
    else:
        later = f"{_MOVES} AS later WHERE {is_later}"
    statement = f"SELECT later.* FROM ({given}) AS given CROSS JOIN {later}"
    return Move.objects.raw(statement, [orjson.dumps(rows).decode()])


def among(ids: Iterable[int]) -> RawSQL:
    """For `pk__in`, which takes 10 ms to compile each thousand ids of a plain list."""
    text = orjson.dumps(list(ids)).decode()
    if connection.vendor == "postgresql":
        return RawSQL("SELECT value::bigint FROM jsonb_array_elements(%s)", [text])
    return RawSQL("SELECT value FROM json_each(%s)", [text])


def _select_given(table: str, columns: Iterable[str]) -> str:
    if connection.vendor == "postgresql":
        values = ", ".join(f"each.{name}" for name in columns)
        return f"SELECT {values} FROM jsonb_populate_recordset(NULL::{table}, %s) AS each"
    values = ", ".join(f"json_extract(value, '$.{name}') AS {name}" for name in columns)
    return f"SELECT {values} FROM json_each(%s)"


def _run(statement: str, rows: Sequence[Row]) -> int:
    if connection.vendor == "postgresql":
        text = orjson.dumps(rows)
    else:
        text = orjson.dumps(rows, _as_in_sqlite, orjson.OPT_PASSTHROUGH_DATETIME)
    with connection.cursor() as cursor:
        cursor.execute(statement, [text.decode()])
        return int(cursor.rowcount)


def _as_in_sqlite(moment: datetime) -> str:
    """As Django writes it: in UTC, with no offset."""
    return str(moment).removesuffix("+00:00")
