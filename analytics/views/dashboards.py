"""Each dashboard is a page, and the same figures alone for the page to refresh itself with."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from analytics.learning.catalog import OVERALL, SKILLS, SUBJECT_OF, SUBJECTS
from analytics.learning.growth import Growth, growth_of
from analytics.reports import highlights, tallies
from analytics.reports.assignments import profiles_on
from analytics.reports.backlog import backlog_of
from analytics.reports.changes import report_states
from analytics.reports.comparisons import comparison_of
from analytics.reports.decisions import examples_of, kept_apart
from analytics.reports.games_played import played
from analytics.reports.groups import groups_among
from analytics.reports.heat_maps import heat_maps_of
from analytics.reports.letters import letters_for
from analytics.reports.needs import needs_among
from analytics.reports.openings import opening_of
from analytics.reports.profiles import Profile, profiles_in
from analytics.reports.scopes import Scope
from analytics.reports.trends import Trend, trend_of
from analytics.views.scoping import FilterForm, scope_of
from classroom import access
from classroom.assignments.progress import progress_in
from classroom.models import Seat
from games.engine.phrases import Words, phrase

MOST_GAMES_LISTED = 100

Context = dict[str, Any]


def session_report(request: HttpRequest, session_id: int, template: str) -> HttpResponse:
    scope = scope_of(request, session_id)
    session = scope.session
    assert session is not None
    context = _common(request, scope)
    profiles = context["profiles"]
    tables = list(session.tables.values_list("table__game", "table__ended_at"))
    subjects = {SUBJECT_OF[game] for game, _ in tables} or {SUBJECT_OF[session.game]}
    opening = opening_of(scope, profiles)
    context |= {
        "opening": opening,
        "tables_in_play": sum(ended_at is None for _, ended_at in tables),
        "kept_apart": kept_apart(session.reviews.all()).count(),
        "slip": opening.slip or highlights.commonest_slip(scope, profiles),
        "finest": highlights.finest_move(scope),
        "counts": [
            *(tallies.game_counts(game, scope, profiles) for game in SUBJECTS if game in subjects),
            *tallies.exercise_counts(scope, profiles),
        ],
    }
    return render(request, template, context)


def class_progress(request: HttpRequest, class_id: int, template: str) -> HttpResponse:
    scope = scope_of(request, class_id=class_id)
    context = _common(request, scope)
    profiles = context["profiles"]
    sessions = {(each.class_session, each.is_at_home) for one in profiles for each in one.lessons}
    days_at_home = sum(is_at_home for _, is_at_home in sessions)
    overall = [report for each in profiles for report in each.overall]
    growths = {
        skill: growth_of(each.efforts_in_class for each in overall if each.skill is skill)
        for skill in OVERALL
    }
    context |= {
        "opening": opening_of(scope, profiles),
        "lessons": len(sessions) - days_at_home,
        "days_at_home": days_at_home,
        "changes": [(skill, growth) for skill, growth in growths.items() if growth.is_clear],
    }
    return render(request, template, context)


def assignment_report(request: HttpRequest, assignment_id: int, template: str) -> HttpResponse:
    scope = scope_of(request, assignment_id=assignment_id)
    context = _common(request, scope)
    profiles = context["profiles"]
    context |= {"opening": opening_of(scope, profiles), "needs": needs_among(profiles)}
    return render(request, template, context)


def student_progress(request: HttpRequest, student_id: int, template: str) -> HttpResponse:
    scope = scope_of(request, student_id=student_id)
    context = _common(request, scope)
    (profile,) = context["profiles"]
    math_first = sorted(profile.skills.values(), key=lambda each: not each.skill.is_math)
    context |= {
        "profile": profile,
        "patterns": [(each, examples_of(each.pattern, scope)) for each in profile.patterns],
        "trends": _trends_asked_for(request, scope, [profile]),
        "rows": [(each, trend_of(scope, [each])) for each in math_first],
        "exercises": tallies.exercises_in(scope, [profile]),
        "assigned": progress_in(scope.assigned_work())[::-1],
        "seats": _games_of(request, scope, profile),
        "standards": tallies.standards_in(scope, [profile]),
    }
    return render(request, template, context)


def _needs(request: HttpRequest, scope: Scope, profiles: list[Profile]) -> Context:
    return {"needs": needs_among(profiles)}


def _groups(request: HttpRequest, scope: Scope, profiles: list[Profile]) -> Context:
    return {"groups": groups_among(scope.school_class, profiles, needs_among(profiles))}


def _skills(request: HttpRequest, scope: Scope, profiles: list[Profile]) -> Context:
    return {"heat_maps": heat_maps_of(profiles)}


def _trends(request: HttpRequest, scope: Scope, profiles: list[Profile]) -> Context:
    improved = [
        (profile.student, report)
        for profile in profiles
        for report in profile.overall
        if report.growth == Growth.UP
    ]
    return {"trends": _trends_asked_for(request, scope, profiles), "improved": improved}


def _standards(request: HttpRequest, scope: Scope, profiles: list[Profile]) -> Context:
    return {"standards": tallies.standards_in(scope, profiles)}


class Part(NamedTuple):
    """A page that is one click from a report's opening. Its template is in `analytics/parts/`."""

    title: Words
    figures: Callable[[HttpRequest, Scope, list[Profile]], Context]


PARTS = {
    "needs": Part(phrase("Needs"), _needs),
    "groups": Part(phrase("Groups"), _groups),
    "skills": Part(phrase("Skills"), _skills),
    "trends": Part(phrase("Trends"), _trends),
    "standards": Part(phrase("Standards"), _standards),
    "downloads": Part(phrase("Downloads"), lambda request, scope, profiles: {}),
}
PARTS_OF_A_SESSION = [key for key in PARTS if key != "trends"]


def report_part(request: HttpRequest, part: str, template: str, **ids: int) -> HttpResponse:
    scope = scope_of(request, **ids)
    context = _common(request, scope)
    context |= {"part": part, "part_title": PARTS[part].title}
    context |= PARTS[part].figures(request, scope, context["profiles"])
    return render(request, template, context)


def letters(
    request: HttpRequest, class_id: int | None = None, student_id: int | None = None
) -> HttpResponse:
    scope = scope_of(request, class_id=class_id, student_id=student_id)
    context = _common(request, scope)
    context["letters"] = letters_for(scope, context["profiles"])
    return render(request, "analytics/letters.html", context)


def compare_classes(request: HttpRequest) -> HttpResponse:
    # Sections of one grade stand next to each other.
    classes = sorted(access.classes(request).current().by_name(), key=lambda each: each.grade or 0)
    rows = comparison_of(classes)
    context = {
        "classes": classes,
        "math": [each for each in rows if each.skill.is_math],
        "game_skills": [each for each in rows if not each.skill.is_math],
    }
    return render(request, "analytics/compare/page.html", context)


def _common(request: HttpRequest, scope: Scope) -> Context:
    # Before the figures, so that a change which comes meanwhile is not taken as shown.
    class_id = scope.school_class.pk
    stamp = report_states([class_id])[class_id].stamp
    backlog = backlog_of(scope)
    parts = PARTS_OF_A_SESSION if scope.session else PARTS
    return {
        "scope": scope,
        "session": scope.session,
        "stamp": stamp,
        "backlog": backlog,
        "profiles": profiles_on(scope) if scope.assignment else profiles_in(scope),
        "parts": [(key, PARTS[key].title) for key in parts],
        "filters": None if scope.session else FilterForm(request),
    }


def _trends_asked_for(request: HttpRequest, scope: Scope, profiles: list[Profile]) -> list[Trend]:
    chosen = SKILLS.get(request.GET.get("skill", ""))
    trends = []
    for skill in OVERALL if chosen is None or chosen in OVERALL else [chosen, *OVERALL]:
        if reports := [each.skills[skill.key] for each in profiles if skill.key in each.skills]:
            trends.append(trend_of(scope, reports))
    return trends


def _games_of(request: HttpRequest, scope: Scope, profile: Profile) -> list[Seat]:
    """Those in the teacher's own classes, since a replay names the other players."""
    seats = Seat.objects.filter(
        credited_to=profile.student,
        table__game__in=scope.games,
        table__in_session__class_session__in=[each.class_session for each in profile.lessons],
        table__in_session__class_session__school_class__in=access.classes(request),
    )
    listed = played(seats).select_related("table__in_session__class_session")
    return list(listed.order_by("-table")[:MOST_GAMES_LISTED])
