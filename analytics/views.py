from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from analytics.decisions import Selection, decisions, selected_reviews
from analytics.learning.catalog import MEASURES
from analytics.reports import session_report
from classroom import access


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

    reviews = selected_reviews(session, selection)
    in_play = reviews.filter(move__table__ended_at=None).count()
    # A verdict gives away cards or tiles. Only a click on the button, which posts, shows one
    # from a game in play: no link or bookmark does.
    shows_secrets = request.method == "POST"
    if not shows_secrets:
        reviews = reviews.exclude(move__table__ended_at=None)
    context = {
        "session": session,
        "selection": selection,
        "decisions": decisions(reviews),
        "in_play": in_play,
        "shows_secrets": shows_secrets,
    }
    return render(request, "analytics/moves.html", context)
