"""Fair turns at SQLite's one write lock, among the threads of a process.

SQLite keeps no queue: whoever finds it locked sleeps for ever longer, up to 100 ms. So pages that
write one after another could keep the moves of a whole school waiting.
"""

import threading
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper

# Held by the one thread that is waiting for SQLite. Whoever has just committed queues behind it.
_next_in_line = threading.Lock()


def queue_for_sqlite(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if connection.vendor == "sqlite" and _begin_in_turn not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _begin_in_turn)


def _begin_in_turn(
    execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    if not sql.startswith("BEGIN"):
        return execute(sql, params, many, context)
    patience = context["connection"].settings_dict["OPTIONS"]["timeout"]
    if not _next_in_line.acquire(timeout=patience):
        raise OperationalError("database is locked")
    try:
        return execute(sql, params, many, context)
    finally:
        _next_in_line.release()
