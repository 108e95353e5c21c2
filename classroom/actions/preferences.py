"""Languages, and what a class may do between lessons."""

from classroom.actions.changes import mark_changed
from classroom.actions.locks import locking, locking_student, reread
from classroom.models import SchoolClass, Student, Teacher


def set_teacher_language(teacher: Teacher, language: str) -> None:
    teacher.language = language
    teacher.save(update_fields=["language"])


def set_class_preferences(
    school_class: SchoolClass, language: str, allows_home_practice: bool
) -> None:
    with locking(school_class.pk):
        current = reread(school_class)
        current.language = language
        current.allows_home_practice = allows_home_practice
        current.save(update_fields=["language", "allows_home_practice"])
        _tell_open_pages(current)


def set_student_language(student: Student, language: str) -> None:
    """Empty for the class's."""
    if language != student.language:
        with locking_student(student):
            student.language = language
            student.save(update_fields=["language"])
            _tell_open_pages(student.school_class)


def switch_language(student: Student, language: str) -> None:
    """One who switches back to the class's language follows the class again."""
    set_student_language(student, "" if language == student.school_class.language else language)


def _tell_open_pages(school_class: SchoolClass) -> None:
    for session in school_class.sessions.filter(ended_at=None):
        mark_changed(session.pk)
