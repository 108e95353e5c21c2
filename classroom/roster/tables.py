"""A sheet, cut down to its names and ids. Nothing else that it held goes any further."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from classroom.roster.columns import Use
from games.engine.phrases import Words, phrase

# Excel's three kinds of CSV that are not Unicode. A short list cannot always tell them apart.
OLD_ENCODINGS = {"cp1252": "Windows", "mac-roman": "Mac", "cp850": "MS-DOS"}


class Reason(StrEnum):
    """Why a row is not taken for a student unless the teacher ticks it."""

    NO_NAME = "no-name"
    NOT_A_NAME = "not-a-name"
    TEST_STUDENT = "test-student"
    LISTED_TWICE = "listed-twice"
    STAFF = "staff"
    ENDED = "ended"
    UNKNOWN_ROLE = "unknown-role"
    UNKNOWN_STATUS = "unknown-status"
    HIDDEN = "hidden"
    ADULT = "adult"
    MAY_BE_HEADING = "may-be-heading"
    ODD_NAME = "odd-name"
    MAY_HAVE_NOTE = "may-have-note"
    LONG_NAME = "long-name"
    SEVERAL_NAMES = "several-names"
    OR_ONE_NAME = "or-one-name"

    @property
    def words(self) -> Words:
        return _REASONS[self]

    @property
    def is_certain(self) -> bool:
        """Whether the teacher need not be asked."""
        return self in _CERTAIN


_REASONS = {
    Reason.NO_NAME: phrase("no name"),
    Reason.NOT_A_NAME: phrase("not a name"),
    Reason.TEST_STUDENT: phrase("a test student"),
    Reason.LISTED_TWICE: phrase("listed twice"),
    Reason.STAFF: phrase("staff or family, not a student"),
    Reason.ENDED: phrase("no longer enrolled"),
    Reason.UNKNOWN_ROLE: phrase("their role may not be a student’s"),
    Reason.UNKNOWN_STATUS: phrase("their status does not say that they are enrolled"),
    Reason.HIDDEN: phrase("the spreadsheet hides this row"),
    Reason.ADULT: phrase("looks like an adult’s name"),
    Reason.MAY_BE_HEADING: phrase("may be a heading"),
    Reason.ODD_NAME: phrase("does not look like a name"),
    Reason.MAY_HAVE_NOTE: phrase("may hold a note, which classmates would see"),
    Reason.LONG_NAME: phrase("may hold a word that is not part of the name"),
    Reason.SEVERAL_NAMES: phrase("shares its line with another name"),
    Reason.OR_ONE_NAME: phrase("or that line is one student, with the last name first"),
}
_CERTAIN = {
    Reason.NO_NAME,
    Reason.NOT_A_NAME,
    Reason.TEST_STUDENT,
    Reason.LISTED_TWICE,
    Reason.STAFF,
}


@dataclass(frozen=True)
class Column:
    letter: str
    heading: str
    use: Use


@dataclass(frozen=True)
class Person:
    row: int
    # One for each of the table's columns.
    cells: Sequence[str]
    groups: Sequence[str] = ()
    reason: Reason | None = None
    # What stood beside the name: an id, or the number that tells namesakes apart.
    external_id: str = ""
    namesake: int = 0


@dataclass(frozen=True)
class Table:
    name: str
    columns: Sequence[Column]
    people: Sequence[Person]
    notes: Sequence[str] = ()
    # Why the teacher has to say which column is which, if they do.
    question: str = ""
    # Empty for Unicode.
    encoding: str = ""
    # Whether each line was a name and nothing more.
    is_bare: bool = False
    # Whether it is a report that Sumsleuth exported, which need not list the class as it is.
    is_report: bool = False

    @property
    def has_headings(self) -> bool:
        return any(column.heading for column in self.columns)

    @property
    def groups(self) -> list[str]:
        return sorted({group for person in self.people for group in person.groups})

    @property
    def accented_example(self) -> str:
        every_cell = (cell for person in self.people for cell in person.cells)
        return next((cell for cell in every_cell if not cell.isascii()), "")

    def examples(self) -> list[tuple[Column, list[str]]]:
        """Each column with its first few values."""
        first = [person for person in self.people if not person.reason][:3]
        return [
            (column, [person.cells[index] for person in first if person.cells[index]])
            for index, column in enumerate(self.columns)
        ]
