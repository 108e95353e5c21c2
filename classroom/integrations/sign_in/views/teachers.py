"""A teacher links a school account to the account that they have, and then logs in with it."""

import time

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom import access
from classroom.accounts.actions import unlink_school_account
from classroom.accounts.forms import OwnPasswordForm
from classroom.accounts.views import log_in_and_redirect
from classroom.common.errors import CannotDo
from classroom.integrations.sign_in import actions
from classroom.integrations.sign_in.attempts import Proof, Purpose
from classroom.integrations.sign_in.views import pages
from classroom.joining import actions as joining
from classroom.models import Teacher
from classroom.pages.buttons import button, posted_next_page
from games.engine.phrases import isolated

# For this long after choosing a password, an invited teacher is not asked for it.
NEW_ACCOUNT_SECONDS = 5 * 60


@login_not_required
@require_POST
def begin(request: HttpRequest) -> HttpResponse:
    page = posted_next_page(request)
    query = {"next": page} if page else {}
    return pages.to_provider(request, access.provider_in_use(), Purpose.TEACHER, query)


def log_in(request: HttpRequest, proof: Proof, query: dict[str, str]) -> HttpResponse:
    teacher = access.account_holder(*proof.identity)
    if not isinstance(teacher, Teacher):
        raise CannotDo(
            _(
                "No teacher has linked that school account. "
                "Log in with your password, and link it on your account page."
            )
        )
    if not teacher.is_active:
        raise CannotDo(_("Your account is deactivated. Ask your school’s administrator."))
    # Nothing of whoever used the browser before stays in the session.
    joining.sign_out(request.session)
    logout(request)
    return log_in_and_redirect(request, teacher, query.get("next", "classes"))


def link(request: HttpRequest) -> HttpResponse:
    """It asks for the password, or a passer-by could link an account of their own."""
    me, provider = access.teacher_to_link(request), access.provider_in_use()
    is_new = time.time() < request.session.get(access.JOINED_AT_KEY, 0) + NEW_ACCOUNT_SECONDS
    form = OwnPasswordForm(me, request.POST or None)
    if request.method == "POST" and (is_new or form.is_valid()):
        return pages.to_provider(request, provider, Purpose.LINK, {})
    return render(request, "classroom/sign_in/link.html", {"form": None if is_new else form})


def finish_link(request: HttpRequest, proof: Proof) -> HttpResponse:
    actions.link_teacher(access.teacher_to_link(request), proof.identity)
    done = _("Your school account is linked. You can log in with it from now on.")
    messages.success(request, f"{done} ({isolated(proof.name)})" if proof.name else done)
    return redirect("classes")


@button
def unlink(request: HttpRequest) -> None:
    unlink_school_account(access.teacher_to_link(request))
    messages.success(request, _("The school account is unlinked."))


@button
def unlink_student(request: HttpRequest, student_id: int) -> None:
    actions.unlink_student(access.own_student(request, student_id))
    messages.success(request, _("The school account is unlinked."))
