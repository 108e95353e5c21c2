"""Making, canceling and using invitation links."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom import access
from classroom.actions import teachers
from classroom.actions.errors import CannotDo
from classroom.forms.accounts import AccountForm
from classroom.models import SchoolClass
from classroom.server import addresses
from classroom.views.teacher.login import log_in_and_redirect


@require_POST
def invite_colleague(request: HttpRequest) -> HttpResponse:
    return _show_new_link(request, None)


@require_POST
def invite_co_teacher(request: HttpRequest, class_id: int) -> HttpResponse:
    return _show_new_link(request, access.owned_class(request, class_id))


@require_POST
def cancel_colleague_links(request: HttpRequest) -> HttpResponse:
    _cancel_links(request, None)
    return redirect("account")


@require_POST
def cancel_co_teacher_links(request: HttpRequest, class_id: int) -> HttpResponse:
    _cancel_links(request, access.owned_class(request, class_id))
    return redirect("sharing", class_id)


@login_not_required
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    invitation = access.invitation(token)
    if invitation is None:
        return _link_used(request)
    form = AccountForm(request.POST or None)
    if form.is_valid():
        teacher = form.save(commit=False)
        try:
            teachers.accept_invitation(invitation, teacher)
        except CannotDo as error:
            form.add_error(None, str(error))
        else:
            return log_in_and_redirect(request, teacher, "classes")
    context = {"form": form, "invitation": invitation, "token": token}
    return render(request, "classroom/teacher/welcome.html", context)


@require_POST
def accept_class(request: HttpRequest, token: str) -> HttpResponse:
    """For a colleague who turns out to have an account."""
    invitation = access.invitation(token)
    if invitation is None or invitation.school_class_id is None:
        return _link_used(request)
    try:
        teachers.accept_invitation(invitation, access.teacher(request))
    except CannotDo as error:
        messages.error(request, str(error))
        return redirect("classes")
    return redirect("class", invitation.school_class_id)


def _show_new_link(request: HttpRequest, school_class: SchoolClass | None) -> HttpResponse:
    """Only the token's hash is stored, so this is the one time that the link can be shown."""
    token = teachers.invite_teacher(access.teacher(request), school_class)
    site = addresses.student_url(request)
    context = {
        "school_class": school_class,
        "link": site + reverse("welcome", args=[token]),
        "is_local_only": addresses.is_local(site),
        "days": teachers.INVITATION_DAYS,
    }
    return render(request, "classroom/teacher/invitation.html", context)


def _cancel_links(request: HttpRequest, school_class: SchoolClass | None) -> None:
    teachers.cancel_invitations(access.unused_invitations(request, school_class))
    messages.success(request, _("The unused links no longer work."))


def _link_used(request: HttpRequest) -> HttpResponse:
    return render(request, "classroom/teacher/link_used.html", status=404)
