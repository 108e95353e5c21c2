"""The live board of a class session, and the buttons that act on the whole room."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from classroom import access
from classroom.common import attendance
from classroom.common.errors import CannotDo
from classroom.common.qr_codes import join_qr_code
from classroom.lessons import join_requests, presets
from classroom.lessons.actions import clock, set_up
from classroom.lessons.board import rooms, sections
from classroom.lessons.board.overview import summaries_in
from classroom.lessons.forms import LONGEST_LESSON, BellForm
from classroom.lessons.seating.actions import tables
from classroom.models import WARNING_SECONDS, ClassSession, Student
from classroom.pages.buttons import button
from classroom.server import addresses
from games.engine.catalog import TURN_BASED
from games.live import outage


def class_session(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.class_session(request, session_id)
    if session.is_home_practice:
        came = Student.objects.filter(attendances__class_session=session)
        students = attendance.by_name(came, access.teacher(request))
        context = {"session": session, "students": students, "solo_games": summaries_in(session)}
        return render(request, "classroom/lessons/home_practice.html", context)
    return render(request, "classroom/lessons/session.html", _room(request, session))


def room(request: HttpRequest, session_id: int) -> HttpResponse:
    """The part of the session's page that keeps itself up to date."""
    session = access.lesson(request, session_id)
    return render(request, "classroom/lessons/board/all.html", _room(request, session))


def finished_games(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.lesson(request, session_id)
    finished = summaries_in(session, table__ended_at__isnull=False)
    context = {
        "session": session,
        "tables": [each for each in finished if not each.is_solo],
        "solo_games": [each for each in finished if each.is_solo],
    }
    return render(request, "classroom/lessons/finished_games.html", context)


@button
def seat_students(request: HttpRequest, session_id: int) -> None:
    tables.seat_students(access.lesson(request, session_id))


@button
def pause(request: HttpRequest, session_id: int) -> None:
    clock.pause(access.lesson(request, session_id))


@button
def resume(request: HttpRequest, session_id: int) -> None:
    clock.resume(access.lesson(request, session_id), keep_bell="keep_bell" in request.POST)


@button
def set_bell(request: HttpRequest, session_id: int) -> None:
    clock.set_bell(access.lesson(request, session_id), _posted_minutes(request))


@button
def end_session(request: HttpRequest, session_id: int) -> None:
    clock.end_session(access.lesson(request, session_id))


@button
def suspend(request: HttpRequest, session_id: int) -> None:
    clock.suspend(access.lesson(request, session_id))


@button
def reopen(request: HttpRequest, session_id: int) -> None:
    clock.reopen(access.lesson(request, session_id), _posted_minutes(request))


@button
def lock(request: HttpRequest, session_id: int) -> None:
    session = access.lesson(request, session_id)
    set_up.change_settings(session, {"is_locked": "unlock" not in request.POST})


@button
def change_join_code(request: HttpRequest, session_id: int) -> None:
    set_up.change_join_code(access.lesson(request, session_id))


def _posted_minutes(request: HttpRequest) -> int | None:
    form = BellForm(request.POST)
    if not form.is_valid():
        raise CannotDo(
            _("The bell can be from 1 to {most} minutes away.").format(most=LONGEST_LESSON)
        )
    minutes: int | None = form.cleaned_data["minutes"]
    return minutes


def _room(request: HttpRequest, session: ClassSession) -> dict[str, Any]:
    current = rooms.read(session)
    people = attendance.people(session) if current.join_request_ids else []
    applicants = join_requests.applicants(session, people) if current.join_request_ids else []
    site = addresses.student_url(request)
    return {
        "session": session,
        "next_game": presets.describe(session.rules, session.options),
        "games": TURN_BASED.values(),
        "round": current.round,
        "student_url": site,
        "qr_code": "" if current.class_tables else join_qr_code(site, session),
        "is_local_only": addresses.is_local(site),
        "warning_minutes": WARNING_SECONDS // 60,
        "people": people,
        "stamp": sections.board_frame(current, addresses.student_urls()),
        "sections": sections.html_by_id(sections.board_sections(current), request),
        "cannot_save": outage.is_on(),
        "applicants": applicants,
        "matches": sum(each.match is not None for each in applicants),
        "newcomers": sum(each.is_new for each in applicants),
        "has_tables": bool(current.class_tables),
        "has_games_in_play": current.has_games_in_play,
    }
