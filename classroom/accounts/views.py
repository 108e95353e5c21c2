"""Logging in, the account page, invitation links, and sharing a class."""

import platform
import time

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom import access
from classroom.accounts import actions, login_tries
from classroom.accounts.forms import (
    AccountForm,
    ChangePasswordForm,
    CoTeacherForm,
    LoginForm,
    NewPasswordForm,
    TeacherLanguageForm,
)
from classroom.common.errors import CannotDo
from classroom.models import School, SchoolClass, SignInProvider, Teacher
from classroom.pages.buttons import button
from classroom.school import log
from classroom.server import addresses
from games.engine.phrases import isolated


class LoginPage(LoginView):
    form_class = LoginForm
    template_name = "classroom/accounts/login.html"
    extra_context = {"system": platform.system(), "school": School.current}

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return log_in_and_redirect(self.request, form.get_user(), self.get_success_url())


def log_in_and_redirect(request: HttpRequest, teacher: Teacher, to: str) -> HttpResponse:
    login(request, teacher)
    response = redirect(to)
    login_tries.remember_browser(response, teacher.username)
    return response


def account(request: HttpRequest) -> HttpResponse:
    me = access.teacher(request)
    form = ChangePasswordForm(me, request.POST or None)
    if form.is_valid():
        try:
            actions.set_password(me, form.cleaned_data["new_password1"])
        except CannotDo as error:
            form.add_error(None, str(error))
        else:
            update_session_auth_hash(request, me)
            messages.success(request, _("Your password is changed. Other devices are logged out."))
            return redirect("account")
    context = {
        "form": form,
        "language_form": TeacherLanguageForm(initial={"language": me.language}),
        "unused_links": access.unused_invitations(request).count(),
        "has_log": log.concerning(me).exclude(actor=me).exists(),
    }
    return render(request, "classroom/accounts/account.html", context)


def own_log(request: HttpRequest) -> HttpResponse:
    entries = log.concerning(access.teacher(request))
    page = Paginator(entries, log.ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "classroom/accounts/log.html", {"page": page})


@login_not_required
def reset_password(request: HttpRequest, teacher_id: int, token: str) -> HttpResponse:
    teacher = access.teacher_by_reset_link(teacher_id, token)
    if teacher is None:
        return render(request, "classroom/accounts/reset_link_used.html", status=404)
    form, is_first = NewPasswordForm(teacher, request.POST or None), teacher.is_unused
    if form.is_valid():
        try:
            actions.set_password(teacher, form.cleaned_data["new_password1"])
        except CannotDo as error:
            form.add_error(None, str(error))
        else:
            # Whoever knew the old password may have linked an account of their own.
            actions.unlink_school_account(teacher)
            actions.unlink_platform_accounts(teacher)
            if not is_first:
                done = _("Your new password is set. Other devices are logged out.")
                messages.success(request, done)
            return log_in_and_redirect(request, teacher, "classes")
    context = {"form": form, "teacher": teacher}
    return render(request, "classroom/accounts/reset_password.html", context)


@require_POST
def own_language(request: HttpRequest) -> HttpResponse:
    form = TeacherLanguageForm(request.POST)
    if form.is_valid():
        actions.set_teacher_language(access.teacher(request), form.cleaned_data["language"])
    else:
        messages.error(request, _("Choose a language from the list."))
    return redirect("account")


@button
def name_order(request: HttpRequest) -> None:
    by_last_name = request.POST.get("by") == "last_name"
    actions.set_name_order(access.teacher(request), by_last_name=by_last_name)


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
            actions.accept_invitation(invitation, teacher)
        except CannotDo as error:
            form.add_error(None, str(error))
        else:
            return _log_in_newcomer(request, teacher)
    context = {"form": form, "invitation": invitation, "token": token}
    return render(request, "classroom/accounts/welcome.html", context)


def _log_in_newcomer(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    if not SignInProvider.kind_in_use():
        return log_in_and_redirect(request, teacher, "classes")
    response = log_in_and_redirect(request, teacher, "link-school-account")
    request.session[access.JOINED_AT_KEY] = time.time()
    return response


@require_POST
def accept_class(request: HttpRequest, token: str) -> HttpResponse:
    """For a colleague who turns out to have an account."""
    invitation = access.invitation(token)
    if invitation is None or invitation.school_class_id is None:
        return _link_used(request)
    try:
        actions.accept_invitation(invitation, access.teacher(request))
    except CannotDo as error:
        messages.error(request, str(error))
        return redirect("classes")
    return redirect("class", invitation.school_class_id)


def _show_new_link(request: HttpRequest, school_class: SchoolClass | None) -> HttpResponse:
    """Only the token's hash is stored, so this is the one time that the link can be shown."""
    token = actions.invite_teacher(access.teacher(request), school_class)
    site = addresses.student_url(request)
    context = {
        "school_class": school_class,
        "link": site + reverse("welcome", args=[token]),
        "is_local_only": addresses.is_local(site),
        "days": actions.INVITATION_DAYS,
    }
    return render(request, "classroom/accounts/invitation.html", context)


def _cancel_links(request: HttpRequest, school_class: SchoolClass | None) -> None:
    actions.cancel_invitations(access.unused_invitations(request, school_class))
    messages.success(request, _("The unused links no longer work."))


def _link_used(request: HttpRequest) -> HttpResponse:
    return render(request, "classroom/accounts/link_used.html", status=404)


def teachers_of_class(request: HttpRequest, class_id: int) -> HttpResponse:
    return _sharing_page(request, access.school_class(request, class_id), CoTeacherForm())


@require_POST
def add_co_teacher(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.owned_class(request, class_id)
    form = CoTeacherForm(request.POST)
    if form.is_valid():
        colleague = form.cleaned_data["colleague"]
        try:
            actions.add_co_teacher(school_class, colleague)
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
    actions.remove_co_teacher(access.owned_class(request, class_id), colleague)
    messages.success(
        request, _("{name} no longer has this class.").format(name=isolated(colleague.username))
    )
    return redirect("sharing", class_id)


@require_POST
def leave_class(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    try:
        actions.remove_co_teacher(school_class, access.teacher(request))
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
    return render(request, "classroom/accounts/sharing.html", context)
