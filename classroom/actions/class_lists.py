from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from classroom.actions.classes import changing_students, check_room, create_class, new_student
from classroom.actions.errors import CannotDo
from classroom.actions.students import archive_student, put_on_list, write_name
from classroom.models import SchoolClass, Student, Teacher
from classroom.roster.entries import Entry
from classroom.roster.matching import Change, Kind, Member, compare
from games.engine.phrases import isolated

_GROWTH = {Kind.ADD: 1, Kind.RESTORE: 1, Kind.ARCHIVE: -1}


def changes_for(school_class: SchoolClass | None, entries: Sequence[Entry]) -> list[Change]:
    """What these entries would change in a class, or in one that is yet to be made."""
    students = school_class.students.order_by("namesake", "pk") if school_class else []
    return compare([_as_member(student) for student in students], entries)


@transaction.atomic
def create_class_from(owner: Teacher, name: str, changes: Sequence[Change]) -> SchoolClass:
    school_class = create_class(owner, name, [])
    apply_changes(school_class, changes)
    return school_class


def apply_changes(school_class: SchoolClass, changes: Sequence[Change]) -> None:
    """All of them or none."""
    with changing_students(school_class):
        check_room(school_class, sum(_GROWTH.get(change.kind, 0) for change in changes))
        students = school_class.students.in_bulk()
        for change in changes:
            if change.member is None:
                assert change.entry is not None
                new_student(school_class, change.entry.name, change.entry.external_id)
            elif change.member.pk not in students:
                raise CannotDo(
                    _("{name} has just left this class. Try again.").format(
                        name=isolated(change.member.label)
                    )
                )
            elif change.entry is None:
                archive_student(students[change.member.pk])
            elif change.kind is not Kind.KEEP:
                _update(students[change.member.pk], change.entry)


def _update(student: Student, entry: Entry) -> None:
    write_name(student, entry.name, entry.external_id or student.external_id)
    put_on_list(student)


def _as_member(student: Student) -> Member:
    is_archived = student.archived_at is not None
    return Member(student.pk, student.name, student.external_id, student.full_label, is_archived)
