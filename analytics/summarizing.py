"""Turning a student's reviews into one summary a lesson.

Evidence is always taken in the order of play, from the last summary that still holds, so the
order in which tasks ran cannot change a result.
"""

from collections.abc import Iterable
from datetime import datetime
from heapq import merge
from itertools import groupby
from typing import Any

from django.db import transaction

from analytics.learning.evidence import Finding
from analytics.learning.tracking import Tracker
from analytics.models import ExerciseReview, Review, StaleMark, Summary
from classroom.models import Student


def stale_students() -> list[int]:
    return list(StaleMark.objects.order_by("student").values_list("student", flat=True).distinct())


@transaction.atomic
def summarize(student_id: int) -> None:
    # One summarizer a student at a time. A mark that comes meanwhile stays for the next.
    Student.objects.select_for_update(no_key=True).filter(pk=student_id).first()
    marks = StaleMark.objects.filter(student=student_id)
    marked = dict(marks.values_list("pk", "class_session__started_at"))
    if not marked:
        return
    since = min(marked.values())
    summaries = Summary.objects.filter(student=student_id)
    last = summaries.filter(held_at__lt=since).order_by("held_at", "class_session").last()
    tracker = Tracker.from_json(last.tracker) if last else Tracker()

    fresh = []
    for (held_at, session_id), in_lesson in groupby(
        _evidence(student_id, since), key=lambda row: row[:2]
    ):
        result = tracker.take_lesson(
            {key: Finding(*finding) for key, finding in row[3].items()} for row in in_lesson
        )
        where = {"student_id": student_id, "class_session_id": session_id, "held_at": held_at}
        fresh.append(Summary(**where, **vars(result), tracker=tracker.as_json()))
    summaries.filter(held_at__gte=since).delete()
    Summary.objects.bulk_create(fresh)
    marks.filter(pk__in=marked).delete()


def _evidence(student_id: int, since: datetime) -> Iterable[tuple[Any, ...]]:
    """Rows of the lesson's time and id, the time of a move or an exercise, and its evidence."""
    theirs = {"student": student_id, "class_session__started_at__gte": since}
    lesson = ("class_session__started_at", "class_session")
    moves = Review.objects.filter(**theirs).order_by(*lesson, "move__table", "move__number")
    exercises = ExerciseReview.objects.filter(**theirs).order_by(*lesson, "exercise__done_at", "pk")
    return merge(
        moves.values_list(*lesson, "move__made_at", "evidence"),
        exercises.values_list(*lesson, "exercise__done_at", "evidence"),
        key=lambda row: row[:3],
    )


def mark_all_stale() -> None:
    lessons = Summary.objects.values_list("student", "class_session")
    StaleMark.objects.bulk_create(
        StaleMark(student_id=student_id, class_session_id=session_id)
        for student_id, session_id in lessons
    )
