"""The only way that a request or a socket gets an object.

Whatever belongs to another teacher is a 404, exactly like something that does not exist.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from django.contrib.auth.tokens import default_token_generator
from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import PermissionDenied
from django.db.models import F, Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_list_or_404, get_object_or_404
from django.utils import timezone

from classroom import attendance, codes
from classroom.models import (
    ClassSession,
    Exercise,
    ExerciseKind,
    Invitation,
    Knock,
    SchoolClass,
    Seat,
    SessionTable,
    SignIn,
    Student,
    Teacher,
)
from classroom.places import Place, places_in
from games.models import Move

SIGN_IN_KEY = "sign_in"
KNOCK_KEY = "knock"
FAREWELL = timedelta(seconds=60)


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
    tables = SessionTable.objects.filter(class_session__school_class__in=classes(request))
    return get_object_or_404(tables.select_related("table", "class_session"), pk=table_id)


def student(request: HttpRequest, session: ClassSession, student_id: int) -> Student:
    get_object_or_404(classes(request), pk=session.school_class_id)
    return get_object_or_404(attendance.students_of_session(session), pk=student_id)


def current_student(request: HttpRequest, session: ClassSession, student_id: int | None) -> Student:
    """One who is on the list of the session's class now."""
    return get_object_or_404(
        school_class(request, session.school_class_id).current_students, pk=student_id
    )


def seat(request: HttpRequest, seat_id: int) -> Seat:
    own = Seat.objects.filter(table__in_session__class_session__school_class__in=classes(request))
    return get_object_or_404(own.select_related("table__in_session__class_session"), pk=seat_id)


def invitation(token: str) -> Invitation | None:
    usable = Invitation.objects.filter(expires_at__gt=timezone.now())
    return usable.filter(token_hash=Invitation.hash_of(token)).first()


def session_by_join_code(typed: str) -> ClassSession | None:
    return ClassSession.objects.open().lessons().filter(join_code=codes.normalized(typed)).first()


def card_holder(typed: str, *, at_home_too: bool) -> Student | None:
    """A login code opens nothing, and tells nothing, unless its class can be joined now."""
    can_join = Q(school_class__in=ClassSession.objects.open().lessons().values("school_class"))
    if at_home_too:
        can_join |= Q(school_class__allows_home_practice=True)
    holders = Student.objects.filter(login_code=codes.normalized(typed), archived_at=None)
    return holders.filter(can_join).first()


def knock(device: SessionBase) -> Knock | None:
    if KNOCK_KEY not in device:
        return None
    return Knock.objects.filter(pk=device[KNOCK_KEY]).first()


def last_sign_in(device: SessionBase) -> SignIn | None:
    """A device's sign-in, even one that has ended."""
    if SIGN_IN_KEY not in device:
        return None
    sign_ins = SignIn.objects.select_related("student__school_class", "class_session")
    return sign_ins.filter(pk=device[SIGN_IN_KEY]).first()


def sign_in(device: SessionBase) -> SignIn | None:
    """The student who is signed in on a device, while their lesson lasts."""
    last = last_sign_in(device)
    is_current = last and last.ended_at is None and last.class_session.closed_at is None
    return last if is_current else None


def own_ended_seats(current: SignIn) -> QuerySet[Seat]:
    """At ended tables, alone or in a pair. Two at one device get only what they held together."""
    seats = Seat.objects.filter(Q(last_move=None) | Q(last_move__gte=F("first_move")))
    for student_id in attendance.person(current.class_session, current.student).student_ids:
        seats = seats.filter(Q(student=student_id) | Q(partner=student_id))
    return seats.exclude(table__ended_at=None).select_related("table")


def own_ended_game(current: SignIn, table_id: int) -> list[Seat]:
    """Each spell for which they held their seat at that table."""
    return get_list_or_404(own_ended_seats(current).order_by("pk"), table=table_id)


def own_puzzle(current: SignIn, exercise_id: int) -> Exercise | None:
    return current.student.exercises.filter(kind=ExerciseKind.PRACTICE, pk=exercise_id).first()


def own_ended_move(current: SignIn, move_id: int) -> Move | None:
    move = Move.objects.filter(pk=move_id).first()
    if move is None or move.seat is None:
        return None
    seats = own_ended_seats(current).filter(table=move.table_id, number=move.seat)
    return move if any(each.includes(move.number) for each in seats) else None


def is_long_over(session: ClassSession) -> bool:
    return session.closed_at is not None and timezone.now() > session.closed_at + FAREWELL


def places(devices: Sequence[SessionBase]) -> list[Place | None]:
    """For a page that is already open, a sign-in lasts long enough to show the standings."""
    ids: list[int] = [device.get(SIGN_IN_KEY, 0) for device in devices]
    current = SignIn.objects.filter(pk__in=ids, ended_at=None)
    by_session = defaultdict(list)
    for each in current.select_related("student__school_class", "class_session"):
        by_session[each.class_session].append(each)
    found: dict[int, Place] = {}
    for session, sign_ins in by_session.items():
        if not is_long_over(session):
            found |= places_in(session, sign_ins)
    # Asked again, since a seat may have gone to another device between the two looks.
    still_current = set(current.values_list("pk", flat=True))
    return [found.get(each) if each in still_current else None for each in ids]


def owned_class(request: HttpRequest, class_id: int) -> SchoolClass:
    """For deciding who teaches a class, which its co-teachers may not."""
    return get_object_or_404(teacher(request).classes, pk=class_id)


def co_teacher(request: HttpRequest, class_id: int, teacher_id: int) -> Teacher:
    return get_object_or_404(owned_class(request, class_id).co_teachers, pk=teacher_id)


def teacher_by_username(typed: str) -> Teacher | None:
    return Teacher.objects.filter(username=Teacher.normalize_username(typed)).first()


def teacher_by_reset_link(teacher_id: int, token: str) -> Teacher | None:
    found = Teacher.objects.filter(pk=teacher_id).first()
    return found if default_token_generator.check_token(found, token) else None


def unused_invitations(
    request: HttpRequest, shared: SchoolClass | None = None
) -> QuerySet[Invitation]:
    """The teacher's links that still work: those to one class, or else those to no class."""
    usable = teacher(request).invitations.filter(expires_at__gt=timezone.now())
    return usable.filter(school_class=shared)


def own_student(request: HttpRequest, student_id: int) -> Student:
    """A student in any of the teacher's classes, archived or not."""
    students = Student.objects.filter(school_class__in=classes(request))
    return get_object_or_404(students.select_related("school_class"), pk=student_id)
