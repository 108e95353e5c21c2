from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classroom import access
from classroom.actions import preferences, students
from classroom.actions.errors import CannotDo
from classroom.forms.students import StudentForm, TickedStudentsForm
from classroom.models import SchoolClass, Student
from games.engine.phrases import isolated


def student(request: HttpRequest, student_id: int) -> HttpResponse:
    shown = access.own_student(request, student_id)
    form = StudentForm(shown, access.teacher(request), request.POST or None)
    if form.is_valid():
        said = form.cleaned_data
        try:
            with transaction.atomic():
                students.rename_student(shown, form.name, said["external_id"])
                students.set_lesson_needs(shown, said["extra_time"], said["kept_apart_from"])
                preferences.set_student_language(shown, said["language"])
        except CannotDo as error:
            form.add_error("external_id", str(error))
        else:
            messages.success(request, _("{name} is saved.").format(name=isolated(form.name.full)))
            return redirect("class", shown.school_class_id)
    return render(request, "classroom/teacher/student.html", {"student": shown, "form": form})


@require_POST
def reissue(request: HttpRequest, student_id: int) -> HttpResponse:
    shown = access.own_student(request, student_id)
    students.reissue_login_code(shown)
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
        students.restore_student(shown)
    except CannotDo as error:
        messages.error(request, str(error))
    else:
        messages.success(
            request, _("{name} is back in the class.").format(name=isolated(shown.full_label))
        )
    return redirect("class", shown.school_class_id)


@require_POST
def archive(request: HttpRequest, class_id: int) -> HttpResponse:
    try:
        ticked, _target = _ticked(request, class_id)
    except CannotDo as error:
        messages.error(request, str(error))
    else:
        for each in ticked:
            students.archive_student(each)
        messages.success(request, _archived(ticked))
    return redirect("class", class_id)


@require_POST
def move(request: HttpRequest, class_id: int) -> HttpResponse:
    try:
        ticked, target = _ticked(request, class_id)
        if target is None:
            raise CannotDo(_("Choose the class to move them to."))
        students.move_students(ticked, target)
    except CannotDo as error:
        messages.error(request, str(error))
    else:
        messages.success(request, _moved(ticked, target))
    return redirect("class", class_id)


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


def _moved(ticked: list[Student], target: SchoolClass) -> str:
    return ngettext(
        "Moved {name} to {target}.", "Moved {count} students to {target}.", len(ticked)
    ).format(name=isolated(ticked[0].full_label), count=len(ticked), target=isolated(target.name))
