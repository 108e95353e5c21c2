"""What a whole school's list would change. Nothing here writes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from classroom.classes.importing.actions import members_of
from classroom.models import SchoolClass, Student, Teacher
from classroom.roster import matching
from classroom.roster.entries import Entry
from classroom.roster.matching import Change, Kind, plain_id
from classroom.roster.names import name_key
from classroom.roster.school.lists import ListedClass, ListedTeacher, SchoolList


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


@dataclass(frozen=True)
class ClassPlan:
    listed: ListedClass
    entries: list[Entry]
    # None for a new class.
    existing: SchoolClass | None

    @cached_property
    def changes(self) -> list[Change]:
        return matching.compare(members_of(self.existing), self.entries)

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
        self.classes: list[SchoolClass | None] = []
        members = _members_by_class(classes)
        free = list(classes)
        for listed in school.classes:
            keys = {school.students[each].name.key for each in listed.students}
            teachers = [self.accounts[each] for each in listed.teachers]
            same = _same_class(listed, keys, teachers, [(each, members[each.pk]) for each in free])
            self.classes.append(same)
            if same is not None:
                free.remove(same)
                # An earlier import has settled who that teacher is.
                first = listed.teachers[0]
                self.accounts[first] = self.accounts[first] or same.owner


def _account_of(teacher: ListedTeacher, by_username: dict[str, Teacher]) -> Teacher | None:
    usernames = map(Teacher.normalize_username, teacher.usernames)
    return next((by_username[each] for each in usernames if each in by_username), None)


def _members_by_class(classes: Sequence[SchoolClass]) -> dict[int, set[str]]:
    members = defaultdict(set)
    for class_id, student in Student.objects.filter(archived_at=None).by_class(classes):
        members[class_id].add(student.name.key)
    return members


def _same_class(
    listed: ListedClass,
    names: set[str],
    teachers: Collection[Teacher | None],
    classes: Iterable[tuple[SchoolClass, set[str]]],
) -> SchoolClass | None:
    """Any two of the same name, the same owner and mostly the same students will do.

    A class of another subject can have the last two, so it needs the name.
    """
    best, most_signs = None, 1
    for school_class, members in classes:
        has_name = name_key(school_class.name) == name_key(listed.name)
        has_students = len(names & members) > len(names | members) / 2
        signs = has_name + has_students + (school_class.owner in teachers)
        if signs > most_signs and (has_name or not listed.is_other_subject):
            best, most_signs = school_class, signs
    return best
