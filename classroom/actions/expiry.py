"""Clearing what has served its purpose, whatever the retention period."""

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from classroom.actions import login_tries, throttle
from classroom.actions.sign_ins import SIGN_IN_LASTS, end_those_overdue
from classroom.models import Invitation, Knock


def clear_expired() -> None:
    now = timezone.now()
    SessionStore.clear_expired()
    end_those_overdue()
    Invitation.objects.filter(expires_at__lte=now).delete()
    # A lesson clears its knocks as it closes, but one with no bell can be left open for good.
    Knock.objects.filter(made_at__lte=now - SIGN_IN_LASTS).delete()
    login_tries.forget_old_tries()
    throttle.forget_old_tries()
