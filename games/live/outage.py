"""Whether this process's database is away or refusing writes.

An outage begins with any failure, and ends when the tables' clocks have been restarted.
"""

import asyncio

from django import db

# Not a conflict or a mistake in a query, which say nothing about the database itself.
ERRORS = (db.OperationalError, db.InternalError, db.InterfaceError)

_is_on = False


def is_on() -> bool:
    return _is_on


def note(error: BaseException) -> None:
    global _is_on
    if isinstance(error, ERRORS):
        _is_on = True


async def watch_pool() -> None:
    """Drop all of PostgreSQL's dead connections at once, and ask for new ones.

    By itself the pool finds them one at a time, and waits twice as long after each.
    """
    if pool := getattr(db.connection, "pool", None):
        await asyncio.to_thread(pool.check)
        counts = pool.pop_stats()
        if counts.get("connections_lost") or counts.get("returns_bad"):
            note(db.OperationalError())


def end() -> None:
    global _is_on
    _is_on = False
