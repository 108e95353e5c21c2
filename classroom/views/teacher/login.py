"""Logging a teacher in."""

import platform

from django.contrib.auth import login
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from classroom import known_browsers
from classroom.forms.accounts import LoginForm
from classroom.models import Teacher


class LoginPage(LoginView):
    form_class = LoginForm
    template_name = "classroom/teacher/login.html"
    extra_context = {"system": platform.system()}

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return log_in_and_redirect(self.request, form.get_user(), self.get_success_url())


def log_in_and_redirect(request: HttpRequest, teacher: Teacher, to: str) -> HttpResponse:
    login(request, teacher)
    response = redirect(to)
    known_browsers.remember(response, teacher.username)
    return response
