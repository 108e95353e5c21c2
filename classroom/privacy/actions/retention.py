"""Erasing what is older than the retention period, and what has served its purpose."""

import time
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from classroom.accounts import login_tries
from classroom.assignments import actions as assignments
from classroom.joining import throttle
from classroom.lessons.actions.sign_ins import SIGN_IN_LASTS, end_those_overdue
from classroom.models import (
    AssignedWork,
    Assignment,
    Attendance,
    ClassSession,
    Invitation,
    JoinRequest,
    School,
    Seat,
    SignIn,
    Student,
)
from classroom.privacy.actions import traces
from classroom.privacy.actions.erasing import delete_student, erase_lesson

# The worker does one task at a time, and a live lesson's reviews wait behind this one.
SECONDS_A_RUN = 2


def enforce() -> bool:
    """True if it stopped for time, and should be run again."""
    if settings.RETENTION_DAYS is None:
        return False
    stop_at = time.monotonic() + SECONDS_A_RUN
    has_erased = False
    for erase in _erasures(timezone.now() - timedelta(days=settings.RETENTION_DAYS)):
        erase()
        has_erased = True
        if time.monotonic() > stop_at:
            return True
    if has_erased:
        traces.wipe()
    return False


def in_force() -> str:
    """For whoever runs the server."""
    if settings.RETENTION_DAYS is None:
        return "until somebody erases it (SUMSLEUTH_RETENTION_DAYS is not set)"
    return f"for {settings.RETENTION_DAYS} days (SUMSLEUTH_RETENTION_DAYS)"


def _erasures(cutoff: datetime) -> Iterator[Callable[[], None]]:
    """Lessons come before students, since a student is inactive once they are in no lesson."""
    # Before any of its work goes, so that no score is ever worked out from a part of it.
    begun = Assignment.objects.filter(starts_on__lte=School.current().day_of(cutoff))
    for assignment in list(begun.order_by("pk")):
        yield partial(_erase_assignment, assignment)
    lessons = _old_lessons(cutoff)
    for session_id in list(lessons.order_by("started_at").values_list("pk", flat=True)):
        yield partial(erase_lesson, session_id, if_among=lessons)
    students = _long_gone(cutoff)
    for student in list(students.select_related("school_class").order_by("pk")):
        yield partial(delete_student, student, if_among=students)


def _erase_assignment(assignment: Assignment) -> None:
    assignments.delete(assignment)
    traces.note_erasure()


def _old_lessons(cutoff: datetime) -> QuerySet[ClassSession]:
    """One that was kept for another day, or left open, counts from when it was last used."""
    used = SignIn.objects.filter(Q(online_until__gte=cutoff) | Q(ended_at__gte=cutoff))
    return (
        ClassSession.objects.filter(started_at__lt=cutoff)
        .exclude(ended_at__gte=cutoff)
        .exclude(suspended_at__gte=cutoff)
        .exclude(paused_at__gte=cutoff)
        .exclude(Exists(used.filter(class_session=OuterRef("pk"))))
    )


def _long_gone(cutoff: datetime) -> QuerySet[Student]:
    has_attended = Exists(Attendance.objects.filter(student=OuterRef("pk")))
    has_work = Exists(Seat.objects.filter(credited_to=OuterRef("pk")))
    has_scores = Exists(AssignedWork.objects.filter(student=OuterRef("pk"), answers__gt=0))
    is_inactive = Q(~has_attended, ~has_work, ~has_scores, listed_at__lt=cutoff)
    return Student.objects.filter(Q(archived_at__lt=cutoff) | is_inactive)


def clear_expired() -> None:
    """These go whatever the retention period is."""
    now = timezone.now()
    SessionStore.clear_expired()
    end_those_overdue()
    Invitation.objects.filter(expires_at__lte=now).delete()
    # A lesson clears its join requests as it closes, but one with no bell can stay open for good.
    JoinRequest.objects.filter(made_at__lte=now - SIGN_IN_LASTS).delete()
    login_tries.forget_old_tries()
    throttle.forget_old_tries()
