"""The scheduled jobs. Each is safe to run twice, and in two places at once."""

import time
from datetime import timedelta
from typing import Any

from celery import shared_task
from celery.signals import worker_ready

from classroom.integrations.lti import keys
from classroom.integrations.lti.actions import scores
from classroom.privacy.actions import retention, traces

TIDY_EVERY = timedelta(minutes=10)
SEND_SCORES_EVERY = timedelta(seconds=10)


@shared_task
def tidy_up() -> None:
    retention.clear_expired()
    keys.forget_replaced()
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


@shared_task
def send_scores(until: float | None = None) -> None:
    """It goes to the back of the queue between short runs, so that live reviews get their turn."""
    # Only until the timer sends the next, or a long backlog would fill the queue with these.
    until = until or time.time() + SEND_SCORES_EVERY.total_seconds()
    if scores.work_a_little() and time.time() < until:
        send_scores.delay(until)


@worker_ready.connect
def _keep_sending_scores(sender: Any, **kwargs: Any) -> None:
    sender.timer.call_repeatedly(SEND_SCORES_EVERY.total_seconds(), send_scores.delay)
