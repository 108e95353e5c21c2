"""Which language a request is answered in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation

from classroom import access
from classroom.models import ClassSession, Language, Teacher


def language_for(request: HttpRequest) -> str:
    """The address decides whose page it is, as a teacher and a student may share a browser."""
    is_for_teacher = request.path.startswith("/teach/")
    chosen = _teachers(request) if is_for_teacher else _students(request)
    return chosen or translation.get_language_from_request(request)


def picked_language(request: HttpRequest) -> str:
    """A pick made before signing in is in the address, so the device keeps none of it."""
    picked = request.GET.get("language", "")
    return picked if picked in Language.values else ""


def _teachers(request: HttpRequest) -> str:
    return request.user.language if isinstance(request.user, Teacher) else ""


def _students(request: HttpRequest) -> str:
    last = access.last_sign_in_on_arrival(request)
    if last is None:
        return ""
    if last.ended_at or last.class_session.closed_at:
        # The next child may be reading.
        return last.student.school_class.language
    return last.student.reading_language


def activate_visitors_language(request: HttpRequest, session: ClassSession | None = None) -> None:
    if picked := picked_language(request):
        translation.activate(picked)
    elif session is not None:
        translation.activate(session.school_class.language)


def redirect_in_language(request: HttpRequest, route: str, *arguments: str) -> HttpResponse:
    """A redirect that takes the pick along."""
    picked = picked_language(request)
    return redirect(reverse(route, args=arguments, query={"language": picked} if picked else None))
