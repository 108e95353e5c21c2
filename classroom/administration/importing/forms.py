"""The preview's form. It carries the list from page to page, so the server keeps none of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from classroom.administration.importing.plans import ClassPlan, Guesses, with_ids_in_use
from classroom.administration.importing.totals import Totals, totals_of
from classroom.classes.actions.lists import MOST_STUDENTS
from classroom.classes.forms import LIST_FILE_INPUT, problem_with
from classroom.classes.importing.reader_process import read_school
from classroom.models import GRADES, SchoolClass, Teacher
from classroom.roster.entries import Entry
from classroom.roster.errors import BadRoster
from classroom.roster.limits import LARGEST_FILE
from classroom.roster.names import Name, name_key
from classroom.roster.school.lists import MOST_ROWS_TO_TICK, ListedClass, ListedTeacher, SchoolList
from classroom.roster.tables import Reason
from games.engine.phrases import isolated

_SALT = "school list"
NEW, LEFT_OUT = "new", "no"


class UploadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("The school’s list"),
        help_text=gettext_lazy("A OneRoster zip file, a spreadsheet or a CSV file."),
        allow_empty_file=True,
        widget=LIST_FILE_INPUT,
    )

    def clean_file(self) -> SchoolList:
        content = self.cleaned_data["file"].read(LARGEST_FILE + 1)
        try:
            school = read_school(content, timezone.localdate().isoformat(), get_language() or "en")
        except BadRoster as error:
            raise forms.ValidationError(str(error)) from error
        return with_ids_in_use(school)


@dataclass(frozen=True)
class Draft:
    school: SchoolList
    # What has been made since then was made by an earlier copy of the same form.
    read_at: datetime

    def packed(self) -> str:
        fields = asdict(self.school) | {"read_at": self.read_at.isoformat()}
        return signing.dumps(fields, salt=_SALT, compress=True)

    @classmethod
    def unpack(cls, packed: str) -> "Draft | None":
        try:
            fields = signing.loads(packed, salt=_SALT)
        except signing.BadSignature:
            return None
        school = SchoolList(
            [ListedClass(**each) for each in fields["classes"]],
            [ListedTeacher(**each) for each in fields["teachers"]],
            [_entry(**each) for each in fields["students"]],
            fields["notes"],
        )
        return cls(school, datetime.fromisoformat(fields["read_at"]))


def _entry(name: dict[str, str], reason: str | None, **rest: Any) -> Entry:
    return Entry(name=Name(**name), reason=Reason(reason) if reason else None, **rest)


@dataclass
class TeacherLine:
    field: str
    listed: ListedTeacher
    # None for a new account.
    account: Teacher | None
    # The one that a new account would have. Empty if there can be none.
    new_username: str
    class_names: list[str]
    # The username of their account, if that is deactivated.
    deactivated: str


@dataclass
class ClassLine:
    field: str
    plan: ClassPlan
    teachers: list[TeacherLine]
    # The classes that it could be.
    offered: list[SchoolClass]
    is_wanted: bool
    warning: str = ""

    @property
    def stamp(self) -> str:
        """Changes when the administrator should look at the line again."""
        existing = self.plan.existing
        return f"{self.field}:{existing.pk if existing else NEW}:{bool(self.warning)}"


class Preview:
    """What the list offers, and what the administrator has made of it."""

    def __init__(
        self,
        draft: Draft,
        me: Teacher,
        accounts: Sequence[Teacher],
        classes: Sequence[SchoolClass],
        posted: QueryDict,
    ) -> None:
        self.draft, self._posted = draft, posted
        self._classes = [each for each in classes if each.created_at < draft.read_at]
        older = [each for each in accounts if each.created_at < draft.read_at]
        self.accounts = [each for each in older if each.is_active]
        self._taken = {each.username for each in older}
        self._deactivated = {each.username for each in older if not each.is_active}
        self._guesses = Guesses(draft.school, self.accounts, self._classes)
        self.removes_unlisted = "remove_unlisted" in posted
        self.ticked = {int(each) for each in posted.getlist("ticked") if each in self._tickable}
        self.teachers = [self._teacher(at, me) for at in range(len(draft.school.teachers))]
        self.classes = [self._class(at) for at in range(len(draft.school.classes))]
        self.wanted = [each for each in self.classes if each.is_wanted]
        for line in self.wanted:
            for teacher in line.teachers if line.plan.existing is None else []:
                teacher.class_names.append(line.plan.listed.name)

    @property
    def left_out(self) -> list[ClassLine]:
        return [each for each in self.classes if not each.is_wanted]

    @property
    def teachers_of_new_classes(self) -> list[TeacherLine]:
        return [each for each in self.teachers if each.class_names]

    @property
    def other_teachers(self) -> list[TeacherLine]:
        return [each for each in self.teachers if not each.class_names]

    @property
    def stamps(self) -> str:
        return " ".join(each.stamp for each in self.wanted)

    @property
    def was_seen(self) -> bool:
        return set(self.stamps.split()) <= set(self._posted.get("shown", "").split())

    @property
    def problem(self) -> str:
        targets = Counter(each.plan.existing for each in self.wanted if each.plan.existing)
        if twice := [each for each, count in targets.items() if count > 1]:
            reason = _("Two of the file’s classes are marked as {name}. Change one of them.")
            return reason.format(name=isolated(twice[0].name))
        return "" if self.wanted else _("Every class is left out, so there is nothing to import.")

    @property
    def unlisted(self) -> int:
        return sum(each.plan.unlisted for each in self.wanted)

    @cached_property
    def doubtful(self) -> list[tuple[int, Entry, bool]]:
        """The rows that may be no student's, and whether each can be ticked."""
        students = self.draft.school.students
        positions = sorted({at for each in self.wanted for at in each.plan.listed.students})
        return [
            (at, students[at], str(at) in self._tickable) for at in positions if students[at].reason
        ]

    @cached_property
    def totals(self) -> Totals:
        return totals_of([each.plan for each in self.wanted], self._classes)

    @property
    def new_accounts(self) -> int:
        return sum(each.account is None for each in self.teachers_of_new_classes)

    @cached_property
    def _tickable(self) -> set[str]:
        doubtful = [(at, each) for at, each in enumerate(self.draft.school.students) if each.reason]
        return {str(at) for at, each in doubtful[:MOST_ROWS_TO_TICK] if not problem_with(each.name)}

    def _teacher(self, at: int, me: Teacher) -> TeacherLine:
        listed, field = self.draft.school.teachers[at], f"teacher-{at}"
        first = Teacher.normalize_username(listed.usernames[0]) if listed.usernames else ""
        new_username = "" if first in self._taken else first
        chosen = self._posted.get(field)
        account = next((each for each in self.accounts if str(each.pk) == chosen), None)
        if account is None and not (chosen == NEW and new_username):
            account = self._guesses.accounts[at] or (None if new_username else me)
        usernames = map(Teacher.normalize_username, listed.usernames)
        deactivated = next((each for each in usernames if each in self._deactivated), "")
        return TeacherLine(field, listed, account, new_username, [], deactivated)

    def _class(self, at: int) -> ClassLine:
        school, field = self.draft.school, f"class-{at}"
        listed, guess = school.classes[at], self._guesses.classes[at]
        teachers = [self.teachers[each] for each in listed.teachers]
        owners = [each.account for each in teachers]
        offered = [each for each in self._classes if each == guess or each.owner in owners]
        chosen = self._posted.get(field) or _usual_choice(listed, guess)
        existing = next((each for each in offered if str(each.pk) == chosen), None)
        entries = [
            replace(school.students[each], reason=None)
            for each in listed.students
            if each in self.ticked or not school.students[each].reason
        ]
        plan = ClassPlan(listed, entries, existing)
        line = ClassLine(field, plan, teachers, offered, is_wanted=chosen != LEFT_OUT)
        if len(entries) > MOST_STUDENTS:
            line.is_wanted = False
            line.warning = _(
                "A class can have at most {most} students. This makes {total}."
            ).format(most=MOST_STUDENTS, total=len(entries))
        elif line.is_wanted and existing is None and _has_namesake(listed, offered):
            line.warning = _("Its teacher already has a class of this name. This makes a second.")
        return line


def _usual_choice(listed: ListedClass, guess: SchoolClass | None) -> str:
    if guess is not None:
        return str(guess.pk)
    is_other_grade = listed.grade is not None and listed.grade not in GRADES
    return LEFT_OUT if listed.is_other_subject or is_other_grade else NEW


def _has_namesake(listed: ListedClass, classes: Sequence[SchoolClass]) -> bool:
    return any(name_key(each.name) == name_key(listed.name) for each in classes)
