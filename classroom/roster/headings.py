"""Finding the row of headings, and what each heading means."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from classroom.roster import vocabulary
from classroom.roster.limits import MOST_TITLE_ROWS
from classroom.roster.names import folded
from classroom.roster.sheets import Row, values_in

NAME_HEADINGS = frozenset(
    vocabulary.GIVEN
    + vocabulary.PREFERRED_GIVEN
    + vocabulary.FAMILY
    + vocabulary.SECOND_FAMILY
    + vocabulary.PREFERRED_FAMILY
    + vocabulary.FULL
    + vocabulary.FAMILY_FIRST
    + vocabulary.ANY_NAME
)
KNOWN_HEADINGS = NAME_HEADINGS.union(
    vocabulary.ID + vocabulary.EMAIL + vocabulary.GROUP + vocabulary.ROLE + vocabulary.KIND,
    vocabulary.STATUS + vocabulary.ENABLED + vocabulary.DISABLED + vocabulary.LAST_DAY,
)
_ONLY_HEADINGS = NAME_HEADINGS - vocabulary.STUDENT_ROLES
_REMARK = re.compile(r"\s*[(\[\N{FULLWIDTH LEFT PARENTHESIS}].*")
_OF_AN_ADULT = re.compile(
    r"(?i)[(\[].*(parent|guardian|carer|mother|father|contact|teacher|tutor|madre|padre|eltern)"
)
# PowerSchool puts a field's table before it, by number or by name.
_STUDENTS_TABLE = re.compile(r"(?i)^\[?(?:0?[1-3]\]|(?:students|courses|sections|cc)[\].])")
_TEACHERS_TABLE = re.compile(r"(?i)^\[?(?:0?5\]|teachers[\].])")
_LONGEST_HEADING = 80


@lru_cache(maxsize=4096)
def heading_key(cell: str) -> str:
    """A heading as the vocabulary spells it, if it is there."""
    cell = cell[:_LONGEST_HEADING].replace("#", "no")
    cell = _TEACHERS_TABLE.sub("teacher ", _STUDENTS_TABLE.sub("", cell)) or cell
    key = folded(cell)
    # "Name (parent)" does not head students' names.
    bare = key if _OF_AN_ADULT.search(cell) else folded(_REMARK.sub("", cell))
    spellings = [key, bare]
    if bare.startswith(vocabulary.OF_THE_STUDENT) or bare.endswith(vocabulary.OF_THE_STUDENT):
        for words in vocabulary.OF_THE_STUDENT:
            spellings += [bare.removeprefix(words), bare.removesuffix(words)]
    return next((each for each in spellings if each in KNOWN_HEADINGS), key)


def count_known(row: Row) -> int:
    """How many known headings a row has. None count unless one heads names."""
    keys = {heading_key(cell) for cell in row.filled}
    if keys.isdisjoint(NAME_HEADINGS) or any("@" in cell for cell in row.filled):
        return 0
    return len(keys & KNOWN_HEADINGS)


def find_header(rows: Sequence[Row]) -> Row | None:
    """The first row of headings, unless a fuller one follows it before any student does."""
    top = rows[:MOST_TITLE_ROWS]
    header = None
    for index, row in enumerate(top):
        if not _can_head(row, top):
            continue
        if header is None:
            header = row
            continue
        # A title can be a known word, and a row of group names can stand over the headings.
        is_title = count_known(header) == 1 and (count_known(row) > 1 or len(header.filled) == 1)
        if (is_title or top[index - 1] is header) and _fullness(row) > _fullness(header):
            header = row
    return header


def rows_under(header: Row, rows: Sequence[Row]) -> list[Row]:
    """The rows up to the next table, without the headings that each printed page repeats."""
    below = (row for row in rows if row.number > header.number and row.filled != header.filled)
    return list(takewhile(lambda row: not starts_a_table(row, header), below))


def starts_a_table(row: Row, header: Row) -> bool:
    # Rows are many and can be wide, so only their first cells are looked at.
    start = row.filled[:12]
    if row.filled == header.filled or _ONLY_HEADINGS.isdisjoint(map(folded, start)):
        return False
    return count_known(Row(row.number, start)) > 1


def stacked(header: Row, rows: Sequence[Row]) -> tuple[Row, list[Row]]:
    """Puts blocks that stand side by side, under the same headings, one below the other."""
    keys = [heading_key(cell) for cell in header.cells]
    starts = [column for column, key in enumerate(keys) if key == next(filter(None, keys), "")]
    width = starts[1] - starts[0] if len(starts) > 1 else 0
    blocks = {tuple(filter(None, keys[start : start + width])) for start in starts}
    if width < 2 or len(blocks) > 1:
        return header, list(rows)

    def block(row: Row, start: int) -> Row:
        cells = [*[""] * starts[0], *row.raw[start : start + width]]
        return Row(row.number, cells, row.is_hidden)

    every = (block(row, start) for start in starts for row in rows)
    return block(header, starts[0]), [row for row in every if row.filled]


def columns_headed(header: Row, words: Sequence[str]) -> list[int]:
    """The columns under any of these headings, the preferred ones first."""
    keys = [heading_key(cell) for cell in header.cells]
    found = [column for column, key in enumerate(keys) if key in words]
    return sorted(found, key=lambda column: words.index(keys[column]))


def _fullness(row: Row) -> tuple[int, int]:
    return count_known(row), len(row.filled)


def _can_head(row: Row, rows: Sequence[Row]) -> bool:
    if count_known(row) != 1:
        return count_known(row) > 1
    if folded("".join(row.filled)) in vocabulary.TEST_STUDENTS:
        return False
    # "Student" is a heading, but also what a column of roles says all the way down.
    for column, cell in enumerate(row.cells):
        if folded(cell) in vocabulary.STUDENT_ROLES:
            return values_in(rows, column).count(cell) <= max(1, len(rows) / 2)
    return True
