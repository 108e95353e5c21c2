from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from classroom import access
from classroom.actions.sessions import mark_changed
from classroom.models import ClassSession, SignIn, Student

# Devices are shared, so a sign-in must not last into the next school day.
SIGN_IN_LASTS = timedelta(hours=12)


def sign_in(request: HttpRequest, session: ClassSession, student: Student) -> None:
    sign_out(request)
    request.session.cycle_key()
    request.session[access.SIGN_IN_KEY] = session.sign_ins.create(student=student).pk
    request.session.set_expiry(SIGN_IN_LASTS)


@transaction.atomic
def sign_out(request: HttpRequest) -> None:
    """Sign out this device only. The student keeps their seat."""
    if current := access.sign_in(request.session):
        SignIn.objects.filter(pk=current.pk).update(ended_at=timezone.now())
        mark_changed(current.class_session_id)
    request.session.pop(access.SIGN_IN_KEY, None)
