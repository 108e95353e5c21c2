"""Reading a whole school's rows cheaply: the database packs those of each group into one JSON text.

A text can be compared with the last one without being parsed. And the database does the work
without the GIL, for which a cursor would wait at each row.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any

import orjson
from django.db.models import Aggregate, QuerySet, TextField

Packed = QuerySet[Any, tuple[int, str]]


class _JsonRows(Aggregate):
    template = "JSON_GROUP_ARRAY(JSON_ARRAY(%(expressions)s))"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        template = "JSON_AGG(JSON_BUILD_ARRAY(%(expressions)s))::text"
        return self.as_sql(compiler, connection, template=template)


def rows_by(found: QuerySet[Any], group: str, *columns: Any) -> Packed:
    """For each id of `group`, a JSON list of rows in no order."""
    texts: Packed = found.values_list(group).annotate(json_rows=_JsonRows(*columns)).order_by()
    return texts


def students_by_class(students: QuerySet[Any], class_ids: Any, *columns: str) -> Packed:
    """A class can come twice: for those whose first class it is, and for the others."""
    first = rows_by(students.filter(school_class__in=class_ids), "school_class", *columns)
    other = rows_by(students.filter(other_classes__in=class_ids), "other_classes", *columns)
    return first.union(other, all=True)


def by_group(texts: Iterable[tuple[int, str]]) -> dict[int, str]:
    """A group with no rows gives "[]", and one that comes twice gives one list."""
    found: dict[int, str] = defaultdict(lambda: "[]")
    for group, text in sorted(texts):
        found[group] = f"{found[group][:-1]},{text[1:]}" if group in found else text
    return found


def as_time(value: str) -> datetime:
    """SQLite's times are in UTC, and do not say so."""
    return datetime.fromisoformat(value) if "T" in value else datetime.fromisoformat(value + "Z")


def as_json(value: Any) -> Any:
    """SQLite gives a JSON column as text."""
    return orjson.loads(value) if isinstance(value, str) else value
