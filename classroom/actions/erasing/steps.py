import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from classroom.actions.locks import locking


@contextmanager
def small_step(*class_ids: int) -> Iterator[None]:
    """One transaction of many. SQLite has no queue of writers, so moves need a gap after it."""
    with locking(*class_ids):
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(time.monotonic() - began)
