"""An administrator's changes. Each is logged with the change itself, or neither happens."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.management.base import CommandError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classroom.accounts import actions as accounts
from classroom.backups import backups
from classroom.common.errors import CannotDo
from classroom.common.locks import locking, locking_teacher, reread
from classroom.models import Invitation, School, SchoolClass, Teacher
from classroom.school import log
from games.engine.phrases import isolated

# A page's answer is held in memory, twice over while it is compressed.
LARGEST_DOWNLOAD_MB = 200


@contextmanager
def _changing(actor: Teacher | None, account: Teacher) -> Iterator[Teacher]:
    """Of two administrators who take each other's role at once, the second is refused."""
    with locking_teacher(account, *filter(None, [actor])):
        able = Teacher.objects.filter(is_administrator=True, is_active=True)
        if actor and not able.contains(actor):
            raise CannotDo(_("You are no longer an administrator."))
        yield reread(account)


def set_roles(
    actor: Teacher | None, account: Teacher, *, is_administrator: bool, is_coach: bool
) -> None:
    if account == actor and not is_administrator:
        raise CannotDo(_("Only another administrator can take your role."))
    with _changing(actor, account) as current:
        if is_administrator and current.comes_only_by_launch:
            # Or a platform's word alone would open the school's pages.
            reason = _("{name} has no password. Make them a password reset link first.")
            raise CannotDo(reason.format(name=isolated(current.username)))
        if is_administrator != current.is_administrator:
            action = "made_administrator" if is_administrator else "unmade_administrator"
            log.note(actor, action, teacher=account)
        if is_coach != current.is_coach:
            log.note(actor, "made_coach" if is_coach else "unmade_coach", teacher=account)
        current.is_administrator, current.is_coach = is_administrator, is_coach
        current.save(update_fields=["is_administrator", "is_coach"])


def deactivate(actor: Teacher, account: Teacher) -> None:
    """Their classes stay. Every link that they made stops working, so none lets them back in."""
    if account == actor:
        raise CannotDo(_("Only another administrator can deactivate your account."))
    with _changing(actor, account) as current:
        if not current.is_active:
            return
        Teacher.objects.filter(pk=account.pk).update(is_active=False)
        current.invitations.all().delete()
        Teacher.objects.filter(substitute_for__in=SchoolClass.objects.taught_by(current)).delete()
        log.note(actor, "deactivated", teacher=account)
    _log_out_everywhere(account)


def _log_out_everywhere(account: Teacher) -> None:
    """Or reactivating the account would bring its old logins back."""
    stored = Session.objects.all()
    own = [each.pk for each in stored if each.get_decoded().get(SESSION_KEY) == str(account.pk)]
    stored.filter(pk__in=own).delete()


def reactivate(actor: Teacher | None, account: Teacher) -> None:
    with _changing(actor, account):
        if Teacher.objects.filter(pk=account.pk, is_active=False).update(is_active=True):
            log.note(actor, "reactivated", teacher=account)


def cancel_invitations(actor: Teacher, invitations: QuerySet[Invitation]) -> None:
    with transaction.atomic():
        accounts.cancel_invitations(invitations)
        log.note(actor, "canceled_links")


def hand_over(actor: Teacher, school_class: SchoolClass, receiver: Teacher) -> None:
    """The old owner loses the class, and their links to it end. Co-teachers stay."""
    with locking_teacher(receiver), locking(school_class.pk):
        current = reread(school_class)
        if current.owner_id == receiver.pk:
            return
        accounts.check_active(reread(receiver))
        log.note(
            actor, "handed_over", teacher=current.owner, receiver=receiver, school_class=current
        )
        log.note_sharing_through(actor, current, receiver)
        current.owner = receiver
        current.save(update_fields=["owner"])
        current.co_teachers.remove(receiver)
        current.invitations.all().delete()
        current.substitutes.all().delete()


def change_settings(actor: Teacher, name: str, time_zone: str, retention_days: int | None) -> None:
    with transaction.atomic():
        school = School.objects.select_for_update().get_or_create(pk=1)[0]
        if name != school.name:
            log.note(actor, "named", value=name)
        if time_zone != school.zone.key:
            log.note(actor, "time_zone", value=time_zone)
            school.time_zone = time_zone
        if retention_days != school.chosen_retention_days:
            action = "retention" if retention_days else "no_retention"
            log.note(actor, action, value=str(retention_days or ""))
        school.name, school.chosen_retention_days = name, retention_days
        school.save()


def backup_to_download(actor: Teacher) -> bytes:
    """No copy stays on the server, where erasing would not reach it."""
    path = backups.folder() / f"download-{secrets.token_hex(8)}.zip"
    try:
        backups.back_up(path)
        if path.stat().st_size > LARGEST_DOWNLOAD_MB * 1_000_000:
            reason = _(
                "The backup is larger than {size} MB. "
                "Whoever runs the server can make it with the backup command."
            )
            raise CannotDo(reason.format(size=LARGEST_DOWNLOAD_MB))
        log.note(actor, "backup")
        return path.read_bytes()
    except CommandError as error:
        raise CannotDo(
            _("The backup could not be written. The server’s disk may be full.")
        ) from error
    finally:
        path.unlink(missing_ok=True)
