"""Saving a whole school's list: a class at a time, so that no lesson is held up for long.

Each step looks again at what is there, so a form that is sent twice makes nothing twice.
"""

from collections.abc import Sequence
from datetime import datetime

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils.translation import gettext as _

from classroom.administration.importing.forms import ClassLine, Preview, TeacherLine
from classroom.administration.importing.plans import ClassPlan, KnownStudents
from classroom.classes.actions.lists import changing_students, create_class
from classroom.classes.actions.membership import add_all_to_class
from classroom.classes.importing.actions import apply_changes
from classroom.common.errors import CannotDo
from classroom.common.locks import (
    check_not_archived,
    locking,
    locking_teacher,
    reread,
    with_neighbors,
)
from classroom.models import GRADES, SchoolClass, Student, Teacher
from classroom.roster.matching import Change, Kind
from classroom.school import log
from games.engine.phrases import isolated


def import_school(actor: Teacher, preview: Preview) -> list[str]:
    """Gives the reason for each class that could not be saved. The others are saved."""
    log.note(actor, "imported")
    importing = _Import(actor, preview.draft.read_at)
    problems, filled = [], []
    # The classes that exist come first, since they may give their students new names or ids.
    for line in sorted(preview.wanted, key=lambda each: each.plan.existing is None):
        try:
            school_class = line.plan.existing or importing.make_class(line)
            importing.fill(school_class, line.plan)
            filled.append((school_class, line.plan))
        except CannotDo as error:
            reason = _("{name} was not imported: {reason}")
            problems.append(reason.format(name=isolated(line.plan.listed.name), reason=error))
    # Last, so that a student who has changed classes is never archived in between.
    for school_class, plan in filled if preview.removes_unlisted else []:
        importing.remove_unlisted(school_class, plan)
    return problems


class _Import:
    def __init__(self, actor: Teacher, read_at: datetime) -> None:
        self._actor, self._read_at = actor, read_at
        self._known = KnownStudents()
        self._told: set[SchoolClass] = set()

    def make_class(self, line: ClassLine) -> SchoolClass:
        name = line.plan.listed.name
        teachers = list(dict.fromkeys(map(self._account, line.teachers)))
        with locking_teacher(*teachers):
            owner, *others = map(reread, teachers)
            made = owner.classes.filter(name=name, created_at__gte=self._read_at).first()
            if made is None:
                made = create_class(owner, name, [])
                made.co_teachers.set(others)
        return made

    def _account(self, line: TeacherLine) -> Teacher:
        """A new one has no password until its teacher follows a link."""
        if line.account is not None:
            return line.account
        with transaction.atomic():
            account, is_new = Teacher.objects.get_or_create(
                username=line.new_username, defaults={"password": make_password(None)}
            )
            if is_new:
                log.note(self._actor, "imported_account", teacher=account)
        if account.has_usable_password():
            reason = _("Somebody has just taken the username {name}. Give the list again.")
            raise CannotDo(reason.format(name=isolated(account.username)))
        return account

    def fill(self, school_class: SchoolClass, plan: ClassPlan) -> None:
        newcomers = self._changes(school_class, plan, Kind.ADD)
        found = (self._known.find(each.entry) for each in newcomers if each.entry)
        known = Student.objects.filter(pk__in=[each.pk for each in found if each])
        coming = list(known.order_by("pk"))
        with locking(*with_neighbors(school_class.pk, *(each.school_class_id for each in coming))):
            check_not_archived(reread(school_class))
            if plan.listed.grade in GRADES:
                without_grade = SchoolClass.objects.filter(pk=school_class.pk, grade=None)
                without_grade.update(grade=plan.listed.grade)
            if coming:
                self._log_sharing(coming, school_class)
                add_all_to_class(coming, school_class)
            changes = self._changes(school_class, plan, Kind.ADD, Kind.RENAME, Kind.RESTORE)
            if changes:
                apply_changes(school_class, changes)
            if coming or changes:
                self._tell_owner(school_class)
        self._known.note(school_class.listed_students)

    def remove_unlisted(self, school_class: SchoolClass, plan: ClassPlan) -> None:
        with changing_students(school_class):
            if leaving := self._changes(school_class, plan, Kind.ARCHIVE):
                apply_changes(school_class, leaving)
                self._tell_owner(school_class)

    def _changes(self, school_class: SchoolClass, plan: ClassPlan, *kinds: Kind) -> list[Change]:
        now = ClassPlan(plan.listed, plan.entries, school_class)
        return [each for each in now.sure_changes if each.kind in kinds]

    def _is_new(self, school_class: SchoolClass) -> bool:
        return school_class.created_at >= self._read_at

    def _tell_owner(self, school_class: SchoolClass) -> None:
        if school_class not in self._told:
            self._told.add(school_class)
            action = "imported_new_class" if self._is_new(school_class) else "imported_class"
            log.note(self._actor, action, teacher=school_class.owner, school_class=school_class)

    def _log_sharing(self, coming: Sequence[Student], target: SchoolClass) -> None:
        """Between two new classes, only what the administrator gives to themselves is news."""
        theirs = {each for student in coming for each in student.class_ids}
        sources = SchoolClass.objects.filter(pk__in=theirs)
        older = {each.pk for each in sources if not self._is_new(each)}
        log.note_sharing(self._actor, older, target.teachers)
        log.note_sharing(self._actor, theirs - older, target.teachers & {self._actor})
        if sources.taught_by(self._actor).exists():
            log.note_sharing(self._actor, [target.pk], [self._actor])
