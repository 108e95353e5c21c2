"""The moves behind a number."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from analytics.insights import attempts_in
from analytics.learning.catalog import INDICATORS
from analytics.models import ExerciseReview, Review
from analytics.reports.decisions import (
    IS_SAFE_TO_SHOW,
    Judged,
    exercises_in_order,
    in_order,
    kept_apart,
    with_finding,
)
from analytics.reports.scopes import Scope
from analytics.views.scoping import scope_of
from classroom import access
from classroom.lessons.records import player_name
from classroom.models import SessionTable

MOVES_A_PAGE = 200


def moves(request: HttpRequest, **ids: int) -> HttpResponse:
    scope = scope_of(request, **ids)
    indicator = INDICATORS.get(request.GET.get("topic", ""))
    outcomes = {each.key: each for each in indicator.outcomes} if indicator else {}
    outcome = outcomes.get(request.GET.get("outcome", ""))
    lesson = request.GET.get("lesson")
    is_unknown = ("topic" in request.GET and not indicator) or (
        "outcome" in request.GET and not outcome
    )
    if is_unknown or (lesson is not None and not (lesson.isdecimal() and len(lesson) < 18)):
        raise Http404
    reviews, exercises = scope.reviews(), scope.exercise_reviews()
    if indicator:
        reviews = with_finding(reviews, indicator, outcome)
        exercises = with_finding(exercises, indicator, outcome)
    if lesson is not None:
        reviews = reviews.filter(class_session=int(lesson))
        exercises = exercises.filter(class_session=int(lesson))
    if request.GET.get("where") == "home":
        reviews = reviews.filter(class_session__is_home_practice=True)
        exercises = exercises.filter(class_session__is_home_practice=True)
    context: dict[str, Any] = {"scope": scope, "indicator": indicator, "outcome": outcome}
    context |= _listed(request, in_order(reviews))
    context |= _listed_exercises(request, exercises_in_order(exercises), context)
    return render(request, "analytics/moves.html", context)


def moves_kept_apart(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.class_session(request, session_id)
    listed = _listed(request, in_order(kept_apart(session.reviews.all())))
    context = {"scope": Scope(session.school_class, session)}
    return render(request, "analytics/kept_apart.html", context | listed)


def seat_moves(request: HttpRequest, seat_id: int) -> HttpResponse:
    seat = access.seat(request, seat_id)
    session = seat.table.in_session.class_session
    newest_first = in_order(attempts_in(seat)).order_by("-move__number")
    context = {"scope": Scope(session.school_class, session), "name": player_name(seat)}
    return render(request, "analytics/seat_moves.html", context | _listed(request, newest_first))


def _listed(request: HttpRequest, reviews: QuerySet[Review]) -> dict[str, Any]:
    own_classes = set(access.classes(request).values_list("pk", flat=True))
    is_own = Q(class_session__school_class__in=own_classes)
    has_ended = Q(move__table__ended_at__isnull=False)
    # A verdict gives away cards or tiles. Only a click on the button, which posts, shows one
    # from a game in play: no link or bookmark does.
    shows_secrets = request.method == "POST"
    shown = reviews.filter(has_ended | is_own if shows_secrets else has_ended)
    page = Paginator(shown, MOVES_A_PAGE).get_page(request.GET.get("page"))
    # This spares the count from going through a whole year's moves.
    unended = SessionTable.objects.filter(is_own, table__ended_at=None).values("class_session")
    return {
        "page": page,
        "decisions": [Judged(review) for review in page],
        "own_classes": own_classes,
        "in_play": reviews.filter(~has_ended, class_session__in=unended).count(),
        "shows_secrets": shows_secrets,
    }


def _listed_exercises(
    request: HttpRequest, reviews: QuerySet[ExerciseReview], moves: dict[str, Any]
) -> dict[str, Any]:
    is_own = Q(class_session__school_class__in=moves["own_classes"])
    shown = reviews.filter(IS_SAFE_TO_SHOW | is_own if moves["shows_secrets"] else IS_SAFE_TO_SHOW)
    page = Paginator(shown, MOVES_A_PAGE).get_page(request.GET.get("exercise_page"))
    return {
        "exercise_page": page,
        "exercises": [Judged(review) for review in page],
        "in_play": moves["in_play"] + reviews.filter(is_own).exclude(IS_SAFE_TO_SHOW).count(),
    }
