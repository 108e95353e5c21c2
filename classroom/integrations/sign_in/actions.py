"""Setting up the provider, and linking and unlinking accounts."""

from contextlib import AbstractContextManager

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.common.errors import CannotDo
from classroom.common.locks import locking, locking_student, locking_teacher, reread
from classroom.lessons.actions import sign_ins
from classroom.models import (
    JoinRequest,
    SchoolAccount,
    SchoolClass,
    SignInProvider,
    Student,
    Teacher,
)
from classroom.school import accounts, log
from classroom.school.accounts import Identity


def save_provider(actor: Teacher, provider: SignInProvider) -> None:
    """In place of any other. It is off until it has been tested and turned on."""
    with transaction.atomic():
        provider.pk = 1
        provider.save()
        log.note(actor, "sign_in_saved", value=provider.issuer[:200])


def note_test(provider: SignInProvider, *, asks_again: bool) -> None:
    _if_unchanged(provider).update(tested_at=timezone.now(), asks_again=asks_again)


def turn_on(actor: Teacher, provider: SignInProvider) -> None:
    with _locking_every_class():
        tested = _if_unchanged(provider).exclude(tested_at=None)
        if not tested.exists():
            raise CannotDo(_("Test these settings first."))
        if tested.filter(is_on=False).update(is_on=True):
            # Only now, so that a mistyped issuer loses nobody's link.
            SchoolAccount.objects.exclude(issuer=provider.issuer).delete()
            log.note(actor, "sign_in_on")


def turn_off(actor: Teacher) -> None:
    with transaction.atomic():
        if SignInProvider.objects.filter(is_on=True).update(is_on=False):
            log.note(actor, "sign_in_off")


def remove_provider(actor: Teacher) -> None:
    with _locking_every_class():
        if SignInProvider.objects.all().delete()[0]:
            SchoolAccount.objects.all().delete()
            JoinRequest.objects.update(account_issuer="", account_subject="")
            log.note(actor, "sign_in_removed")


def _locking_every_class() -> AbstractContextManager[None]:
    return locking(*SchoolClass.objects.values_list("pk", flat=True))


def _if_unchanged(provider: SignInProvider) -> QuerySet[SignInProvider]:
    return SignInProvider.objects.filter(saved_at=provider.saved_at)


def link_teacher(teacher: Teacher, identity: Identity) -> None:
    with locking_teacher(teacher):
        if not accounts.link(identity, reread(teacher)):
            raise CannotDo(
                _("That school account is linked to somebody else, or you have linked another.")
            )
        log.note(teacher, "linked", teacher=teacher)


def link_student(student: Student, identity: Identity) -> None:
    with locking_student(student):
        # A new card unlinks whoever had the old one, so that one must not link just after.
        is_same_card = reread(student).login_code == student.login_code
        if not (is_same_card and accounts.link(identity, student)):
            raise CannotDo(_("That card goes with another school account. Tell your teacher."))


def unlink_student(student: Student) -> None:
    """The account may have been somebody else's, so whoever is using it is signed out."""
    with locking_student(student):
        if student.school_accounts.all().delete()[0]:
            sign_ins.sign_out_everywhere(student)
