"""Choosing, starting and leaving a game against the computer."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from classroom import attendance, plans
from classroom.actions import solo
from classroom.actions.errors import CannotDo
from classroom.models import SignIn
from classroom.views.student.requests import activity, for_student
from games.engine.catalog import GAMES
from games.models import ComputerLevel


@for_student
@require_GET
def choose(request: HttpRequest, current: SignIn) -> HttpResponse:
    session = current.class_session
    person = attendance.person(session, current.student)
    solo.check_may_start(session, person)
    # A student's last choice is likely to be their next.
    last = person.seat.table if person.seat else session
    context = {
        "games": GAMES.values(),
        "levels": ComputerLevel.choices,
        "last": last,
        "suggested": person.seat.table.game if person.seat else plans.game_of(session, person)[0],
        "is_home_practice": session.is_home_practice,
    }
    return activity(request, "classroom/student/solo.html", context)


@for_student
@require_POST
def start(request: HttpRequest, current: SignIn) -> HttpResponse:
    game, level = request.POST.get("game", ""), request.POST.get("level", "")
    if game not in GAMES or level not in ComputerLevel.values:
        raise CannotDo(_("First choose a game and a level."))
    solo.start(current.class_session, current.student, GAMES[game], level)
    return JsonResponse({})


@for_student
@require_POST
def leave(request: HttpRequest, current: SignIn) -> HttpResponse:
    solo.leave(current.class_session, current.student)
    return JsonResponse({})
