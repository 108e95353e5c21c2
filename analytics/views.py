from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from analytics.decisions import Selection, decisions, selected_reviews
from analytics.learning.catalog import MEASURES
from analytics.models import Review
from analytics.reports import session_report
from analytics.signs import attempts_in
from classroom import access
from classroom.attendance import seat_label


def report(request: HttpRequest, session_id: int, template: str) -> HttpResponse:
    session = access.class_session(request, session_id)
    return render(request, template, {"session": session, "report": session_report(session)})


def moves(request: HttpRequest, session_id: int, student_id: int | None = None) -> HttpResponse:
    session = access.class_session(request, session_id)
    student = None if student_id is None else access.student(request, session, student_id)
    measure = MEASURES.get(request.GET.get("measure", ""))
    outcomes = {outcome.key: outcome for outcome in measure.outcomes} if measure else {}
    outcome = outcomes.get(request.GET.get("outcome", ""))
    if ("measure" in request.GET and not measure) or ("outcome" in request.GET and not outcome):
        raise Http404
    selection = Selection(student, measure, outcome)

    context = {"session": session, "selection": selection}
    reviews = selected_reviews(session, selection)
    return render(request, "analytics/moves.html", context | _guarded(request, reviews))


def seat_moves(request: HttpRequest, seat_id: int) -> HttpResponse:
    seat = access.seat(request, seat_id)
    context = _guarded(request, attempts_in(seat))
    context["decisions"].reverse()
    context |= {"session": seat.table.in_session.class_session, "name": seat_label(seat)}
    return render(request, "analytics/seat_moves.html", context)


def _guarded(request: HttpRequest, reviews: QuerySet[Review]) -> dict[str, Any]:
    in_play = reviews.filter(move__table__ended_at=None).count()
    # A verdict gives away cards or tiles. Only a click on the button, which posts, shows one
    # from a game in play: no link or bookmark does.
    shows_secrets = request.method == "POST"
    if not shows_secrets:
        reviews = reviews.exclude(move__table__ended_at=None)
    return {"decisions": decisions(reviews), "in_play": in_play, "shows_secrets": shows_secrets}
