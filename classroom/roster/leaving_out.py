"""Why a row under the headings is not a student."""

import re
from collections.abc import Mapping, Sequence

from classroom.roster import looks, vocabulary
from classroom.roster.columns import Use
from classroom.roster.headings import columns_headed
from classroom.roster.names import folded
from classroom.roster.sheets import Row
from games.engine.phrases import Words, phrase

NOT_A_NAME = phrase("not a name")
NO_NAME = phrase("no name")
LISTED_TWICE = phrase("listed twice")
_BETWEEN_ROLES = re.compile(r"[,;|]")


class Sieve:
    """Judges each row by its table's headings, and by what the other rows are like."""

    def __init__(self, header: Row, rows: Sequence[Row], uses: Mapping[int, Use]) -> None:
        self._name_columns = sorted(
            (column for column, use in uses.items() if use is not Use.ID),
            key=lambda column: list(Use).index(uses[column]),
        )
        self._id_columns = [column for column, use in uses.items() if use is Use.ID]
        self._roles = columns_headed(header, vocabulary.ROLE)
        self._statuses = columns_headed(header, vocabulary.STATUS)
        self._switches = columns_headed(header, vocabulary.ENABLED)
        names = [self.name_in(row) for row in rows]
        self._has_whole_names = looks.most(names, lambda name: " " in name)
        self._has_commas = looks.most(names, lambda name: "," in name)
        self._titles = looks.titles_among(names)
        self._first_with_id = next((row.number for row in rows if self._has_id(row)), 0)
        self._footer_start = _footer_start(rows)

    def name_in(self, row: Row) -> str:
        return " ".join(row[column] for column in self._name_columns if row[column])

    def reason(self, row: Row) -> Words:
        """Empty for a student."""
        name = self.name_in(row)
        if not name:
            return NO_NAME
        if folded(name) in vocabulary.TEST_STUDENTS:
            return phrase("a test student")
        if self._is_remark(row, name):
            return NOT_A_NAME
        is_gone = any(folded(row[column]) in vocabulary.GONE for column in self._statuses)
        is_disabled = any(folded(row[column]) in vocabulary.NO for column in self._switches)
        if is_gone or is_disabled:
            return phrase("no longer enrolled")
        return self._other_role(row)

    def _is_remark(self, row: Row, name: str) -> bool:
        if folded(name) in vocabulary.SUMMARIES or not looks.has_letters(name):
            return True
        return not self._has_id(row) and self._is_unlike_the_others(row, name)

    def _is_unlike_the_others(self, row: Row, name: str) -> bool:
        # Gradebooks put each task's date and points above the first student, in any language.
        is_half_a_name = len(self._name_columns) > 1 and name in row.cells
        if row.number < self._first_with_id and is_half_a_name and len(row.filled) > 1:
            return True
        if any(looks.like_figure(row[column]) for column in self._name_columns):
            return True
        if folded(name) in vocabulary.SUMMARIES_OR_NAMES:
            return self._has_whole_names and len(row.filled) > 1
        if row.number >= self._footer_start:
            return not (self._has_commas and "," in name and looks.like_name(name))
        if len(row.filled) == 1 and not looks.like_name(name):
            return True
        return name.startswith("(") or name in self._titles

    def _has_id(self, row: Row) -> bool:
        has_school_id = any(looks.like_id(row[column]) for column in self._id_columns)
        return has_school_id or any(looks.like_email(cell) for cell in row.cells)

    def _other_role(self, row: Row) -> Words:
        roles = [role for column in self._roles for role in _BETWEEN_ROLES.split(row[column])]
        if any(folded(role) in vocabulary.STUDENT_ROLES for role in roles):
            return ""
        others = (role.strip() for role in roles if folded(role) in vocabulary.OTHER_ROLES)
        other = next(others, "").lower()
        return phrase("not a student ({role})", role=other) if other else ""


def _footer_start(rows: Sequence[Row]) -> float:
    """The number of the first footer row: lone cells after a gap, below the last full row."""
    full_rows = [row for row in rows if len(row.filled) > 1]
    if len(full_rows) < len(rows) / 2:
        return float("inf")
    filled = {row.number for row in rows}
    number = full_rows[-1].number if full_rows else 0
    while number in filled:
        number += 1
    return number
