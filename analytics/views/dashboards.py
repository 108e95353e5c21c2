"""Each dashboard is a page, and the same figures alone for the page to refresh itself with."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from analytics.learning.catalog import OVERALL, SKILLS, SUBJECT_OF, SUBJECTS
from analytics.learning.growth import Growth
from analytics.reports import groups, highlights, needs, tallies
from analytics.reports.backlog import backlog_of
from analytics.reports.changes import report_states
from analytics.reports.decisions import examples_of, kept_apart
from analytics.reports.heat_maps import heat_maps_of
from analytics.reports.letters import Letter
from analytics.reports.profiles import Profile, profiles_in
from analytics.reports.scopes import Scope
from analytics.reports.trends import Trend, trend_of
from analytics.views.scoping import FilterForm, scope_of
from classroom import access
from classroom.models import Seat

MOST_GAMES_LISTED = 100


def session_report(request: HttpRequest, session_id: int, template: str) -> HttpResponse:
    scope = scope_of(request, session_id)
    session = scope.session
    assert session is not None
    context = _common(scope)
    profiles = context["profiles"]
    tables = list(session.tables.values_list("table__game", "table__ended_at"))
    played = {SUBJECT_OF[game] for game, _ in tables} or {SUBJECT_OF[session.game]}
    context |= {
        "session": session,
        "tables_in_play": sum(ended_at is None for _, ended_at in tables),
        "kept_apart": kept_apart(session.reviews.all()).count(),
        "slip": highlights.commonest_slip(scope, profiles),
        "finest": highlights.finest_move(scope),
        "counts": [
            *(tallies.game_counts(game, scope, profiles) for game in SUBJECTS if game in played),
            *tallies.exercise_counts(scope, profiles),
        ],
        "heat_maps": heat_maps_of(profiles),
    }
    return render(request, template, context)


def class_progress(request: HttpRequest, class_id: int, template: str) -> HttpResponse:
    scope = scope_of(request, class_id=class_id)
    context = _over_time(request, scope)
    profiles = context["profiles"]
    last = access.last_session(request, scope.school_class)
    context |= {
        "heat_maps": heat_maps_of(profiles),
        "groups": groups.groups_among(profiles, last.age if last else None),
        "improved": [
            (profile.student, report)
            for profile in profiles
            for report in profile.overall
            if report.growth == Growth.UP
        ],
    }
    return render(request, template, context)


def student_progress(request: HttpRequest, student_id: int, template: str) -> HttpResponse:
    scope = scope_of(request, student_id=student_id)
    context = _over_time(request, scope)
    (profile,) = context["profiles"]
    context |= {
        "profile": profile,
        "patterns": [(each, examples_of(each.pattern, scope)) for each in profile.patterns],
        "rows": [(each, trend_of(scope, [each])) for each in profile.skills.values()],
        "exercises": tallies.exercises_in(scope, [profile]),
        "seats": _games_of(request, scope, profile),
    }
    return render(request, template, context)


def letters(
    request: HttpRequest, class_id: int | None = None, student_id: int | None = None
) -> HttpResponse:
    scope = scope_of(request, class_id=class_id, student_id=student_id)
    context = _common(scope)
    context["letters"] = [Letter(each) for each in context["profiles"]]
    return render(request, "analytics/letters.html", context)


def _common(scope: Scope) -> dict[str, Any]:
    # Before the figures, so that a change which comes meanwhile is not taken as shown.
    class_id = scope.school_class.pk
    stamp = report_states([class_id])[class_id].stamp
    backlog = backlog_of(scope)
    profiles = profiles_in(scope)
    return {
        "scope": scope,
        "stamp": stamp,
        "backlog": backlog,
        "profiles": profiles,
        "played": sum(bool(each.skills) for each in profiles),
        "judged": sum(
            any(report.level.is_known for report in each.skills.values()) for each in profiles
        ),
        "needs": needs.needs_among(profiles),
        "standards": tallies.standards_in(scope, profiles),
    }


def _over_time(request: HttpRequest, scope: Scope) -> dict[str, Any]:
    context = _common(scope)
    chosen = SKILLS.get(request.GET.get("skill", ""))
    trends: list[Trend] = []
    for skill in OVERALL if chosen is None or chosen in OVERALL else [chosen, *OVERALL]:
        if reports := [
            each.skills[skill.key] for each in context["profiles"] if skill.key in each.skills
        ]:
            trends.append(trend_of(scope, reports))
    return context | {"filters": FilterForm(request), "trends": trends}


def _games_of(request: HttpRequest, scope: Scope, profile: Profile) -> list[Seat]:
    """Those in the teacher's own classes, since a replay names the other players."""
    seats = Seat.objects.filter(
        credited_to=profile.student,
        table__game__in=scope.games,
        table__in_session__class_session__in=[each.class_session for each in profile.lessons],
        table__in_session__class_session__school_class__in=access.classes(request),
    )
    return list(seats.select_related("table__in_session").order_by("-table")[:MOST_GAMES_LISTED])
