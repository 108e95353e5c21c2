from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from classroom import access
from classroom.actions import students
from classroom.actions.errors import CannotDo
from classroom.forms.students import StudentForm, TickedStudentsForm
from classroom.models import SchoolClass, Student


def student(request: HttpRequest, student_id: int) -> HttpResponse:
    shown = access.own_student(request, student_id)
    form = StudentForm(shown, request.POST or None)
    if form.is_valid():
        said = form.cleaned_data
        try:
            with transaction.atomic():
                students.rename_student(shown, form.name, said["external_id"])
                students.set_lesson_needs(shown, said["extra_time"], said["kept_apart_from"])
        except CannotDo as error:
            form.add_error("external_id", str(error))
        else:
            messages.success(request, f"{form.name.full} is saved.")
            return redirect("class", shown.school_class_id)
    return render(request, "classroom/teacher/student.html", {"student": shown, "form": form})


@require_POST
def reissue(request: HttpRequest, student_id: int) -> HttpResponse:
    shown = access.own_student(request, student_id)
    students.reissue_login_code(shown)
    messages.success(request, f"{shown.full_label} has a new code. The old card no longer works.")
    return redirect("login-card", shown.pk)


@require_POST
def restore(request: HttpRequest, student_id: int) -> HttpResponse:
    shown = access.own_student(request, student_id)
    try:
        students.restore_student(shown)
    except CannotDo as error:
        messages.error(request, str(error))
    else:
        messages.success(request, f"{shown.full_label} is back in the class.")
    return redirect("class", shown.school_class_id)


@require_POST
def archive(request: HttpRequest, class_id: int) -> HttpResponse:
    try:
        ticked, _ = _ticked(request, class_id)
    except CannotDo as error:
        messages.error(request, str(error))
    else:
        for each in ticked:
            students.archive_student(each)
        messages.success(request, f"Archived {_who(ticked)}. Their history is kept.")
    return redirect("class", class_id)


@require_POST
def move(request: HttpRequest, class_id: int) -> HttpResponse:
    try:
        ticked, target = _ticked(request, class_id)
        if target is None:
            raise CannotDo("Choose the class to move them to.")
        students.move_students(ticked, target)
    except CannotDo as error:
        messages.error(request, str(error))
    else:
        messages.success(request, f"Moved {_who(ticked)} to {target.name}.")
    return redirect("class", class_id)


def _ticked(request: HttpRequest, class_id: int) -> tuple[list[Student], SchoolClass | None]:
    school_class = access.school_class(request, class_id)
    form = TickedStudentsForm(school_class, access.classes(request), request.POST)
    form.full_clean()
    if "student" in form.errors:
        raise CannotDo(form.errors["student"][0])
    return list(form.cleaned_data["student"]), form.cleaned_data.get("target")


def _who(ticked: list[Student]) -> str:
    return ticked[0].full_label if len(ticked) == 1 else f"{len(ticked)} students"
