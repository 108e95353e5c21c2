"""Giving each student a label that no classmate has."""

from collections import defaultdict
from collections.abc import Collection

from classroom.models import SchoolClass, Student
from classroom.roster.names import labels_for


def relabel(locked_class: SchoolClass) -> None:
    """A student of several classes has one label, which tells them apart in each."""
    shared = _shared_students(locked_class)
    for class_ids, student_ids in shared.items():
        _label_among(class_ids, student_ids)
    own = locked_class.students.filter(other_classes=None)
    _label_among([locked_class.pk], set(own.values_list("pk", flat=True)))


def _shared_students(school_class: SchoolClass) -> dict[frozenset[int], set[int]]:
    """The ids of those who are in several classes, by the ids of those classes."""
    others = Student.other_classes.through.objects.filter(student__in=school_class.listed_students)
    classes = defaultdict(set)
    for student_id, *class_ids in others.values_list(
        "student", "student__school_class", "schoolclass"
    ):
        classes[student_id].update(class_ids)
    students = defaultdict(set)
    for student_id, own in sorted(classes.items()):
        students[frozenset(own)].add(student_id)
    return students


def _label_among(class_ids: Collection[int], student_ids: Collection[int]) -> None:
    # Archived students count, since past reports show them beside the others.
    students = list(Student.objects.in_classes(class_ids).order_by("pk"))
    labels = labels_for([each.name for each in students], [each.namesake for each in students])
    changed = []
    for student, label in zip(students, labels, strict=True):
        is_new = (student.label, student.namesake) != (label.short, label.namesake)
        if is_new and student.pk in student_ids:
            student.label = label.short
            student.namesake = label.namesake
            changed.append(student)
    Student.objects.bulk_update(changed, ["label", "namesake"])
