"""Languages, and what a class may do between lessons."""

from django.db import transaction

from classroom.actions.changes import mark_changed
from classroom.models import SchoolClass, Student, Teacher


def set_teacher_language(teacher: Teacher, language: str) -> None:
    teacher.language = language
    teacher.save(update_fields=["language"])


@transaction.atomic
def set_class_preferences(
    school_class: SchoolClass, language: str, allows_home_practice: bool
) -> None:
    school_class.language = language
    school_class.allows_home_practice = allows_home_practice
    school_class.save(update_fields=["language", "allows_home_practice"])
    _tell_open_pages(school_class)


def set_student_language(student: Student, language: str) -> None:
    """Empty for the class's."""
    if language != student.language:
        student.language = language
        student.save(update_fields=["language"])
        _tell_open_pages(student.school_class)


def switch_language(student: Student, language: str) -> None:
    """One who switches back to the class's language follows the class again."""
    set_student_language(student, "" if language == student.school_class.language else language)


def _tell_open_pages(school_class: SchoolClass) -> None:
    for session in school_class.sessions.filter(ended_at=None).order_by("pk"):
        mark_changed(session.pk)
