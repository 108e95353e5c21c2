"""The two statements that store a move. Through the ORM they cost more than all the rest of it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import orjson
from django.db import connections

from games.models import Move, Table

_MOVE_COLUMNS = [field.attname for field in Move._meta.concrete_fields if not field.primary_key]
_INSERT_MOVE = (
    f"INSERT INTO {Move._meta.db_table} ({', '.join(_MOVE_COLUMNS)}) "
    f"VALUES ({', '.join(['%s'] * len(_MOVE_COLUMNS))})"
)


def update_tables(updates: Sequence[tuple[int, int, dict[str, Any]]]) -> int:
    """Each is an id, a revision and the same fields' values. Gives how many had that revision."""
    assignments = ", ".join(f"{name} = %s" for name in updates[0][2])
    statement = f"UPDATE {Table._meta.db_table} SET {assignments} WHERE id = %s AND revision = %s"
    return _run(statement, [[*fields.values(), pk, revision] for pk, revision, fields in updates])


def insert_moves(moves: Sequence[Move]) -> None:
    _run(_INSERT_MOVE, [[getattr(move, name) for name in _MOVE_COLUMNS] for move in moves])


def _run(statement: str, rows: list[list[Any]]) -> int:
    connection = connections["default"]
    is_sqlite = connection.vendor == "sqlite"
    for row in rows:
        for index, value in enumerate(row):
            if isinstance(value, (dict, list, tuple)):
                row[index] = orjson.dumps(value).decode()
            elif is_sqlite and isinstance(value, datetime):
                # As Django writes it: in UTC, with no offset.
                row[index] = str(value).removesuffix("+00:00")
    with connection.cursor() as cursor:
        cursor.executemany(statement, rows)
        return int(cursor.rowcount)
