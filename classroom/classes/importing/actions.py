"""Comparing a class list with a class, and saving the changes."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from classroom.classes.actions.lists import (
    add_students,
    changing_students,
    check_room,
    create_class,
    just_made,
    new_student,
    write_name,
)
from classroom.classes.actions.membership import archive_student, put_on_list
from classroom.common.errors import CannotDo
from classroom.common.locks import locking_teacher
from classroom.models import SchoolClass, Student, Teacher
from classroom.roster import matching
from classroom.roster.entries import Entry
from classroom.roster.matching import Change, Kind, Member
from classroom.roster.names import Name
from classroom.roster.reading import ClassList
from games.engine.phrases import isolated

_GROWTH = {Kind.ADD: 1, Kind.RESTORE: 1, Kind.ARCHIVE: -1}


def members_of(school_class: SchoolClass | None) -> list[Member]:
    students = school_class.listed_students.order_by("namesake", "pk") if school_class else []
    return [_as_member(student) for student in students]


def changes_for(
    school_class: SchoolClass | None,
    class_list: ClassList,
    teachers_classes: QuerySet[SchoolClass],
    *,
    only_adds: bool = False,
) -> list[Change]:
    """What a list would change in a class, or in one that is yet to be made."""
    changes = matching.compare(members_of(school_class), class_list.entries)
    if class_list.is_report:
        changes = matching.as_report(changes)
    if only_adds:
        changes = matching.as_additions(changes)
    others = teachers_classes.exclude(pk=school_class.pk) if school_class else teachers_classes
    return matching.minding_other_classes(changes, _class_names_by_school_id(others))


def _class_names_by_school_id(classes: QuerySet[SchoolClass]) -> dict[str, str]:
    with_ids = Student.objects.filter(archived_at=None).exclude(external_id="")
    names = dict(classes.values_list("pk", "name"))
    return {student.external_id: names[class_id] for class_id, student in with_ids.by_class(names)}


def add_if_all_new(school_class: SchoolClass, names: Sequence[Name]) -> bool:
    """Adds nobody if any of the names could be a student whom the class has."""
    with changing_students(school_class):
        entries = [Entry(row, name) for row, name in enumerate(names)]
        changes = matching.compare(members_of(school_class), entries)
        if any(change.entry and (change.member or change.doubt) for change in changes):
            return False
        add_students(school_class, names)
    return True


def create_class_from(owner: Teacher, name: str, changes: Sequence[Change]) -> SchoolClass:
    """A second click finds the class made, and changes nothing."""
    with locking_teacher(owner):
        if made := just_made(owner, name, [each.entry.name for each in changes if each.entry]):
            return made
        school_class = create_class(owner, name, [])
        apply_changes(school_class, changes)
    return school_class


def apply_changes(school_class: SchoolClass, changes: Sequence[Change]) -> None:
    """All of them or none."""
    # A new name needs fresh labels in the student's other classes too.
    renamed = [each.member.pk for each in changes if each.member and each.kind is Kind.RENAME]
    theirs = Q(students__in=renamed) | Q(other_students__in=renamed)
    others = SchoolClass.objects.filter(theirs).distinct() if renamed else []
    with changing_students(school_class, *others):
        check_room(school_class, sum(_GROWTH.get(change.kind, 0) for change in changes))
        students = school_class.listed_students.in_bulk()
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
                archive_student(students[change.member.pk], school_class)
            elif change.kind is not Kind.KEEP:
                _update(students[change.member.pk], change.entry)


def _update(student: Student, entry: Entry) -> None:
    write_name(student, entry.name, entry.external_id or student.external_id)
    put_on_list(student)


def _as_member(student: Student) -> Member:
    is_archived = student.archived_at is not None
    return Member(
        student.pk,
        student.name,
        student.external_id,
        student.full_label,
        is_archived,
        student.namesake,
    )
