"""Turning a database's or a disk's failure into one line that says what to do."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django import db
from django.core.management.base import CommandError

# Django wraps only the errors of its own cursors.
DATABASE_ERRORS = (db.Error, sqlite3.Error, psycopg.Error)

_CURES = {
    "disk is full": "Free some space on its disk.",
    "No space left": "Free some space on its disk.",
    "disk I/O error": "Check that its disk has space, and is not failing.",
    "readonly": "Let this user write to the data folder and every file in it.",
    "unable to open": "Let this user write to the data folder and every file in it.",
    "read-only": "Name a database that takes writes, not a replica.",
    "malformed": "It is damaged: put a backup in its place with `restore FILE`.",
    "not a database": "It is damaged: put a backup in its place with `restore FILE`.",
    "permission denied": "Make the user in DATABASE_URL the owner of the database.",
    "does not exist": "Check its user and name, and create them in PostgreSQL if they are new.",
    "password": "Check its user and password. Write a sign such as @ or / as %40 or %2F.",
    "connection": "Check that PostgreSQL is running at that host and port.",
}


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except DATABASE_ERRORS as error:
        cure = next((cure for sign, cure in _CURES.items() if sign in str(error)), "")
        problem = f"The database at {whereabouts()} cannot be used: {first_line(error)}"
        raise CommandError(f"{problem}. {cure}".strip()) from error


def whereabouts() -> str:
    """The URL itself is never shown, since it may hold a password."""
    is_embedded = db.connection.vendor == "sqlite"
    return str(db.connection.settings_dict["NAME"]) if is_embedded else "DATABASE_URL"


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")
