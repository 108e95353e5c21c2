"""The way in: from a file or pasted text to the tables that it holds."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from classroom.roster.errors import BadRoster
from classroom.roster.files import read_sheets
from classroom.roster.finding import NO_NAMES, find_table, table_in_text
from classroom.roster.sheets import Sheet
from classroom.roster.tables import OLD_ENCODINGS, Reason, Table
from games.engine.phrases import isolated, phrase

# A longer list has enough text to tell its encoding, and no time to be read three times.
_MOST_ROWS_TO_READ_AGAIN = 1500


def tables_in(content: bytes | str, today: str, encoding: str = "") -> list[Table]:
    """A table for each sheet that has a list.

    A file that is not Unicode is read in the other old encodings too, since it is not kept
    until the teacher has said which is right. The likeliest comes first.
    """
    if isinstance(content, str):
        return [table_in_text(content, today)]
    sheets = read_sheets(content, encoding)
    likeliest = sheets[0].encoding if sheets else ""
    is_short = sum(len(sheet.rows) for sheet in sheets) <= _MOST_ROWS_TO_READ_AGAIN
    if encoding or not (likeliest and is_short):
        return _tables_in(sheets, today)
    tables = []
    for each in sorted(OLD_ENCODINGS, key=lambda each: each != likeliest):
        # In the wrong encoding, names may not look like names.
        with suppress(BadRoster):
            tables += _tables_in(read_sheets(content, each), today)
    return tables or _tables_in(sheets, today)


def _tables_in(sheets: Sequence[Sheet], today: str) -> list[Table]:
    tables: list[Table] = []
    refusals = []
    for sheet in sheets:
        try:
            table = find_table(sheet, today)
            _refuse_unless_names(table)
        except BadRoster as refusal:
            refusals.append((len(sheet.rows), refusal))
        else:
            if all(_cells(table) != _cells(other) for other in tables):
                tables.append(table)
    if len(sheets) > 1:
        tables = [_naming_its_sheet(table) for table in tables]
    if headed := [table for table in tables if table.has_headings]:
        return headed
    # A few words on a sheet of notes must not stand in for the list that was refused.
    most_rows, refusal_of_largest = max(refusals, key=lambda each: each[0], default=(0, None))
    if not any(len(table.people) >= most_rows for table in tables):
        raise refusal_of_largest or BadRoster(phrase("The workbook has no visible sheet."))
    return tables


def _refuse_unless_names(table: Table) -> None:
    """Any text file has lines, but only some files' lines are names."""
    lines = [person for person in table.people if person.reason is not Reason.NOT_A_NAME]
    unlike = (Reason.NO_NAME, Reason.ODD_NAME)
    names = [each for each in lines if each.reason not in unlike and "".join(each.cells)[1:]]
    if not table.has_headings and len(names) <= len(lines) / 2:
        raise BadRoster(NO_NAMES)


def _naming_its_sheet(table: Table) -> Table:
    note = phrase("Only the sheet “{name}” is read.", name=isolated(table.name))
    return replace(table, notes=[*table.notes, str(note)])


def _cells(table: Table) -> list[Sequence[str]]:
    return sorted((person.cells for person in table.people), key=tuple)
