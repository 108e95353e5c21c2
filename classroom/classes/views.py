"""A teacher's classes, their students, and login cards."""

from collections.abc import Iterable

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Q
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classroom import access
from classroom.classes.actions import lists, membership, preferences
from classroom.classes.forms import (
    ClassForm,
    ClassSettingsForm,
    NamesForm,
    StudentForm,
    TickedStudentsForm,
)
from classroom.classes.importing.actions import add_if_all_new
from classroom.classes.importing.forms import Draft
from classroom.classes.importing.views import show_preview
from classroom.classes.today import days_of
from classroom.common.attendance import by_name
from classroom.common.errors import CannotDo
from classroom.common.qr_codes import qr_code
from classroom.lessons.actions.set_up import remember_grade
from classroom.models import ClassSession, School, SchoolClass, Student
from classroom.models.sessions import SessionQuerySet
from classroom.school import log
from classroom.school.actions import learn_time_zone
from classroom.server import addresses
from games.engine.phrases import isolated

LESSONS_ON_FIRST_PAGE = 4
LESSONS_A_PAGE = 50
MOST_NEWS = 5


def classes(request: HttpRequest) -> HttpResponse:
    own = access.classes(request)
    form = ClassForm(request.POST or None, request.FILES or None, other_classes=own.current())
    if form.is_valid():
        name, names = form.cleaned_data["name"], form.plain_names()
        repeats_name = form.cleaned_data.get("repeats_name", False)
        if names is None:
            if form.namesake and not repeats_name:
                warning = _("You already have a class named {name}. Saving makes a second one.")
                messages.error(request, warning.format(name=isolated(form.namesake.name)))
            return show_preview(request, None, Draft(form.tables, new_class=name))
        try:
            created = lists.create_class_once(
                access.teacher(request), name, names, repeats_name=repeats_name
            )
        except CannotDo as error:
            form.add_error("names", str(error))
        else:
            return redirect("class", created.pk)
    learn_time_zone()
    context = {
        "days": days_of(own.current().by_name()),
        "archived": own.exclude(archived_at=None).by_name(),
        "news": log.news_for(access.teacher(request))[:MOST_NEWS],
        "form": form,
    }
    return render(request, "classroom/classes/classes.html", context)


def today(request: HttpRequest, class_id: int) -> HttpResponse:
    shown = access.school_class(request, class_id)
    learn_time_zone()
    (day,) = days_of([shown])
    context = {
        "school_class": shown,
        "day": day,
        "past_sessions": _past_sessions(shown).lessons()[:LESSONS_ON_FIRST_PAGE],
        "has_past": _past_sessions(shown).exists(),
    }
    template = "archived.html" if shown.archived_at else "today.html"
    return render(request, f"classroom/classes/{template}", context)


def past_lessons(request: HttpRequest, class_id: int) -> HttpResponse:
    shown = access.school_class(request, class_id)
    page = Paginator(_past_sessions(shown), LESSONS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "classroom/lessons/past.html", {"school_class": shown, "page": page})


def _past_sessions(school_class: SchoolClass) -> SessionQuerySet:
    of_class = ClassSession.objects.filter(school_class=school_class).order_by("-started_at")
    return of_class.filter(Q(ended_at__isnull=False) | Q(is_home_practice=True))


def students(request: HttpRequest, class_id: int) -> HttpResponse:
    shown = access.school_class(request, class_id)
    form = NamesForm(request.POST or None)
    if form.is_valid():
        names = form.plain_names()
        try:
            if names is None or not add_if_all_new(shown, names):
                return show_preview(request, shown, Draft(form.tables, only_adds=True))
        except CannotDo as error:
            form.add_error("names", str(error))
        else:
            messages.success(request, _("Students added: {count}.").format(count=len(names)))
            return redirect("class-students", shown.pk)
    context = {
        "school_class": shown,
        "students": by_name(shown.current_students, access.teacher(request)),
        "shared": set(
            shown.current_students.exclude(other_classes=None).values_list("pk", flat=True)
        ),
        "archived": by_name(shown.students.exclude(archived_at=None), access.teacher(request)),
        "other_classes": access.classes(request).current().exclude(pk=shown.pk).by_name(),
        "form": form,
    }
    return render(request, "classroom/classes/students.html", context)


def student(request: HttpRequest, student_id: int) -> HttpResponse:
    shown = access.own_student(request, student_id)
    school_class = access.class_of(request, shown)
    form = StudentForm(shown, school_class, access.teacher(request), request.POST or None)
    if form.is_valid():
        said = form.cleaned_data
        try:
            with transaction.atomic():
                lists.rename_student(shown, form.name, said["external_id"])
                preferences.set_lesson_needs(
                    shown, said["extra_time"], said["kept_apart_from"], school_class
                )
                preferences.set_level_shift(shown, said["level_shift"])
                preferences.set_student_language(shown, said["language"])
        except CannotDo as error:
            form.add_error("external_id", str(error))
        else:
            messages.success(request, _("{name} is saved.").format(name=isolated(form.name.full)))
            return redirect("class-students", school_class.pk)
    context = {
        "student": shown,
        "school_class": school_class,
        "other_classes": [each for each in shown.classes if each != school_class],
        "form": form,
    }
    return render(request, "classroom/classes/student.html", context)


@require_POST
def reissue(request: HttpRequest, student_id: int) -> HttpResponse:
    shown = access.own_student(request, student_id)
    lists.reissue_login_code(shown)
    messages.success(
        request,
        _("{name} has a new code. The old card no longer works.").format(
            name=isolated(shown.full_label)
        ),
    )
    return redirect("login-card", shown.pk)


@require_POST
def restore(request: HttpRequest, student_id: int) -> HttpResponse:
    shown = access.own_student(request, student_id)
    try:
        membership.restore_student(shown)
    except CannotDo as error:
        messages.error(request, str(error))
    else:
        messages.success(
            request, _("{name} is back in the class.").format(name=isolated(shown.full_label))
        )
    return redirect("class-students", access.class_of(request, shown).pk)


@require_POST
def archive(request: HttpRequest, class_id: int) -> HttpResponse:
    try:
        ticked, _target = _ticked(request, class_id)
    except CannotDo as error:
        messages.error(request, str(error))
    else:
        for each in ticked:
            membership.archive_student(each, access.school_class(request, class_id))
        if archived := [each for each in ticked if each.archived_at]:
            messages.success(request, _archived(archived))
        if gone := [each for each in ticked if not each.archived_at]:
            messages.success(request, _left(gone))
    return redirect("class-students", class_id)


@require_POST
def move(request: HttpRequest, class_id: int) -> HttpResponse:
    try:
        ticked, target = _ticked(request, class_id)
        if target is None:
            raise CannotDo(_("Choose the class to move them to."))
        membership.move_students(ticked, target, access.school_class(request, class_id))
    except CannotDo as error:
        messages.error(request, str(error))
    else:
        messages.success(request, _moved(ticked, target))
    return redirect("class-students", class_id)


@require_POST
def add_to_other_class(request: HttpRequest, class_id: int) -> HttpResponse:
    try:
        ticked, target = _ticked(request, class_id)
        if target is None:
            raise CannotDo(_("Choose the class to add them to."))
        membership.add_all_to_class(ticked, target)
    except CannotDo as error:
        messages.error(request, str(error))
    else:
        messages.success(request, _added(ticked, target))
    return redirect("class-students", class_id)


def _ticked(request: HttpRequest, class_id: int) -> tuple[list[Student], SchoolClass | None]:
    school_class = access.school_class(request, class_id)
    form = TickedStudentsForm(school_class, access.classes(request), request.POST)
    form.full_clean()
    if "student" in form.errors:
        raise CannotDo(form.errors["student"][0])
    return list(form.cleaned_data["student"]), form.cleaned_data.get("target")


def _archived(ticked: list[Student]) -> str:
    return ngettext(
        "Archived {name}. Their history is kept.",
        "Archived {count} students. Their history is kept.",
        len(ticked),
    ).format(name=isolated(ticked[0].full_label), count=len(ticked))


def _left(gone: list[Student]) -> str:
    return ngettext(
        "{name} has left this class, and stays in another.",
        "{count} students have left this class, and stay in another.",
        len(gone),
    ).format(name=isolated(gone[0].full_label), count=len(gone))


def _added(ticked: list[Student], target: SchoolClass) -> str:
    return ngettext(
        "{name} is now in {target} too, with the same card.",
        "{count} students are now in {target} too, with the same cards.",
        len(ticked),
    ).format(name=isolated(ticked[0].full_label), count=len(ticked), target=isolated(target.name))


def _moved(ticked: list[Student], target: SchoolClass) -> str:
    return ngettext(
        "Moved {name} to {target}.", "Moved {count} students to {target}.", len(ticked)
    ).format(name=isolated(ticked[0].full_label), count=len(ticked), target=isolated(target.name))


def login_cards(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    return _cards(request, school_class, school_class.current_students)


def login_card(request: HttpRequest, student_id: int) -> HttpResponse:
    student = access.own_student(request, student_id)
    school_class = access.class_of(request, student)
    return _cards(request, school_class, school_class.current_students.filter(pk=student.pk))


def _cards(
    request: HttpRequest, school_class: SchoolClass, listed: Iterable[Student]
) -> HttpResponse:
    site = addresses.student_url(request)
    in_order = by_name(listed, access.teacher(request))
    context = {
        "school_class": school_class,
        "cards": [(student, _qr_code(site, student)) for student in in_order],
        "site": site,
        "is_fixed": bool(settings.PUBLIC_URL),
        "is_local_only": addresses.is_local(site),
    }
    return render(request, "classroom/classes/login_cards.html", context)


def _qr_code(site: str, student: Student) -> str:
    with translation.override(student.reading_language):
        # After the "#", the code stays out of the logs of servers and proxies.
        return qr_code(f"{site}/#card={student.login_code}", _("QR code to sign in"))


def class_settings(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    current = model_to_dict(
        school_class, ["name", "grade", "language", "decimal_mark", "allows_home_practice"]
    )
    # What a post leaves out stays as it is.
    posted = {"name": school_class.name} | request.POST.dict() if request.POST else None
    others = access.classes(request).current().exclude(pk=school_class.pk)
    form = ClassSettingsForm(posted, initial=current, other_classes=others)
    if form.is_valid():
        said = {name: value for name, value in form.cleaned_data.items() if value not in (None, "")}
        wanted = current | said
        lists.rename_class(school_class, wanted["name"])
        if wanted["grade"] is not None:
            remember_grade(school_class, wanted["grade"])
        preferences.set_class_preferences(
            school_class,
            wanted["language"],
            wanted["allows_home_practice"],
            form.cleaned_data["decimal_mark"],
        )
        messages.success(request, _("The class’s settings are saved."))
        return redirect("class", school_class.pk)
    context = {"school_class": school_class, "form": form, "school": School.current()}
    return render(request, "classroom/classes/class_settings.html", context)
