"""The scheduled job. It is safe to run twice, and in two places at once."""

from datetime import timedelta
from typing import Any

from celery import shared_task
from celery.signals import worker_ready

from classroom.privacy.actions import retention, traces

TIDY_EVERY = timedelta(minutes=10)


@shared_task
def tidy_up() -> None:
    retention.clear_expired()
    if retention.enforce():
        tidy_up.delay()
    else:
        traces.finish_wiping()


def keep_schedule(sender: Any, **kwargs: Any) -> None:
    """For the worker that `serve` starts, which has no `scheduler` beside it."""
    sender.timer.call_repeatedly(TIDY_EVERY.total_seconds(), tidy_up.delay)


@worker_ready.connect
def _tidy_at_start(**kwargs: Any) -> None:
    # A laptop may never stay on for long.
    tidy_up.delay()
