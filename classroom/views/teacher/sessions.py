from collections.abc import Callable
from typing import Any

import segno
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from classroom import access, attendance
from classroom.actions import seating, sessions
from classroom.actions.errors import CannotDo
from classroom.forms.options import OptionsForm
from classroom.models import ClassSession
from classroom.overview import table_summaries
from classroom.serving import addresses
from games.engine.catalog import GAMES


def choose_game(request: HttpRequest, class_id: int, game: str) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    if game not in GAMES:
        raise Http404
    last_time = school_class.sessions.filter(game=game).order_by("pk").last()
    data = request.POST if request.method == "POST" else None
    form = OptionsForm(GAMES[game], data, initial=last_time.options if last_time else {})
    if form.is_valid():
        session = sessions.choose_game(school_class, GAMES[game], form.cleaned_data)
        return redirect("session", session.pk)
    context = {
        "school_class": school_class,
        "game": GAMES[game],
        "form": form,
        "is_in_session": school_class.sessions.filter(ended_at=None).exists(),
    }
    return render(request, "classroom/teacher/choose_game.html", context)


def class_session(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.class_session(request, session_id)
    site = addresses.student_url(request)
    qr_code = segno.make_qr(site + reverse("join", args=[session.join_code]), error="m")
    context = {
        "student_url": site,
        "is_local_only": addresses.is_local(site),
        "qr_code": qr_code.svg_inline(omitsize=True, light="#fff", title="QR code to join"),
        **_room(session),
    }
    return render(request, "classroom/teacher/session.html", context)


def room(request: HttpRequest, session_id: int) -> HttpResponse:
    """The part of the session's page that keeps itself up to date."""
    session = access.class_session(request, session_id)
    return render(request, "classroom/teacher/_room.html", _room(session))


@require_POST
def seat_students(request: HttpRequest, session_id: int) -> HttpResponse:
    return _act_on(request, session_id, seating.seat_students)


@require_POST
def end_session(request: HttpRequest, session_id: int) -> HttpResponse:
    return _act_on(request, session_id, sessions.end_session)


def _act_on(
    request: HttpRequest, session_id: int, action: Callable[[ClassSession], None]
) -> HttpResponse:
    session = access.class_session(request, session_id)
    try:
        action(session)
    except CannotDo as error:
        messages.error(request, str(error))
    return redirect("session", session.pk)


def _room(session: ClassSession) -> dict[str, Any]:
    everyone = session.school_class.students.all()
    here = attendance.joined_students(session) | attendance.playing_students(session)
    return {
        "session": session,
        "games": GAMES.values(),
        "class_size": everyone.count(),
        "joined": here.count(),
        "waiting": attendance.by_name(attendance.waiting_students(session)),
        "missing": attendance.by_name(everyone.exclude(pk__in=here)),
        "tables": table_summaries(session),
    }
