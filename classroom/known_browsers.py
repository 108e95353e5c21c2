"""A cookie that marks a browser in which a teacher has logged in. It logs nobody in."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

_COOKIE = "sumsleuth_known_browser"
_LIFETIME = timedelta(days=365)


def remember(response: HttpResponse, username: str) -> None:
    response.set_signed_cookie(
        _COOKIE,
        secrets.token_urlsafe(12),
        salt=username,
        max_age=_LIFETIME,
        path=reverse("login"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def browser_id(request: HttpRequest, username: str) -> str:
    """Empty unless this teacher was the last to log in here."""
    return request.get_signed_cookie(_COOKIE, "", salt=username, max_age=_LIFETIME) or ""
