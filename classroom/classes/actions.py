"""Making a class, and changing its students and settings."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from classroom.assignments.actions import give_to_newcomers
from classroom.classes.labels import relabel
from classroom.common.errors import CannotDo, Gone
from classroom.common.locks import (
    check_not_archived,
    check_still_there,
    locking,
    locking_sign_in,
    locking_student,
    locking_teacher,
    mark_changed,
    reread,
    with_neighbors,
)
from classroom.lessons.actions import set_up, sign_ins
from classroom.models import ClassSession, Language, SchoolClass, SignIn, Student, Teacher, codes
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
                _check_id_is_free(school_class, external_id)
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
        _check_id_is_free(student.school_class, student.external_id)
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
            _check_id_is_free(target, student.external_id)


def _list_in(student: Student, class_ids: Sequence[int]) -> None:
    student.school_class_id = class_ids[0]
    student.listed_at = timezone.now()
    student.save(update_fields=["school_class", "namesake", "listed_at", "archived_at"])
    student.other_classes.set(set(class_ids) - {class_ids[0]})


def _keep_apart_only_from_classmates(student: Student) -> None:
    student.kept_apart_from.set(student.kept_apart_from.in_classes(student.class_ids))


def reissue_login_code(student: Student) -> None:
    with locking_student(student):
        sign_ins.sign_out_everywhere(student)
        # Whoever had the old card may have linked an account of their own with it.
        student.school_accounts.all().delete()
        student.login_code = new_login_code()
        student.save(update_fields=["login_code"])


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


def _check_id_is_free(school_class: SchoolClass, external_id: str) -> None:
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
