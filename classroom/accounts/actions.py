"""Invitations, passwords, a teacher's preferences, and who teaches a class."""

import secrets
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.common.errors import CannotDo
from classroom.common.locks import locking, locking_teacher, reread
from classroom.models import Invitation, SchoolClass, Teacher
from classroom.school import log
from games.engine.phrases import isolated

INVITATION_DAYS = 7


def invite_teacher(
    invited_by: Teacher | None = None, school_class: SchoolClass | None = None, places: int = 1
) -> str:
    """A token with which a teacher can make an account, and co-teach any class given."""
    token = secrets.token_urlsafe(24)
    with locking(school_class.pk) if school_class else transaction.atomic():
        Invitation.objects.create(
            token_hash=Invitation.hash_of(token),
            for_first_teacher=not Teacher.objects.exists(),
            expires_at=timezone.now() + timedelta(days=INVITATION_DAYS),
            places=places,
            invited_by=invited_by,
            school_class=reread(school_class) if school_class else None,
        )
        # The first teacher's link is printed anew at every start.
        if Teacher.objects.exists():
            log.note(invited_by, "invited_many" if places > 1 else "invited", value=str(places))
    return token


def cancel_invitations(invitations: QuerySet[Invitation]) -> None:
    invitations.delete()


def accept_invitation(invitation: Invitation, teacher: Teacher) -> None:
    """The teacher may be new and unsaved, or have an account already."""
    shared = [invitation.school_class] if invitation.school_class else []
    with locking_teacher(teacher), locking(*(each.pk for each in shared)):
        if not Invitation.objects.filter(pk=invitation.pk).update(places=F("places") - 1):
            raise CannotDo(_("This link has already been used."))
        Invitation.objects.filter(Q(places=0) | Q(for_first_teacher=True)).delete()
        if teacher.pk is None:
            teacher.is_administrator = not Teacher.objects.exists()
            teacher.save()
            log.note(teacher, "joined", teacher=teacher)
        for school_class in shared:
            add_co_teacher(school_class, teacher)


def check_active(teacher: Teacher) -> None:
    if not teacher.is_active:
        raise CannotDo(
            _("The account of {name} is deactivated.").format(name=isolated(teacher.username))
        )


def reset_link(made_by: Teacher | None, teacher: Teacher) -> str:
    """The path of a one-time link for choosing a new password."""
    check_active(teacher)
    log.note(made_by, "first_link" if teacher.is_unused else "reset", teacher=teacher)
    return reverse("reset-password", args=[teacher.pk, default_token_generator.make_token(teacher)])


def set_password(teacher: Teacher, password: str) -> None:
    """Logins and reset links are signed with the old password's hash, so this ends them all."""
    hashed = make_password(password)
    # Of two people who submit the same reset link at once, only one may win.
    unchanged = Teacher.objects.filter(pk=teacher.pk, password=teacher.password)
    if not unchanged.update(password=hashed):
        raise CannotDo(_("The password has just been changed on another device."))
    teacher.password = hashed


def unlink_school_account(teacher: Teacher) -> None:
    with locking_teacher(teacher):
        if teacher.school_accounts.all().delete()[0]:
            log.note(teacher, "unlinked", teacher=teacher)


def unlink_platform_accounts(teacher: Teacher) -> None:
    with locking_teacher(teacher):
        if reread(teacher).comes_only_by_launch:
            raise CannotDo(_("You have no password, so you could not get in again."))
        if teacher.platform_accounts.all().delete()[0]:
            log.note(teacher, "lti_unlinked", teacher=teacher)


def set_name_order(teacher: Teacher, *, by_last_name: bool) -> None:
    teacher.sorts_by_last_name = by_last_name
    teacher.save(update_fields=["sorts_by_last_name"])


def add_co_teacher(school_class: SchoolClass, teacher: Teacher) -> None:
    with locking_teacher(teacher), locking(school_class.pk):
        current = reread(school_class)
        if teacher in current.teachers:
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
