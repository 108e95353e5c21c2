"""Why a row may not be a student: by its role, its status or its name."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from classroom.roster import cells, vocabulary
from classroom.roster.cells import most
from classroom.roster.headings import columns_headed
from classroom.roster.names import folded, words_of
from classroom.roster.sheets import Row, values_in, width_of
from classroom.roster.tables import Reason

_BETWEEN_ROLES = re.compile(r"[,;|/()]")
_YEAR = re.compile(r"\b20\d\d\b")
_CLASS_CODE = re.compile(r"\b\d{1,2}[º°]? ?[A-Za-z]\b")
_GARBLED = re.compile("Ã[\x80-\xbf]")
_BULLET = re.compile(r"[-–•◦○*]")
_STRAY_LETTER = re.compile(r"[A-Z]\.? \w{2,} \w{2}.*|\w{2,} \w{2,} [A-Z]")
_LEFT = vocabulary.GONE - vocabulary.NO
_MOST_LONG_NAMES = 3
_SAMPLE = 50


class Enrollment:
    """Admits a row only if its role and status, where it has them, are a current student's."""

    def __init__(
        self, header: Row, rows: Sequence[Row], name_columns: Collection[int], today: str
    ) -> None:
        self._today = today
        self._statuses = columns_headed(header, vocabulary.STATUS)
        self._switches = columns_headed(header, vocabulary.ENABLED)
        self._flags = columns_headed(header, vocabulary.DISABLED)
        self._last_days = columns_headed(header, vocabulary.LAST_DAY)
        self._roles = [
            column
            for column in columns_headed(header, vocabulary.ROLE)
            if any(row[column] for row in rows)
        ] or [
            column
            for column in range(width_of(rows))
            if column not in name_columns and _holds_roles(header, rows[:_SAMPLE], column)
        ][:1]
        said = {role for column in self._roles for row in rows for role in _roles_in(row[column])}
        self._admitted = (said & vocabulary.STUDENT_ROLES) - vocabulary.GUEST_ROLES
        self._admitted = self._admitted or set(vocabulary.GUEST_ROLES)
        self._adult_flags = columns_headed(header, vocabulary.IS_ADULT)
        # Where types are codes, such as S and T, most rows are students'.
        self._usual_types = {
            column: code
            for column in columns_headed(header, vocabulary.TYPE)
            for code, count in Counter(row[column] for row in rows).items()
            if count > len(rows) / 2 and not self._roles
        }

    @property
    def tells_roles(self) -> bool:
        return bool(self._roles)

    def reason(self, row: Row) -> Reason | None:
        roles = {role for column in self._roles for role in _roles_in(row[column])}
        if self._roles and roles.isdisjoint(self._admitted):
            return Reason.STAFF if roles.intersection(vocabulary.ADULTS) else Reason.UNKNOWN_ROLE
        is_flagged = any(folded(row[each]) in vocabulary.YES for each in self._adult_flags)
        if is_flagged or any(row[each] != usual for each, usual in self._usual_types.items()):
            return Reason.UNKNOWN_ROLE
        answers = [
            *(_says(row[each], vocabulary.CURRENT, vocabulary.GONE) for each in self._statuses),
            *(_says(row[each], vocabulary.YES, vocabulary.NO) for each in self._switches),
            *(_says(row[each], vocabulary.NO, vocabulary.YES) for each in self._flags),
            *(self._is_ahead(row[each]) for each in self._last_days),
        ]
        if False in answers:
            return Reason.ENDED
        # Whatever heads their column, these words are a cause to ask.
        said = {cell.lower() for cell in row.filled[:_SAMPLE]}
        if None in answers or not said.isdisjoint(vocabulary.LEAVING):
            return Reason.UNKNOWN_STATUS
        return None if self._roles or said.isdisjoint(vocabulary.TEACHING) else Reason.UNKNOWN_ROLE

    def _is_ahead(self, last_day: str) -> bool | None:
        if not last_day.strip("0/-. ") or folded(last_day) in vocabulary.NO_ID:
            return True
        date = cells.DATE.search(last_day.replace("T", " "))
        if date is None:
            return None
        first, second, third = map(int, date.groups())
        if len(date[1]) == 4:
            days = [(first, second, third)]
        else:
            # The day or the month can come first.
            year = third + 2000 * (third < 100)
            days = [(year, first, second), (year, second, first)]
        answers = {f"{y:04}-{m:02}-{d:02}" >= self._today for y, m, d in days if m <= 12}
        return answers.pop() if len(answers) == 1 else None


class Looks:
    """Judges a name by what the list's other names and rows are like."""

    def __init__(self, rows: Sequence[Row], names: Sequence[str], has_ids: Sequence[bool]) -> None:
        self._rows, self._names, self._has_ids = rows, names, has_ids
        self._are_whole = most(names, cells.is_whole_name)
        self._are_numbered = most(names, lambda name: any(map(str.isdigit, name)))
        self._end_alike = most(names, lambda name: name[-2:].isupper())
        self._are_bulleted = most([row.filled[0] for row in rows], _BULLET.match)
        self._lengths = Counter(len(cells.main_words(name)) for name in names)
        self._under_headings = self._doubts_from_headings()
        self._first_with_id = has_ids.index(True) if any(has_ids) else 0
        full = [at for at, row in enumerate(rows) if len(row.filled) > 1]
        last_full = full[-1] if len(full) >= len(rows) / 2 else len(rows)
        gaps = (at for at in range(last_full + 1, len(rows)) if self._follows_a_gap(at))
        self._footer = next(gaps, len(rows))

    def reason(self, at: int, name: str, cell: str) -> Reason | None:
        """For the name in row `at`, which `cell` holds with whatever stands around it."""
        if not name:
            return Reason.NO_NAME
        if folded(name) in vocabulary.TEST_STUDENTS:
            return Reason.TEST_STUDENT
        is_sum = folded(name) in vocabulary.SUMMARIES
        if is_sum or (not self._has_ids[at] and self._is_title(at, name, cell)):
            return Reason.NOT_A_NAME
        after_name = cell.partition(name)[2]
        note = folded(after_name)
        if note in vocabulary.ADULTS:
            return Reason.STAFF
        if note in vocabulary.GONE:
            return Reason.ENDED
        if not _LEFT.isdisjoint(map(folded, after_name.split())):
            return Reason.UNKNOWN_STATUS
        return self._under_headings.get(at) or self._doubt_about_spelling(at, name, cell)

    def _doubt_about_spelling(self, at: int, name: str, cell: str) -> Reason | None:
        if _is_an_adults(name):
            return Reason.ADULT
        if not cells.like_name(name) or _GARBLED.search(name):
            return Reason.ODD_NAME
        # Some lists have every last name in capitals.
        is_usual = self._end_alike and name[-2:].isupper()
        is_aside = (
            _BULLET.match(cell) and not self._are_bulleted and len(self._rows[at].filled) == 1
        )
        is_note = cells.like_note(name) and not (name.isupper() and cells.is_whole_name(name))
        # Alone in a column of last names, "Speech" is a name.
        is_note |= cells.has_note_word(name) and name.split()[-1] not in self._rows[at].filled
        if is_aside or is_note or (cells.may_end_in_a_note(name) and not is_usual):
            return Reason.MAY_HAVE_NOTE
        if cell.endswith(":") or self._may_head_a_group(at, name) or self._may_head_the_list(at):
            return Reason.MAY_BE_HEADING
        # Capitals, an id, a comma or a column of last names show where a name ends.
        is_long = _STRAY_LETTER.fullmatch(name) or (self._is_oddly_long(name) and not is_usual)
        if not is_long or self._has_ids[at] or "," in name:
            return None
        return Reason.LONG_NAME if cell in self._rows[at].cells else None

    def _is_oddly_long(self, name: str) -> bool:
        """Where long names are common, asking about each would only be tedious."""
        length = len(cells.main_words(name))
        as_long = sum(count for words, count in self._lengths.items() if words >= length)
        return length > 2 and as_long <= min(_MOST_LONG_NAMES, len(self._names) / 3)

    def _doubts_from_headings(self) -> dict[int, Reason]:
        """For the rows under a line such as "Withdrawn" or "Teachers", up to the next group."""
        doubts = {}
        doubt = None
        for at, name in enumerate(self._names):
            word = name.lower() if len(self._rows[at].filled) == 1 else ""
            if word in vocabulary.LEAVING:
                doubt = Reason.UNKNOWN_STATUS
            elif word in vocabulary.TEACHING and self._rows[at].filled[0].rstrip(":") == name:
                doubt = Reason.UNKNOWN_ROLE
            elif word in vocabulary.STUDENT_ROLES or (self._follows_a_gap(at) and at - 1 in doubts):
                doubt = None
            if doubt:
                doubts[at] = doubt
        return doubts

    def _is_title(self, at: int, name: str, cell: str) -> bool:
        words = words_of(name)
        if vocabulary.TITLE_WORDS.intersection(words) or folded(name) in vocabulary.ADULTS:
            return True
        if name[0].isdigit() or _CLASS_CODE.search(name):
            return True
        if vocabulary.TITLE_STARTS.intersection(words[:1]) and _is_a_label(name, cell):
            return True
        if at >= self._footer and "," not in name:
            return True
        if self._are_whole and not cells.is_whole_name(name):
            return self._is_a_label_among_whole_names(at, name, cell)
        is_half = len(self._rows[at].filled) > 1 and at < self._first_with_id
        if is_half and name in self._rows[at].filled and "," not in name:
            # Gradebooks put each task's date and points above the first student, in any language.
            return self._names[self._first_with_id] not in self._rows[self._first_with_id].filled
        return bool(_YEAR.match(cell, len(name) + 1)) and len(words) == 1 and not self._are_numbered

    def _is_a_label_among_whole_names(self, at: int, name: str, cell: str) -> bool:
        if cell.startswith(f"{name}:") or _YEAR.search(cell) or at < self._first_with_id:
            return True
        row = self._rows[at]
        if folded(name) not in vocabulary.SUMMARIES_OR_NAMES or len(row.filled) < 2:
            return False
        if at == len(self._rows) - 1 and len(row.filled) == len(self._rows[0].filled):
            return True
        # Max is a student among students, and a sum among sums.
        near = [
            folded(self._names[each]) for each in (at - 1, at + 1) if 0 <= each < len(self._names)
        ]
        sums = vocabulary.SUMMARIES + vocabulary.SUMMARIES_OR_NAMES
        return (
            folded(name) != "max" or self._follows_a_gap(at) or any(each in sums for each in near)
        )

    def _may_head_a_group(self, at: int, name: str) -> bool:
        """One word that stands over whole names, as "Robins" might."""
        if not (self._are_whole and (name.istitle() or name.isupper())) or " " in name:
            return False
        below = self._names[at + 1 : at + 3]
        is_alone = len(self._rows[at].filled) == 1 and (at == 0 or self._follows_a_gap(at))
        is_over_names = len(below) == 2 and all(map(cells.is_whole_name, below))
        return is_alone and is_over_names and not self._follows_a_gap(at + 2)

    def _may_head_the_list(self, at: int) -> bool:
        """A first line that is set apart by a blank line, or is written like no other."""
        if at > 0 or len(self._rows) < 3 or len(self._rows[0].filled) > 1:
            return False
        if "," in self._names[0] or not self._names[0][:1].isupper():
            return False
        first, *others = (_style(row.filled[0]) for row in self._rows[:_SAMPLE])
        return first not in others or (self._follows_a_gap(1) and not self._follows_a_gap(2))

    def _follows_a_gap(self, at: int) -> bool:
        return at > 0 and self._rows[at].number > self._rows[at - 1].number + 1


def _style(line: str) -> tuple[bool, ...]:
    name = cells.name_in(line)
    has_title_word = not vocabulary.TITLE_WORDS.isdisjoint(words_of(line))
    is_bare = line[:1] == name[:1]
    return "," in name, name.isupper(), cells.is_whole_name(name), is_bare, has_title_word


def _is_a_label(name: str, cell: str) -> bool:
    """As in "Room 12", "Group B" and "Subject: Math", but not "Page Turner"."""
    rest = cell.partition(name.split()[0])[2].strip()
    if not rest:
        return name != "Page"
    return len(rest) == 1 or rest.startswith(":") or any(map(str.isdigit, rest))


def _is_an_adults(name: str) -> bool:
    first, *others = name.rpartition(",")[2].split() or [""]
    is_monsieur = first == "M." and len(others) == 1
    return is_monsieur or (folded(first) in vocabulary.HONORIFICS and first != name)


def _says(cell: str, current: Collection[str], gone: Collection[str]) -> bool | None:
    """Whether the cell says that a student is enrolled, or None if it is not understood."""
    key = folded(cell)
    if key in gone:
        return False
    return True if not key or key in current else None


def _roles_in(cell: str) -> list[str]:
    return [folded(role) for role in _BETWEEN_ROLES.split(cell)]


def _holds_roles(header: Row, rows: Sequence[Row], column: int) -> bool:
    values = values_in(rows, column)
    students = sum(not vocabulary.STUDENT_ROLES.isdisjoint(_roles_in(each)) for each in values)
    return students > (0 if column in columns_headed(header, vocabulary.KIND) else len(rows) / 2)
