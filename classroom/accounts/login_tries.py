"""The limit on wrong passwords.

A whole school can share one address, so tries are counted by username. Each browser that the
teacher has used gets a count of its own, which a prankster elsewhere cannot use up.
"""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from classroom.common.errors import CannotDo
from classroom.models import LoginTries

TRIES_A_MINUTE = 5

_COOKIE = "sumsleuth_known_browser"
_LIFETIME = timedelta(days=365)


def count_try(username: str, browser_id: str) -> None:
    """Call this before checking the password, so that tries sent all at once are limited too."""
    forget_old_tries()
    tries = LoginTries.objects.get_or_create(key=_key(username, browser_id))[0]
    under_limit = LoginTries.objects.filter(pk=tries.pk, count__lt=TRIES_A_MINUTE)
    if not under_limit.update(count=F("count") + 1):
        raise CannotDo(
            _("Too many wrong passwords for this username. Wait a minute and try again.")
        )


def forget_tries(username: str, browser_id: str) -> None:
    LoginTries.objects.filter(key=_key(username, browser_id)).delete()


def forget_old_tries() -> None:
    LoginTries.objects.filter(first_at__lte=timezone.now() - timedelta(minutes=1)).delete()


def _key(username: str, browser_id: str) -> str:
    # Hashed, because people sometimes type their password as their username.
    return salted_hmac("login tries", f"{browser_id}:{username}", algorithm="sha256").hexdigest()


def remember_browser(response: HttpResponse, username: str) -> None:
    """The cookie only marks the browser. It logs nobody in."""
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
