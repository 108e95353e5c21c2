"""Side guesses and hints, for the play page's script."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from classroom.actions import exercises
from classroom.models import SignIn
from classroom.practice import queries
from classroom.views.student.requests import for_student, posted_move, posted_number


@for_student
@require_POST
def side_guess(request: HttpRequest, current: SignIn) -> HttpResponse:
    table, version = posted_number(request, "table"), posted_number(request, "version")
    verdict = exercises.side_guess(current, table, version, posted_move(request))
    return JsonResponse(queries.verdict_as_json(verdict))


@for_student
@require_POST
def hint(request: HttpRequest, current: SignIn) -> HttpResponse:
    table, version = posted_number(request, "table"), posted_number(request, "version")
    target = posted_number(request, "target") if request.POST.get("target") else None
    steps = exercises.hints(current, table, version, posted_number(request, "step"), target)
    return JsonResponse({"hints": queries.hints_as_json(steps)})
