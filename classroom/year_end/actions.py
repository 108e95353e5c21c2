from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.classes.actions.membership import leave_class, move_students
from classroom.common.errors import CannotDo, Gone
from classroom.common.locks import locking, locking_teacher, reread, with_neighbors
from classroom.lessons.actions import clock, home_practice
from classroom.models import GRADES, SchoolClass, Teacher
from classroom.school import log
from games.engine.phrases import isolated


@dataclass(frozen=True)
class Ending:
    """What becomes of one class. Without a next name, it is only archived."""

    school_class: SchoolClass
    next_name: str = ""
    next_owner: Teacher | None = None


def end_year(actor: Teacher, endings: Sequence[Ending]) -> None:
    """A class at a time, so that a whole school holds up no lesson for long.

    One that is archived already is passed over, so a form that is sent twice moves nobody twice.
    """
    for ending in endings:
        next_owner = ending.next_owner or ending.school_class.owner
        with locking_teacher(next_owner), locking(*with_neighbors(ending.school_class.pk)):
            current = reread(ending.school_class)
            if current.owner_id != ending.school_class.owner_id:
                raise Gone
            if current.archived_at is not None:
                continue
            _archive(current)
            if ending.next_name:
                log.note_sharing_through(actor, current, next_owner)
                _move_up(current, ending.next_name, reread(next_owner))
            for student in current.current_students.exclude(other_classes=None):
                # Or this year's teacher would go on seeing their work in the other class.
                leave_class(student, current)
            if {current.owner, next_owner} != {actor}:
                _log(actor, current, next_owner if ending.next_name else None)


def _archive(locked_class: SchoolClass) -> None:
    if locked_class.sessions.open().lessons().exists():
        reason = _("{name} is in a lesson. End the lesson first.")
        raise CannotDo(reason.format(name=isolated(locked_class.name)))
    home_practice.close(locked_class)
    for kept in locked_class.sessions.filter(ended_at=None):
        clock.end_session(kept)
    locked_class.substitutes.all().delete()
    locked_class.archived_at = timezone.now()
    locked_class.save(update_fields=["archived_at"])


def _move_up(locked_class: SchoolClass, name: str, owner: Teacher) -> None:
    next_class = SchoolClass.objects.create(
        owner=owner,
        name=name,
        grade=next_grade(locked_class),
        language=locked_class.language,
        decimal_mark=locked_class.decimal_mark,
    )
    if owner == locked_class.owner:
        next_class.co_teachers.set(locked_class.co_teachers.all())
    move_students(list(locked_class.current_students.order_by("pk")), next_class, locked_class)


def next_grade(school_class: SchoolClass) -> int | None:
    """The topics end at the last grade, so a class that goes on stays in it."""
    return school_class.grade and min(school_class.grade + 1, GRADES[-1])


def _log(actor: Teacher, school_class: SchoolClass, receiver: Teacher | None) -> None:
    action = "moved_up" if receiver else "archived"
    log.note(
        actor, action, teacher=school_class.owner, receiver=receiver, school_class=school_class
    )


def restore(school_class: SchoolClass) -> None:
    """Students who have moved up stay where they are."""
    with locking(school_class.pk):
        SchoolClass.objects.filter(pk=school_class.pk).update(archived_at=None)
