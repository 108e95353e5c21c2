"""What a teacher may reach, and the links and usernames that lead to an account."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.contrib import auth
from django.contrib.auth.tokens import default_token_generator
from django.contrib.sessions.models import Session
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from classroom.access.sessions import SessionStore
from classroom.common import attendance
from classroom.models import (
    Assignment,
    ClassSession,
    Exercise,
    Invitation,
    School,
    SchoolClass,
    SchoolClassQuerySet,
    Seat,
    SessionTable,
    Student,
    Task,
    Teacher,
)
from games.prepared import prepared


class Login(NamedTuple):
    """What a socket keeps of its teacher's cookie, so that checking it again is cheap."""

    session_key: str
    teacher_id: int
    password_hash: str


class Teaching(NamedTuple):
    class_ids: set[int]
    # Empty for the browser's.
    language: str
    is_substitute: bool

    def may_watch(self, session: ClassSession) -> bool:
        is_past = session.ended_at is not None and session.ended_at < _earlier_today()
        return session.school_class_id in self.class_ids and not (self.is_substitute and is_past)

    def may_read_reports(self, class_id: int) -> bool:
        return class_id in self.class_ids and not self.is_substitute


def _earlier_today() -> datetime:
    """A substitute still sees a lesson that has ended since then."""
    return timezone.now() - timedelta(hours=12)


def login(session_key: str) -> Login | None:
    # PostgreSQL raises an error for a NUL, and all open pages are looked up together.
    if not (session_key.isascii() and session_key.isalnum()):
        return None
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = auth.get_user(request)
    return Login(session_key, user.pk, user.password) if isinstance(user, Teacher) else None


def teaching(logins: Collection[Login]) -> dict[Login, Teaching]:
    """For the logins that still hold: not logged out or expired, and with the same password."""
    unexpired = Session.objects.filter(expire_date__gt=timezone.now())
    keys = set(
        unexpired.filter(pk__in=[each.session_key for each in logins]).values_list("pk", flat=True)
    )
    ids = {each.teacher_id for each in logins}
    class_ids = defaultdict(set)
    for teacher_id, class_id in _classes_taught(ids):
        class_ids[teacher_id].add(class_id)
    found = {
        (pk, password): Teaching({covered} if covered else class_ids[pk], language, bool(covered))
        for pk, password, language, covered in _accounts(ids)
    }
    return {
        each: found[each.teacher_id, each.password_hash]
        for each in logins
        if each.session_key in keys and (each.teacher_id, each.password_hash) in found
    }


@prepared
def _accounts(ids: Collection[int]) -> QuerySet[Teacher, tuple[int, str, str, int | None]]:
    active = Teacher.objects.filter(pk__in=ids, is_active=True)
    return active.values_list("pk", "password", "language", "substitute_for")


@prepared
def _classes_taught(teacher_ids: Collection[int]) -> QuerySet[SchoolClass, tuple[int, int]]:
    owned = SchoolClass.objects.filter(owner__in=teacher_ids).values_list("owner", "pk")
    shared = SchoolClass.objects.filter(co_teachers__in=teacher_ids)
    return owned.order_by().union(shared.values_list("co_teachers", "pk").order_by(), all=True)


def teacher(request: HttpRequest) -> Teacher:
    if not isinstance(request.user, Teacher):
        raise PermissionDenied
    return request.user


def classes(request: HttpRequest) -> SchoolClassQuerySet:
    return SchoolClass.objects.taught_by(teacher(request))


def school_class(request: HttpRequest, class_id: int) -> SchoolClass:
    return get_object_or_404(classes(request), pk=class_id)


def owned_class(request: HttpRequest, class_id: int) -> SchoolClass:
    """For deciding who teaches a class, which its co-teachers may not."""
    return get_object_or_404(teacher(request).classes, pk=class_id)


def co_teacher(request: HttpRequest, class_id: int, teacher_id: int) -> Teacher:
    return get_object_or_404(owned_class(request, class_id).co_teachers, pk=teacher_id)


def own_student(request: HttpRequest, student_id: int) -> Student:
    """A student in any of the teacher's classes, archived or not."""
    students = Student.objects.in_classes(classes(request))
    return get_object_or_404(students.select_related("school_class"), pk=student_id)


def class_of(request: HttpRequest, student: Student) -> SchoolClass:
    """Of their classes that the teacher has: the one that the address names, or the first."""
    class_ids = student.class_ids
    taught = classes(request).in_bulk(class_ids)
    in_order = [taught[each] for each in class_ids if each in taught]
    if not in_order:
        raise Http404
    named = (each for each in in_order if str(each.pk) == request.GET.get("class"))
    return next(named, in_order[0])


def teaches_every_class_of(request: HttpRequest, student: Student) -> bool:
    class_ids = student.class_ids
    return classes(request).filter(pk__in=class_ids).count() == len(class_ids)


def class_session(request: HttpRequest, session_id: int) -> ClassSession:
    return get_object_or_404(_sessions(request).select_related("school_class"), pk=session_id)


def _sessions(request: HttpRequest) -> QuerySet[ClassSession]:
    sessions = ClassSession.objects.filter(school_class__in=classes(request))
    if teacher(request).is_substitute:
        return sessions.lessons().exclude(ended_at__lt=_earlier_today())
    return sessions


def lesson(request: HttpRequest, session_id: int) -> ClassSession:
    """For running a room, which home practice does not have."""
    session = class_session(request, session_id)
    if session.is_home_practice:
        raise Http404
    return session


def last_session(request: HttpRequest, school_class: SchoolClass) -> ClassSession | None:
    """The class's latest lesson, or else the teacher's latest with any class."""
    latest = (
        ClassSession.objects.lessons().filter(school_class__in=classes(request)).order_by("-pk")
    )
    return latest.filter(school_class=school_class).first() or latest.first()


def session_table(request: HttpRequest, table_id: int) -> SessionTable:
    tables = SessionTable.objects.filter(class_session__in=_sessions(request))
    return get_object_or_404(tables.select_related("table", "class_session"), pk=table_id)


def student(request: HttpRequest, session: ClassSession, student_id: int) -> Student:
    """For reading their work in that session, and nothing else: they may have moved away."""
    get_object_or_404(classes(request), pk=session.school_class_id)
    return get_object_or_404(attendance.students_of_session(session), pk=student_id)


def current_student(request: HttpRequest, session: ClassSession, student_id: int | None) -> Student:
    """One who is on the list of the session's class now."""
    return get_object_or_404(
        school_class(request, session.school_class_id).current_students, pk=student_id
    )


def creditable_students(request: HttpRequest, session: ClassSession) -> QuerySet[Student]:
    """Credit changes a student's progress, which only their present teachers may do."""
    return attendance.students_of_session(session) & Student.objects.in_classes(classes(request))


def seat(request: HttpRequest, seat_id: int) -> Seat:
    own = Seat.objects.filter(table__in_session__class_session__school_class__in=classes(request))
    return get_object_or_404(own.select_related("table__in_session__class_session"), pk=seat_id)


def answered_exercise(request: HttpRequest, exercise_id: int) -> Exercise:
    """Only one that was done at no table, since any other gives away cards or tiles."""
    own = Exercise.objects.filter(class_session__school_class__in=classes(request))
    answered = own.filter(seat=None, answer__isnull=False).select_related("class_session")
    return get_object_or_404(answered, pk=exercise_id)


def unused_invitations(
    request: HttpRequest, shared: SchoolClass | None = None
) -> QuerySet[Invitation]:
    """The teacher's links that still work: those to one class, or else those to no class."""
    usable = teacher(request).invitations.filter(expires_at__gt=timezone.now())
    return usable.filter(school_class=shared)


def invitation(token: str) -> Invitation | None:
    usable = Invitation.objects.filter(expires_at__gt=timezone.now())
    return usable.filter(token_hash=Invitation.hash_of(token)).first()


def teacher_by_username(typed: str) -> Teacher | None:
    return Teacher.objects.accounts().filter(username=Teacher.normalize_username(typed)).first()


def teacher_by_reset_link(teacher_id: int, token: str) -> Teacher | None:
    found = Teacher.objects.accounts().filter(pk=teacher_id, is_active=True).first()
    return found if default_token_generator.check_token(found, token) else None


def substitute_by_link(account_id: int, token: str) -> Teacher | None:
    """Also before their day, so that the page can say when to come back."""
    coming = Teacher.objects.filter(pk=account_id, substitute_on__gte=School.current().today)
    found = coming.first()
    return found if found and constant_time_compare(found.substitutes_token, token) else None


def assignments(request: HttpRequest) -> QuerySet[Assignment]:
    own = Assignment.objects.filter(school_class__in=classes(request))
    return own.select_related("school_class")


def assignment(request: HttpRequest, assignment_id: int) -> Assignment:
    return get_object_or_404(assignments(request), pk=assignment_id)


def check(request: HttpRequest, check_id: int) -> Assignment:
    return get_object_or_404(assignments(request), pk=check_id, task=Task.CHECK)
