"""Getting in without a card: a first name, which the teacher admits."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from classroom import access, attendance, knocking
from classroom.actions import sign_ins
from classroom.actions.changes import locked, locked_open
from classroom.actions.classes import add_students
from classroom.actions.errors import CannotDo
from classroom.actions.throttle import device_of
from classroom.models import ClassSession, Knock, Student
from classroom.roster.cells import name_in
from classroom.roster.names import split_name

MOST_KNOCKS = 100


def knock(request: HttpRequest, session: ClassSession, name: str) -> None:
    sign_ins.sign_out(request)
    with locked_open(session) as current:
        if current.is_locked and not _has_lost_somebody(current):
            raise CannotDo(_("Your teacher has locked this lesson. Ask them to let you in."))
        device = device_of(request)
        knocking.unanswered(current).filter(device=device).delete()
        if knocking.unanswered(current).count() >= MOST_KNOCKS:
            raise CannotDo(_("Too many people are waiting. Tell your teacher."))
        request.session[access.KNOCK_KEY] = current.knocks.create(name=name, device=device).pk


def admit(session: ClassSession, knock_id: int, student: Student | None) -> None:
    """As a student of the class, or else as a new one with the name that was typed."""
    with locked_open(session) as current:
        waiting = knocking.unanswered(current).filter(pk=knock_id).first()
        if waiting is None:
            raise CannotDo(_("That student is no longer waiting."))
        _admit(current, waiting, student)


def admit_exact_matches(session: ClassSession, shown_ids: list[int]) -> None:
    with locked_open(session) as current:
        for each in knocking.at_the_door(current):
            if each.match is not None and each.knock.pk in shown_ids:
                _admit(current, each.knock, each.match)


def admit_as_new(session: ClassSession, shown_ids: list[int]) -> None:
    """Only names that the teacher has seen get onto the list, hence `shown_ids`."""
    with locked_open(session) as current:
        for each in knocking.at_the_door(current):
            if each.is_new and each.knock.pk in shown_ids:
                _admit(current, each.knock, None)


def turn_away(session: ClassSession, knock_ids: list[int]) -> None:
    with locked(session) as current:
        knocking.unanswered(current).filter(pk__in=knock_ids).delete()


def _has_lost_somebody(session: ClassSession) -> bool:
    """A student with no card and a dead device must be able to ask, even at a locked lesson."""
    been_in = [each for each in attendance.people(session) if each.attendance]
    return any(not (each.is_online or each.is_removed or each.plays_with) for each in been_in)


def _admit(session: ClassSession, waiting: Knock, student: Student | None) -> None:
    if student is None:
        name = split_name(name_in(waiting.name) or waiting.name)
        (student,) = add_students(session.school_class, [name])
    waiting.sign_in = sign_ins.open_sign_in(session, student)
    waiting.name = ""
    waiting.save()
