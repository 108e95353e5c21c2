from collections.abc import Sequence

from django.db import transaction

from classroom import codes
from classroom.actions.errors import CannotDo
from classroom.models import SchoolClass, Student, Teacher
from classroom.roster.names import Name, labels_for

MOST_STUDENTS = 200


@transaction.atomic
def create_class(owner: Teacher, name: str, students: Sequence[Name]) -> SchoolClass:
    school_class = SchoolClass.objects.create(owner=owner, name=name)
    add_students(school_class, students)
    return school_class


@transaction.atomic
def add_students(school_class: SchoolClass, names: Sequence[Name]) -> list[Student]:
    total = school_class.students.count() + len(names)
    if total > MOST_STUDENTS:
        raise CannotDo(f"A class can have at most {MOST_STUDENTS} students. This makes {total}.")
    added = [
        school_class.students.create(
            given=name.given, family=name.family, login_code=_new_login_code()
        )
        for name in names
    ]
    _relabel(school_class)
    return added


def _new_login_code() -> str:
    return codes.new_code(
        codes.LOGIN_CODE_LENGTH, lambda code: Student.objects.filter(login_code=code).exists()
    )


def _relabel(school_class: SchoolClass) -> None:
    students = list(school_class.students.order_by("pk"))
    labels = labels_for([student.name for student in students])
    for student, label in zip(students, labels, strict=True):
        student.label = label.short
        student.namesake = label.namesake
    Student.objects.bulk_update(students, ["label", "namesake"])
