"""Rows of text, whatever kind of file they came from."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from classroom.roster import limits
from classroom.roster.names import tidy

# How exports keep a spreadsheet from dropping leading zeros, or from seeing a formula.
_GUARDED = re.compile(r"""="([^"]*)"|'([-=+@\d].*)""")
_FORMULA_ERROR = re.compile(r"#N/A|#¡?[A-Z/0]+[!?]")


@dataclass(frozen=True)
class Row:
    # As the teacher's own program counts, from 1.
    number: int
    # Most cells are never looked at, so each is tidied only when it is asked for.
    raw: Sequence[str]
    is_hidden: bool = False

    def __getitem__(self, column: int) -> str:
        cell = tidy(self.raw[column]) if column < len(self.raw) else ""
        if _FORMULA_ERROR.fullmatch(cell):
            return ""
        guarded = _GUARDED.fullmatch(cell)
        return (guarded[1] or guarded[2] or "") if guarded else cell

    def with_lines_apart(self, column: int) -> str:
        """A cell's second line is a note or another name, so a semicolon stands before it."""
        lines = self.raw[column].strip().splitlines() if column < len(self.raw) else []
        return " ; ".join(map(tidy, lines)) if len(lines) > 1 else self[column]

    @cached_property
    def cells(self) -> list[str]:
        return [self[column] for column in range(len(self.raw))]

    @cached_property
    def filled(self) -> list[str]:
        return list(filter(None, map(str.strip, self.raw)))


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[Row]
    # Empty for Unicode.
    encoding: str = ""
    # The other files of a OneRoster export, by name.
    linked_files: Mapping[str, str] = field(default_factory=dict)


def filled_rows(records: Iterable[Sequence[str]], hidden: Collection[int] = ()) -> list[Row]:
    """The rows that hold anything. Stops as soon as there are too many."""
    rows = []
    for number, record in enumerate(records, start=1):
        cells = record[: limits.MOST_COLUMNS]
        if any(cells) and any(map(tidy, cells)):
            rows.append(Row(number, cells, number in hidden))
            limits.check_row_count(len(rows) - limits.MOST_TITLE_ROWS)
    return rows


def values_in(rows: Iterable[Row], column: int) -> list[str]:
    return [value for row in rows if (value := row[column])]


def width_of(rows: Iterable[Row]) -> int:
    return max((len(row.raw) for row in rows), default=0)


def letter_of(column: int) -> str:
    before, last = divmod(column, 26)
    return (letter_of(before - 1) if before else "") + chr(ord("A") + last)
