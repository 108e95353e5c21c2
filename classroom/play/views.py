"""The play page, and what a student can ask for on it besides moves."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from classroom import access
from classroom.classes.actions import preferences
from classroom.common import attendance
from classroom.joining import actions as joining_actions
from classroom.joining.views import card_holder
from classroom.lessons.seating.actions import pairs, seats, tables
from classroom.models import WARNING_SECONDS, Language, SeatRequest, SignIn
from classroom.pages.student_requests import for_student, posted_number
from classroom.practice import actions as practice_actions
from classroom.practice import assigned, queries
from games.engine.catalog import GAMES


@login_not_required
def play(request: HttpRequest) -> HttpResponse:
    current = access.sign_in_on_arrival(request)
    if current is None:
        return redirect("home")
    person = attendance.person(current.class_session, current.student)
    seat = person.live_seat
    has_turns = seat is not None and not seat.table.is_team
    context = {
        "name": person.label,
        "sign_in_id": current.pk,
        "is_playing": seat is not None,
        "help_given": queries.help_given(current.student, seat) if seat and has_turns else None,
        "games": GAMES.values(),
        "warning_seconds": WARNING_SECONDS,
    }
    return render(request, "classroom/play/play.html", context)


@login_not_required
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    joining_actions.sign_out(request.session)
    # The next child may have come by an assignment's link.
    return redirect(reverse("home", query=request.GET))


@login_not_required
@require_POST
def switch_language(request: HttpRequest) -> HttpResponse:
    current = access.sign_in_on_arrival(request)
    language = request.POST.get("language", "")
    if current is not None and language in Language.values:
        preferences.switch_language(current.student, language)
    return redirect("play")


# What these change comes back by the play protocol.


@for_student
@require_POST
def play_again(request: HttpRequest, current: SignIn) -> HttpResponse:
    wants_rematch = request.POST.get("wish") == SeatRequest.REMATCH
    session, student = current.class_session, current.student
    last = attendance.seat_of(session, student)
    work_id = last.table.in_session.work_id if last else None
    if wants_rematch and work_id and assigned.is_still_to_do(current, work_id):
        assigned.start_game(current, assigned.open_work(current, work_id))
    elif wants_rematch and last and last.table.in_session.is_solo:
        practice_actions.start_solo_game(
            session, student, last.table.rules, last.table.computer_level
        )
    else:
        wanted = SeatRequest.REMATCH if wants_rematch else SeatRequest.REGROUP
        tables.request_seat(session, student, wanted)
    return JsonResponse({})


@for_student
@require_POST
def take_seat_back(request: HttpRequest, current: SignIn) -> HttpResponse:
    seats.take_back(current.class_session, current.student)
    return JsonResponse({})


@for_student
@require_POST
def switch_class(request: HttpRequest, current: SignIn) -> HttpResponse:
    joining_actions.switch_class(current, posted_number(request, "class"))
    return JsonResponse({})


@for_student
@require_POST
def add_partner(request: HttpRequest, current: SignIn) -> HttpResponse:
    guest = card_holder(request, request.POST.get("code", ""), current.class_session)
    pairs.pair_up(current.class_session, current.student, guest, by_card=True)
    return JsonResponse({})
