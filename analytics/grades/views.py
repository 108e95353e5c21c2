from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from analytics.exports.files import download
from analytics.grades import checks
from analytics.grades.gradebook import LAYOUTS, gradebook_of
from classroom import access
from classroom.common.attendance import by_name
from classroom.models import School, Student, Task
from games.engine.arithmetic.topics import TOPICS
from games.engine.arithmetic.topics.checks import PROBLEMS_IN_A_CHECK

COLUMNS_ON_SCREEN = 12


def grades(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    book = gradebook_of(school_class, access.teacher(request), latest=COLUMNS_ON_SCREEN)
    context = {"school_class": school_class, "book": book, "most": COLUMNS_ON_SCREEN}
    return render(request, "analytics/grades/grades.html", context)


def export(request: HttpRequest, class_id: int, layout: str) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    if layout not in LAYOUTS:
        raise Http404
    rows, write, extension = LAYOUTS[layout]
    content = write(rows(gradebook_of(school_class, access.teacher(request))))
    name = f"{School.current().today}-grades-{layout}"
    return download(content, school_class.name, name, extension)


def check_results(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    every_check = access.assignments(request).filter(task=Task.CHECK).order_by("-pk")
    given = [(each.school_class, each.options["topic"]) for each in every_check]
    topic_keys = list(dict.fromkeys(key for each, key in given if each == school_class))
    context: dict[str, object] = {"school_class": school_class, "total": PROBLEMS_IN_A_CHECK}
    if topic_keys:
        asked = request.GET.get("topic", "")
        key = asked if asked in topic_keys else topic_keys[0]
        others = {each for each, its_key in given if its_key == key} - {school_class}
        in_order = sorted(others, key=lambda each: each.name)
        ticked = [each for each in in_order if str(each.pk) in request.GET.getlist("class")]
        comparison = checks.compare([school_class, *ticked], key)
        context |= {
            "topics": [TOPICS[each] for each in topic_keys],
            "topic": TOPICS[key],
            "other_classes": in_order,
            "ticked": ticked,
            "comparison": comparison,
        }
        if comparison and not ticked:
            pairs = {each.student_id: each for each in comparison.together.pairs}
            students = by_name(Student.objects.filter(pk__in=pairs), access.teacher(request))
            context["students"] = [(each, pairs[each.pk]) for each in students]
    return render(request, "analytics/grades/check_results.html", context)
