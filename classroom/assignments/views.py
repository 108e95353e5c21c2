"""The teacher's pages for assignments and checks."""

from urllib.parse import urlencode

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom import access
from classroom.assignments import actions, progress
from classroom.assignments.forms import (
    TEAM_GAME,
    AssignmentForm,
    ChangeForm,
    CheckForm,
    DueForm,
    PaperScoresForm,
    school_day_after,
)
from classroom.common.attendance import by_name
from classroom.common.errors import CannotDo
from classroom.lessons.topics import last_choice, value_of_choice
from classroom.models import Assignment, School, Student
from classroom.pages.buttons import button, posted_ids
from classroom.school.actions import learn_time_zone
from classroom.server import addresses

ASSIGNMENTS_A_PAGE = 20
USUAL_DAYS = 3
GOOGLE_CLASSROOM = "https://classroom.google.com/share"


def assignments(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    latest_first = school_class.assignments.order_by("-due_on", "-pk")
    page = Paginator(latest_first, ASSIGNMENTS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "school_class": school_class,
        "page": page,
        "overviews": progress.overviews_of(list(page)),
    }
    return render(request, "classroom/assignments/list.html", context)


def new_assignment(request: HttpRequest, class_id: int) -> HttpResponse:
    return _set(request, class_id, AssignmentForm, "classroom/assignments/new.html")


def new_check(request: HttpRequest, class_id: int) -> HttpResponse:
    return _set(request, class_id, CheckForm, "classroom/assignments/new_check.html")


def _set(
    request: HttpRequest, class_id: int, kind: type[AssignmentForm | CheckForm], template: str
) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    learn_time_zone()
    school, choice = School.current(), last_choice(school_class)
    initial = {
        "link_code": actions.new_link_code(),
        "starts_on": school.today,
        "due_on": school.today if kind is CheckForm else school_day_after(school.today, USUAL_DAYS),
        "level": value_of_choice(choice),
        "topic": choice.topic.key,
    }
    teacher = access.teacher(request)
    classes = access.classes(request).current()
    form = kind(request.POST or None, school_class, classes, teacher, initial)
    if form.is_valid():
        try:
            made = actions.assign(form.who, **form.assignment_fields)
        except CannotDo as problem:
            form.add_error(None, str(problem))
        else:
            return redirect("assignment", made[0].pk)
    context = {"school_class": school_class, "form": form, "school": school, "teams": TEAM_GAME}
    return render(request, template, context)


def assignment(request: HttpRequest, assignment_id: int) -> HttpResponse:
    shown = access.assignment(request, assignment_id)
    form = ChangeForm(shown, request.POST or None)
    if form.is_valid():
        actions.change(shown, **form.changes)
        messages.success(request, _("The assignment is saved."))
        return redirect("assignment", shown.pk)
    found = {
        each.work.student_id: each for each in progress.progress_in(progress.works_in([shown]))
    }
    students = Student.objects.filter(pk__in=found)
    rows = [(each, found[each.pk]) for each in by_name(students, access.teacher(request))]
    school = School.current()
    link = addresses.student_url(request) + reverse("assignment-link", args=[shown.link_code])
    context = {
        "school_class": shown.school_class,
        "assignment": shown,
        "school": school,
        "extension": school_day_after(max(shown.due_on, school.today), USUAL_DAYS),
        # Those who need a word come first.
        "rows": sorted(rows, key=lambda row: list(progress.Status).index(row[1].status)),
        "counts": [
            (status, sum(each.status == status for each in found.values()))
            for status in progress.Status
        ],
        "listed": set(shown.school_class.current_students.values_list("pk", flat=True)),
        "form": form,
        "link": link,
        "classroom_url": f"{GOOGLE_CLASSROOM}?{urlencode({'url': link, 'title': shown.name})}",
        "has_public_address": bool(settings.PUBLIC_URL),
        "in_other_classes": _in_other_classes(request, shown),
    }
    return render(request, "classroom/assignments/assignment.html", context)


def _in_other_classes(request: HttpRequest, shown: Assignment) -> list[Assignment]:
    same = access.assignments(request).filter(link_code=shown.link_code)
    return list(same.exclude(pk=shown.pk).order_by("pk"))


def check_count(request: HttpRequest, assignment_id: int) -> HttpResponse:
    """How many have finished, for a live board."""
    (overview,) = progress.overviews_of([access.assignment(request, assignment_id)])
    return render(request, "classroom/assignments/_check_count.html", {"overview": overview})


@button
def change_for_students(request: HttpRequest, assignment_id: int) -> None:
    shown = access.assignment(request, assignment_id)
    ticked = posted_ids(request, "student")
    if not ticked:
        raise CannotDo(_("Tick at least one student first."))
    if "extend" in request.POST:
        form = DueForm(shown, request.POST)
        if not form.is_valid():
            raise CannotDo(f"{_('Choose the new due date.')} {form.errors['due_on'][0]}")
        if form.cleaned_data["due_on"] < shown.due_on:
            raise CannotDo(_("That is earlier than the class’s due date, so it is no extension."))
        actions.extend(shown, ticked, form.cleaned_data["due_on"])
    else:
        actions.excuse(shown, ticked, is_excused="excuse" in request.POST)


def paper_scores(request: HttpRequest, check_id: int) -> HttpResponse:
    check = access.check(request, check_id)
    form = PaperScoresForm(check, request.POST or None, access.teacher(request))
    if form.is_valid():
        actions.enter_paper_scores(check, form.scores)
        messages.success(request, _("The scores are saved."))
        return redirect("assignment", check.pk)
    context = {"school_class": check.school_class, "assignment": check, "form": form}
    return render(request, "classroom/assignments/paper_scores.html", context)


@require_POST
def delete(request: HttpRequest, assignment_id: int) -> HttpResponse:
    shown = access.assignment(request, assignment_id)
    actions.delete(shown)
    messages.success(request, _("The assignment is deleted. Its answers stay in the reports."))
    return redirect("assignments", shown.school_class_id)
