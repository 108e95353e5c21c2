"""The one way to lock: whoever changes anything of a class holds the class's own row.

So a class has one writer at a time, who may then touch its rows in any order. Live play does
without this lock, and for that reason never waits for one row while it holds another.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import F, Model, QuerySet
from django.utils.translation import gettext as _

from classroom.common.errors import Archived, CannotDo, Gone
from classroom.models import Attendance, ClassSession, SchoolClass, Seat, SignIn, Student, Teacher
from classroom.signals import session_changed
from games.prepared import prepared

Row = TypeVar("Row", bound=Model)


@contextmanager
def locking(*class_ids: int) -> Iterator[None]:
    """One transaction. The outermost of these must name every class that the inner ones do."""
    with transaction.atomic():
        _lock(SchoolClass, class_ids)
        yield


@contextmanager
def locking_teacher(*teachers: Teacher) -> Iterator[None]:
    """For changing which classes a teacher has. It comes before the lock of any class."""
    with transaction.atomic():
        _lock(Teacher, [each.pk for each in teachers])
        yield


@contextmanager
def locking_student(student: Student) -> Iterator[None]:
    """It locks every class that they are in."""
    class_ids = student.class_ids
    with locking(*class_ids):
        if reread(student).class_ids != class_ids:
            raise Gone
        yield


@contextmanager
def locking_sign_in(record: SignIn) -> Iterator[None]:
    """For storing a student's own work."""
    with locking(record.class_session.school_class_id):
        # An erased student's sign-in is deleted, or passes to their partner.
        if reread(record).student_id != record.student_id:
            raise Gone
        yield


def check_still_there(student: Student) -> None:
    """They may have been erased or moved to another class since they were read."""
    if reread(student).school_class_id != student.school_class_id:
        raise Gone


def check_not_archived(locked_class: SchoolClass) -> None:
    if locked_class.archived_at is not None:
        raise Archived(locked_class.pk)


def reread(row: Row) -> Row:
    """What was read before the lock was taken may have changed, or been erased."""
    return read(row._meta.model, row.pk)


def read(model: type[Row], pk: int) -> Row:
    found: Row | None = _by_id(model).first(pk)
    if found is None:
        raise Gone
    return found


@cache
def _by_id(model: type[Model]) -> prepared[[int], Any]:
    return prepared(lambda pk: model._default_manager.filter(pk=pk))


def classes_of(student_ids: Collection[int]) -> set[int]:
    """The students' classes, and the earlier ones in whose lessons they have work."""
    own = Student.objects.filter(pk__in=student_ids).values_list("school_class")
    other = Student.other_classes.through.objects.filter(student__in=student_ids)
    attended = Attendance.objects.filter(student__in=student_ids)
    credited = Seat.objects.filter(credited_to__in=student_ids)
    rows = own.union(
        other.values_list("schoolclass"),
        attended.values_list("class_session__school_class"),
        credited.values_list("table__in_session__class_session__school_class"),
    )
    return {class_id for (class_id,) in rows}


def with_neighbors(*class_ids: int) -> set[int]:
    """These classes, and those that share a student with them.

    A change to a list can change a shared student's label, so it locks them all.
    """
    return {*class_ids, *(each for pair in _shared_between(class_ids) for each in pair)}


@prepared
def _shared_between(class_ids: Collection[int]) -> QuerySet[Any, tuple[int, int]]:
    others = Student.other_classes.through.objects.all()
    theirs = others.filter(student__in=Student.objects.in_classes(class_ids))
    return theirs.values_list("schoolclass", "student__school_class").distinct()


def _lock(model: type[Model], ids: Collection[int]) -> None:
    if connection.vendor == "sqlite":
        # Its transaction already holds the whole database.
        return
    # A stronger lock would also hold up the checks of foreign keys.
    rows = model._default_manager.filter(pk__in=ids).select_for_update(no_key=True)
    list(rows.order_by("pk").values_list("pk"))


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
    if now.archived_at is not None or not now.is_in(locked_session.school_class_id):
        raise Gone


def save_change(locked_session: ClassSession) -> None:
    locked_session.save()
    mark_changed(locked_session.pk)


def mark_changed(session_id: int, only_for: Iterable[SignIn | None] | None = None) -> None:
    """Every student's place is read anew, unless the change is known to be `only_for` a few."""
    ClassSession.objects.filter(pk=session_id).update(revision=F("revision") + 1)
    news: dict[str, Any] = {"session_id": session_id}
    if only_for is not None:
        news["revision"] = read(ClassSession, session_id).revision
        news["sign_in_ids"] = [each.pk for each in only_for if each is not None]
    transaction.on_commit(partial(session_changed.send_robust, ClassSession, **news))
