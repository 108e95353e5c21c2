import logging
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from celery import current_app, shared_task
from celery.signals import worker_ready
from django.db.models import F, QuerySet

from analytics.exercise_reviewing import pending, review_exercises
from analytics.models import Progress
from analytics.reviewing import review_moves, reword_table, tables_behind
from analytics.summarizing import stale_students, summarize
from classroom.server import heartbeats
from games.models import Table

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 20
# Each batch is one transaction, and must be short: on SQLite, moves wait for it.
MOVES_A_BATCH = 30
EXERCISES_A_BATCH = 30
STUDENTS_A_BATCH = 20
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


def _analyze(tables: QuerySet[Table]) -> None:
    behind = tables.order_by("pk").values_list("pk", F("unreviewed"))
    for table_ids in _in_batches(behind, MOVES_A_BATCH):
        _each_or_alone(review_moves, table_ids, "Table %s could not be reviewed.")
        _show_progress()
    waiting = ((each, 1) for each in list(pending().values_list("pk", flat=True)))
    for exercise_ids in _in_batches(waiting, EXERCISES_A_BATCH):
        _each_or_alone(review_exercises, exercise_ids, "Exercise %s could not be reviewed.")
        _show_progress()
    for student_ids in _in_batches(((each, 1) for each in stale_students()), STUDENTS_A_BATCH):
        _each_or_alone(summarize, student_ids, "Student %s could not be summarized.")
        _show_progress()
    _show_progress()


def _show_progress() -> None:
    """The worker's only heartbeat, so that one which takes no tasks, or hangs in one, falls silent.

    The sweeps keep an idle worker heard, and each batch keeps a busy one heard.
    """
    if current_app.current_worker_task:
        heartbeats.beat_if_due(heartbeats.WORKER)


def _in_batches(sizes: Iterable[tuple[int, int]], most: int) -> Iterator[list[int]]:
    batch: list[int] = []
    total = 0
    for its_id, size in sizes:
        batch.append(its_id)
        total += size
        if total >= most:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _each_or_alone(work: Callable[[list[int]], None], ids: list[int], complaint: str) -> None:
    """One bad game must block no other. The next sweep tries it again."""
    try:
        work(ids)
    except Exception:
        if len(ids) == 1:
            logger.exception(complaint, ids[0])
            return
        for each in ids:
            _each_or_alone(work, [each], complaint)


def _reword_some() -> None:
    waiting = Progress.objects.filter(needs_rewording=True)
    for progress in waiting.order_by("-table")[:REWORDED_A_SWEEP]:
        try:
            reword_table(progress.pk)
        except Exception:
            # It is not tried again, or it would keep the older tables waiting.
            logger.exception("Table %s keeps its reviews as they were worded.", progress.pk)
        waiting.filter(pk=progress.pk).update(needs_rewording=False)
