"""Changing a class session: one writer at a time, and its students are told afterward."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from classroom.actions.errors import CannotDo, Gone
from classroom.actions.locks import locking, reread
from classroom.models import ClassSession, Student
from classroom.signals import session_changed


@contextmanager
def changing(session: ClassSession) -> Iterator[ClassSession]:
    """Gives the open session as it is now, and saves it afterward. Do not nest these."""
    with locked_open(session) as current:
        yield current
        save_change(current)


@contextmanager
def locked(session: ClassSession) -> Iterator[ClassSession]:
    """Gives the session as it is now, under its class's lock."""
    with locking(session.school_class_id):
        yield reread(session)


@contextmanager
def locked_open(session: ClassSession) -> Iterator[ClassSession]:
    with locked(session) as current:
        if current.ended_at is not None:
            raise CannotDo(_("This class session has ended."))
        if current.suspended_at is not None:
            raise CannotDo(_("This class session is being kept for another day."))
        yield current


def check_on_list(locked_session: ClassSession, student: Student) -> None:
    """They may have been archived, moved or erased since they were read."""
    now = reread(student)
    if now.school_class_id != locked_session.school_class_id or now.archived_at is not None:
        raise Gone


def save_change(locked_session: ClassSession) -> None:
    locked_session.save()
    mark_changed(locked_session.pk)


def mark_changed(session_id: int) -> None:
    ClassSession.objects.filter(pk=session_id).update(revision=F("revision") + 1)
    transaction.on_commit(partial(session_changed.send_robust, ClassSession, session_id=session_id))
