"""The two pages that every trip to the provider can meet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from classroom.common.errors import CannotDo
from classroom.integrations.sign_in import attempts
from classroom.integrations.sign_in.attempts import Purpose
from classroom.integrations.sign_in.errors import SignInFailed
from classroom.models import SignInProvider

_BEGUN_AT = {
    Purpose.STUDENT.value: "home",
    Purpose.TEACHER.value: "login",
    Purpose.LINK.value: "account",
    Purpose.TEST.value: "school-sign-in",
}


def to_provider(
    request: HttpRequest, provider: SignInProvider, purpose: Purpose, query: dict[str, str]
) -> HttpResponse:
    """A page that moves on by itself, since `form-action 'self'` stops a form's redirect."""
    try:
        url = attempts.begin(request, provider, purpose, query)
    except SignInFailed as problem:
        return failed(request, problem, purpose, query)
    return render(request, "classroom/sign_in/leaving.html", {"url": url})


def failed(
    request: HttpRequest, problem: CannotDo, purpose: str, query: dict[str, str]
) -> HttpResponse:
    page = "test_failed" if purpose == Purpose.TEST else "failed"
    back = reverse(_BEGUN_AT[purpose], query=query)
    context = {"problem": problem, "purpose": purpose, "back": back}
    return render(request, f"classroom/sign_in/{page}.html", context)
