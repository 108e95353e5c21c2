"""Rows of text, whatever kind of file they came from."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from classroom.roster import limits
from classroom.roster.names import tidy

# How exports keep Excel from dropping leading zeros.
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


@dataclass(frozen=True)
class Row:
    # As the teacher's own program counts, from 1.
    number: int
    cells: tuple[str, ...]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[Row]
    # What the teacher should know about how it was read.
    notes: tuple[str, ...] = ()


def filled_rows(records: Iterable[Sequence[str]]) -> list[Row]:
    """The rows that hold anything, tidied. Stops as soon as there are too many."""
    rows = []
    for number, record in enumerate(records, start=1):
        if not "".join(record).strip():
            continue
        row = Row(number, tuple(_tidy_cell(cell) for cell in record[: limits.MOST_COLUMNS]))
        if row.filled:
            rows.append(row)
            limits.check_row_count(len(rows) - limits.MOST_TITLE_ROWS)
    return rows


def values_in(rows: Iterable[Row], column: int) -> list[str]:
    return [row[column] for row in rows if row[column]]


def width_of(rows: Iterable[Row]) -> int:
    return max((len(row.cells) for row in rows), default=0)


def _tidy_cell(cell: str) -> str:
    formula = _TEXT_FORMULA.fullmatch(cell)
    return tidy(formula[1] if formula else cell)
