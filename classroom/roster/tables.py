"""A sheet, cut down to its students' rows and to the columns that could hold a name or an id."""

from collections.abc import Sequence
from dataclasses import dataclass

from classroom.roster.columns import Use


@dataclass(frozen=True)
class Column:
    letter: str
    heading: str
    use: Use


@dataclass(frozen=True)
class Person:
    row: int
    cells: Sequence[str]
    groups: Sequence[str]


@dataclass(frozen=True)
class LeftOut:
    row: int
    text: str
    reason: str


@dataclass(frozen=True)
class Table:
    name: str
    columns: Sequence[Column]
    people: Sequence[Person]
    left_out: Sequence[LeftOut]
    notes: Sequence[str]
    # Why the teacher has to say which column is which, if they do.
    question: str = ""

    @property
    def has_headings(self) -> bool:
        return any(column.heading for column in self.columns)

    @property
    def groups(self) -> list[str]:
        return sorted({group for person in self.people for group in person.groups})

    def examples(self) -> list[tuple[Column, list[str]]]:
        """Each column with its first few values."""
        first = self.people[:3]
        return [
            (column, [person.cells[index] for person in first if person.cells[index]])
            for index, column in enumerate(self.columns)
        ]
