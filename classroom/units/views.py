"""Choosing a unit, and following it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom import access
from classroom.common.errors import CannotDo
from classroom.lessons.actions.set_up import remember_grade
from classroom.lessons.views.set_up import last_settings
from classroom.models import Unit
from classroom.pages.buttons import posted_id
from classroom.units import actions
from classroom.units.forms import LessonsForm
from classroom.units.steps import READY_UNITS, next_step, steps_of, unit_of


def choose_unit(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    used = Unit.objects.filter(school_class__in=access.classes(request))
    if ready := next((each for each in READY_UNITS if each.key == request.POST.get("ready")), None):
        actions.follow([school_class], ready.topic.key, ready.lessons)
        if school_class.grade is None:
            remember_grade(school_class, ready.grade)
        return redirect("unit", school_class.pk)
    if unit_id := posted_id(request, "own"):
        own = get_object_or_404(used, pk=unit_id)
        actions.follow([school_class], own.topic_key, own.lessons)
        return redirect("unit", school_class.pk)
    context = {
        "school_class": school_class,
        "of_grade": [each for each in READY_UNITS if each.grade == school_class.grade],
        "others": [each for each in READY_UNITS if each.grade != school_class.grade],
        "own": _changed(list(used.select_related("school_class").order_by("-pk"))),
    }
    return render(request, "classroom/units/choose.html", context)


def _changed(units: list[Unit]) -> list[Unit]:
    """Each once, and none that is as it came."""
    seen = [(each.topic, each.lessons) for each in READY_UNITS]
    changed = []
    for each in units:
        if (each.topic, each.lessons) not in seen:
            seen.append((each.topic, each.lessons))
            changed.append(each)
    return changed


def unit(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    followed = unit_of(school_class)
    if followed is None:
        return redirect("choose-unit", school_class.pk)
    others = access.classes(request).current().exclude(pk=school_class.pk).by_name()
    form = LessonsForm(followed, others, request.POST or None)
    if form.is_valid():
        actions.change(followed, form.lessons)
        actions.follow(form.other_classes, followed.topic_key, form.lessons)
        messages.success(request, _("The unit is saved."))
        return redirect("unit", school_class.pk)
    context = {
        "school_class": school_class,
        "unit": followed,
        "steps": steps_of(followed),
        "next_step": next_step(followed),
        "open_session": school_class.sessions.open().lessons().first(),
        "form": form,
    }
    return render(request, "classroom/units/unit.html", context)


@require_POST
def start_step(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    followed, number = unit_of(school_class), posted_id(request, "step")
    if followed is None or number is None:
        raise Http404
    try:
        minutes = last_settings(request, school_class)["minutes"]
        return redirect("session", actions.start_step(followed, number, minutes).pk)
    except CannotDo as problem:
        messages.error(request, str(problem))
        return redirect("unit", school_class.pk)
