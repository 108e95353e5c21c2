import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from classroom.actions.errors import CannotDo
from classroom.models import Invitation, Teacher

INVITATION_DAYS = 7


def invite_teacher() -> str:
    """A one-time token with which a teacher can make an account."""
    token = secrets.token_urlsafe(24)
    Invitation.objects.create(
        token_hash=Invitation.hash_of(token),
        for_first_teacher=not Teacher.objects.exists(),
        expires_at=timezone.now() + timedelta(days=INVITATION_DAYS),
    )
    return token


@transaction.atomic
def accept_invitation(invitation: Invitation, teacher: Teacher) -> None:
    deleted, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if not deleted:
        raise CannotDo("This link has already been used.")
    Invitation.objects.filter(for_first_teacher=True).delete()
    teacher.save()
