"""Telling the worker of new moves. Play never waits for the broker, so a thread does."""

import logging
import threading
import time
from functools import partial
from queue import SimpleQueue
from typing import Any

from django.db import transaction

from analytics.tasks import review_tables

logger = logging.getLogger(__name__)

# The tables that move within this time share one task.
GATHER_SECONDS = 0.5

# None stands for an exercise. Every task reviews all of those that wait.
_moved: SimpleQueue[int | None] = SimpleQueue()
_started = threading.Lock()


def request_review(table_id: int | None, **kwargs: Any) -> None:
    _moved.put(table_id)
    if _started.acquire(blocking=False):
        threading.Thread(target=_send_tasks, name="review-requests", daemon=True).start()


def request_review_on_commit(table_id: int | None = None, **kwargs: Any) -> None:
    transaction.on_commit(partial(request_review, table_id))


def _send_tasks() -> None:
    while True:
        table_ids = {_moved.get()}
        time.sleep(GATHER_SECONDS)
        while not _moved.empty():
            table_ids.add(_moved.get())
        try:
            review_tables.delay(sorted(each for each in table_ids if each is not None))
        except Exception as error:
            logger.warning("The broker took no task; the worker's sweep will catch up: %r", error)
