import secrets
from datetime import date

from django.contrib.auth.hashers import make_password
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classroom.common.errors import CannotDo
from classroom.common.locks import check_not_archived, locking, reread
from classroom.models import School, SchoolClass, Teacher
from classroom.school import log

MOST_DAYS_AHEAD = 60


def make_link(actor: Teacher, school_class: SchoolClass, day: date) -> None:
    """A class has one link a day. It is an account with no password, which ends with that day."""
    if not 0 <= (day - School.current().today).days <= MOST_DAYS_AHEAD:
        reason = _("Choose today, or one of the next {days} days.")
        raise CannotDo(reason.format(days=MOST_DAYS_AHEAD))
    with locking(school_class.pk):
        current = reread(school_class)
        check_not_archived(current)
        unique = {"username": f"substitute {secrets.token_hex(8)}", "password": make_password(None)}
        current.substitutes.get_or_create(substitute_on=day, defaults=unique)
        # Also for a link that was there, since an administrator is now shown it.
        if not SchoolClass.objects.taught_by(actor).contains(current):
            log.note(actor, "substitute", teacher=current.owner, school_class=current)


def cancel(substitutes: QuerySet[Teacher]) -> None:
    """Whoever is using one is logged out."""
    substitutes.delete()


def forget_past_days() -> None:
    cancel(Teacher.objects.filter(substitute_on__lt=School.current().today))
