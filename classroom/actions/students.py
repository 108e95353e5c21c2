from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.actions import sessions, sign_ins
from classroom.actions.classes import changing_students, check_room, new_login_code
from classroom.actions.errors import CannotDo
from classroom.actions.locks import check_still_there, locking_student, reread
from classroom.models import SchoolClass, Student
from classroom.roster.names import Name
from games.engine.phrases import isolated


def rename_student(student: Student, name: Name, external_id: str) -> None:
    with changing_students(student.school_class):
        check_still_there(student)
        if external_id != student.external_id:
            _check_id_is_free(student.school_class, external_id)
        write_name(student, name, external_id)


def write_name(student: Student, name: Name, external_id: str) -> None:
    """Only for use inside `changing_students`, which gives the label."""
    fields = ["given", "family", "external_id"]
    if name.key != student.name.key:
        # Under the new name, their number may be someone else's.
        student.namesake = 0
        fields.append("namesake")
    student.given, student.family, student.external_id = name.given, name.family, external_id
    student.save(update_fields=fields)


def archive_student(student: Student) -> None:
    with locking_student(student):
        sign_ins.withdraw(student)
        student.archived_at = timezone.now()
        student.save(update_fields=["archived_at"])


def restore_student(student: Student) -> None:
    with changing_students(student.school_class):
        check_still_there(student)
        if reread(student).archived_at is None:
            return
        check_room(student.school_class, 1)
        _check_id_is_free(student.school_class, student.external_id)
        put_on_list(student)


def put_on_list(student: Student) -> None:
    student.archived_at = None
    student.listed_at = timezone.now()
    student.save(update_fields=["archived_at", "listed_at"])


def move_students(students: Sequence[Student], target: SchoolClass) -> None:
    """Their seats, moves and login codes go with them, since those belong to the student."""
    with changing_students(target, *(student.school_class for student in students)):
        check_room(target, len(students))
        for student in students:
            check_still_there(student)
            _check_id_is_free(target, student.external_id)
            sign_ins.withdraw(student)
            student.school_class = target
            student.namesake = 0
            student.listed_at = timezone.now()
            student.save(update_fields=["school_class", "namesake", "listed_at"])
        for student in students:
            student.kept_apart_from.set(student.kept_apart_from.filter(school_class=target))


def reissue_login_code(student: Student) -> None:
    with locking_student(student):
        sign_ins.sign_out_everywhere(student)
        student.login_code = new_login_code()
        student.save(update_fields=["login_code"])


def set_lesson_needs(student: Student, extra_time: int, kept_apart_from: Sequence[Student]) -> None:
    with locking_student(student):
        if extra_time != student.extra_time:
            student.extra_time = extra_time
            student.save(update_fields=["extra_time"])
            sessions.update_timer_of(student)
        chosen = student.school_class.students.filter(pk__in=[each.pk for each in kept_apart_from])
        # The teacher chose among current classmates, and an archived one may come back.
        archived = student.kept_apart_from.exclude(archived_at=None)
        student.kept_apart_from.set([*chosen, *archived])


def _check_id_is_free(school_class: SchoolClass, external_id: str) -> None:
    holder = school_class.current_students.filter(external_id=external_id).first()
    if external_id and holder:
        raise CannotDo(
            _(
                "{name} in {school_class} already has the school id {external_id}. "
                "Archive that student first, or change one of the ids."
            ).format(
                name=isolated(holder.full_label),
                school_class=isolated(school_class.name),
                external_id=external_id,
            )
        )
