"""Noting who is connected, and whom the teacher has seen to."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from classroom.actions.locks import locking
from classroom.attendance import ONLINE_LEASE
from classroom.models import ClassSession, SignIn, Student
from games.sql import among


@transaction.atomic
def note_presence(online: Collection[int], gone: Collection[int]) -> None:
    """Both are ids of sign-ins. One that an action is changing is passed over, not waited for."""
    now = timezone.now()
    for ids, until in ((online, now + ONLINE_LEASE), (gone, now)):
        free = SignIn.objects.filter(pk__in=among(ids)).select_for_update(
            no_key=True, skip_locked=True
        )
        SignIn.objects.filter(pk__in=free.values("pk")).update(online_until=until)


def note_helped(session: ClassSession, student: Student) -> None:
    with locking(session.school_class_id):
        session.attendances.filter(student=student).update(helped_at=timezone.now())
