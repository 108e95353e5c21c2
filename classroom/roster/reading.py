"""The way in: from a file or pasted text to tables, and from tables to a class list."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from classroom.roster import delimited, looks
from classroom.roster.columns import Use
from classroom.roster.entries import Entry, read_entries
from classroom.roster.errors import BadRoster, Unclear
from classroom.roster.files import read_sheets
from classroom.roster.finding import find_table, refuse_unless_names
from classroom.roster.sheets import Sheet
from classroom.roster.tables import LeftOut, Table
from games.engine.phrases import Words, counted, isolated, joined, phrase

_GARBLED = ("\ufffd", "Ã©", "Ã¡", "Ã³", "Ã±", "Ã¼", "Ã¶", "Ã«")


@dataclass(frozen=True)
class Answers:
    """What the teacher said about a table."""

    # By column letter. None leaves it to the headings.
    uses: Mapping[str, Use] | None = None
    skip_first_row: bool = False
    group: str = ""


@dataclass(frozen=True)
class ClassList:
    entries: list[Entry]
    left_out: list[LeftOut]
    notes: list[str]


def tables_in_text(text: str) -> list[Table]:
    table = find_table(Sheet("", delimited.read_rows(text)))
    # A line that is no name is refused now, while the text can still be corrected.
    with suppress(Unclear):
        read_list(table, Answers())
    return [table]


def tables_in_file(data: bytes) -> list[Table]:
    """One table for each sheet that has a list of its own."""
    tables: list[Table] = []
    refusals = []
    sheets = read_sheets(data)
    for sheet in sheets:
        try:
            table = find_table(sheet)
            refuse_unless_names(table)
        except BadRoster as refusal:
            refusals.append((len(sheet.rows), refusal))
        else:
            if all(_cells(table) != _cells(other) for other in tables):
                tables.append(table)
    if len(sheets) > 1:
        tables = [_naming_its_sheet(table) for table in tables]
    headed = [table for table in tables if table.has_headings]
    if headed:
        return headed
    # A few words on a sheet of notes must not stand in for the list that was refused.
    most_rows, refusal_of_largest = max(refusals, key=lambda each: each[0], default=(0, None))
    if not any(len(table.people) >= most_rows for table in tables):
        raise refusal_of_largest or BadRoster(phrase("The workbook has no visible sheet."))
    return tables


def choose_table(tables: Sequence[Table], sheet: str = "") -> Table:
    for table in tables:
        if table.name == sheet or (len(tables) == 1 and not sheet):
            return table
    names = ", ".join(f"“{isolated(table.name)}”" for table in tables)
    raise Unclear(
        phrase("Say which sheet holds the class. These have lists: {names}.", names=names)
    )


def read_list(table: Table, answers: Answers) -> ClassList:
    """Raises `Unclear` where only the teacher can say what is meant."""
    if answers.uses is None and table.question:
        raise Unclear(table.question)
    uses = [column.use for column in table.columns]
    if answers.uses is not None:
        uses = [answers.uses.get(column.letter, Use.NONE) for column in table.columns]
    people = table.people[1:] if answers.skip_first_row else table.people
    if answers.group:
        people = [person for person in people if answers.group in person.groups]
    entries, left_out = read_entries(people, uses)
    if not entries:
        raise Unclear(phrase("That leaves no students."))

    notes: list[Words] = [*table.notes, *_notes_on_names(entries)]
    if Use.FAMILY_FIRST in uses:
        names = [person.cells[uses.index(Use.FAMILY_FIRST)] for person in people]
        if not all("," in name for name in names):
            notes.append(
                phrase("The names were read with the last name first. Check where they split.")
            )
    if len(table.groups) > 1 and not answers.group:
        count = len(table.groups)
        notes.append(phrase("The list holds {count} classes or groups. All are read.", count=count))
    every_left_out = sorted([*table.left_out, *left_out], key=lambda row: row.row)
    return ClassList(entries, every_left_out, [str(note) for note in notes])


def _naming_its_sheet(table: Table) -> Table:
    note = phrase("Only the sheet “{name}” is read.", name=isolated(table.name))
    return replace(table, notes=[*table.notes, str(note)])


def _notes_on_names(entries: Sequence[Entry]) -> list[Words]:
    odd = [entry for entry in entries if _is_odd(entry.name.full)]
    if not odd:
        return []
    first, *others = odd
    name = isolated(first.name.full)
    note = phrase("“{name}” in row {row} does not look like a name.", name=name, row=first.row)
    more = counted("Nor does {count} more.", "Nor do {count} more.", len(others))
    return [joined(note, more) if others else note]


def _is_odd(name: str) -> bool:
    return not looks.like_name(name) or any(letters in name for letters in _GARBLED)


def _cells(table: Table) -> list[Sequence[str]]:
    return sorted((person.cells for person in table.people), key=tuple)
