"""The language of the pages that come before a sign-in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation

from classroom import access
from classroom.actions.preferences import switch_language
from classroom.languages import picked_language
from classroom.models import ClassSession


def speak_to_newcomer(request: HttpRequest, session: ClassSession | None = None) -> None:
    if picked := picked_language(request):
        translation.activate(picked)
    elif session is not None:
        translation.activate(session.school_class.language)


def go_on_to(request: HttpRequest, route: str, *arguments: str) -> HttpResponse:
    """A redirect that takes the pick along."""
    picked = picked_language(request)
    return redirect(reverse(route, args=arguments, query={"language": picked} if picked else None))


def enter_play(request: HttpRequest) -> HttpResponse:
    """Now that it is known who picked the language, it becomes theirs."""
    picked = picked_language(request)
    if picked and (current := access.sign_in(request.session)):
        switch_language(current.student, picked)
    return redirect("play")
