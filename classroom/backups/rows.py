"""Whole tables out of and into either database, a batch at a time and past the models."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import islice
from typing import Any

from django import db
from django.db import connection

from classroom.backups import schema
from classroom.backups.archive import Row, StoredTable

BATCH = 1000


@contextmanager
def snapshot() -> Iterator[None]:
    """Not `atomic`, which on SQLite takes the write lock and would hold up play."""
    begin = "BEGIN" if _is_sqlite() else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            with suppress(db.Error):
                cursor.execute("ROLLBACK")


def batches_of(table: str, columns: dict[str, str]) -> Iterator[list[Any]]:
    # JSON goes as its text, which keeps a JSON null apart from no value.
    chosen = [
        f"CAST({_quoted(name)} AS text)" if kind == "JSONField" else _quoted(name)
        for name, kind in columns.items()
    ]
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(chosen)} FROM {_quoted(table)}")
        while batch := cursor.fetchmany(BATCH):
            yield batch


def last_id_of(table: str) -> int | None:
    with connection.cursor() as cursor:
        if _is_sqlite():
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute("SELECT pg_sequence_last_value(%s)", [_sequence_of(table)])
        last_id: int | None = cursor.fetchone()[0]
    return last_id


def fill(table: StoredTable, rows: Iterable[Row]) -> None:
    name, columns = _quoted(table.name), ", ".join(map(_quoted, table.columns))
    with connection.cursor() as cursor:
        if _is_sqlite():
            gaps = ", ".join(["%s"] * len(table.columns))
            insert = f"INSERT INTO {name} ({columns}) VALUES ({gaps})"
            spelled = _with_sqlite_times(table, rows)
            # Given them all at once, Django would keep every row in memory.
            while batch := list(islice(spelled, BATCH)):
                cursor.executemany(insert, batch)
        else:
            with cursor.copy(f"COPY {name} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
    if table.last_id:
        _set_last_id(table.name, table.last_id)


def _set_last_id(table: str, last_id: int) -> None:
    with connection.cursor() as cursor:
        if _is_sqlite():
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last_id])
        else:
            cursor.execute("SELECT setval(%s, %s)", [_sequence_of(table), last_id])


def _with_sqlite_times(table: StoredTable, rows: Iterable[Row]) -> Iterator[Row]:
    """SQLite compares times as text, so they must be spelled just as Django spells them."""
    kinds = schema.columns_of(table.name)
    places = [place for place, name in enumerate(table.columns) if kinds[name] == "DateTimeField"]
    spelled = connection.ops.adapt_datetimefield_value
    for row in rows:
        for place in places:
            if row[place] is not None:
                row[place] = spelled(datetime.fromisoformat(row[place]))
        yield row


def _sequence_of(table: str) -> str | None:
    with connection.cursor() as cursor:
        sequences = connection.introspection.get_sequences(cursor, table)
    return _quoted(sequences[0]["name"]) if sequences else None


def _is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)
