"""From a file to a whole school's list."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from classroom.roster import vocabulary
from classroom.roster.entries import Entry
from classroom.roster.errors import BadRoster
from classroom.roster.files import read_sheets
from classroom.roster.matching import is_same_child, plain_id
from classroom.roster.names import LONGEST_CLASS_NAME, words_of
from classroom.roster.school.groups import NO_CLASSES, Group, People, groups_in
from classroom.roster.school.lists import (
    MOST_CLASSES,
    MOST_TEACHERS,
    ListedClass,
    ListedTeacher,
    SchoolList,
)
from classroom.roster.sheets import Sheet
from classroom.roster.tables import OLD_ENCODINGS, Reason
from games.engine.phrases import Words, counted, isolated, phrase

# Nobody needs to be asked about these rows.
_NO_STUDENT = (Reason.STAFF, Reason.NO_NAME, Reason.NOT_A_NAME, Reason.TEST_STUDENT)


def school_in(content: bytes, today: str) -> SchoolList:
    sheets = read_sheets(content)
    found, notes, other_ids = _groups_in(sheets, today)
    groups = [each for each in map(_with_only_students, found) if each.entries]
    classless = sum(len(each.entries) for each in groups if not each.title)
    groups = [each for each in groups if each.title]
    if not groups:
        raise BadRoster(NO_CLASSES)
    _check_count(len(groups), MOST_CLASSES)

    students = _Students()
    teachers: dict[Hashable, tuple[int, ListedTeacher]] = {}
    classes = [
        ListedClass(
            name,
            group.grade,
            _is_other_subject(group),
            _teacher_positions(group, position, teachers),
            students.positions_of(group),
        )
        for position, (group, name) in enumerate(zip(groups, _names_of(groups), strict=True))
    ]
    _check_count(len(teachers), MOST_TEACHERS)
    entries = students.entries
    notes += _notes(sheets[0], entries, classless)
    listed_teachers = [teacher for _position, teacher in teachers.values()]
    ids = {each.external_id for each in entries if each.external_id}
    other_ids = {first: second for first, second in other_ids.items() if first in ids and second}
    return SchoolList(classes, listed_teachers, entries, [str(note) for note in notes], other_ids)


def _groups_in(
    sheets: Sequence[Sheet], today: str
) -> tuple[list[Group], list[Words], dict[str, str]]:
    groups: list[Group] = []
    notes: list[Words] = []
    other_ids: dict[str, str] = {}
    refusals = []
    filled = [sheet for sheet in sheets if sheet.rows] or sheets
    for sheet in filled:
        try:
            people = People(sheet, today)
        except BadRoster as refusal:
            refusals.append(refusal)
            skipped = phrase(
                "The sheet “{name}” is not read. {reason}",
                name=isolated(sheet.name),
                reason=str(refusal),
            )
            notes.append(skipped)
        else:
            groups += groups_in(sheet, people, today, is_one_of_many=len(filled) > 1)
            notes += people.notes
            other_ids |= people.other_ids
    if refusals and len(refusals) == len(filled):
        raise refusals[0]
    return groups, notes, other_ids


def _with_only_students(group: Group) -> Group:
    gone = (*_NO_STUDENT, Reason.ENDED, Reason.LISTED_TWICE)
    group.entries = [each for each in group.entries if each.reason not in gone]
    return group


def _check_count(count: int, most: int) -> None:
    if count > most:
        reason = phrase(
            "One file can hold at most {classes} classes and {teachers} teachers. "
            "Export one school, or only its math classes.",
            classes=MOST_CLASSES,
            teachers=MOST_TEACHERS,
        )
        raise BadRoster(reason)


def _names_of(groups: Sequence[Group]) -> list[str]:
    """No teacher gets two classes of one name."""
    seen: Counter[Hashable] = Counter()
    names = []
    for group in groups:
        name = group.title[: LONGEST_CLASS_NAME - len(" (100)")]
        key = (name.casefold(), *group.teachers[:1])
        seen[key] += 1
        names.append(name if seen[key] == 1 else f"{name} ({seen[key]})")
    return names


def _is_other_subject(group: Group) -> bool:
    words = set(words_of(f"{group.title} {group.subject}"))
    return words.isdisjoint(vocabulary.MATH) and not words.isdisjoint(vocabulary.OTHER_SUBJECTS)


def _teacher_positions(
    group: Group, position: int, known: dict[Hashable, tuple[int, ListedTeacher]]
) -> list[int]:
    named = {each.usernames[0]: each for each in group.teachers if each.usernames}
    if not named:
        return [known.setdefault(position, (len(known), ListedTeacher("", ())))[0]]
    return [known.setdefault(key, (len(known), each))[0] for key, each in named.items()]


class _Students:
    """Each child once. An id alone does not join two rows, since some lists number each class."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._by_id: dict[str, list[int]] = defaultdict(list)

    def positions_of(self, group: Group) -> list[int]:
        first_by_id: dict[str, Entry] = {}
        for entry in group.entries:
            if entry.external_id:
                _check_same_child(first_by_id.setdefault(plain_id(entry.external_id), entry), entry)
        return list(dict.fromkeys(map(self._position_of, dict.fromkeys(group.entries))))

    def _position_of(self, entry: Entry) -> int:
        with_its_id = self._by_id[plain_id(entry.external_id)] if entry.external_id else []
        for position in with_its_id:
            if is_same_child(entry, self.entries[position].name):
                return position
        with_its_id.append(len(self.entries))
        self.entries.append(entry)
        return len(self.entries) - 1


def _check_same_child(first: Entry, entry: Entry) -> None:
    if first.name.key != entry.name.key:
        reason = phrase(
            "Rows {earlier} and {row} have different names and the same id, "
            "{external_id}. Correct the list, or do without its ids.",
            earlier=first.row,
            row=entry.row,
            external_id=entry.external_id,
        )
        raise BadRoster(reason)


def _notes(sheet: Sheet, entries: Sequence[Entry], classless: int) -> list[Words]:
    notes: list[Words] = []
    if classless:
        notes.append(
            counted(
                "{count} student is in no class, and is left out.",
                "{count} students are in no class, and are left out.",
                classless,
            )
        )
    names = Counter(each.name.key for each in entries if not each.external_id)
    if any(count > 1 for count in names.values()):
        notes.append(
            phrase(
                "Some names come more than once with no school id, so each counts as another "
                "child. Add a column “Student id” if they are the same children."
            )
        )
    ids = Counter(plain_id(each.external_id) for each in entries if each.external_id)
    if repeated := [each for each, count in ids.items() if count > 1]:
        notes.append(
            phrase(
                "Different names have the same id, such as {external_id}, so each counts as "
                "another child. Correct the file if they are the same child.",
                external_id=isolated(repeated[0]),
            )
        )
    accented = next((each.name.full for each in entries if not each.name.full.isascii()), "")
    if sheet.encoding and accented:
        notes.append(
            phrase(
                "The file was read as text from {system}, which gives names such as {name}. "
                "If that is spelled wrong, save the file as “CSV UTF-8” and give it again.",
                system=OLD_ENCODINGS[sheet.encoding],
                name=isolated(accented),
            )
        )
    return notes
