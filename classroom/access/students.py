"""What a student's code or device may reach."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_list_or_404
from django.utils import timezone

from classroom.common import attendance
from classroom.models import (
    AssignedWork,
    ClassSession,
    Exercise,
    ExerciseKind,
    JoinRequest,
    School,
    SchoolClass,
    Seat,
    SignIn,
    Student,
    codes,
)
from games.models import Move
from games.prepared import prepared

SIGN_IN_KEY = "sign_in"
JOIN_REQUEST_KEY = "knock"
FAREWELL = timedelta(seconds=60)


def session_by_join_code(typed: str) -> ClassSession | None:
    return ClassSession.objects.open().lessons().filter(join_code=codes.normalized(typed)).first()


def card_holder(typed: str, *, at_home_too: bool) -> Student | None:
    """A login code opens nothing, and tells nothing, unless its class can be joined now."""
    code = codes.normalized(typed)
    in_lesson = _card_holder_in_lesson.first(code)
    if in_lesson or not at_home_too:
        return in_lesson
    holder = _card_holder.first(code)
    return holder if holder and classes_open_at_home(holder) else None


def classes_open_at_home(student: Student) -> list[SchoolClass]:
    """Homework opens a card between lessons, even in a class whose cards do not otherwise."""
    with_homework = open_homework(student).values("assignment__school_class")
    is_open = Q(allows_home_practice=True) | Q(pk__in=with_homework)
    own = SchoolClass.objects.current().filter(pk__in=student.class_ids)
    return list(own.filter(is_open).order_by("pk"))


def open_homework(student: Student) -> QuerySet[AssignedWork]:
    """Of all their classes."""
    return student.assigned_work.for_home().open_on(School.current().today)


@prepared
def _card_holder_in_lesson(code: str) -> QuerySet[Student]:
    in_lessons = ClassSession.objects.open().lessons().values("school_class")
    has_lesson = Q(school_class__in=in_lessons) | Q(other_classes__in=in_lessons)
    return Student.objects.filter(has_lesson, login_code=code, archived_at=None)


@prepared
def _card_holder(code: str) -> QuerySet[Student]:
    return Student.objects.filter(login_code=code, archived_at=None)


def join_request(device: SessionBase) -> JoinRequest | None:
    if JOIN_REQUEST_KEY not in device:
        return None
    return JoinRequest.objects.filter(pk=device[JOIN_REQUEST_KEY]).first()


def last_sign_in(device: SessionBase) -> SignIn | None:
    """A device's sign-in, even one that has ended."""
    if SIGN_IN_KEY not in device:
        return None
    return _sign_ins.first([device[SIGN_IN_KEY]])


@prepared
def _sign_ins(ids: Collection[int]) -> QuerySet[SignIn]:
    sign_ins = SignIn.objects.select_related("student__school_class", "class_session")
    return sign_ins.filter(pk__in=ids)


def last_sign_in_on_arrival(request: HttpRequest) -> SignIn | None:
    """Read once for the middleware and the view, so not for use after a request's own changes."""
    if "last_sign_in" not in vars(request):
        vars(request)["last_sign_in"] = last_sign_in(request.session)
    found: SignIn | None = vars(request)["last_sign_in"]
    return found


def sign_in(device: SessionBase) -> SignIn | None:
    """The student who is signed in on a device, while their lesson lasts."""
    return _if_current(last_sign_in(device))


def sign_in_on_arrival(request: HttpRequest) -> SignIn | None:
    return _if_current(last_sign_in_on_arrival(request))


def _if_current(last: SignIn | None) -> SignIn | None:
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


def own_ended_move(current: SignIn, move_id: int) -> Move | None:
    move = Move.objects.filter(pk=move_id).first()
    if move is None or move.seat is None:
        return None
    seats = own_ended_seats(current).filter(table=move.table_id, number=move.seat)
    return move if any(each.includes(move.number) for each in seats) else None


def own_puzzle(current: SignIn, exercise_id: int) -> Exercise | None:
    return _puzzle.first(current.student_id, exercise_id)


@prepared
def _puzzle(student_id: int, exercise_id: int) -> QuerySet[Exercise]:
    return Exercise.objects.filter(student=student_id, kind=ExerciseKind.PRACTICE, pk=exercise_id)


def own_works(current: SignIn) -> QuerySet[AssignedWork]:
    """The assignments and checks that they can work on now: those of the class that they are in."""
    works = current.student.assigned_work.open_on(School.current().today)
    works = works.filter(assignment__school_class=current.class_session.school_class_id)
    return works.for_home() if current.class_session.is_home_practice else works


def is_long_over(session: ClassSession) -> bool:
    return session.closed_at is not None and timezone.now() > session.closed_at + FAREWELL


def sign_ins_on(devices: Sequence[SessionBase]) -> list[SignIn | None]:
    """For a page that is already open, a sign-in lasts long enough to show the standings."""
    ids: list[int] = [device.get(SIGN_IN_KEY, 0) for device in devices]
    valid = {
        each.pk: each
        for each in _sign_ins(ids)
        if each.ended_at is None and not is_long_over(each.class_session)
    }
    return [valid.get(each) for each in ids]
