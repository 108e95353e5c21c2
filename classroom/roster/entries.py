"""The students of a table, once it is settled which column holds what."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from classroom.roster import looks, vocabulary
from classroom.roster.columns import Use
from classroom.roster.errors import BadRoster, Unclear
from classroom.roster.leaving_out import LISTED_TWICE, NO_NAME
from classroom.roster.names import (
    LONGEST_NAME,
    Name,
    folded,
    split_family_first,
    split_name,
    without_suffix_comma,
)
from classroom.roster.tables import LeftOut, Person
from games.engine.phrases import phrase

_ROUNDED_BY_EXCEL = re.compile(r"\d[.,]\d+E\+\d+")
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]00?")
_TEAMS_REMARK = re.compile(r" \((?:Guest|External|Unverified|Invitado|Invité|Gast|Extern[eo]?)\)$")


@dataclass(frozen=True)
class Entry:
    row: int
    name: Name
    external_id: str = ""


def read_entries(
    people: Sequence[Person], uses: Sequence[Use]
) -> tuple[list[Entry], list[LeftOut]]:
    _check_uses(uses)
    entries, left_out = [], []
    by_id: dict[str, Entry] = {}
    for person in people:
        cells = dict(zip(uses, person.cells, strict=True))
        cells.pop(Use.NONE, None)
        _check_cells(person.row, cells)
        entry = Entry(person.row, _name(cells), _external_id(person.row, cells.get(Use.ID, "")))
        earlier = by_id.get(entry.external_id)
        if not entry.name.given:
            left_out.append(LeftOut(entry.row, "", str(NO_NAME)))
        elif earlier is None:
            entries.append(entry)
            if entry.external_id:
                by_id[entry.external_id] = entry
        elif earlier.name == entry.name:
            left_out.append(LeftOut(entry.row, entry.name.full, str(LISTED_TWICE)))
        else:
            raise Unclear(
                phrase(
                    "Rows {earlier} and {row} have different names and the same id, "
                    "{external_id}. Correct the list, or do without its ids.",
                    earlier=earlier.row,
                    row=entry.row,
                    external_id=entry.external_id,
                )
            )
    return entries, left_out


def _check_uses(uses: Sequence[Use]) -> None:
    counts = Counter(use for use in uses if use is not Use.NONE)
    whole_names = counts[Use.FULL] + counts[Use.FAMILY_FIRST]
    if whole_names + counts[Use.GIVEN] == 0:
        raise Unclear(phrase("No column is marked as holding first names or whole names."))
    is_name_twice = whole_names and whole_names + counts[Use.GIVEN] + counts[Use.FAMILY] > 1
    if is_name_twice or max(counts.values()) > 1:
        raise Unclear(phrase("Two columns are marked as holding the same thing."))


def _check_cells(row: int, cells: Mapping[Use, str]) -> None:
    for use, cell in cells.items():
        if use is not Use.ID and looks.like_email(cell):
            raise BadRoster(
                phrase("Row {row} has an email address where a name should be.", row=row)
            )
        is_whole_name = use in (Use.FULL, Use.FAMILY_FIRST)
        if is_whole_name and (without_suffix_comma(cell).count(",") > 1 or ";" in cell):
            raise BadRoster(
                phrase("Row {row} looks like several names. Put one name on each line.", row=row)
            )
    name_length = max(len(_name(cells).full), *(len(cell) for cell in cells.values()))
    if name_length > LONGEST_NAME:
        raise BadRoster(
            phrase(
                "Row {row} has over {most} characters. Put one name on each line.",
                row=row,
                most=LONGEST_NAME,
            )
        )


def _name(cells: Mapping[Use, str]) -> Name:
    if Use.FULL in cells:
        name = split_name(_TEAMS_REMARK.sub("", cells[Use.FULL]))
    elif Use.FAMILY_FIRST in cells:
        name = split_family_first(cells[Use.FAMILY_FIRST])
    else:
        name = Name(cells[Use.GIVEN], cells.get(Use.FAMILY, ""))
    family = f"{name.family} {cells.get(Use.SECOND_FAMILY, '')}".strip()
    family = cells.get(Use.PREFERRED_FAMILY) or family
    # Some systems put the whole name under "Preferred name".
    given = cells.get(Use.PREFERRED_GIVEN, "").removesuffix(f" {family}") or name.given
    return Name(given, family) if given else Name(family)


def _external_id(row: int, cell: str) -> str:
    if _ROUNDED_BY_EXCEL.fullmatch(cell):
        raise Unclear(
            phrase(
                "A spreadsheet has rounded the id in row {row} to {cell}. Export the "
                "list again, or do without its ids.",
                row=row,
                cell=cell,
            )
        )
    if looks.like_email(cell) or folded(cell) in vocabulary.NO_ID:
        return ""
    whole_number = _WHOLE_NUMBER.fullmatch(cell)
    return whole_number[1] if whole_number else cell.removeprefix("'")
