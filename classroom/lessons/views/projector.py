"""What the whole room sees. It never holds a real game's secrets, or anyone's accuracy."""

from http import HTTPStatus
from typing import Any

import orjson
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext as _

from classroom import access
from classroom.common import attendance
from classroom.common.qr_codes import join_qr_code
from classroom.lessons import presets
from classroom.lessons.board import rooms, sections
from classroom.lessons.demo_table import CLASS_SEAT, play_demo
from classroom.lessons.tournament.standings import podium_in
from classroom.models import ClassSession, Tournament
from classroom.pages.table_views import view_message
from classroom.server import addresses
from games.engine.api import Refusal
from games.engine.catalog import GAMES
from games.engine.checks import is_whole

MOST_DEMO_MOVES = 600


def projector(request: HttpRequest, session_id: int, template: str) -> HttpResponse:
    session = projected_session(request, session_id)
    site = addresses.student_url(request)
    room = rooms.read(session)
    context = {
        "session": session,
        "student_url": site,
        "qr_code": join_qr_code(site, session),
        "stamp": sections.projector_frame(room, addresses.student_urls()),
        "sections": sections.html_by_id(sections.projector_sections(room), request),
        "has_tables": sections.is_projecting_games(room),
        "round": room.round,
        "podium": podium_in(session) if session.tournament == Tournament.PODIUM else [],
    }
    return render(request, template, context)


def demo_table(request: HttpRequest, session_id: int, game: str) -> HttpResponse:
    """The page, or for a post with `seed` and `moves`, the position that they lead to."""
    session = projected_session(request, session_id)
    if game not in GAMES:
        raise Http404
    if "moves" not in request.POST:
        context = {"session": session, "game": GAMES[game], "games": GAMES.values()}
        return render(request, "classroom/lessons/projector/demo.html", context)
    try:
        message = _demo_message(session, game, request.POST.get("seed", ""), request.POST["moves"])
    except Refusal as refusal:
        return JsonResponse({"message": refusal.message}, status=HTTPStatus.BAD_REQUEST)
    return HttpResponse(orjson.dumps(message), content_type="application/json")


def projected_session(request: HttpRequest, session_id: int) -> ClassSession:
    """It is the class that reads these pages."""
    session = access.lesson(request, session_id)
    translation.activate(session.school_class.language)
    return session


def _demo_message(session: ClassSession, game: str, seed: str, moves: str) -> dict[str, Any]:
    try:
        number, made = orjson.loads(seed), orjson.loads(moves)
    except orjson.JSONDecodeError:
        number = made = None
    if not is_whole(number) or not isinstance(made, list) or len(made) > MOST_DEMO_MOVES:
        raise Refusal("malformed", _("This demo cannot go on. Start it again."))
    has_topic = "topic" in session.options and GAMES[game].topic_presets
    is_like_lesson = session.game == game or has_topic
    options = presets.options_for(session, GAMES[game]) if is_like_lesson else {}
    position, verdict = play_demo(GAMES[game], options, number, made)
    names = [_("The class"), attendance.unheld_label(GAMES[game])]
    message = view_message(position, CLASS_SEAT, names)
    message["computers"] = [1 - CLASS_SEAT]
    return message | {"verdict": str(verdict.sentence) if verdict else ""}
