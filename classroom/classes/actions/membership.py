"""Which classes a student is in."""

from collections.abc import Sequence

from django.utils import timezone

from classroom.classes.actions.lists import changing_students, check_id_is_free, check_room
from classroom.common.errors import Gone
from classroom.common.locks import (
    check_not_archived,
    check_still_there,
    locking,
    locking_student,
    reread,
    with_neighbors,
)
from classroom.lessons.actions import sign_ins
from classroom.models import SchoolClass, Student


def archive_student(student: Student, school_class: SchoolClass | None = None) -> None:
    """One who is in another class too only leaves this one. It is their first, unless given."""
    school_class = school_class or student.school_class
    if len(student.class_ids) > 1:
        leave_class(student, school_class)
        return
    with locking_student(student):
        if student.class_ids != [school_class.pk]:
            raise Gone
        sign_ins.withdraw(student, school_class.pk)
        student.archived_at = timezone.now()
        student.save(update_fields=["archived_at"])


def leave_class(student: Student, school_class: SchoolClass) -> None:
    """For a student who is in another class too, and stays there."""
    with changing_students(school_class):
        check_still_there(student)
        class_ids = student.class_ids
        if school_class.pk not in class_ids or len(class_ids) == 1:
            raise Gone
        sign_ins.withdraw(student, school_class.pk)
        _list_in(student, [each for each in class_ids if each != school_class.pk])
        _keep_apart_only_from_classmates(student)


def restore_student(student: Student) -> None:
    with changing_students(student.school_class):
        check_still_there(student)
        if reread(student).archived_at is None:
            return
        check_room(student.school_class, 1)
        check_id_is_free(student.school_class, student.external_id)
        put_on_list(student)


def put_on_list(student: Student) -> None:
    student.archived_at = None
    student.listed_at = timezone.now()
    student.save(update_fields=["archived_at", "listed_at"])


def move_students(
    students: Sequence[Student], target: SchoolClass, source: SchoolClass | None = None
) -> None:
    """Out of `source`, or else out of their first class. They stay in any other.

    Their seats, moves and login codes go with them, since those belong to the student.
    """
    with changing_students(target, *(source or student.school_class for student in students)):
        _check_may_join(students, target)
        for student in students:
            class_ids, left = student.class_ids, (source or student.school_class).pk
            if left not in class_ids:
                raise Gone
            sign_ins.withdraw(student, left)
            student.namesake = 0
            _list_in(student, [target.pk if each == left else each for each in class_ids])
        for student in students:
            _keep_apart_only_from_classmates(student)


def add_to_class(student: Student, target: SchoolClass) -> None:
    """They stay in the classes that they are in. One who is archived, or whose class is, moves."""
    add_all_to_class([student], target)


def add_all_to_class(students: Sequence[Student], target: SchoolClass) -> None:
    theirs = with_neighbors(target.pk, *(student.school_class_id for student in students))
    with locking(*theirs), changing_students(target):
        _check_may_join(students, target)
        archived = SchoolClass.objects.filter(pk__in=theirs).exclude(archived_at=None).in_bulk()
        for student in map(reread, students):
            if student.archived_at is None and student.is_in(target.pk):
                continue
            has_left = student.archived_at or student.school_class_id in archived
            student.archived_at = None
            student.namesake = 0
            _list_in(student, [target.pk] if has_left else [*student.class_ids, target.pk])


def _check_may_join(students: Sequence[Student], target: SchoolClass) -> None:
    check_not_archived(reread(target))
    there = dict(target.current_students.values_list("pk", "external_id"))
    coming = [each for each in students if each.pk not in there]
    check_room(target, len(coming))
    for student in students:
        check_still_there(student)
    for student in coming:
        if student.external_id in there.values():
            check_id_is_free(target, student.external_id)


def _list_in(student: Student, class_ids: Sequence[int]) -> None:
    student.school_class_id = class_ids[0]
    student.listed_at = timezone.now()
    student.save(update_fields=["school_class", "namesake", "listed_at", "archived_at"])
    student.other_classes.set(set(class_ids) - {class_ids[0]})


def _keep_apart_only_from_classmates(student: Student) -> None:
    student.kept_apart_from.set(student.kept_apart_from.in_classes(student.class_ids))
