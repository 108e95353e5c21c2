"""Who teaches a class."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom import access
from classroom.actions import sharing
from classroom.actions.errors import CannotDo
from classroom.forms.accounts import CoTeacherForm
from classroom.models import SchoolClass
from games.engine.phrases import isolated


def teachers_of_class(request: HttpRequest, class_id: int) -> HttpResponse:
    return _sharing_page(request, access.school_class(request, class_id), CoTeacherForm())


@require_POST
def add_co_teacher(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.owned_class(request, class_id)
    form = CoTeacherForm(request.POST)
    if form.is_valid():
        colleague = form.cleaned_data["colleague"]
        try:
            sharing.add_co_teacher(school_class, colleague)
        except CannotDo as error:
            form.add_error("colleague", str(error))
        else:
            messages.success(
                request,
                _("{name} now teaches this class with you.").format(
                    name=isolated(colleague.username)
                ),
            )
            return redirect("sharing", class_id)
    return _sharing_page(request, school_class, form)


@require_POST
def remove_co_teacher(request: HttpRequest, class_id: int, teacher_id: int) -> HttpResponse:
    colleague = access.co_teacher(request, class_id, teacher_id)
    sharing.remove_co_teacher(access.owned_class(request, class_id), colleague)
    messages.success(
        request, _("{name} no longer has this class.").format(name=isolated(colleague.username))
    )
    return redirect("sharing", class_id)


@require_POST
def leave_class(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    try:
        sharing.remove_co_teacher(school_class, access.teacher(request))
    except CannotDo as error:
        messages.error(request, str(error))
        return redirect("sharing", class_id)
    messages.success(
        request, _("You have left {school_class}.").format(school_class=isolated(school_class.name))
    )
    return redirect("classes")


def _sharing_page(
    request: HttpRequest, school_class: SchoolClass, form: CoTeacherForm
) -> HttpResponse:
    context = {
        "school_class": school_class,
        "is_owner": school_class.owner == access.teacher(request),
        "co_teachers": school_class.co_teachers.order_by("username"),
        "unused_links": access.unused_invitations(request, school_class).count(),
        "form": form,
    }
    return render(request, "classroom/teacher/sharing.html", context)
