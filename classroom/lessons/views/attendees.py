"""One student in one class session."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from classroom import access
from classroom.common import attendance
from classroom.common.errors import CannotDo
from classroom.lessons.actions import sign_ins
from classroom.lessons.seating.actions import pairs, seats
from classroom.models import ClassSession, Student
from classroom.pages.buttons import button, posted_id
from games.engine.phrases import isolated


def attendee(request: HttpRequest, session_id: int, student_id: int) -> HttpResponse:
    session = access.class_session(request, session_id)
    student = access.student(request, session, student_id)
    theirs = attendance.seats_in(session).filter(
        Q(student=student) | Q(partner=student) | Q(credited_to=student)
    )
    people = attendance.people(session, access.teacher(request))
    creditable = access.creditable_students(request, session)
    context = {
        "session": session,
        "person": attendance.person(session, student),
        "has_left": all(each.student != student for each in people),
        "seats": theirs.select_related("table__in_session", "student", "partner").order_by("pk"),
        "students": attendance.by_name(creditable, access.teacher(request)),
        "possible_partners": [
            each
            for each in people
            if each.student != student and not (each.partner or each.plays_with)
        ],
    }
    return render(request, "classroom/lessons/attendee.html", context)


@button
def remove(request: HttpRequest, session_id: int, student_id: int) -> None:
    session = access.lesson(request, session_id)
    sign_ins.remove(session, access.current_student(request, session, student_id))


@button
def let_back_in(request: HttpRequest, session_id: int, student_id: int) -> None:
    sign_ins.let_back_in(*_find(request, session_id, student_id))


@button
def helped(request: HttpRequest, session_id: int, student_id: int) -> None:
    sign_ins.note_helped(*_find(request, session_id, student_id))


@button
def pair_up(request: HttpRequest, session_id: int, student_id: int) -> None:
    session, host = _find(request, session_id, student_id)
    partner_id = posted_id(request, "partner")
    if partner_id is None:
        raise CannotDo(_("First choose a partner."))
    pairs.pair_up(session, host, access.current_student(request, session, partner_id))


@button
def split_up(request: HttpRequest, session_id: int, student_id: int) -> None:
    pairs.split_up(*_find(request, session_id, student_id))


@button
def credit(request: HttpRequest, seat_id: int) -> None:
    seat = access.seat(request, seat_id)
    student_id = posted_id(request, "student")
    session = seat.table.in_session.class_session
    creditable = access.creditable_students(request, session)
    student = None if student_id is None else get_object_or_404(creditable, pk=student_id)
    if seat.credited_to and not creditable.contains(seat.credited_to):
        raise CannotDo(
            _("These moves stay with {name}, who is in a class that you do not teach.").format(
                name=isolated(seat.credited_to.full_label)
            )
        )
    seats.credit(seat, student)
    if student is None:
        messages.success(request, _("Those moves now count for nobody."))
    else:
        name = isolated(student.full_label)
        messages.success(request, _("Those moves now count for {name}.").format(name=name))


def _find(request: HttpRequest, session_id: int, student_id: int) -> tuple[ClassSession, Student]:
    session = access.class_session(request, session_id)
    return session, access.current_student(request, session, student_id)
