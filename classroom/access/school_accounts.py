"""Whom an account at the school's provider may reach."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from classroom.access.school import administrator
from classroom.access.teachers import teacher
from classroom.models import SchoolAccount, SignInProvider, Student, Teacher

# When the teacher made their account in this browser.
JOINED_AT_KEY = "joined_at"


def provider_in_use() -> SignInProvider:
    return get_object_or_404(SignInProvider, is_on=True)


def provider_to_set_up(request: HttpRequest) -> SignInProvider | None:
    administrator(request)
    return SignInProvider.objects.first()


def teacher_to_link(request: HttpRequest) -> Teacher:
    """A substitute's link would otherwise outlast its day."""
    me = teacher(request)
    if me.is_substitute:
        raise Http404
    return me


def account_holder(issuer: str, subject: str) -> Teacher | Student | None:
    accounts = SchoolAccount.objects.select_related("teacher", "student")
    found = accounts.filter(issuer=issuer, subject=subject).first()
    return (found.teacher or found.student) if found else None
