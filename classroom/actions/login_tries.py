"""The limit on wrong passwords.

A whole school can share one address, so tries are counted by username. Each browser that the
teacher has used gets a count of its own, which a prankster elsewhere cannot use up.
"""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from classroom.actions.errors import CannotDo
from classroom.models import LoginTries

TRIES_A_MINUTE = 5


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
