"""How a process shows that it is running, wherever it runs."""

import threading
import time
from contextlib import suppress
from datetime import timedelta

from django import db
from django.utils import timezone

from classroom.models import Heartbeat

WEB, WORKER, SCHEDULER = "web", "worker", "scheduler"
EVERY_SECONDS = 15
SILENT_AFTER = timedelta(seconds=60)


def beat(role: str) -> None:
    Heartbeat.objects.bulk_create(
        [Heartbeat(role, timezone.now())],
        update_conflicts=True,
        unique_fields=["role"],
        update_fields=["at"],
    )


def keep_beating(role: str) -> None:
    """In a thread, so that a long task is not taken for a death."""

    def repeat() -> None:
        while True:
            # The missing beat is the report of this failure.
            with suppress(db.Error):
                try:
                    beat(role)
                finally:
                    db.connection.close()
            time.sleep(EVERY_SECONDS)

    threading.Thread(target=repeat, name="heartbeat", daemon=True).start()


def silence_of(role: str) -> timedelta | None:
    """None if it has never been heard."""
    last = Heartbeat.objects.filter(role=role).first()
    return None if last is None else max(timezone.now() - last.at, timedelta())
