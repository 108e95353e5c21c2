"""Linking an account at the school's provider to a teacher or a student."""

from typing import NamedTuple

from django.db import IntegrityError, transaction

from classroom.models import SchoolAccount, SignInProvider, Student, Teacher


class Identity(NamedTuple):
    """People are known by this pair. An email address can change, or pass to somebody else."""

    issuer: str
    subject: str


def link(identity: Identity, person: Teacher | Student) -> bool:
    """False if either is linked to another already, or that provider is no longer in use."""
    if not SignInProvider.objects.filter(is_on=True, issuer=identity.issuer).exists():
        return False
    account = SchoolAccount(issuer=identity.issuer, subject=identity.subject)
    try:
        with transaction.atomic():
            person.school_accounts.add(account, bulk=False)
    except IntegrityError:
        return person.school_accounts.filter(**identity._asdict()).exists()
    return True
