"""What every template is given."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from classroom.common.errors import Archived
from classroom.pages.languages import language_for
from classroom.server import diagnosis

View = Callable[[HttpRequest], HttpResponse]
_time_zones = cache(available_timezones)


def proxy_hop(get_response: View) -> View:
    """A proxy that does not say which scheme it was asked by must not be redirected forever."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_local = request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1")
        if is_local or "HTTP_X_FORWARDED_FOR" in request.META:
            # Django reads this only when the public address is https.
            request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return get_response(request)

    return middleware


def page_headers(get_response: View) -> View:
    """Pages load nothing from elsewhere, and leave no copy on a shared device."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", content_policy(request))
        response["Cache-Control"] = "no-store"
        return response

    return middleware


def content_policy(
    request: HttpRequest, *, form_action: str = "'self'", frame_ancestors: str = "'none'"
) -> str:
    host = request.get_host()
    policy = [
        "default-src 'self'",
        # Older Safari does not count sockets as 'self'.
        f"connect-src 'self' ws://{host} wss://{host}",
        "base-uri 'none'",
        f"form-action {form_action}",
        f"frame-ancestors {frame_ancestors}",
        "object-src 'none'",
    ]
    return "; ".join(policy)


def nobody_for_health(get_response: View) -> View:
    """The health pages must answer without the database, where sessions are kept."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/health"):
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        return get_response(request)

    return middleware


def keep_newer_session(get_response: View) -> View:
    """Django deletes a cookie whose session is gone, though another tab may just have replaced it.

    That happens when a child comes from a course while the last child's tab is still open.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.session.is_empty() and not request.session.modified:
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        return response

    return middleware


def note_visits(get_response: View) -> View:
    """For the connection check, which asks whether any other device gets through."""

    def middleware(request: HttpRequest) -> HttpResponse:
        diagnosis.note_visit(request)
        return get_response(request)

    return middleware


def browser_time_zone(get_response: View) -> View:
    """A lesson's date is the teacher's own, which their browser leaves in a cookie."""

    def middleware(request: HttpRequest) -> HttpResponse:
        name = request.COOKIES.get("sumsleuth_zone", "")
        with timezone.override(name if name and name in _time_zones() else None):
            return get_response(request)

    return middleware


def readers_language(get_response: View) -> View:
    """A view that knows its reader better may activate another, which ends with the request."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with translation.override(language_for(request)):
            return get_response(request)

    return middleware


class LoginRequired(LoginRequiredMiddleware):
    def handle_no_permission(
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponseRedirect:
        """A button's address is no page, so the login leads back to the page that it was on."""
        if request.method != "POST":
            return super().handle_no_permission(request, view_func)
        # The login page refuses to lead to another site.
        return redirect_to_login(request.headers.get("Referer", ""))


class BackToArchivedClass(MiddlewareMixin):
    """For a button on a report, or on a page that was open before its class was archived."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Archived):
            return None
        messages.error(request, str(error))
        return redirect("class", error.class_id)


def demo(request: HttpRequest) -> dict[str, bool]:
    return {"is_demo": settings.IS_DEMO}
