"""Registering platforms, and allowing their deployments. Each change is logged."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.accounts.actions import INVITATION_DAYS
from classroom.common.errors import CannotDo
from classroom.common.locks import locking, reread
from classroom.integrations.lti import keys
from classroom.models import (
    Deployment,
    Invitation,
    Platform,
    PlatformInvitation,
    SchoolClass,
    Teacher,
)
from classroom.school import log

# Other schools can install a client that they share with us, and each launch of theirs is noted.
MOST_WAITING_DEPLOYMENTS = 20


def invite(actor: Teacher, site: str) -> str:
    """A token with which one platform can register. Any earlier one stops working."""
    keys.make_first()
    token = secrets.token_urlsafe(24)
    with transaction.atomic():
        PlatformInvitation.objects.all().delete()
        actor.platform_invitations.create(
            token_hash=Invitation.hash_of(token),
            site=site,
            expires_at=timezone.now() + timedelta(days=INVITATION_DAYS),
        )
        log.note(actor, "lti_invited")
    return token


def accept_invitation(
    invitation: PlatformInvitation, platform: Platform, deployment_ids: Sequence[str]
) -> None:
    with transaction.atomic():
        if not PlatformInvitation.objects.filter(pk=invitation.pk).delete()[0]:
            raise CannotDo(_("This link has already been used."))
        save(invitation.invited_by, platform, deployment_ids)


def save(actor: Teacher, platform: Platform, deployment_ids: Sequence[str]) -> None:
    """A deployment that is no longer listed keeps its courses, and its launches are refused."""
    keys.make_first()
    action = "lti_changed" if platform.pk else "lti_registered"
    with transaction.atomic():
        if platform.pk:
            reread(platform)
        # New settings may be the cure for whatever was wrong.
        platform.next_send_at, platform.failures = timezone.now(), 0
        try:
            platform.save()
        except IntegrityError as error:
            raise CannotDo(_("That issuer and client ID are registered already.")) from error
        platform.deployments.exclude(lti_id__in=deployment_ids).update(is_allowed=False)
        for lti_id in deployment_ids:
            platform.deployments.update_or_create(lti_id=lti_id, defaults={"is_allowed": True})
        log.note(actor, action, value=_described(platform))


def remove(actor: Teacher, platform: Platform) -> None:
    """Classes, students and their work stay."""
    with _locking_classes_of(platform):
        if Platform.objects.filter(pk=platform.pk).delete()[0]:
            log.note(actor, "lti_removed", value=_described(platform))


def note_deployment(platform: Platform, lti_id: str, course_title: str) -> None:
    """So that an administrator can allow it with a click. Some platforms show the id nowhere."""
    if not lti_id:
        return
    with transaction.atomic():
        reread(platform).deployments.get_or_create(
            lti_id=lti_id, defaults={"seen_in": course_title}
        )
        unused = platform.deployments.filter(is_allowed=False, courses=None, accounts=None)
        oldest = unused.order_by("-pk").values_list("pk", flat=True)[MOST_WAITING_DEPLOYMENTS:]
        Deployment.objects.filter(pk__in=list(oldest)).delete()


def allow(actor: Teacher, deployment: Deployment) -> None:
    with transaction.atomic():
        if Deployment.objects.filter(pk=deployment.pk, is_allowed=False).update(is_allowed=True):
            log.note(actor, "lti_allowed", value=_described(deployment.platform))


@contextmanager
def _locking_classes_of(platform: Platform) -> Iterator[None]:
    classes = SchoolClass.objects.filter(courses__deployment__platform=platform)
    with locking(*classes.values_list("pk", flat=True)):
        yield


def _described(platform: Platform) -> str:
    return f"{platform.name} ({platform.issuer})"[:200]
