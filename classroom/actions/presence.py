"""Noting who is connected, and whom the teacher has seen to."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from classroom.attendance import ONLINE_LEASE
from classroom.models import ClassSession, SignIn, Student
from games.sql import among


@transaction.atomic
def note_presence(online: Collection[int], gone: Collection[int]) -> None:
    """Both are ids of sign-ins."""
    now = timezone.now()
    SignIn.objects.filter(pk__in=among(online)).update(online_until=now + ONLINE_LEASE)
    SignIn.objects.filter(pk__in=among(gone)).update(online_until=now)


def note_helped(session: ClassSession, student: Student) -> None:
    session.attendances.filter(student=student).update(helped_at=timezone.now())
