"""What a role in the school may reach. None of it leads to a student."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from classroom.access.teachers import teacher
from classroom.models import Invitation, SchoolClass, SchoolClassQuerySet, Teacher


def administrator(request: HttpRequest) -> Teacher:
    me = teacher(request)
    if not me.is_administrator:
        raise Http404
    return me


def all_accounts(request: HttpRequest) -> QuerySet[Teacher]:
    administrator(request)
    return Teacher.objects.accounts().order_by("-is_active", "username")


def accounts_never_used(request: HttpRequest) -> QuerySet[Teacher]:
    """Those that an import has made, until their teachers choose a password."""
    unused = all_accounts(request).filter(is_active=True, last_login=None)
    return unused.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def any_account(request: HttpRequest, account_id: int) -> Teacher:
    return get_object_or_404(all_accounts(request), pk=account_id)


def all_classes(request: HttpRequest) -> SchoolClassQuerySet:
    """For their names, sizes and teachers only."""
    administrator(request)
    return SchoolClass.objects.select_related("owner")


def all_unused_invitations(request: HttpRequest) -> QuerySet[Invitation]:
    administrator(request)
    return Invitation.objects.filter(expires_at__gt=timezone.now())


def coached_classes(request: HttpRequest) -> SchoolClassQuerySet:
    """For counts of students, and never for their names."""
    if not teacher(request).is_coach:
        raise Http404
    return SchoolClass.objects.current().select_related("owner")
