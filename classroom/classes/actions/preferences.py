"""The settings of a class, and of one student."""

from collections.abc import Sequence

from classroom.common.locks import (
    locking,
    locking_sign_in,
    locking_student,
    mark_changed,
    reread,
    with_neighbors,
)
from classroom.lessons.actions import set_up
from classroom.models import ClassSession, SchoolClass, SignIn, Student


def set_lesson_needs(
    student: Student,
    extra_time: int,
    kept_apart_from: Sequence[Student],
    school_class: SchoolClass | None = None,
) -> None:
    """The teacher chose among the current students of that class, or else of the first."""
    classmates = (school_class or student.school_class).current_students
    with locking_student(student):
        if extra_time != student.extra_time:
            student.extra_time = extra_time
            student.save(update_fields=["extra_time"])
            set_up.update_timer_of(student)
        chosen = classmates.filter(pk__in=[each.pk for each in kept_apart_from])
        not_offered = student.kept_apart_from.exclude(pk__in=classmates)
        student.kept_apart_from.set([*chosen, *not_offered])


def set_level_shift(student: Student, level_shift: int | None) -> None:
    if level_shift != student.level_shift:
        with locking_student(student):
            student.level_shift = level_shift
            student.save(update_fields=["level_shift"])
            set_up.update_level_of(student)


def set_class_preferences(
    school_class: SchoolClass, language: str, allows_home_practice: bool, decimal_mark: str
) -> None:
    with locking(*with_neighbors(school_class.pk)):
        current = reread(school_class)
        current.language = language
        current.allows_home_practice = allows_home_practice
        current.decimal_mark = decimal_mark
        current.save(update_fields=["language", "decimal_mark", "allows_home_practice"])
        _tell_open_pages(*with_neighbors(current.pk))


def set_student_language(student: Student, language: str) -> None:
    """Empty for the class's."""
    if language != student.language:
        with locking_student(student):
            student.language = language
            student.save(update_fields=["language"])
            _tell_open_pages(*student.class_ids)


def switch_language(student: Student, language: str) -> None:
    """One who switches back to the class's language follows the class again."""
    set_student_language(student, "" if language == student.school_class.language else language)


def set_avatar(current: SignIn, look: str) -> None:
    """Classmates see it from their next table on, so that trying on hats disturbs nobody."""
    with locking_sign_in(current):
        Student.objects.filter(pk=current.student_id).update(avatar=look)
        mark_changed(current.class_session_id, only_for=[current])


def _tell_open_pages(*class_ids: int) -> None:
    for session in ClassSession.objects.filter(school_class__in=class_ids, ended_at=None):
        mark_changed(session.pk)
