"""Invitations, passwords, a teacher's preferences, and who teaches a class."""

import secrets
from contextlib import nullcontext
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.common.errors import CannotDo
from classroom.common.locks import locking, locking_teacher, reread
from classroom.models import Invitation, SchoolClass, Teacher
from games.engine.phrases import isolated

INVITATION_DAYS = 7


def invite_teacher(
    invited_by: Teacher | None = None, school_class: SchoolClass | None = None
) -> str:
    """A one-time token with which a teacher can make an account, and co-teach any class given."""
    token = secrets.token_urlsafe(24)
    with locking(school_class.pk) if school_class else nullcontext():
        Invitation.objects.create(
            token_hash=Invitation.hash_of(token),
            for_first_teacher=not Teacher.objects.exists(),
            expires_at=timezone.now() + timedelta(days=INVITATION_DAYS),
            invited_by=invited_by,
            school_class=reread(school_class) if school_class else None,
        )
    return token


def cancel_invitations(invitations: QuerySet[Invitation]) -> None:
    invitations.delete()


def accept_invitation(invitation: Invitation, teacher: Teacher) -> None:
    """The teacher may be new and unsaved, or have an account already."""
    shared = [invitation.school_class] if invitation.school_class else []
    with locking_teacher(teacher), locking(*(each.pk for each in shared)):
        deleted = Invitation.objects.filter(pk=invitation.pk).delete()[0]
        if not deleted:
            raise CannotDo(_("This link has already been used."))
        Invitation.objects.filter(for_first_teacher=True).delete()
        if teacher.pk is None:
            teacher.save()
        for school_class in shared:
            add_co_teacher(school_class, teacher)


def set_password(teacher: Teacher, password: str) -> None:
    """Logins and reset links are signed with the old password's hash, so this ends them all."""
    hashed = make_password(password)
    # Of two people who submit the same reset link at once, only one may win.
    unchanged = Teacher.objects.filter(pk=teacher.pk, password=teacher.password)
    if not unchanged.update(password=hashed):
        raise CannotDo(_("The password has just been changed on another device."))
    teacher.password = hashed


def set_name_order(teacher: Teacher, *, by_last_name: bool) -> None:
    teacher.sorts_by_last_name = by_last_name
    teacher.save(update_fields=["sorts_by_last_name"])


def add_co_teacher(school_class: SchoolClass, teacher: Teacher) -> None:
    with locking_teacher(teacher), locking(school_class.pk):
        current = reread(school_class)
        if teacher.pk == current.owner_id or current.co_teachers.contains(teacher):
            raise CannotDo(
                _("{name} already teaches this class.").format(name=isolated(teacher.username))
            )
        current.co_teachers.add(reread(teacher))


def remove_co_teacher(school_class: SchoolClass, teacher: Teacher) -> None:
    with locking(school_class.pk):
        if teacher.pk == reread(school_class).owner_id:
            raise CannotDo(_("The owner of a class cannot leave it."))
        school_class.co_teachers.remove(teacher)


def set_teacher_language(teacher: Teacher, language: str) -> None:
    teacher.language = language
    teacher.save(update_fields=["language"])
