"""Turning a student's reviews into one summary a lesson.

Evidence is always taken in the order of play, from the last summary that still holds, so the
order in which tasks ran cannot change a result.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from django.db import transaction

from analytics.learning.evidence import Evidence, Finding
from analytics.learning.tracking import LessonResult, Tracker
from analytics.models import ExerciseReview, Review, StaleMark, Summary
from classroom.common.locks import classes_of, locking
from games.engine.api import JsonObject

_RESULT = ("counts", "loads", "levels", "patterns")


class _Mark(NamedTuple):
    pk: int
    held_at: datetime
    session_id: int
    since: datetime | None


class _Row(NamedTuple):
    """A reviewed move or exercise. Rows sort in the order of play."""

    held_at: datetime
    session_id: int
    at: datetime
    is_exercise: bool
    pk: int
    student_id: int
    evidence: JsonObject


def stale_students() -> list[int]:
    return list(StaleMark.objects.order_by("student").values_list("student", flat=True).distinct())


def summarize(student_ids: Sequence[int]) -> None:
    """A mark that comes meanwhile stays for the next time."""
    marks: dict[int, list[_Mark]] = defaultdict(list)
    fields = ("pk", "class_session__started_at", "class_session", "since")
    for student_id, *mark in StaleMark.objects.filter(student__in=student_ids).values_list(
        "student", *fields
    ):
        marks[student_id].append(_Mark(*mark))
    if not marks:
        return
    starts = {student_id: min(mark.held_at for mark in own) for student_id, own in marks.items()}
    outdated = defaultdict(list)
    for summary in Summary.objects.filter(student__in=marks, held_at__gte=min(starts.values())):
        if summary.held_at >= starts[summary.student_id]:
            outdated[summary.student_id].append(summary)
    growing = {each: outdated[each][0] for each in marks if _only_grew(outdated[each], marks[each])}
    fresh = _carried_on(list(growing.values()))
    for student_id in marks.keys() - growing.keys():
        fresh += _from_the_start(student_id, starts[student_id])
    _replace(marks, [summary.pk for each in outdated.values() for summary in each], fresh)


def mark_all_stale() -> None:
    lessons = Summary.objects.values_list("student", "class_session")
    StaleMark.objects.bulk_create(
        StaleMark(student_id=student_id, class_session_id=session_id)
        for student_id, session_id in lessons
    )


def _only_grew(outdated: list[Summary], marks: list[_Mark]) -> bool:
    """Whether all that changed comes after the end of the student's last summary."""
    if len(outdated) != 1 or (through := outdated[0].through) is None:
        return False
    is_same_lesson = all(mark.session_id == outdated[0].class_session_id for mark in marks)
    return is_same_lesson and all(mark.since and mark.since > through for mark in marks)


def _carried_on(summaries: list[Summary]) -> list[Summary]:
    if not summaries:
        return []
    rows = defaultdict(list)
    for row in _rows(
        min(each.through for each in summaries if each.through),
        student__in=[each.student_id for each in summaries],
        class_session__in={each.class_session_id for each in summaries},
    ):
        rows[row.student_id, row.session_id].append(row)
    for summary in summaries:
        own = rows[summary.student_id, summary.class_session_id]
        so_far = LessonResult(*(getattr(summary, name) for name in _RESULT))
        later = [row for row in own if summary.through and row.at > summary.through]
        _take(summary, Tracker.from_json(summary.tracker), later, so_far)
    return summaries


def _from_the_start(student_id: int, held_at: datetime) -> list[Summary]:
    earlier = Summary.objects.filter(student=student_id, held_at__lt=held_at)
    last = earlier.order_by("held_at", "class_session").values_list("tracker", flat=True).last()
    tracker = Tracker.from_json(last) if last else Tracker()
    rows = _rows(None, student=student_id, class_session__started_at__gte=held_at)
    fresh = []
    for (at, session_id), in_lesson in groupby(rows, key=lambda row: (row.held_at, row.session_id)):
        fresh.append(Summary(student_id=student_id, class_session_id=session_id, held_at=at))
        _take(fresh[-1], tracker, list(in_lesson))
    return fresh


def _take(
    summary: Summary, tracker: Tracker, rows: list[_Row], so_far: LessonResult | None = None
) -> None:
    result = tracker.take_lesson(_evidence_in(rows), so_far)
    for name in _RESULT:
        setattr(summary, name, getattr(result, name))
    summary.tracker = tracker.as_json()
    summary.through = rows[-1].at if rows else summary.through


def _evidence_in(rows: Iterable[_Row]) -> Iterable[Evidence]:
    return ({key: Finding(*finding) for key, finding in row.evidence.items()} for row in rows)


def _rows(after: datetime | None, **which: Any) -> list[_Row]:
    rows = []
    for model, time in ((Review, "move__made_at"), (ExerciseReview, "exercise__done_at")):
        reviews = model.objects.filter(**which, **({f"{time}__gt": after} if after else {}))
        fields = ("class_session__started_at", "class_session", time, "pk", "student", "evidence")
        for held_at, session_id, at, *rest in reviews.values_list(*fields):
            rows.append(_Row(held_at, session_id, at, model is ExerciseReview, *rest))
    return sorted(rows)


def _replace(marks: dict[int, list[_Mark]], outdated: list[int], fresh: list[Summary]) -> None:
    answered = [mark.pk for own in marks.values() for mark in own]
    with locking(*classes_of(marks.keys())):
        removed, _ = StaleMark.objects.filter(pk__in=answered).delete()
        if removed < len(answered):
            # Another worker was quicker with some of them. The rest keep their marks.
            transaction.set_rollback(True)
            return
        Summary.objects.filter(pk__in=outdated).delete()
        Summary.objects.bulk_create(fresh)
