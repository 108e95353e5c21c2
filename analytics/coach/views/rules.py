"""A game's illustrated rules, for a student who has no board to open them on."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from classroom.lessons import presets
from classroom.models import SignIn
from classroom.pages.student_requests import activity, for_student
from games.engine.catalog import GAMES


@for_student
@require_GET
def rules(request: HttpRequest, current: SignIn) -> HttpResponse:
    session = current.class_session
    game = GAMES.get(request.GET.get("game", session.game))
    if game is None:
        raise Http404
    context = {"game": game, "games": GAMES.values(), "options": presets.options_for(session, game)}
    return activity(request, "analytics/coach/rules.html", context)
