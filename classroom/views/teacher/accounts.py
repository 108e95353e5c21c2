from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from classroom import access
from classroom.actions.errors import CannotDo
from classroom.actions.teachers import accept_invitation
from classroom.forms.accounts import AccountForm


@login_not_required
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    invitation = access.invitation(token)
    if invitation is None:
        return render(request, "classroom/teacher/link_used.html", status=404)
    form = AccountForm(request.POST or None)
    if form.is_valid():
        teacher = form.save(commit=False)
        try:
            accept_invitation(invitation, teacher)
        except CannotDo as error:
            form.add_error(None, str(error))
        else:
            login(request, teacher)
            return redirect("classes")
    return render(request, "classroom/teacher/welcome.html", {"form": form})
