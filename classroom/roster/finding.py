"""Finding the table of students in a sheet, with or without headings."""

import re
from collections.abc import Mapping, Sequence

from openpyxl.utils import get_column_letter

from classroom.roster import columns, headings, limits, looks, vocabulary
from classroom.roster.columns import Use
from classroom.roster.errors import BadRoster
from classroom.roster.leaving_out import LISTED_TWICE, NOT_A_NAME, Sieve
from classroom.roster.names import LONGEST_NAME
from classroom.roster.oneroster import GROUP_SEPARATOR
from classroom.roster.sheets import Row, Sheet, values_in, width_of
from classroom.roster.tables import Column, LeftOut, Person, Table
from games.engine.phrases import Words, isolated, phrase

_LIST_MARK = re.compile(r"^(?:[0-9]+(?:[.):] ?| (?=\D{2})|$)|[•*–-] )")
_MOST_OFFERED_COLUMNS = 12
_NO_NAMES = phrase(
    "This does not look like a class list: no column of names was found. "
    "Give one name on each line, or head the columns “First name” and “Last name”."
)


def find_table(sheet: Sheet) -> Table:
    if not sheet.rows:
        raise BadRoster(phrase("The list is empty."))
    if header := headings.find_header(sheet.rows):
        return _headed_table(sheet, header)
    limits.check_row_count(len(sheet.rows))
    telling = [each for each in range(width_of(sheet.rows)) if _tells_anything(sheet.rows, each)]
    if len(telling) == 1:
        return _one_name_a_line(sheet, telling[0])
    return _unheaded_table(sheet)


def _headed_table(sheet: Sheet, header: Row) -> Table:
    rows = headings.rows_under(header, sheet.rows)
    limits.check_row_count(len(rows))
    if not rows:
        raise BadRoster(phrase("The list has headings, but no students under them."))
    # Footers would make a column of names look like something else.
    full_rows = [row for row in rows if len(row.filled) > 1]
    typical = full_rows if len(full_rows) > len(rows) / 3 else rows
    uses = columns.uses_by_heading(header, typical)
    if not set(uses.values()) - {Use.ID}:
        raise BadRoster(phrase("The list has a heading for names, but no names under it."))

    sieve = Sieve(header, rows, uses)
    students, left_out = _sift(header, rows, sieve)
    question = _question(header, students, uses)
    others = columns.other_columns(header, students, with_names=bool(question))
    offered = sorted({*uses, *others[:_MOST_OFFERED_COLUMNS]})
    return Table(
        name=sheet.name,
        columns=_columns(offered, header, uses),
        people=_people(students, offered, headings.columns_headed(header, vocabulary.GROUP)),
        left_out=left_out,
        notes=[*sheet.notes, *map(str, _notes_on(header, rows, sheet))],
        question=str(question),
    )


def _sift(header: Row, rows: Sequence[Row], sieve: Sieve) -> tuple[list[Row], list[LeftOut]]:
    students, left_out = [], []
    emails = headings.columns_headed(header, vocabulary.EMAIL)
    details = headings.columns_headed(header, vocabulary.ID + vocabulary.GROUP)
    seen = set()
    for row in rows:
        name, reason = sieve.name_in(row), sieve.reason(row)
        if emails and row[emails[0]] and not reason:
            # An attendance report lists a student again each time they rejoin.
            identity = (name, row[emails[0]].lower(), *(row[column] for column in details))
            reason = LISTED_TWICE if identity in seen else ""
            seen.add(identity)
        if reason:
            left_out.append(LeftOut(row.number, name[:LONGEST_NAME], str(reason)))
        else:
            students.append(row)
    if not students:
        first = left_out[0]
        raise BadRoster(
            phrase(
                "The list has no students. Row {row} is left out: {reason}.",
                row=first.row,
                reason=first.reason,
            )
        )
    return students, left_out


def _question(header: Row, students: Sequence[Row], uses: Mapping[int, Use]) -> Words:
    """One-word names beside a column of unknown names may be only half of each name."""
    named = [column for column, use in uses.items() if use is not Use.ID]
    if len(named) > 1 or looks.most(values_in(students, named[0]), lambda name: " " in name):
        return ""
    for column, heading in enumerate(header.cells):
        if columns.could_hold_unknown_names(header, students, column):
            return phrase(
                "Column {letter} ({heading}) may hold names too.",
                letter=get_column_letter(column + 1),
                heading=isolated(heading[:40]),
            )
    return ""


def _notes_on(header: Row, rows: Sequence[Row], sheet: Sheet) -> list[Words]:
    notes: list[Words] = []
    if any(row.filled != header.filled for row in sheet.rows if row.number > rows[-1].number):
        notes.append(
            phrase("Another table starts after row {row}. It is not read.", row=rows[-1].number)
        )
    is_oneroster = headings.columns_headed(header, ["sourcedid"])
    if is_oneroster and not headings.columns_headed(header, vocabulary.ROLE):
        notes.append(
            phrase(
                "This file does not say who is a student, so it may list staff and parents. "
                "The whole zip file, with roles.csv, does say."
            )
        )
    return notes


def _tells_anything(rows: Sequence[Row], column: int) -> bool:
    values = values_in(rows, column)
    are_emails = all(looks.like_email(value) for value in values)
    return not (are_emails or looks.counts_up(values))


def _one_name_a_line(sheet: Sheet, column: int) -> Table:
    lines = {row.number: _LIST_MARK.sub("", row[column]).strip(" ,;") for row in sheet.rows}
    titles = looks.titles_among([line for line in lines.values() if line])
    people, left_out = [], []
    for number, line in lines.items():
        if line in titles:
            left_out.append(LeftOut(number, line[:LONGEST_NAME], str(NOT_A_NAME)))
        elif line:
            people.append(Person(number, [line], []))
    if not people:
        raise BadRoster(_NO_NAMES)
    names = [person.cells[0] for person in people]
    use = Use.FAMILY_FIRST if columns.starts_with_capitals(names) else Use.FULL
    only_column = Column(get_column_letter(column + 1), "", use)
    return Table(sheet.name, [only_column], people, left_out, sheet.notes)


def _unheaded_table(sheet: Sheet) -> Table:
    rows = [row for row in sheet.rows if len(row.filled) > 1 or not looks.like_title(row.filled[0])]
    offered = columns.likely_columns(rows)[:_MOST_OFFERED_COLUMNS]
    if not any(columns.could_be_names(rows, column) for column in offered):
        raise BadRoster(_NO_NAMES)
    if len(rows) == 1 and len(offered) > 2:
        raise BadRoster(
            phrase(
                "Row {row} looks like several names. Put one name on each line.", row=rows[0].number
            )
        )
    kept = {row.number for row in rows}
    left_out = [
        LeftOut(row.number, row.filled[0][:LONGEST_NAME], str(NOT_A_NAME))
        for row in sheet.rows
        if row.number not in kept
    ]
    return Table(
        name=sheet.name,
        columns=_columns(offered, Row(0, ()), {}),
        people=_people(rows, offered, []),
        left_out=left_out,
        notes=sheet.notes,
        question=str(phrase("No heading says which column holds the names.")),
    )


def refuse_unless_names(table: Table) -> None:
    """Any text file has lines, but only some files' lines are names."""
    if not table.has_headings and not table.question:
        lines = [person.cells[0] for person in table.people]
        titles = [each.text for each in table.left_out[3:]]
        if not looks.most(lines + titles, looks.like_name):
            raise BadRoster(_NO_NAMES)


def _columns(offered: Sequence[int], header: Row, uses: Mapping[int, Use]) -> list[Column]:
    return [
        Column(get_column_letter(each + 1), header[each][:LONGEST_NAME], uses.get(each, Use.NONE))
        for each in offered
    ]


def _people(rows: Sequence[Row], offered: Sequence[int], groups: Sequence[int]) -> list[Person]:
    people = []
    for row in rows:
        # One character past the limit is enough to refuse a name as too long.
        cells = [row[column][: LONGEST_NAME + 1] for column in offered]
        in_groups = row[groups[0]].split(GROUP_SEPARATOR) if groups else []
        people.append(Person(row.number, cells, [group for group in in_groups if group]))
    return people
