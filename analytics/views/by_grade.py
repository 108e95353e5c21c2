"""The math coach's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from analytics.reports.by_grade import FEWEST_SHOWN, standings_of
from classroom import access
from games.engine.arithmetic.topics import TOPICS


def by_grade(request: HttpRequest) -> HttpResponse:
    every = access.coached_classes(request).by_name()
    # 0 stands for the classes that have no grade yet, and comes last.
    grades = sorted({each.grade or 0 for each in every}, key=lambda grade: (not grade, grade))
    asked = [each for each in grades if str(each) == request.GET.get("grade")]
    grade = next(iter(asked or grades), 0)
    classes = [each for each in every if (each.grade or 0) == grade]
    topic = TOPICS.get(request.GET.get("topic", ""))
    context = {
        "grades": grades,
        "grade": grade,
        "topics": TOPICS.values(),
        "topic": topic,
        "classes": classes,
        "rows": standings_of(classes, topic),
        "fewest": FEWEST_SHOWN,
    }
    return render(request, "analytics/compare/by_grade.html", context)
