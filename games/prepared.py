"""Queries that the ORM writes once, for the paths that a whole school takes every second.

The ORM spends several times as long on writing a query's SQL as the database does on running it.
"""

from collections.abc import Callable, Collection
from copy import copy
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, QuerySet
from django.db.models.expressions import RawSQL

from games.sql import among

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

_TIME: "DateTimeField[datetime, datetime]" = DateTimeField()


@dataclass(frozen=True)
class _Argument:
    position: int


class _Statement(NamedTuple):
    queryset: QuerySet[Any]
    compiler: Any
    sql: str
    parameters: tuple[Any, ...]


class prepared(Generic[Arguments, Row]):
    """Decorates a function that makes a queryset. Calling it then gives the rows.

    The function runs only once, with placeholders for its arguments, so it can only hand them to
    the queryset. They are numbers, strings, days, times, or collections of ids for an `__in`.
    """

    def __init__(self, make_queryset: Callable[Arguments, QuerySet[Any, Row]]) -> None:
        self._make_queryset: Callable[..., QuerySet[Any, Row]] = make_queryset
        self._statement: _Statement | None = None

    def __call__(self, *values: Arguments.args, **unused: Arguments.kwargs) -> list[Row]:
        if self._statement is None:
            self._statement = self._prepare(values)
        queryset, compiler, sql, parameters = self._statement
        connection = connections[DEFAULT_DB_ALIAS]
        filled = [
            _for_database(values[each.position], connection) if type(each) is _Argument else each
            for each in parameters
        ]
        # Each run has copies of its own, since several threads share the statement.
        compiler = copy(compiler)
        compiler.connection = connection
        compiler.as_sql = lambda: (sql, filled)
        run: Any = queryset.all()
        run.query.get_compiler = lambda *_, **__: compiler
        return list(run)

    def first(self, *values: Arguments.args, **unused: Arguments.kwargs) -> Row | None:
        return next(iter(self(*values, **unused)), None)

    def _prepare(self, values: tuple[Any, ...]) -> _Statement:
        placeholders = [_placeholder(position, value) for position, value in enumerate(values)]
        one, other = (_compile(self._make_queryset(*placeholders)) for _ in range(2))
        # As text, since PostgreSQL's wrappers of JSON values are never equal.
        if repr(one.parameters) != repr(other.parameters):
            raise TypeError("What changes, such as the time, must be an argument of the query.")
        return one


def _compile(queryset: QuerySet[Any]) -> _Statement:
    compiler = queryset.all().query.get_compiler(DEFAULT_DB_ALIAS)
    sql, parameters = compiler.as_sql()
    converters = compiler.get_converters(
        [each[0] for each in compiler.select[: compiler.col_count]]
    )
    compiler.get_converters = lambda _: converters
    return _Statement(queryset, compiler, sql, tuple(parameters))


def _placeholder(position: int, value: object) -> RawSQL:
    return RawSQL(among([]).sql if _is_ids(value) else "%s", [_Argument(position)])


def _is_ids(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str)


def _for_database(value: Any, connection: Any) -> Any:
    if isinstance(value, datetime):
        return _TIME.get_db_prep_value(value, connection)
    if isinstance(value, date):
        return connection.ops.adapt_datefield_value(value)
    return orjson.dumps(list(value)).decode() if _is_ids(value) else value
