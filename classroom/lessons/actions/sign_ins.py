"""Students who arrive in a lesson and leave it. Each is signed in on one device at a time."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from classroom.common import attendance
from classroom.common.attendance import Person
from classroom.common.errors import Gone
from classroom.common.locks import changing, check_on_list, locked, locking, mark_changed, reread
from classroom.lessons.seating.actions import pairs, seats
from classroom.models import Attendance, ClassSession, Ending, SeatRequest, SignIn, Student
from classroom.models.sessions import SessionQuerySet
from games.prepared import prepared

# Devices are shared, so a sign-in must not last into the next school day.
SIGN_IN_LASTS = timedelta(hours=12)


def open_sign_in(locked_session: ClassSession, student: Student) -> SignIn:
    check_on_list(locked_session, student)
    take_place(locked_session, student)
    online_until = timezone.now() + attendance.ONLINE_LEASE
    return locked_session.sign_ins.create(student=student, online_until=online_until)


def take_place(locked_session: ClassSession, student: Student) -> None:
    """What a student's arrival changes, whichever device they come on."""
    session = locked_session
    if attendance.own_attendance(session, student) is None:
        # A first arrival changes nobody's place, so the class's sockets need not look again.
        first = Attendance(class_session=session, student=student)
        if not session.is_home_practice:
            first.wish, first.wished_at = SeatRequest.FIRST_GAME, timezone.now()
        first.save()
        return
    session.attendances.filter(student=student).update(is_removed=False)
    person = attendance.person(session, student)
    if host := _host_of_old_pair(session, person):
        pairs.split(session, host)
        mark_changed(session.pk)
        person = attendance.person(session, student)
    if person.sign_in is not None:
        seats.end_sign_in(session, person, Ending.OTHER_DEVICE)
    if person.plays_with is not None:
        pairs.give_device_to_guest(session, student, person.plays_with)
    now = attendance.person(session, student) if person.sign_in or person.plays_with else person
    has_reclaimed = seats.reclaim_seat(session, now)
    if person.sign_in or person.plays_with or has_reclaimed:
        mark_changed(session.pk)
    if not (now.live_seat or has_reclaimed or session.is_home_practice):
        seats.set_seat_request(session, student, SeatRequest.FIRST_GAME)


def _host_of_old_pair(session: ClassSession, person: Person) -> Student | None:
    """A pair is for one day, even in a lesson that was left open overnight."""
    host = person.student if person.partner else person.plays_with
    if host is None:
        return None
    today = session.sign_ins.filter(started_at__gt=timezone.now() - SIGN_IN_LASTS)
    return None if today.filter(student=host).exists() else host


def remove(session: ClassSession, student: Student) -> None:
    """Out of this lesson, until the teacher lets them back in. A computer takes their seat."""
    with changing(session) as current:
        _take_out(current, reread(student))
        current.attendances.update_or_create(student=student, defaults={"is_removed": True})


def let_back_in(session: ClassSession, student: Student) -> None:
    with changing(session) as current:
        current.attendances.filter(student=student).update(is_removed=False)


def withdraw(student: Student, *class_ids: int) -> None:
    """For a student who leaves these classes: out of their open lessons and their kept games."""
    with locking(*class_ids):
        for session in _attended_in(class_ids, student).filter(ended_at=None):
            _take_out(session, student)
            mark_changed(session.pk)


def sign_out_everywhere(student: Student) -> None:
    """For a card that was lost: whoever used it is out, and the seat waits for its student."""
    class_ids = student.class_ids
    with locking(*class_ids):
        for session in _attended_in(class_ids, student).open():
            seats.end_sign_in(session, attendance.person(session, student), Ending.BY_TEACHER)
            mark_changed(session.pk)


def end_those_overdue() -> None:
    """A cookie runs out by itself, but a socket that stays open is not asked for it again."""
    overdue = SignIn.objects.filter(
        class_session__in=ClassSession.objects.open(),
        started_at__lte=timezone.now() - SIGN_IN_LASTS,
        ended_at=None,
    )
    for each in overdue.select_related("class_session", "student"):
        end(each, Ending.OVER)


def end_those_before(record: SignIn) -> None:
    """A student in two classes may still be in the other one's lesson, on another device."""
    for each in _open_before(record.student_id, record.pk):
        end(each, Ending.OTHER_DEVICE)


@prepared
def _open_before(student_id: int, sign_in_id: int) -> QuerySet[SignIn]:
    theirs = SignIn.objects.filter(student=student_id, ended_at=None, pk__lt=sign_in_id)
    return theirs.filter(class_session__in=ClassSession.objects.open())


def end(record: SignIn, ending: Ending) -> None:
    with suppress(Gone), locked(record.class_session) as session:
        person = attendance.person(session, record.student)
        if person.sign_in == record:
            seats.end_sign_in(session, person, ending)
            mark_changed(session.pk)


def _attended_in(class_ids: Collection[int], student: Student) -> SessionQuerySet:
    return ClassSession.objects.filter(school_class__in=class_ids, attendances__student=student)


def _take_out(session: ClassSession, student: Student) -> None:
    pairs.split(session, attendance.person(session, student).plays_with or student)
    person = attendance.person(session, student)
    seats.end_sign_in(session, person, Ending.BY_TEACHER)
    seats.vacate(session, person)
    seats.set_seat_request(session, student, None)


def note_helped(session: ClassSession, student: Student) -> None:
    with locking(session.school_class_id):
        session.attendances.filter(student=student).update(helped_at=timezone.now())
