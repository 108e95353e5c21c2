"""The rows of a table as names and ids, once it is settled which column holds what."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from classroom.roster.columns import WHOLE_NAMES, Use
from classroom.roster.errors import Unclear
from classroom.roster.names import LONGEST_NAME, Name, split_family_first, split_name
from classroom.roster.tables import Person, Reason
from games.engine.phrases import phrase

_ROUNDED_BY_EXCEL = re.compile(r"\d[.,]\d+E\+\d+")


@dataclass(frozen=True)
class Entry:
    row: int
    name: Name
    external_id: str = ""
    reason: Reason | None = None
    # The number after a label such as "Sam Fox (2)".
    namesake: int = 0
    # Which of its row's names this is, from 0.
    part: int = 0


def read_entries(people: Sequence[Person], uses: Sequence[Use], *, is_report: bool) -> list[Entry]:
    _check_uses(uses)
    entries = []
    parts: Counter[int] = Counter()
    for person in people:
        for entry in _entries_of(person, uses):
            entries.append(replace(entry, part=parts[entry.row]) if parts[entry.row] else entry)
            parts[entry.row] += 1
    if is_report:
        # A report of decisions has many rows for each student.
        entries = list({(e.name, e.external_id, e.namesake): e for e in entries}.values())
    return _with_repeats_marked(entries)


def _check_uses(uses: Sequence[Use]) -> None:
    counts: Counter[Use] = Counter(use for use in uses if use is not Use.NONE)
    whole_names = sum(counts.pop(use, 0) for use in WHOLE_NAMES)
    if whole_names + counts[Use.GIVEN] == 0:
        raise Unclear(phrase("No column is marked as holding first names or whole names."))
    if whole_names > 1 and counts:
        raise Unclear(phrase("With several columns of whole names, mark no other column."))
    if (whole_names and counts[Use.GIVEN] + counts[Use.FAMILY]) or max([0, *counts.values()]) > 1:
        raise Unclear(phrase("Two columns are marked as holding the same thing."))


def _entries_of(person: Person, uses: Sequence[Use]) -> Iterator[Entry]:
    """One for each column of whole names."""
    pairs = list(zip(uses, person.cells, strict=True))
    cells = dict(pairs)
    names = [
        split_name(cell) if use is Use.FULL else split_family_first(cell)
        for use, cell in pairs
        if use in WHOLE_NAMES and cell
    ]
    external_id = cells.get(Use.ID, person.external_id)
    for written in names or [Name(cells.get(Use.GIVEN, ""), cells.get(Use.FAMILY, ""))]:
        name = _preferred(written, cells)
        reason = person.reason if name.given else Reason.NO_NAME
        if len(name.full) > LONGEST_NAME:
            reason = reason or Reason.ODD_NAME
        yield Entry(person.row, name, external_id, reason, person.namesake)


def _preferred(name: Name, cells: Mapping[Use, str]) -> Name:
    family, second = name.family, cells.get(Use.SECOND_FAMILY, "")
    if not family.endswith(f" {second}"):
        family = f"{family} {second}".strip()
    family = cells.get(Use.PREFERRED_FAMILY) or family
    # Some systems put the whole name under "Preferred name".
    given = cells.get(Use.PREFERRED_GIVEN, "").removesuffix(f" {family}") or name.given
    return Name(given, family) if given else Name(family)


def _with_repeats_marked(entries: Sequence[Entry]) -> list[Entry]:
    # Of a student's rows, one with nothing against it counts.
    first: dict[str, Entry] = {}
    for entry in sorted(entries, key=lambda entry: entry.reason is not None):
        first.setdefault(entry.external_id, entry)
    marked = []
    for entry in entries:
        _check_id(entry, first[entry.external_id])
        if entry.external_id and first[entry.external_id] is not entry:
            # Without the id, so that ticking the row cannot give it to two students.
            is_same_name = entry.name == first[entry.external_id].name
            reason = Reason.LISTED_TWICE if is_same_name else entry.reason
            entry = replace(entry, external_id="", reason=reason)
        marked.append(entry)
    return marked


def _check_id(entry: Entry, first: Entry) -> None:
    if _ROUNDED_BY_EXCEL.fullmatch(entry.external_id):
        raise Unclear(
            phrase(
                "A spreadsheet has rounded the id in row {row} to {cell}. Export the "
                "list again, or do without its ids.",
                row=entry.row,
                cell=entry.external_id,
            )
        )
    if entry.external_id and entry.name != first.name and not entry.reason:
        raise Unclear(
            phrase(
                "Rows {earlier} and {row} have different names and the same id, "
                "{external_id}. Correct the list, or do without its ids.",
                earlier=first.row,
                row=entry.row,
                external_id=entry.external_id,
            )
        )
