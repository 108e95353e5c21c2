"""Erasing what is older than the retention period, and what has served its purpose."""

import time
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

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
    PlatformInvitation,
    School,
    Seat,
    SignIn,
    SpentNonce,
    Student,
    UnmatchedMember,
)
from classroom.privacy.actions import traces
from classroom.privacy.actions.erasing import delete_student, erase_lesson
from classroom.school import log
from classroom.substitutes import actions as substitutes

# The worker does one task at a time, and a live lesson's reviews wait behind this one.
SECONDS_A_RUN = 2
# Far longer than anything of a launch works.
NONCES_KEPT = timedelta(days=1)
UNMATCHED_KEPT = timedelta(days=30)


def enforce() -> bool:
    """True if it stopped for time, and should be run again."""
    days = School.current().retention_days
    if days is None:
        return False
    stop_at = time.monotonic() + SECONDS_A_RUN
    has_erased = False
    for erase in _erasures(timezone.now() - timedelta(days=days)):
        erase()
        has_erased = True
        if time.monotonic() > stop_at:
            return True
    if has_erased:
        traces.wipe()
    return False


def in_force() -> str:
    """For whoever runs the server."""
    days = School.current().retention_days
    if days is None:
        return "until somebody erases it (no retention period is set)"
    source = "SUMSLEUTH_RETENTION_DAYS" if settings.RETENTION_DAYS else "an administrator's choice"
    return f"for {days} days ({source})"


class Losses(NamedTuple):
    lessons: int
    assignments: int
    students: int


def losses_at(days: int) -> Losses:
    """What a period of that length would erase now."""
    cutoff = timezone.now() - timedelta(days=days)
    lessons, begun = _old_lessons(cutoff), _old_assignments(cutoff)
    kept_lessons = ClassSession.objects.exclude(pk__in=lessons)
    students = _long_gone(cutoff, kept_lessons, Assignment.objects.exclude(pk__in=begun))
    return Losses(lessons.count(), begun.count(), students.count())


def _erasures(cutoff: datetime) -> Iterator[Callable[[], None]]:
    """Lessons come before students, since a student is inactive once they are in no lesson."""
    # Before any of its work goes, so that no score is ever worked out from a part of it.
    for assignment in list(_old_assignments(cutoff).order_by("pk")):
        yield partial(_erase_assignment, assignment)
    lessons = _old_lessons(cutoff)
    for session_id in list(lessons.order_by("started_at").values_list("pk", flat=True)):
        yield partial(erase_lesson, session_id, if_among=lessons)
    students = _long_gone(cutoff, ClassSession.objects.all(), Assignment.objects.all())
    for student in list(students.select_related("school_class").order_by("pk")):
        yield partial(delete_student, student, if_among=students)


def _erase_assignment(assignment: Assignment) -> None:
    assignments.delete(assignment)
    traces.note_erasure()


def _old_assignments(cutoff: datetime) -> QuerySet[Assignment]:
    return Assignment.objects.filter(starts_on__lte=School.current().day_of(cutoff))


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


def _long_gone(
    cutoff: datetime, kept_lessons: QuerySet[ClassSession], kept_assignments: QuerySet[Assignment]
) -> QuerySet[Student]:
    attendances = Attendance.objects.filter(class_session__in=kept_lessons)
    seats = Seat.objects.filter(table__in_session__class_session__in=kept_lessons)
    works = AssignedWork.objects.filter(assignment__in=kept_assignments, answers__gt=0)
    has_attended = Exists(attendances.filter(student=OuterRef("pk")))
    has_work = Exists(seats.filter(credited_to=OuterRef("pk")))
    has_scores = Exists(works.filter(student=OuterRef("pk")))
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
    PlatformInvitation.objects.filter(expires_at__lte=now).delete()
    SpentNonce.objects.filter(spent_at__lte=now - NONCES_KEPT).delete()
    UnmatchedMember.objects.filter(made_at__lte=now - UNMATCHED_KEPT).delete()
    log.forget_old_entries()
    substitutes.forget_past_days()
    login_tries.forget_old_tries()
    throttle.forget_old_tries()
