"""Getting a device in and out: by card, or by a first name that the teacher admits."""

from collections.abc import Collection

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classroom import access
from classroom.assignments.progress import progress_in
from classroom.classes.actions.lists import add_students
from classroom.common import attendance
from classroom.common.errors import CannotDo
from classroom.common.locks import (
    locked,
    locked_open,
    locking,
    locking_student,
    mark_changed,
    reread,
    with_neighbors,
)
from classroom.lessons import join_requests
from classroom.lessons.actions import home_practice, sign_ins
from classroom.lessons.seating.actions import seats
from classroom.models import ClassSession, Ending, JoinRequest, SchoolClass, SignIn, Student
from classroom.roster.cells import name_in
from classroom.roster.names import split_name
from classroom.school import accounts
from classroom.school.accounts import Identity
from games.prepared import prepared

MOST_JOIN_REQUESTS = 100


def sign_in(session: ClassSession, student: Student) -> SignIn:
    with locked_open(session) as current:
        seats.check_may_enter(current, student)
        return sign_ins.open_sign_in(current, student)


def sign_in_by_card(student: Student, class_id: int | None = None) -> SignIn:
    """To a lesson if one is open by now, and else to home practice.

    Given no class, any of the student's classes will do.
    """
    with locking_student(student):
        session = _session_for(student, [class_id] if class_id else student.class_ids)
        return sign_ins.open_sign_in(session, student)


def switch_class(current: SignIn, class_id: int) -> None:
    """From home practice to another of their classes, with the page left open."""
    student = current.student
    with locking_student(student):
        record = reread(current)
        left = record.class_session
        if left.school_class_id == class_id:
            return
        if record.ended_at or not left.is_home_practice or not student.is_in(class_id):
            raise CannotDo(_("You cannot go to that class now."))
        session = _session_for(student, [class_id])
        seats.end_solo_games([attendance.person(left, student)])
        mark_changed(left.pk)
        home_practice.carry_into(session, [record])


def _session_for(locked_student: Student, class_ids: Collection[int]) -> ClassSession:
    session = _open_lessons.first(class_ids) or _home_practice_for(locked_student, class_ids)
    seats.check_may_enter(session, locked_student)
    return session


@prepared
def _open_lessons(class_ids: Collection[int]) -> QuerySet[ClassSession]:
    """The latest first, since the last period's lesson may have been left open."""
    lessons = ClassSession.objects.open().lessons().filter(school_class__in=class_ids)
    return lessons.order_by("-started_at")


def _home_practice_for(student: Student, class_ids: Collection[int]) -> ClassSession:
    """That of the class whose unfinished homework is due first."""
    open_now = {
        each.pk: each for each in access.classes_open_at_home(student) if each.pk in class_ids
    }
    if not open_now:
        raise CannotDo(_("Your class has no lesson right now."))
    waiting = _with_homework_to_do(student) if len(open_now) > 1 else []
    school_class = next(open_now[each] for each in (*waiting, *open_now) if each in open_now)
    return school_class.sessions.open().first() or home_practice.open_for(school_class)


def _with_homework_to_do(student: Student) -> list[int]:
    to_do = [each for each in progress_in(access.open_homework(student)) if not each.is_finished]
    to_do.sort(key=lambda each: each.work.due_on)
    return [each.assignment.school_class_id for each in to_do]


def other_classes_waiting(current: SignIn) -> list[SchoolClass]:
    """For a student in home practice: their other classes that have a lesson or homework."""
    student, session = current.student, current.class_session
    if not session.is_home_practice:
        return []
    others = [each for each in student.classes if each.pk != session.school_class_id]
    if not others:
        return []
    in_lessons = [each.school_class_id for each in _open_lessons(student.class_ids)]
    waiting = {*in_lessons, *_with_homework_to_do(student)}
    return [each for each in others if each.pk in waiting]


def hand_to_device(device: SessionBase, record: SignIn) -> None:
    sign_out(device)
    sign_ins.end_those_before(record)
    # A new device gets its first key when it is saved, which spares a commit.
    if device.session_key is not None:
        device.cycle_key()
    device[access.SIGN_IN_KEY] = record.pk
    device.set_expiry(sign_ins.SIGN_IN_LASTS)


def sign_out(device: SessionBase) -> None:
    """The student keeps their seat, and the device forgets them."""
    if current := access.sign_in(device):
        sign_ins.end(current, Ending.SIGNED_OUT)
    if join_request := access.join_request(device):
        with locking(join_request.class_session.school_class_id):
            join_request.delete()
    device.pop(access.SIGN_IN_KEY, None)
    device.pop(access.JOIN_REQUEST_KEY, None)


def ask_to_join(
    session: ClassSession, name: str, device_hash: str, identity: Identity | None = None
) -> JoinRequest:
    issuer, subject = identity or ("", "")
    with locked_open(session) as current:
        if current.is_locked and not _has_lost_somebody(current):
            raise CannotDo(_("Your teacher has locked this lesson. Ask them to let you in."))
        join_requests.unanswered(current).filter(device=device_hash).delete()
        if join_requests.unanswered(current).count() >= MOST_JOIN_REQUESTS:
            raise CannotDo(_("Too many people are waiting. Tell your teacher."))
        return current.join_requests.create(
            name=name, device=device_hash, account_issuer=issuer, account_subject=subject
        )


def admit(session: ClassSession, join_request_id: int, student: Student | None) -> None:
    """As a student of the class, or else as a new one with the name that was typed."""
    with locking(*with_neighbors(session.school_class_id)), locked_open(session) as current:
        waiting = join_requests.unanswered(current).filter(pk=join_request_id).first()
        if waiting is None:
            raise CannotDo(_("That student is no longer waiting."))
        _admit(current, waiting, student)


def admit_exact_matches(session: ClassSession, shown_ids: list[int]) -> None:
    with locked_open(session) as current:
        for each in join_requests.applicants(current):
            if each.match is not None and each.join_request.pk in shown_ids:
                _admit(current, each.join_request, each.match)


def admit_as_new(session: ClassSession, shown_ids: list[int]) -> None:
    """Only names that the teacher has seen get onto the list, hence `shown_ids`."""
    with locking(*with_neighbors(session.school_class_id)), locked_open(session) as current:
        for each in join_requests.applicants(current):
            if each.is_new and each.join_request.pk in shown_ids:
                _admit(current, each.join_request, None)


def turn_away(session: ClassSession, join_request_ids: list[int]) -> None:
    with locked(session) as current:
        join_requests.unanswered(current).filter(pk__in=join_request_ids).delete()


def forget_school_accounts(session: ClassSession) -> None:
    """Those who wait can then be admitted for this lesson, with no link that outlasts it."""
    with locked(session) as current:
        join_requests.unanswered(current).update(account_issuer="", account_subject="")


def _has_lost_somebody(session: ClassSession) -> bool:
    """A student with no card and a dead device must be able to ask, even at a locked lesson."""
    been_in = [each for each in attendance.people(session) if each.attendance]
    return any(not (each.is_online or each.is_removed or each.plays_with) for each in been_in)


def _admit(session: ClassSession, waiting: JoinRequest, student: Student | None) -> None:
    if student is None:
        name = split_name(name_in(waiting.name) or waiting.name)
        (student,) = add_students(session.school_class, [name])
    waiting.sign_in = sign_ins.open_sign_in(session, student)
    if waiting.account_subject:
        # A student who has an account already keeps it, and this device gets only the lesson.
        accounts.link(Identity(waiting.account_issuer, waiting.account_subject), student)
    waiting.name = waiting.account_issuer = waiting.account_subject = ""
    waiting.save()
