"""Side guesses, hints, solo games and assignments, for the play page's script."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from classroom import access
from classroom.common import attendance
from classroom.common.errors import CannotDo
from classroom.joining.actions import other_classes_waiting
from classroom.lessons.seating import plans
from classroom.live import protocol
from classroom.models import SignIn
from classroom.pages.student_requests import activity, for_student, posted_number
from classroom.practice import actions, assigned, queries
from games.engine.api import JsonObject
from games.engine.catalog import GAMES
from games.models import ComputerLevel


@for_student
@require_POST
def side_guess(request: HttpRequest, current: SignIn) -> HttpResponse:
    table, version = posted_number(request, "table"), posted_number(request, "version")
    verdict = actions.side_guess(current, table, version, posted_move(request))
    return JsonResponse(queries.verdict_as_json(verdict))


@for_student
@require_POST
def hint(request: HttpRequest, current: SignIn) -> HttpResponse:
    table, version = posted_number(request, "table"), posted_number(request, "version")
    target = posted_number(request, "target") if request.POST.get("target") else None
    steps = actions.hints(current, table, version, posted_number(request, "step"), target)
    return JsonResponse({"hints": queries.hints_as_json(steps)})


@for_student
@require_GET
def choose_solo_game(request: HttpRequest, current: SignIn) -> HttpResponse:
    session = current.class_session
    person = attendance.person(session, current.student)
    actions.check_may_play_solo(session, person)
    # A student's last choice is likely to be their next.
    last = person.seat.table if person.seat else session
    context = {
        "games": GAMES.values(),
        "levels": ComputerLevel.choices,
        "last": last,
        "suggested": person.seat.table.game if person.seat else plans.game_of(session, person)[0],
        "is_home_practice": session.is_home_practice,
    }
    return activity(request, "classroom/practice/solo.html", context)


@for_student
@require_POST
def start_solo_game(request: HttpRequest, current: SignIn) -> HttpResponse:
    game, level = request.POST.get("game", ""), request.POST.get("level", "")
    if game not in GAMES or level not in ComputerLevel.values:
        raise CannotDo(_("First choose a game and a level."))
    actions.start_solo_game(current.class_session, current.student, GAMES[game], level)
    return JsonResponse({})


@for_student
@require_POST
def leave_solo_game(request: HttpRequest, current: SignIn) -> HttpResponse:
    actions.leave_solo_game(current.class_session, current.student)
    return JsonResponse({})


@login_not_required
@require_GET
def to_do(request: HttpRequest) -> HttpResponse:
    """Empty for a device that is signed out, since the bell can ring as a page asks for it."""
    current = access.sign_in_on_arrival(request)
    listed = assigned.to_do(current) if current else []
    other_classes = other_classes_waiting(current) if current else []
    links = ["", *(each.assignment.link_code for each in listed)]
    context = {
        "to_do": listed,
        "other_classes": other_classes,
        "is_link_closed": current
        and not other_classes
        and request.GET.get("link", "") not in links,
        "is_pair": current and attendance.person(current.class_session, current.student).partner,
    }
    return render(request, "classroom/practice/to_do.html", context)


@for_student
@require_POST
def start_assigned_game(request: HttpRequest, current: SignIn, work_id: int) -> HttpResponse:
    assigned.start_game(current, assigned.open_work(current, work_id))
    return JsonResponse({})


def posted_move(request: HttpRequest) -> JsonObject:
    return protocol.decode(request.POST.get("move", ""))
