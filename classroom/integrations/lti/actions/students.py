"""Putting a course's students on its class's list. Nobody is ever taken off it from here.

Some platforms list only those who have launched, so being absent from a roster means nothing.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.db import IntegrityError
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom import access
from classroom.classes.actions.lists import changing_students, check_room, new_student, write_name
from classroom.classes.actions.membership import add_all_to_class
from classroom.classes.importing.actions import members_of
from classroom.common.errors import CannotDo
from classroom.common.locks import check_not_archived, locking_student, reread
from classroom.integrations.lti import roster
from classroom.integrations.lti.claims import Member, placeholder_for
from classroom.lessons.actions import sign_ins
from classroom.models import Course, PlatformAccount, SchoolClass, Student, StudentQuerySet
from classroom.roster import matching
from classroom.roster.entries import Entry
from classroom.roster.names import Name


def read_roster(course: Course) -> None:
    _enroll(course, roster.students_in(course))
    course.roster_read_at = timezone.now()
    Course.objects.filter(pk=course.pk).update(roster_read_at=course.roster_read_at)


def student_for(course: Course, member: Member) -> Student:
    """For a student's own launch, which may come before any roster has them."""
    student = _known(course, member.subject)
    if not (student and student.is_in(course.school_class_id)) or _has_got_a_name(student, member):
        _enroll(course, [member])
        student = _known(course, member.subject)
    if student is None:
        reason = _(
            "Your teacher has to find you on the class list first. Tell them you are {name}."
        )
        raise CannotDo(reason.format(name=member.name.full))
    if student.archived_at is not None:
        raise CannotDo(_("You are no longer on this class’s list. Ask your teacher."))
    return student


def _known(course: Course, subject: str) -> Student | None:
    accounts = {"platform_accounts__deployment": course.deployment_id}
    return Student.objects.filter(platform_accounts__subject=subject, **accounts).first()


def _has_got_a_name(student: Student, member: Member) -> bool:
    """Any other name is left alone, since the teacher may have chosen it."""
    return bool(member.given) and student.name == placeholder_for(member.subject)


@contextmanager
def _changing_list(course: Course, others: Iterable[Student] = ()) -> Iterator[None]:
    try:
        with changing_students(course.school_class, *{each.school_class for each in others}):
            check_not_archived(reread(reread(course).school_class))
            yield
    except IntegrityError as error:
        # Another course was adding the same child at the same moment.
        raise CannotDo(_("That did not get through. Try again.")) from error


def _enroll(course: Course, members: Sequence[Member]) -> None:
    subjects = [each.subject for each in members]
    with _changing_list(course, access.platform_students(course.deployment, subjects).values()):
        known = access.platform_students(course.deployment, subjects)
        known |= _prefer_own_entries(course, members, known)
        _bring_in(
            course, [(each, known[each.subject]) for each in members if each.subject in known]
        )
        course.unmatched.filter(subject__in=known).delete()
        waiting = set(course.unmatched.values_list("subject", flat=True))
        strangers = [each for each in members if each.subject not in known]
        for member in strangers:
            if member.subject in waiting and member.given:
                _leave_to_teacher(course, member.subject, member.name)
        _place(course, [each for each in strangers if each.subject not in waiting])


def _prefer_own_entries(
    course: Course, members: Sequence[Member], known: Mapping[str, Student]
) -> dict[str, Student]:
    """The class's own entry for a child takes over from one that no course opens any longer.

    That one may be last year's, or be in a class that was made for the course by mistake.
    """
    installs, class_id = access.same_site(course.deployment), course.school_class_id
    opened = SchoolClass.objects.current().filter(courses__deployment__in=installs)
    theirs = Student.objects.filter(pk__in=[each.pk for each in known.values()])
    in_use = {*theirs.filter(archived_at=None).in_classes(opened), *theirs.in_classes([class_id])}
    others = [each for each in members if each.given and known.get(each.subject) not in in_use]
    if not any(each.subject in known for each in others):
        return {}
    matches, _doubtful = _matches(course, others, unlinked_students(course).in_bulk())
    own = {member.subject: each for member, each in matches.items() if member.subject in known}
    accounts = PlatformAccount.objects.filter(deployment__in=installs, teacher=None)
    for subject, student in own.items():
        accounts.filter(subject=subject).update(student=student)
    return own


def _bring_in(course: Course, known: Sequence[tuple[Member, Student]]) -> None:
    """A child who is in two courses is one student in both classes."""
    listed = set(course.school_class.listed_students.values_list("pk", flat=True))
    linked = set(course.deployment.accounts.values_list("student", flat=True))
    for member, student in known:
        if student.pk not in linked:
            _link(course, member.subject, student)
        if _has_got_a_name(student, member):
            write_name(student, member.name, student.external_id)
    # One whom the teacher has archived is still listed, and so stays archived.
    if elsewhere := [student for _member, student in known if student.pk not in listed]:
        add_all_to_class(elsewhere, course.school_class)


def _place(course: Course, strangers: Sequence[Member]) -> None:
    """Each is a student of the class, or a new one, or waits for the teacher to say which."""
    free = unlinked_students(course).in_bulk()
    matches, doubtful = _matches(course, [each for each in strangers if each.given], free)
    has_leftovers = len(matches) < len(free)
    new = []
    for member in strangers:
        # At first, a student who is left over may be this one under another name.
        may_be_leftover = has_leftovers and (course.roster_read_at is None or not member.given)
        if member in matches:
            _link(course, member.subject, matches[member])
        elif member in doubtful or may_be_leftover:
            _leave_to_teacher(course, member.subject, member.name)
        else:
            new.append(member)
    check_room(course.school_class, len(new))
    for member in new:
        _link(course, member.subject, new_student(course.school_class, member.name))


def _matches(
    course: Course, named: Sequence[Member], free: Mapping[int, Student]
) -> tuple[dict[Member, Student], set[Member]]:
    """The sure ones, and the doubtful. A link lasts, so namesakes are never paired by chance."""
    listed = [each for each in members_of(course.school_class) if each.pk in free]
    in_class = Counter(each.name.key for each in listed)
    in_course = Counter(each.name.key for each in named)
    changes = matching.compare(listed, [Entry(row, each.name) for row, each in enumerate(named)])
    sure, doubtful = {}, set()
    for member, change in zip(named, changes, strict=False):
        key = member.name.key
        has_namesake = in_class[key] > 1 or (in_class[key] and in_course[key] > 1)
        if change.doubt or has_namesake:
            doubtful.add(member)
        elif change.member:
            sure[member] = free[change.member.pk]
    return sure, doubtful


def unlinked_students(course: Course) -> StudentQuerySet:
    linked = access.same_site(course.deployment)
    current = course.school_class.listed_students.filter(archived_at=None)
    return current.exclude(platform_accounts__deployment__in=[course.deployment, *linked])


def spare_entries(course: Course) -> list[Student]:
    """The class's own entries for children who have come in from another course's class."""
    current = course.school_class.current_students
    brought_in = current.filter(platform_accounts__deployment=course.deployment)
    names = {each.name.key for each in brought_in.exclude(other_classes=None)}
    return [each for each in unlinked_students(course) if each.name.key in names]


def _link(course: Course, subject: str, student: Student) -> None:
    course.deployment.accounts.create(subject=subject, student=student)


def _leave_to_teacher(course: Course, subject: str, name: Name) -> None:
    names = {"given": name.given, "family": name.family}
    course.unmatched.update_or_create(subject=subject, defaults=names)


def match(course: Course, choices: Mapping[int, int | None]) -> None:
    """From the id of each unmatched member to that of a student, or to None for a new one."""
    with _changing_list(course):
        free = unlinked_students(course).in_bulk()
        for member in course.unmatched.filter(pk__in=choices).order_by("pk"):
            student_id = choices[member.pk]
            if student_id is not None and student_id not in free:
                raise CannotDo(_("Choose each student of the class only once."))
            member.delete()
            # Another course may have settled who they are, and then their launch brings them in.
            if access.platform_students(course.deployment, [member.subject]):
                continue
            if student_id is None:
                check_room(course.school_class, 1)
                _link(course, member.subject, new_student(course.school_class, member.name))
            else:
                _link(course, member.subject, free.pop(student_id))


def unlink(course: Course, student: Student) -> None:
    """For a wrong match. Whoever was let in is signed out, and waits to be matched again."""
    with locking_student(student):
        installs = [reread(course).deployment, *access.same_site(course.deployment)]
        accounts = PlatformAccount.objects.filter(student=student, deployment__in=installs)
        for account in accounts.filter(deployment=course.deployment):
            _leave_to_teacher(course, account.subject, placeholder_for(account.subject))
        if accounts.delete()[0]:
            sign_ins.sign_out_everywhere(student)
