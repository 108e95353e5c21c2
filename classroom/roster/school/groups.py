"""Who is in which class, as a OneRoster export says it, or a table with a column of classes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from classroom.roster import headings, oneroster, vocabulary
from classroom.roster.cells import id_in
from classroom.roster.columns import WHOLE_NAMES, Use
from classroom.roster.entries import Entry, read_entries
from classroom.roster.errors import BadRoster
from classroom.roster.finding import find_table
from classroom.roster.names import LONGEST_NAME, folded, split_name, words_of
from classroom.roster.school.lists import ListedTeacher
from classroom.roster.sheets import Row, Sheet
from classroom.roster.tables import Person, Reason
from games.engine.phrases import Words, phrase

NO_CLASSES = phrase(
    "The file does not say who is in which class. Give a OneRoster zip file with classes.csv and "
    "enrollments.csv, or a list with a column “Class”, or a workbook with a sheet for each class."
)
_BETWEEN_TEACHERS = re.compile(r" ?[;|] ?| [&/] ")
_GRADE = re.compile(r"\D*0?(\d{1,2})(?:[.,]0+)?\D*")
_BEFORE_FIRST_GRADE = re.compile(r"(?i)(pre-?|[pt])?k(g|inder\w*)?")


@dataclass
class Group:
    title: str
    subject: str = ""
    # Its own grade, or else that of each of its students.
    grades: list[str] = field(default_factory=list)
    teachers: list[ListedTeacher] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)

    @property
    def grade(self) -> int | None:
        """The commonest. Kindergarten is 0."""
        counts = Counter(grade for each in self.grades if (grade := _grade_in(each)) is not None)
        return counts.most_common(1)[0][0] if counts else None


class People:
    """The people of one sheet, with the cells that only a whole school's list needs."""

    def __init__(self, sheet: Sheet, today: str) -> None:
        table = find_table(sheet, today)
        header = headings.find_header(sheet.rows)
        self._uses = [column.use for column in table.columns]
        if header is None:
            raise _needs_headings(phrase("The list has no headings."))
        if table.question:
            raise _needs_headings(table.question)
        if {Use.GIVEN, *WHOLE_NAMES}.isdisjoint(self._uses):
            raise _needs_headings(phrase("No column holds first names."))
        self.notes: list[Words] = [*table.notes]
        self._header = header
        self._columns: dict[Sequence[str], list[int]] = {}
        rows = {row.number: row for row in sheet.rows}
        self.rows = [(person, rows[person.row]) for person in table.people]
        if len(headings.stacked(header, sheet.rows)[0].raw) < len(header.raw):
            raise BadRoster(phrase("The lists stand side by side. Put them one below the other."))

    def cell(self, row: Row, words: Sequence[str]) -> str:
        if words not in self._columns:
            self._columns[words] = headings.columns_headed(self._header, words)
        return next((row[each] for each in self._columns[words] if row[each]), "")

    def entry(self, person: Person) -> Entry:
        entry = read_entries([person], self._uses, is_report=False)[0]
        # A school's list has a row for each of a student's classes.
        is_repeated = entry.reason is Reason.LISTED_TWICE and entry.external_id
        return replace(entry, reason=None) if is_repeated else entry

    @property
    def other_ids(self) -> dict[str, str]:
        """The second id of each person in a OneRoster export, by their first."""
        return {
            self.cell(row, oneroster.ID_HEADING): id_in(self.cell(row, oneroster.OTHER_ID_HEADING))
            for _person, row in self.rows
        }

    def as_teacher(self, person: Person, row: Row) -> ListedTeacher:
        logins = (self.cell(row, vocabulary.USERNAME), self.cell(row, vocabulary.EMAIL))
        return _teacher(self.entry(person).name.full, *logins)


def _needs_headings(cause: Words) -> BadRoster:
    return BadRoster(
        phrase("{cause} Head the students’ columns “First name” and “Last name”.", cause=cause)
    )


def groups_in(sheet: Sheet, people: People, today: str, *, is_one_of_many: bool) -> list[Group]:
    if sheet.linked_files:
        return list(_from_oneroster(sheet.linked_files, people, today))
    return _from_columns(people, sheet.name if is_one_of_many else "")


def _from_oneroster(files: Mapping[str, str], people: People, today: str) -> Iterator[Group]:
    users = {people.cell(row, oneroster.ID_HEADING): (person, row) for person, row in people.rows}
    entries = {user_id: people.entry(person) for user_id, (person, _row) in users.items()}
    for listed in oneroster.classes_in(files, today):
        students = [each for each in listed.student_ids if each in users]
        teachers = [users[each] for each in listed.teacher_ids if each in users]
        grades = [people.cell(users[each][1], vocabulary.GRADE) for each in students]
        yield Group(
            listed.title,
            listed.subjects,
            [listed.grades] if _grade_in(listed.grades) is not None else grades,
            [people.as_teacher(*each) for each in teachers if not _has_left(people, each[1])],
            [entries[each] for each in students],
        )


def _has_left(people: People, row: Row) -> bool:
    status, is_enabled = people.cell(row, vocabulary.STATUS), people.cell(row, vocabulary.ENABLED)
    return folded(status) in vocabulary.GONE or folded(is_enabled) in vocabulary.NO


def _from_columns(people: People, sheet_name: str) -> list[Group]:
    """One title with different teachers, such as "Period 1", is a class for each teacher."""
    groups: dict[tuple[object, ...], Group] = {}
    staff = []
    for person, row in people.rows:
        teachers = _teachers_on(people, row)
        titles = _titles_on(people, person, row) or [sheet_name or _names_of(teachers)]
        if person.reason is Reason.STAFF:
            if vocabulary.TEACHER_ROLES.intersection(words_of(people.cell(row, vocabulary.ROLE))):
                staff += [(title, people.as_teacher(person, row)) for title in titles]
            continue
        section = people.cell(row, vocabulary.SECTION)
        for title in titles:
            key = (folded(title), section, *(each.usernames[0] for each in teachers))
            group = groups.setdefault(key, Group(title, teachers=list(teachers)))
            group.entries.append(people.entry(person))
            group.grades.append(people.cell(row, vocabulary.GRADE))
    for title, teacher in staff:
        for group in groups.values():
            if folded(group.title) == folded(title):
                group.teachers.append(teacher)
    return _with_co_teachers_joined(groups.values())


def _with_co_teachers_joined(groups: Iterable[Group]) -> list[Group]:
    """An export lists the same students again for each teacher of a class."""
    joined: dict[tuple[object, ...], Group] = {}
    for group in groups:
        students = frozenset((each.external_id, each.name) for each in group.entries)
        first = joined.setdefault((folded(group.title), students), group)
        if first is not group:
            first.teachers += group.teachers
    return list(joined.values())


def _titles_on(people: People, person: Person, row: Row) -> list[str]:
    course, grade = people.cell(row, vocabulary.COURSE), people.cell(row, vocabulary.GRADE)
    titles = []
    for group in person.groups or [people.cell(row, vocabulary.SECTION)]:
        # Every grade can have a group "A".
        within = course or (grade if len(group) == 1 and group.isalpha() else "")
        is_said = folded(group).startswith(folded(within)) and len(group) > 1
        if is_said:
            titles.append(group)
        elif within[-1:].isdigit() and group[:1].isdigit():
            titles.append(f"{within} - {group}")
        else:
            titles.append(f"{within} {group}".strip())
    return list(filter(None, titles))


def _teachers_on(people: People, row: Row) -> list[ListedTeacher]:
    halves = (vocabulary.TEACHERS_GIVEN, vocabulary.TEACHERS_FAMILY)
    name = people.cell(row, vocabulary.TEACHER) or " ".join(
        people.cell(row, each) for each in halves
    )
    names = _parts(name)
    logins = _parts(people.cell(row, vocabulary.TEACHERS_LOGIN))
    if len(logins) == len(names):
        return [_teacher(*each) for each in zip(names, logins, strict=True)]
    return [_teacher(each, each if "@" in each else "") for each in names or logins]


def _parts(cell: str) -> list[str]:
    parts = [each.strip() for each in _BETWEEN_TEACHERS.split(cell)]
    is_flag = folded(cell) in vocabulary.YES | vocabulary.NO
    return [each for each in parts if folded(each) not in vocabulary.NO_ID and not is_flag]


def _teacher(name: str, *logins: str) -> ListedTeacher:
    given = [each.lower() for each in logins if each]
    if "@" in name:
        given.append(name.lower())
    spelled = ".".join(words_of(split_name(name).full))
    usernames = [*given, *(each.partition("@")[0] for each in given), spelled]
    kept = dict.fromkeys(each[:LONGEST_NAME] for each in usernames if each)
    return ListedTeacher(name[:LONGEST_NAME], tuple(kept))


def _names_of(teachers: Sequence[ListedTeacher]) -> str:
    return " & ".join(each.name for each in teachers)


def _grade_in(cell: str) -> int | None:
    if _BEFORE_FIRST_GRADE.fullmatch(cell):
        return 0
    found = _GRADE.fullmatch(cell)
    return int(found[1]) if found else None
