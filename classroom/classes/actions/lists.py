"""Making a class, adding its students, and their names and cards."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from classroom.assignments.actions import give_to_newcomers
from classroom.classes.labels import relabel
from classroom.common.errors import CannotDo
from classroom.common.locks import (
    check_still_there,
    locking,
    locking_student,
    locking_teacher,
    mark_changed,
    reread,
    with_neighbors,
)
from classroom.lessons.actions import sign_ins
from classroom.models import ClassSession, Language, SchoolClass, Student, Teacher, codes
from classroom.roster.names import Name
from games.engine.phrases import isolated

MOST_STUDENTS = 200
# On poor Wi-Fi a form can arrive twice, or be sent again because no answer came.
RESENT_WITHIN = timedelta(minutes=2)


def create_class(owner: Teacher, name: str, students: Sequence[Name]) -> SchoolClass:
    """Its language starts as the one that its teacher is reading."""
    with locking_teacher(owner):
        school_class = SchoolClass.objects.create(
            owner=reread(owner), name=name, language=get_language() or Language.ENGLISH
        )
        add_students(school_class, students)
    return school_class


def create_class_once(
    owner: Teacher, name: str, students: Sequence[Name], *, repeats_name: bool
) -> SchoolClass:
    """With `repeats_name` the teacher knows of one class with this name, and wants another."""
    with locking_teacher(owner):
        made = just_made(owner, name, students)
        if made and repeats_name:
            others = SchoolClass.objects.taught_by(owner).exclude(pk=made.pk)
            made = made if others.named_like(name) else None
        return made or create_class(owner, name, students)


def just_made(locked_owner: Teacher, name: str, students: Sequence[Name]) -> SchoolClass | None:
    """The class that an earlier copy of the same form has made."""
    recent = locked_owner.classes.filter(name=name, created_at__gt=timezone.now() - RESENT_WITHIN)
    latest = recent.order_by("pk").last()
    if latest and [each.name for each in latest.students.order_by("pk")] == list(students):
        return latest
    return None


def rename_class(school_class: SchoolClass, name: str) -> None:
    with locking(school_class.pk):
        SchoolClass.objects.filter(pk=school_class.pk).update(name=name)
    school_class.name = name


def add_students(school_class: SchoolClass, names: Sequence[Name]) -> list[Student]:
    """The new students, in the order of their names."""
    with changing_students(school_class):
        check_room(school_class, len(names))
        added = [new_student(school_class, name).pk for name in names]
    # Read again, now that they have their labels.
    return list(school_class.students.filter(pk__in=added).order_by("pk"))


@contextmanager
def changing_students(*classes: SchoolClass) -> Iterator[None]:
    """One transaction, which nobody else's changes overlap, and which ends with fresh labels."""
    class_ids = with_neighbors(*(each.pk for each in classes))
    with locking(*class_ids):
        locked = [reread(each) for each in set(classes)]
        yield
        for school_class in locked:
            relabel(school_class)
            give_to_newcomers(school_class)
        class_ids |= with_neighbors(*(each.pk for each in locked))
        for session in ClassSession.objects.open().filter(school_class__in=class_ids):
            mark_changed(session.pk)


def check_room(school_class: SchoolClass, more: int) -> None:
    total = school_class.current_students.count() + more
    if total > MOST_STUDENTS:
        raise CannotDo(
            _("A class can have at most {most} students. This makes {total}.").format(
                most=MOST_STUDENTS, total=total
            )
        )


def new_student(school_class: SchoolClass, name: Name, external_id: str = "") -> Student:
    """Only for use inside `changing_students`, which gives the label."""
    return school_class.students.create(
        given=name.given, family=name.family, external_id=external_id, login_code=new_login_code()
    )


def new_login_code() -> str:
    return codes.new_code(
        codes.LOGIN_CODE_LENGTH, lambda code: Student.objects.filter(login_code=code).exists()
    )


def rename_student(student: Student, name: Name, external_id: str) -> None:
    classes = student.classes
    with changing_students(*classes):
        check_still_there(student)
        if external_id != student.external_id:
            for school_class in classes:
                check_id_is_free(school_class, external_id)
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


def reissue_login_code(student: Student) -> None:
    with locking_student(student):
        sign_ins.sign_out_everywhere(student)
        # Whoever had the old card may have linked an account of their own with it.
        student.school_accounts.all().delete()
        student.login_code = new_login_code()
        student.save(update_fields=["login_code"])


def check_id_is_free(school_class: SchoolClass, external_id: str) -> None:
    if not external_id:
        return
    if holder := school_class.current_students.filter(external_id=external_id).first():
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
