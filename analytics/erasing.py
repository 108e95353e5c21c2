"""Keeping later reports true when a class session is erased."""

from typing import Any

from analytics.models import StaleMark, Summary
from classroom.models import ClassSession, Student


def mark_later_stale(session: ClassSession, **kwargs: Any) -> None:
    """Each summary starts from the one before, so the next must be worked out without this."""
    student_ids = {
        *session.summaries.values_list("student", flat=True),
        *StaleMark.objects.filter(class_session=session).values_list("student", flat=True),
    }
    students = Student.objects.filter(pk__in=student_ids)
    later = Summary.objects.filter(held_at__gte=session.started_at).exclude(class_session=session)
    for student in students.order_by("pk"):
        _renew_marks(student)
        following = later.filter(student=student).order_by("held_at")
        if session_id := following.values_list("class_session", flat=True).first():
            StaleMark.objects.create(student=student, class_session_id=session_id)


def _renew_marks(student: Student) -> None:
    """A summarizer that is building on the erased session finds its marks gone, and gives up."""
    marks = StaleMark.objects.filter(student=student)
    sessions = dict(marks.values_list("pk", "class_session"))
    marks.filter(pk__in=sessions).delete()
    for session_id in set(sessions.values()):
        StaleMark.objects.create(student=student, class_session_id=session_id)
