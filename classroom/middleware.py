from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from classroom.serving import visits

View = Callable[[HttpRequest], HttpResponse]


def page_headers(get_response: View) -> View:
    """Pages load nothing from elsewhere, and leave no copy on a shared device."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        host = request.get_host()
        policy = [
            "default-src 'self'",
            # Older Safari does not count sockets as 'self'.
            f"connect-src 'self' ws://{host} wss://{host}",
            "base-uri 'none'",
            "form-action 'self'",
            "frame-ancestors 'none'",
            "object-src 'none'",
        ]
        response["Content-Security-Policy"] = "; ".join(policy)
        response["Cache-Control"] = "no-store"
        return response

    return middleware


def note_visits(get_response: View) -> View:
    """For the connection check, which asks whether any other device gets through."""

    def middleware(request: HttpRequest) -> HttpResponse:
        visits.note(request)
        return get_response(request)

    return middleware
