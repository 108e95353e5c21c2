"""Whether this process's database is away or refusing writes.

An outage begins with any failure, and ends when the tables' clocks have been restarted.
"""

from django import db

# Not a conflict or a mistake in a query, which say nothing about the database itself.
ERRORS = (db.OperationalError, db.InternalError, db.InterfaceError)

_is_on = False


def is_on() -> bool:
    return _is_on


def note(error: Exception) -> None:
    global _is_on
    if isinstance(error, ERRORS):
        _is_on = True


def end() -> None:
    global _is_on
    _is_on = False
