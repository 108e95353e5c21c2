from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from classroom import access
from classroom.common import attendance
from classroom.lessons.tournament import actions, standings
from classroom.pages.buttons import button, posted_id
from games.engine.catalog import TURN_BASED


def page(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.lesson(request, session_id)
    context = {
        "session": session,
        "games": TURN_BASED.values(),
        "standings": standings.standings_in(session),
        "has_games_in_play": attendance.live_tables_in(session).exists(),
    }
    return render(request, "classroom/lessons/tournament/page.html", context)


@button
def start_round(request: HttpRequest, session_id: int) -> None:
    session, number = access.lesson(request, session_id), posted_id(request, "round")
    if number and (game := TURN_BASED.get(request.POST.get("game", ""))):
        actions.start_round(session, number, game)


@button
def finish(request: HttpRequest, session_id: int) -> None:
    actions.finish(access.lesson(request, session_id), with_podium="podium" in request.POST)
