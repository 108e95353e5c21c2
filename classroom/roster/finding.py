"""Finding the table of students in a sheet, with or without headings."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from classroom.roster import (
    cells,
    columns,
    delimited,
    headings,
    limits,
    lines,
    oneroster,
    vocabulary,
)
from classroom.roster.columns import WHOLE_NAMES, Use
from classroom.roster.errors import BadRoster
from classroom.roster.headings import columns_headed
from classroom.roster.names import LONGEST_NAME
from classroom.roster.reasons import Enrollment, Looks
from classroom.roster.sheets import Row, Sheet, letter_of
from classroom.roster.tables import Column, Person, Reason, Table
from games.engine.phrases import Words, phrase

NO_NAMES = phrase(
    "This does not look like a class list: no column of names was found. "
    "Give one name on each line, or head the columns “First name” and “Last name”."
)
_NO_HEADER = Row(0, ())
_NO_PREFERENCE = re.compile(r"NA|(?i:n/a|none|null|no|same|ninguno)")


def table_in_text(text: str, today: str) -> Table:
    return find_table(Sheet("", delimited.read_rows(text)), today)


def find_table(sheet: Sheet, today: str) -> Table:
    """`today` is written as 2026-09-14."""
    if not sheet.rows:
        raise BadRoster(phrase("The list is empty."))
    header, rows = _NO_HEADER, sheet.rows
    if found := headings.find_header(sheet.rows):
        header, rows = headings.stacked(found, headings.rows_under(found, sheet.rows))
    limits.check_row_count(len(rows))
    if not rows:
        raise BadRoster(phrase("The list has headings, but no students under them."))
    uses, question = columns.find_uses(header, rows)
    named = columns.name_columns(uses)
    if not named:
        under_heading = phrase("The list has a heading for names, but no names under it.")
        raise BadRoster(under_heading if found else NO_NAMES)

    enrollment = Enrollment(header, rows, named, today)
    people = list(_people(header, rows, uses, enrollment))
    limits.check_row_count(len(people))
    is_bare = [row.filled[0].split() for row in rows] == [each.cells[0].split() for each in people]
    notes = _notes(sheet, found, rows, enrollment) if found else []
    return Table(
        name=sheet.name,
        columns=[Column(letter_of(at), header[at][:LONGEST_NAME], use) for at, use in uses.items()],
        people=_with_believable_ids(people),
        notes=[str(note) for note in notes],
        question=str(question),
        encoding=sheet.encoding,
        is_bare=is_bare and not found and all(len(row.filled) == 1 for row in rows),
        is_report=bool(columns_headed(header, vocabulary.OWN_REPORT) and header[1] == "Student"),
    )


def _people(
    header: Row, rows: Sequence[Row], uses: Mapping[int, Use], enrollment: Enrollment
) -> Iterator[Person]:
    named = columns.name_columns(uses)
    ids = {at for at in uses if columns.holds_ids(rows, at, uses[at])}
    emails = columns_headed(header, vocabulary.EMAIL)[:1]
    groups = columns_headed(header, vocabulary.GROUP)[:1]
    labels = columns_headed(header, vocabulary.ANY_NAME)[:1]
    texts = [{at: _name_cell(row, at, uses[at]) for at in uses if at not in ids} for row in rows]
    written = [" ".join(filter(None, (its[at] for at in named))) for its in texts]
    names = [" ".join(filter(None, (cells.name_in(its[at]) for at in named))) for its in texts]
    identities = [[row[at] for at in (*ids, *emails) if row[at]] for row in rows]
    has_ids = [any(cells.like_id(each) or "@" in each for each in its) for its in identities]
    looks = Looks(rows, names, has_ids)
    is_one_cell = len(named) == 1 and uses[named[0]] in WHOLE_NAMES
    last_name_first = is_one_cell and lines.are_last_name_first(
        written, has_heading=header is not _NO_HEADER
    )

    seen = set()
    for at, row in enumerate(rows):
        kept = {
            each: cells.id_in(row[each]) if each in ids else cells.name_in(texts[at][each])
            for each in uses
        }
        its_groups = [each for at in groups for each in row[at].split(oneroster.SEPARATOR) if each]
        standing = enrollment.reason(row) or (Reason.HIDDEN if row.is_hidden else None)
        # An attendance report lists a student again each time they rejoin.
        identity = (names[at], standing, *map(str.lower, identities[at]), *its_groups)
        if identity in seen and any(row[each] for each in emails):
            standing = Reason.LISTED_TWICE
        seen.add(identity)

        parts: list[tuple[str, Reason | None]] = [(written[at], None)]
        if is_one_cell:
            parts = lines.names_on(
                written[at], last_name_first=last_name_first, is_only_line=len(rows) == 1
            )
        for part, doubt in parts:
            name = cells.name_in(part) if is_one_cell else names[at]
            look = looks.reason(at, name, part)
            if is_one_cell:
                kept[named[0]] = name
            if len(parts) > 1:
                # It could be the id of any of them.
                kept |= dict.fromkeys(ids, "")
            yield Person(
                row.number,
                list(kept.values()),
                its_groups,
                reason=look if look and look.is_certain else standing or look or doubt,
                external_id=cells.id_beside(part),
                namesake=cells.namesake_in(row[labels[0]] if labels else part),
            )


def _name_cell(row: Row, column: int, use: Use) -> str:
    cell = row.with_lines_apart(column)
    is_preferred = use in (Use.PREFERRED_GIVEN, Use.PREFERRED_FAMILY)
    return "" if is_preferred and _NO_PREFERENCE.fullmatch(cell) else cell


def _with_believable_ids(people: Sequence[Person]) -> list[Person]:
    """A number beside a name is an id only if most students have one, and each their own."""
    students = [person for person in people if not person.reason]
    ids = [person.external_id for person in students if person.external_id]
    if len(set(ids)) == len(ids) > len(students) / 2 and not cells.are_dates(ids):
        return list(people)
    return [replace(each, external_id="") if each.external_id else each for each in people]


def _notes(sheet: Sheet, header: Row, rows: Sequence[Row], enrollment: Enrollment) -> list[Words]:
    notes: list[Words] = []
    last = max(row.number for row in rows)
    if any(row.number > last and headings.starts_a_table(row, header) for row in sheet.rows):
        notes.append(phrase("Another table starts after row {row}. It is not read.", row=last))
    if columns_headed(header, ["sourcedid"]) and not enrollment.tells_roles:
        notes.append(
            phrase(
                "This file does not say who is a student, so it may list staff and parents. "
                "The whole zip file, with roles.csv, does say."
            )
        )
    return notes
