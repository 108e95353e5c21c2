"""A course's instructor gets an account, and the course gets a class."""

from itertools import count

from django.db import IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from classroom import access
from classroom.accounts.actions import add_co_teacher
from classroom.classes.actions.lists import create_class
from classroom.common.errors import CannotDo
from classroom.common.locks import check_not_archived, locking, locking_teacher, reread
from classroom.integrations.lti.claims import Launch, Member
from classroom.models import Course, Deployment, SchoolClass, Teacher
from classroom.school import log

_FROM_THE_ORIGINAL = ("grade", "language", "decimal_mark", "allows_home_practice")


def make_account(deployment: Deployment, member: Member) -> None:
    """It has no password, so only a launch opens it. A form that arrives twice makes one."""
    teacher = Teacher(username=_free_username(member))
    teacher.set_unusable_password()
    try:
        with transaction.atomic():
            if access.platform_teacher(deployment, member.subject) is None:
                teacher.save()
                reread(deployment).accounts.create(subject=member.subject, teacher=teacher)
                log.note(teacher, "lti_joined", teacher=teacher, value=deployment.platform.name)
    except IntegrityError as error:
        if access.platform_teacher(deployment, member.subject) is None:
            raise CannotDo(_("That did not get through. Try again.")) from error


def _free_username(member: Member) -> str:
    name = slugify(f"{member.given} {member.family}", allow_unicode=True).replace("-", ".")
    start = Teacher.normalize_username(name)[:100] or "teacher"
    candidates = (f"{start}{number if number > 1 else ''}" for number in count(1))
    return next(each for each in candidates if not Teacher.objects.filter(username=each).exists())


def link_account(deployment: Deployment, member: Member, teacher: Teacher) -> None:
    """Whoever calls this has checked the teacher's password."""
    with locking_teacher(teacher):
        _account, is_new = reread(deployment).accounts.get_or_create(
            subject=member.subject, student=None, defaults={"teacher": reread(teacher)}
        )
        if is_new:
            log.note(teacher, "lti_linked", teacher=teacher, value=deployment.platform.name)


def original_of(deployment: Deployment, launch: Launch) -> SchoolClass | None:
    """For a copied course, the class of the nearest course that it descends from."""
    known = deployment.courses.filter(lti_id__in=launch.copied_from).select_related("school_class")
    by_id = {each.lti_id: each.school_class for each in known}
    return next((by_id[each] for each in launch.copied_from if each in by_id), None)


def make_class(deployment: Deployment, launch: Launch, teacher: Teacher, name: str) -> None:
    with locking_teacher(teacher):
        if _has_class(deployment, launch):
            return
        school_class = create_class(teacher, name, [])
        if original := original_of(deployment, launch):
            same = {each: getattr(original, each) for each in _FROM_THE_ORIGINAL}
            SchoolClass.objects.filter(pk=school_class.pk).update(**same)
        _link(deployment, launch, school_class)


def link_class(deployment: Deployment, launch: Launch, school_class: SchoolClass) -> None:
    with locking(school_class.pk):
        if not _has_class(deployment, launch):
            check_not_archived(reread(school_class))
            _link(deployment, launch, school_class)


def _has_class(deployment: Deployment, launch: Launch) -> bool:
    course = access.platform_course(deployment, launch.course_id)
    return course is not None and course.school_class.archived_at is None


def _link(deployment: Deployment, launch: Launch, locked_class: SchoolClass) -> None:
    # A course that is used again for another year leaves its archived class.
    ended = deployment.courses.exclude(school_class__archived_at=None)
    ended.filter(lti_id=launch.course_id).delete()
    try:
        locked_class.courses.create(deployment=reread(deployment), lti_id=launch.course_id)
    except IntegrityError as error:
        # Another of its instructors was quicker.
        raise CannotDo(_("That did not get through. Try again.")) from error


def teaches(teacher: Teacher, course: Course) -> bool:
    return SchoolClass.objects.taught_by(teacher).filter(pk=course.school_class_id).exists()


def join_class(course: Course, teacher: Teacher) -> None:
    """Every instructor of a course teaches its class. The owner is told on their home page."""
    if teaches(teacher, course):
        return
    with transaction.atomic():
        school_class = course.school_class
        check_not_archived(school_class)
        add_co_teacher(school_class, teacher)
        log.note(teacher, "lti_co_teacher", teacher=school_class.owner, school_class=school_class)


def note_services(course: Course, launch: Launch) -> None:
    """Not every launch names them, so one that does not leaves them as they are."""
    said = {
        "title": launch.course_title,
        "roster_url": launch.roster_url,
        "line_items_url": launch.line_items_url,
    }
    changes = {name: each for name, each in said.items() if each and each != getattr(course, name)}
    if changes:
        with locking(course.school_class_id):
            Course.objects.filter(pk=course.pk).update(**changes)
        vars(course).update(changes)


def unlink_course(course: Course) -> None:
    """The class keeps its students and their work."""
    with locking(course.school_class_id):
        Course.objects.filter(pk=course.pk).delete()
