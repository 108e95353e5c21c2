"""Locks on the whole database. Each is an open connection, so it dies with its process."""

import logging
import os
import sqlite3
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from typing import Any
from zlib import crc32

import psycopg
from django.core.management.base import CommandError
from django.db import connection

logger = logging.getLogger(__name__)

# A worker outlives its server by a moment.
PATIENCE_SECONDS = 2
# Processes of different releases meet at these names, so they never change.
_IN_USE, _CHANGING = "in-use", "changing"


@cache
def hold_in_use() -> object:
    """Keeps restores and migrations out until this process ends. Any number may hold it."""
    lock = _lock(_IN_USE, is_shared=True)
    _wait_for(lock)
    if isinstance(lock, _AdvisoryLock):
        threading.Thread(target=lock.keep, name="lock", daemon=True).start()
    # The cache keeps it open.
    return lock


@contextmanager
def turn_to_change() -> Iterator[None]:
    """One process at a time decides whether to migrate, or restores."""
    with closing(_lock(_CHANGING, is_shared=False)) as lock:
        _wait_for(lock)
        yield


@contextmanager
def alone(to_do: str) -> Iterator[None]:
    with closing(_lock(_IN_USE, is_shared=False)) as lock:
        if not lock.take_within(PATIENCE_SECONDS):
            raise CommandError(
                f"Cannot {to_do} while Sumsleuth is using this database. Stop every server, "
                "worker and scheduler, let any backup finish, and try again."
            )
        yield


class _Lock(ABC):
    @abstractmethod
    def take(self) -> bool: ...

    @abstractmethod
    def close(self) -> None: ...

    def take_within(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not self.take():
            if time.monotonic() > deadline:
                return False
            time.sleep(0.1)
        return True


class _FileLock(_Lock):
    """An empty SQLite file, since SQLite has shared locks on every platform."""

    def __init__(self, name: str, is_shared: bool) -> None:
        path = f"{connection.settings_dict['NAME']}.{name}"
        self._file = sqlite3.connect(path, timeout=0, isolation_level=None)
        self._begin = "BEGIN" if is_shared else "BEGIN EXCLUSIVE"

    def take(self) -> bool:
        try:
            self._file.execute("PRAGMA journal_mode=MEMORY")
            self._file.execute(self._begin)
            self._file.execute("SELECT count(*) FROM sqlite_master")
        except sqlite3.OperationalError as error:
            self._file.rollback()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return False
        return True

    def close(self) -> None:
        self._file.close()


class _AdvisoryLock(_Lock):
    def __init__(self, name: str, is_shared: bool) -> None:
        self._key = crc32(f"sumsleuth {name}".encode())
        self._function = "pg_try_advisory_lock_shared" if is_shared else "pg_try_advisory_lock"
        self._address: dict[str, Any] = connection.get_connection_params()
        self._connect()

    def take(self) -> bool:
        answer = self._session.execute(f"SELECT {self._function}(%s)", [self._key])
        return answer.fetchone() == (True,)

    def close(self) -> None:
        self._session.close()

    def keep(self) -> None:
        """PostgreSQL forgets its locks when it restarts."""
        while True:
            time.sleep(0.5)
            with suppress(psycopg.Error):
                if self._session.broken:
                    self._connect()
                    if not self.take():
                        logger.error("Stopping, since the database is being restored or migrated.")
                        os._exit(1)
                self._session.execute("SELECT 1")

    def _connect(self) -> None:
        self._session = psycopg.connect(**self._address, autocommit=True)
        # Or a machine that lost power would hold its lock for hours.
        self._session.execute("SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 5")


def _lock(name: str, *, is_shared: bool) -> _Lock:
    kind = _FileLock if connection.vendor == "sqlite" else _AdvisoryLock
    return kind(name, is_shared)


def _wait_for(lock: _Lock) -> None:
    if not lock.take_within(5):
        print("Waiting for another process to finish migrating or restoring.", file=sys.stderr)
        lock.take_within(float("inf"))
