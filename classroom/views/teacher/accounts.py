"""The account page, and choosing a new password."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from classroom import access
from classroom.actions.errors import CannotDo
from classroom.actions.teachers import set_password
from classroom.forms.accounts import ChangePasswordForm, NewPasswordForm
from classroom.forms.preferences import TeacherLanguageForm
from classroom.views.teacher.login import log_in_and_redirect


def account(request: HttpRequest) -> HttpResponse:
    me = access.teacher(request)
    form = ChangePasswordForm(me, request.POST or None)
    if form.is_valid():
        try:
            set_password(me, form.cleaned_data["new_password1"])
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
    }
    return render(request, "classroom/teacher/account.html", context)


@login_not_required
def reset_password(request: HttpRequest, teacher_id: int, token: str) -> HttpResponse:
    teacher = access.teacher_by_reset_link(teacher_id, token)
    if teacher is None:
        return render(request, "classroom/teacher/reset_link_used.html", status=404)
    form = NewPasswordForm(teacher, request.POST or None)
    if form.is_valid():
        try:
            set_password(teacher, form.cleaned_data["new_password1"])
        except CannotDo as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, _("Your new password is set. Other devices are logged out."))
            return log_in_and_redirect(request, teacher, "classes")
    context = {"form": form, "teacher": teacher}
    return render(request, "classroom/teacher/reset_password.html", context)
