"""Getting in and out. A student is signed in on one device at a time."""

from contextlib import suppress
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from classroom import access, attendance
from classroom.actions import holders, pairs
from classroom.actions.changes import changing, check_on_list, locked, locked_open, mark_changed
from classroom.actions.errors import Gone
from classroom.actions.locks import locking, reread
from classroom.attendance import Person
from classroom.models import ClassSession, Ending, SignIn, Student, Wish
from classroom.models.sessions import SessionQuerySet

# Devices are shared, so a sign-in must not last into the next school day.
SIGN_IN_LASTS = timedelta(hours=12)


def sign_in(request: HttpRequest, session: ClassSession, student: Student) -> None:
    with locked_open(session) as current:
        holders.check_may_enter(current, student)
        record = open_sign_in(current, student)
    hand_to_device(request, record)


def open_sign_in(locked_session: ClassSession, student: Student) -> SignIn:
    check_on_list(locked_session, student)
    take_place(locked_session, student)
    online_until = timezone.now() + attendance.ONLINE_LEASE
    return locked_session.sign_ins.create(student=student, online_until=online_until)


def take_place(locked_session: ClassSession, student: Student) -> None:
    """What a student's arrival changes, whichever device they come on."""
    session = locked_session
    session.attendances.update_or_create(student=student, defaults={"is_removed": False})
    person = attendance.person(session, student)
    if host := _host_of_old_pair(session, person):
        pairs.split(session, host)
        mark_changed(session.pk)
        person = attendance.person(session, student)
    if person.sign_in is not None:
        holders.end_sign_in(session, person, Ending.OTHER_DEVICE)
    if person.plays_with is not None:
        pairs.give_device_to_guest(session, student, person.plays_with)
    now = attendance.person(session, student) if person.sign_in or person.plays_with else person
    has_reclaimed = holders.reclaim_seat(session, now)
    if person.sign_in or person.plays_with or has_reclaimed:
        # A first arrival changes nobody's place, so the class's sockets need not look again.
        mark_changed(session.pk)
    if not (now.live_seat or has_reclaimed or session.is_home_practice):
        holders.set_wish(session, student, Wish.FIRST_GAME)


def _host_of_old_pair(session: ClassSession, person: Person) -> Student | None:
    """A pair is for one day, even in a lesson that was left open overnight."""
    host = person.student if person.partner else person.plays_with
    today = session.sign_ins.filter(started_at__gt=timezone.now() - SIGN_IN_LASTS)
    return host if host and not today.filter(student=host).exists() else None


def hand_to_device(request: HttpRequest, record: SignIn) -> None:
    sign_out(request)
    request.session.cycle_key()
    request.session[access.SIGN_IN_KEY] = record.pk
    request.session.set_expiry(SIGN_IN_LASTS)


def sign_out(request: HttpRequest) -> None:
    """The student keeps their seat, and the device forgets them."""
    if current := access.sign_in(request.session):
        _end(current, Ending.SIGNED_OUT)
    if knock := access.knock(request.session):
        with locking(knock.class_session.school_class_id):
            knock.delete()
    request.session.pop(access.SIGN_IN_KEY, None)
    request.session.pop(access.KNOCK_KEY, None)


def remove(session: ClassSession, student: Student) -> None:
    """Out of this lesson, until the teacher lets them back in. A computer takes their seat."""
    with changing(session) as current:
        _take_out(current, reread(student))
        current.attendances.update_or_create(student=student, defaults={"is_removed": True})


def let_back_in(session: ClassSession, student: Student) -> None:
    with changing(session) as current:
        current.attendances.filter(student=student).update(is_removed=False)


def withdraw(student: Student) -> None:
    """For a student who leaves the class: out of its open lesson and its kept games."""
    with locking(student.school_class_id):
        for session in _attended_in_class(student).filter(ended_at=None):
            _take_out(session, student)
            mark_changed(session.pk)


def sign_out_everywhere(student: Student) -> None:
    """For a card that was lost: whoever used it is out, and the seat waits for its student."""
    with locking(student.school_class_id):
        for session in _attended_in_class(student).open():
            holders.end_sign_in(session, attendance.person(session, student), Ending.BY_TEACHER)
            mark_changed(session.pk)


def end_those_overdue() -> None:
    """A cookie runs out by itself, but a socket that stays open is not asked for it again."""
    overdue = SignIn.objects.filter(
        class_session__in=ClassSession.objects.open(),
        started_at__lte=timezone.now() - SIGN_IN_LASTS,
        ended_at=None,
    )
    for each in overdue.select_related("class_session", "student"):
        _end(each, Ending.OVER)


def _end(record: SignIn, ending: Ending) -> None:
    with suppress(Gone), locked(record.class_session) as session:
        person = attendance.person(session, record.student)
        if person.sign_in == record:
            holders.end_sign_in(session, person, ending)
            mark_changed(session.pk)


def _attended_in_class(student: Student) -> SessionQuerySet:
    of_class = ClassSession.objects.filter(school_class=student.school_class_id)
    return of_class.filter(attendances__student=student)


def _take_out(session: ClassSession, student: Student) -> None:
    pairs.split(session, attendance.person(session, student).plays_with or student)
    person = attendance.person(session, student)
    holders.end_sign_in(session, person, Ending.BY_TEACHER)
    holders.vacate(session, person)
    holders.set_wish(session, student, None)
