import logging
from collections.abc import Iterable
from typing import Any

from celery import shared_task
from celery.signals import worker_ready

from analytics.exercise_reviewing import pending, review_exercise
from analytics.models import Progress
from analytics.reviewing import review_table, reword_table, tables_behind
from analytics.summarizing import stale_students, summarize
from games.models import Table

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 20
# Few enough that a live lesson's reviews never wait long behind them.
REWORDED_A_SWEEP = 10


@shared_task
def review_tables(table_ids: list[int]) -> None:
    _analyze(tables_behind().filter(pk__in=table_ids))


@shared_task
def review_backlog() -> None:
    """Review whatever was played while the worker or the broker was down."""
    _analyze(tables_behind())
    _reword_some()


@worker_ready.connect
def _keep_sweeping(sender: Any, **kwargs: Any) -> None:
    review_backlog.delay()
    sender.timer.call_repeatedly(SWEEP_SECONDS, review_backlog.delay)


def _analyze(tables: Iterable[Table]) -> None:
    # One bad game must block no other. The next sweep tries it again.
    for table in tables:
        try:
            review_table(table)
        except Exception:
            logger.exception("Table %s could not be reviewed.", table.pk)
    for exercise_id in list(pending().values_list("pk", flat=True)):
        try:
            review_exercise(exercise_id)
        except Exception:
            logger.exception("Exercise %s could not be reviewed.", exercise_id)
    for student_id in stale_students():
        try:
            summarize(student_id)
        except Exception:
            logger.exception("Student %s could not be summarized.", student_id)


def _reword_some() -> None:
    waiting = Progress.objects.filter(needs_rewording=True).select_related("table")
    for progress in waiting.order_by("-table")[:REWORDED_A_SWEEP]:
        try:
            reword_table(progress.table)
        except Exception:
            # It is not tried again, or it would keep the older tables waiting.
            logger.exception("Table %s keeps its reviews as they were worded.", progress.pk)
        waiting.filter(pk=progress.pk).update(needs_rewording=False)
