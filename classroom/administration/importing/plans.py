"""What a whole school's list would change. Nothing here writes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from classroom.classes.importing.actions import members_of
from classroom.models import SchoolClass, Student, Teacher
from classroom.roster import matching
from classroom.roster.entries import Entry
from classroom.roster.matching import Change, Kind, plain_id
from classroom.roster.names import name_key
from classroom.roster.school.lists import ListedClass, ListedTeacher, SchoolList
from classroom.school import log


class KnownStudents:
    """The school's students who have an id, archived or not."""

    def __init__(self) -> None:
        self._by_id: dict[str, dict[int, Student]] = defaultdict(dict)
        self.note(Student.objects.all())

    def note(self, students: Iterable[Student]) -> None:
        for student in students:
            if student.external_id:
                self._by_id[plain_id(student.external_id)][student.pk] = student

    def find(self, entry: Entry) -> Student | None:
        """Two teachers may each have added the child. Then the latest who is on a list counts."""
        with_its_id = self._by_id.get(plain_id(entry.external_id), {}).values()
        same = [each for each in with_its_id if matching.is_same_child(entry, each.name)]
        return max(same, key=lambda each: (not each.archived_at, each.listed_at), default=None)


def with_ids_in_use(school: SchoolList) -> SchoolList:
    """Of a list's two ids for each student, the kind by which more of them are known here."""
    if not school.other_ids:
        return school
    known = KnownStudents()

    def count_known(entries: Sequence[Entry]) -> int:
        return sum(known.find(each) is not None for each in entries)

    others = [
        replace(each, external_id=school.other_ids.get(each.external_id, each.external_id))
        for each in school.students
    ]
    is_unique = len(set(school.other_ids.values())) == len(school.other_ids)
    students = max(school.students, others, key=count_known) if is_unique else school.students
    return replace(school, students=students, other_ids={})


@dataclass(frozen=True)
class ClassPlan:
    listed: ListedClass
    entries: list[Entry]
    # None for a new class.
    existing: SchoolClass | None

    @cached_property
    def changes(self) -> list[Change]:
        return matching.minding_nicknames(matching.compare(members_of(self.existing), self.entries))

    @property
    def sure_changes(self) -> list[Change]:
        return [each for each in self.changes if not each.doubt]

    @property
    def unclear(self) -> list[Entry]:
        """Only the class's own teacher can say who these are."""
        return [each.entry for each in self.changes if each.entry and each.doubt]

    @property
    def counts(self) -> Counter[Kind]:
        return Counter(each.kind for each in self.sure_changes)

    @property
    def coming(self) -> int:
        return self.counts[Kind.ADD] + self.counts[Kind.RESTORE]

    @property
    def renamed(self) -> int:
        return self.counts[Kind.RENAME]

    @property
    def unlisted(self) -> int:
        return self.counts[Kind.ARCHIVE]


class Guesses:
    """Which account each of the list's teachers has, and which class each of its classes is."""

    def __init__(
        self, school: SchoolList, accounts: Sequence[Teacher], classes: Sequence[SchoolClass]
    ) -> None:
        by_username = {each.username: each for each in accounts}
        self.accounts = [_account_of(each, by_username) for each in school.teachers]
        self.classes: list[SchoolClass | None] = [None] * len(school.classes)
        members = _members_by_class(classes)
        self._free = {each: members[each.pk] for each in classes}
        self._match(school, vouched_for=set())
        # So that what an administrator chose last time need not be chosen again.
        self._match(school, vouched_for=log.imported_class_ids())

    def _match(self, school: SchoolList, vouched_for: Collection[int]) -> None:
        for at, listed in enumerate(school.classes):
            if self.classes[at] is not None:
                continue
            names = {school.students[each].name.key for each in listed.students}
            teachers = [self.accounts[each] for each in listed.teachers]
            same = self.classes[at] = self._same_class(listed, names, teachers, vouched_for)
            if same is not None:
                del self._free[same]
                # An earlier import has settled who that teacher is.
                first = listed.teachers[0]
                self.accounts[first] = self.accounts[first] or same.owner

    def _same_class(
        self,
        listed: ListedClass,
        names: set[str],
        teachers: Collection[Teacher | None],
        vouched_for: Collection[int],
    ) -> SchoolClass | None:
        """Any two of the same name, the same owner and mostly the same students will do.

        The students are enough for a class that is `vouched_for`. A class of another subject can
        have the same owner and students, so it needs the name.
        """
        best, most_signs = None, 1
        listed_name = name_key(listed.name)
        for school_class, members in self._free.items():
            has_name = name_key(school_class.name) == listed_name
            has_students = len(names & members) > len(names | members) / 2
            signs = has_name + has_students + (school_class.owner in teachers)
            signs += has_students and school_class.pk in vouched_for
            if signs > most_signs and (has_name or not listed.is_other_subject):
                best, most_signs = school_class, signs
        return best


def _account_of(teacher: ListedTeacher, by_username: dict[str, Teacher]) -> Teacher | None:
    usernames = map(Teacher.normalize_username, teacher.usernames)
    return next((by_username[each] for each in usernames if each in by_username), None)


def _members_by_class(classes: Sequence[SchoolClass]) -> dict[int, set[str]]:
    members = defaultdict(set)
    for class_id, student in Student.objects.filter(archived_at=None).by_class(classes):
        members[class_id].add(student.name.key)
    return members
