"""Changing a class session: one writer at a time, and its students are told afterward."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from classroom.actions.errors import CannotDo
from classroom.models import ClassSession, SchoolClass
from classroom.signals import session_changed


@contextmanager
def changing(session: ClassSession) -> Iterator[ClassSession]:
    """Gives the open session as it is now, and saves it afterward. Do not nest these."""
    with transaction.atomic():
        current = locked_open(session)
        yield current
        save_change(current)


def locked(session: ClassSession) -> ClassSession:
    """The session as it is now, which nobody else can change until this transaction ends."""
    return ClassSession.objects.select_for_update().get(pk=session.pk)


def locked_class(school_class: SchoolClass) -> SchoolClass:
    """The class as it is now. No other session opens for it until this transaction ends."""
    # A stronger lock would deadlock with a session's writer, whose commit checks this key.
    return SchoolClass.objects.select_for_update(no_key=True).get(pk=school_class.pk)


def locked_open(session: ClassSession) -> ClassSession:
    current = locked(session)
    if current.ended_at is not None:
        raise CannotDo(_("This class session has ended."))
    if current.suspended_at is not None:
        raise CannotDo(_("This class session is being kept for another day."))
    return current


def save_change(locked_session: ClassSession) -> None:
    locked_session.save()
    mark_changed(locked_session.pk)


def mark_changed(session_id: int) -> None:
    ClassSession.objects.filter(pk=session_id).update(revision=F("revision") + 1)
    transaction.on_commit(partial(session_changed.send_robust, ClassSession, session_id=session_id))
