"""The privacy page, downloading what is stored, and erasing it.

No message names what was erased.
"""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from classroom import access
from classroom.models import Platform, School, SignInProvider
from classroom.pages.downloads import as_download
from classroom.pages.languages import activate_visitors_language
from classroom.privacy.actions import erasing
from classroom.privacy.exports import Export, export_of
from classroom.privacy.forms import EraseAccountForm, EraseClassForm, EraseStudentForm
from classroom.school import log


@login_not_required
def privacy(request: HttpRequest) -> HttpResponse:
    """What is stored and why, as this server is set up."""
    activate_visitors_language(request)
    school = School.current()
    context = {
        "school": school,
        "days": school.retention_days,
        "has_provider": SignInProvider.objects.exists(),
        "has_platform": Platform.objects.exists(),
        "log_days": log.KEPT_DAYS,
        "is_encrypted": request.is_secure() or settings.PUBLIC_URL.startswith("https:"),
    }
    return render(request, "classroom/privacy/privacy.html", context)


@require_GET
def export_student(request: HttpRequest, student_id: int) -> HttpResponse:
    return _download(export_of(access.own_student(request, student_id)))


@require_GET
def export_class(request: HttpRequest, class_id: int) -> HttpResponse:
    return _download(export_of(access.school_class(request, class_id)))


@require_GET
def export_account(request: HttpRequest) -> HttpResponse:
    return _download(export_of(access.teacher(request)))


def _download(export: Export) -> HttpResponse:
    content_type = "application/zip" if export.name.endswith(".zip") else "application/json"
    return as_download(HttpResponse(export.content, content_type=content_type), export.name)


def erase_student(request: HttpRequest, student_id: int) -> HttpResponse:
    student = access.own_student(request, student_id)
    school_class = access.class_of(request, student)
    if not access.teaches_every_class_of(request, student):
        return render(request, "classroom/privacy/erase/shared_student.html", {"student": student})
    form = EraseStudentForm(request.POST or None)
    if form.is_valid():
        erasing.erase_student(student)
        messages.success(request, _("The student has been erased."))
        return redirect("class-students", school_class.pk)
    return render(
        request, "classroom/privacy/erase/student.html", {"student": student, "form": form}
    )


def erase_class(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.owned_class(request, class_id)
    form = EraseClassForm(school_class, request.POST or None)
    if form.is_valid():
        erasing.erase_class(school_class)
        messages.success(request, _("The class has been erased."))
        return redirect("classes")
    context = {
        "school_class": school_class,
        "students": school_class.students.filter(other_classes=None).count(),
        "lessons": school_class.sessions.lessons().count(),
        "is_in_lesson": school_class.sessions.open().lessons().exists(),
        "form": form,
    }
    return render(request, "classroom/privacy/erase/class.html", context)


def erase_account(request: HttpRequest) -> HttpResponse:
    me = access.teacher(request)
    heirs = erasing.heirs_of(me)
    going = [school_class for school_class, heir in heirs.items() if heir is None]
    form = EraseAccountForm(me, going, request.POST or None)
    if form.is_valid():
        erasing.erase_teacher(me)
        logout(request)
        messages.success(request, _("Your account has been erased."))
        return redirect("login")
    context = {
        "heirs": heirs.items(),
        "shared": me.shared_classes.by_name(),
        "leaves_no_administrator": erasing.leaves_no_administrator(me),
        "form": form,
    }
    return render(request, "classroom/privacy/erase/account.html", context)
