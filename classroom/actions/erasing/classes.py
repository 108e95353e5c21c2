"""Erasing a class, and a teacher with the classes that nobody else teaches."""

from classroom.actions.erasing import traces
from classroom.actions.erasing.lessons import erase_lesson
from classroom.actions.erasing.students import delete_student
from classroom.actions.locks import locking, locking_teacher
from classroom.models import SchoolClass, Teacher


def erase_class(school_class: SchoolClass) -> None:
    _delete_class(school_class)
    traces.wipe()


def erase_teacher(teacher: Teacher) -> None:
    # More than once only for a class that they made or inherited between the steps.
    while Teacher.objects.filter(pk=teacher.pk).exists():
        _give_up_classes(teacher)
        shared = teacher.shared_classes.values_list("pk", flat=True)
        with locking_teacher(teacher), locking(*shared):
            if not teacher.classes.exists():
                Teacher.objects.filter(pk=teacher.pk).delete()
                traces.note_erasure()
    traces.wipe()


def heirs_of(teacher: Teacher) -> dict[SchoolClass, Teacher | None]:
    """For each class that they own, the co-teacher who has had it longest."""
    shares = SchoolClass.co_teachers.through.objects.filter(schoolclass__owner=teacher)
    first = {each.schoolclass_id: each.teacher for each in shares.order_by("-pk")}
    return {each: first.get(each.pk) for each in teacher.classes.by_name()}


def _give_up_classes(teacher: Teacher) -> None:
    for school_class, heir in heirs_of(teacher).items():
        if heir is None:
            _delete_class(school_class)
        else:
            _pass_on(school_class, heir)


def _pass_on(school_class: SchoolClass, heir: Teacher) -> None:
    with locking_teacher(heir), locking(school_class.pk):
        if SchoolClass.objects.filter(pk=school_class.pk, co_teachers=heir).update(owner=heir):
            school_class.co_teachers.remove(heir)


def _delete_class(school_class: SchoolClass) -> None:
    found = SchoolClass.objects.filter(pk=school_class.pk)
    # More than once only for a lesson that began or a student who came between the steps.
    while found.exists():
        _empty(school_class)
        with locking(school_class.pk):
            if found.filter(sessions=None, students=None).delete()[0]:
                traces.note_erasure()


def _empty(school_class: SchoolClass) -> None:
    # The latest first, so that a lesson in progress stops at once.
    for session_id in list(school_class.sessions.order_by("-pk").values_list("pk", flat=True)):
        erase_lesson(session_id, if_among=school_class.sessions.all())
    for student in school_class.students.order_by("pk"):
        delete_student(student, if_among=school_class.students.all())
