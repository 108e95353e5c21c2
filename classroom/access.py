"""The only way that a request or a socket gets an object.

Whatever belongs to another teacher is a 404, exactly like something that does not exist.
"""

from dataclasses import dataclass

from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet, prefetch_related_objects
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from classroom import attendance, codes
from classroom.models import (
    ClassSession,
    Invitation,
    SchoolClass,
    SessionTable,
    SignIn,
    Student,
    Teacher,
)

SIGN_IN_KEY = "sign_in"


def teacher(request: HttpRequest) -> Teacher:
    if not isinstance(request.user, Teacher):
        raise PermissionDenied
    return request.user


def classes(request: HttpRequest) -> QuerySet[SchoolClass]:
    """Their own classes, and those shared with them."""
    me = teacher(request)
    return SchoolClass.objects.filter(Q(owner=me) | Q(pk__in=me.shared_classes.values("pk")))


def school_class(request: HttpRequest, class_id: int) -> SchoolClass:
    return get_object_or_404(classes(request), pk=class_id)


def class_session(request: HttpRequest, session_id: int) -> ClassSession:
    sessions = ClassSession.objects.filter(school_class__in=classes(request))
    return get_object_or_404(sessions.select_related("school_class"), pk=session_id)


def session_table(request: HttpRequest, table_id: int) -> SessionTable:
    tables = SessionTable.objects.filter(class_session__school_class__in=classes(request))
    return get_object_or_404(tables.select_related("table", "class_session"), pk=table_id)


def student(request: HttpRequest, session: ClassSession, student_id: int) -> Student:
    students = session.school_class.students.filter(school_class__in=classes(request))
    return get_object_or_404(students, pk=student_id)


def invitation(token: str) -> Invitation | None:
    usable = Invitation.objects.filter(expires_at__gt=timezone.now())
    return usable.filter(token_hash=Invitation.hash_of(token)).first()


def session_by_join_code(typed: str) -> ClassSession | None:
    return ClassSession.objects.filter(join_code=codes.normalized(typed), ended_at=None).first()


def student_by_login_code(session: ClassSession, typed: str) -> Student | None:
    classmates = Student.objects.filter(school_class_id=session.school_class_id)
    return classmates.filter(login_code=codes.normalized(typed)).first()


def sign_in(device: SessionBase) -> SignIn | None:
    """The student who is signed in on a device, by its Django session."""
    if SIGN_IN_KEY not in device:
        return None
    sign_ins = SignIn.objects.select_related("student", "class_session")
    return sign_ins.filter(pk=device[SIGN_IN_KEY], ended_at=None).first()


@dataclass(frozen=True)
class Seating:
    table_id: int
    table_number: int
    seat: int
    players: list[str]


@dataclass(frozen=True)
class Place:
    """Where a signed-in student is: in the lobby, or at their latest table."""

    session_id: int
    revision: int
    session_ended: bool
    seating: Seating | None


def place(device: SessionBase) -> Place | None:
    current = sign_in(device)
    if current is None:
        return None
    session = current.class_session
    seats = attendance.held_seats(session).filter(student=current.student)
    seat = seats.select_related("table__in_session").order_by("pk").last()
    seating = None
    if seat is not None:
        table = seat.table
        prefetch_related_objects([table], "seats__student")
        players = attendance.player_names(table)
        seating = Seating(table.pk, table.in_session.number, seat.number, players)
    return Place(session.pk, session.revision, session.ended_at is not None, seating)


def own_student(request: HttpRequest, student_id: int) -> Student:
    """A student in any of the teacher's classes, archived or not."""
    students = Student.objects.filter(school_class__in=classes(request))
    return get_object_or_404(students.select_related("school_class"), pk=student_id)
