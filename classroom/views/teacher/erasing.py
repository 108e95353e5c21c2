"""Erasing a student, a class or one's own account. No message names what was erased."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from classroom import access
from classroom.actions.erasing import classes, students
from classroom.forms.erasing import EraseAccountForm, EraseClassForm, EraseStudentForm


def erase_student(request: HttpRequest, student_id: int) -> HttpResponse:
    student = access.own_student(request, student_id)
    form = EraseStudentForm(request.POST or None)
    if form.is_valid():
        students.erase_student(student)
        messages.success(request, _("The student has been erased."))
        return redirect("class", student.school_class_id)
    context = {"student": student, "form": form}
    return render(request, "classroom/teacher/erase/student.html", context)


def erase_class(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.owned_class(request, class_id)
    form = EraseClassForm(school_class, request.POST or None)
    if form.is_valid():
        classes.erase_class(school_class)
        messages.success(request, _("The class has been erased."))
        return redirect("classes")
    context = {
        "school_class": school_class,
        "students": school_class.students.count(),
        "lessons": school_class.sessions.lessons().count(),
        "is_in_lesson": school_class.sessions.open().lessons().exists(),
        "form": form,
    }
    return render(request, "classroom/teacher/erase/class.html", context)


def erase_account(request: HttpRequest) -> HttpResponse:
    me = access.teacher(request)
    heirs = classes.heirs_of(me)
    going = [school_class for school_class, heir in heirs.items() if heir is None]
    form = EraseAccountForm(me, going, request.POST or None)
    if form.is_valid():
        classes.erase_teacher(me)
        logout(request)
        messages.success(request, _("Your account has been erased."))
        return redirect("login")
    context = {"heirs": heirs.items(), "shared": me.shared_classes.by_name(), "form": form}
    return render(request, "classroom/teacher/erase/account.html", context)
