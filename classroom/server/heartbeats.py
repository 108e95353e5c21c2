"""How a process shows that it is doing its work, wherever it runs."""

from contextlib import suppress
from datetime import timedelta

from django import db
from django.utils import timezone

from classroom.models import Heartbeat

WEB, WORKER, SCHEDULER = "web", "worker", "scheduler"
EVERY = timedelta(seconds=15)
SILENT_AFTER = timedelta(seconds=60)


def beat(role: str) -> None:
    Heartbeat.objects.bulk_create(
        [Heartbeat(role, timezone.now())],
        update_conflicts=True,
        unique_fields=["role"],
        update_fields=["at"],
    )


def beat_if_due(role: str) -> None:
    """For a process that has just done some of its work. It may call this as often as it likes."""
    # The missing beat is the report of this failure.
    with suppress(db.Error):
        silence = silence_of(role)
        if silence is None or silence >= EVERY:
            beat(role)


def silence_of(role: str) -> timedelta | None:
    """None if it has never been heard."""
    last = Heartbeat.objects.filter(role=role).first()
    return None if last is None else max(timezone.now() - last.at, timedelta())
