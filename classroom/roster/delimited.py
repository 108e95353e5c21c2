"""Text to rows: CSV with any usual separator, or plain lines."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice

from classroom.roster import cells, headings
from classroom.roster.errors import BadRoster
from classroom.roster.limits import MOST_TITLE_ROWS
from classroom.roster.sheets import Row, filled_rows
from games.engine.phrases import phrase

# The comma is last, so that it loses ties: names hold commas too.
_SEPARATORS = "\t;|,"
_SEPARATOR_LINE = re.compile(r'\ufeff?"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_LINE_END = re.compile(r"\r+\n|[\r\x0b\x0c\x85\u2028\u2029]")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_BETWEEN_RECIPIENTS = re.compile(r"@[^<>]{1,100}>[;,]")
# What follows a tab, or a wide gap before two more words, is no part of the name before it.
_GAP = re.compile(r"\t|(?<=\S) {3,}(?=\S+ \S)")
_END_MARK = "end of the text"


def read_rows(text: str) -> list[Row]:
    text = _CODE_FENCE.sub("", _LINE_END.sub("\n", text.rstrip("\r\n")))
    if declared := _SEPARATOR_LINE.match(text):
        return filled_rows(records(text[declared.end() :], declared[1]))
    separator = _separator_of_headings(text) or _separator_of_most_lines(text)
    if separator is None:
        return filled_rows([_as_one_cell(line)] for line in io.StringIO(text))
    rows = filled_rows(records(text, separator))
    if separator == ",":
        _refuse_shifted_rows(rows)
    return rows


def records(text: str, separator: str) -> Iterator[list[str]]:
    # An unclosed quote swallows all the lines after it. If it did, it swallowed the mark too.
    lines = chain(io.StringIO(text, newline=None), [_END_MARK])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for record in reader:
            if record == [_END_MARK]:
                return
            number += 1
            yield record
    except csv.Error as error:
        raise BadRoster(
            phrase("Row {row} is far too long for a class list.", row=number + 1)
        ) from error
    raise BadRoster(phrase("Row {row} opens a quotation mark and never closes it.", row=number))


def _separator_of_headings(text: str) -> str | None:
    best, most_known = None, 0
    for separator in _SEPARATORS:
        header = headings.find_header(_first_rows(text, separator))
        if header and len(header.raw) > 1 and headings.count_known(header) > most_known:
            best, most_known = separator, headings.count_known(header)
    return best


def _first_rows(text: str, separator: str) -> list[Row]:
    try:
        return filled_rows(islice(records(text, separator), MOST_TITLE_ROWS))
    except BadRoster:
        # A line at a time, so that the fault is reported once the separator is known.
        lines = islice(io.StringIO(text), MOST_TITLE_ROWS)
        return filled_rows(line.replace('"', "").split(separator) for line in lines)


def _separator_of_most_lines(text: str) -> str | None:
    filled = islice((line for line in io.StringIO(text) if line.strip()), MOST_TITLE_ROWS)
    lines = [cells.BRACKETS.sub("", _QUOTED.sub("x", line[:1000])) for line in filled]
    # A single line with commas or semicolons is a list of names, and so is one from an email.
    is_run_on = (len(lines) == 1 and bool(lines[0].strip(",;| \n"))) or cells.most(
        lines, _BETWEEN_RECIPIENTS.search
    )
    for separator in "\t" if is_run_on else _SEPARATORS:
        if sum(_has_cells(line, separator) for line in lines) > len(lines) / 2:
            return separator
    return None


def _has_cells(line: str, separator: str) -> bool:
    if separator != ",":
        return separator in line.strip("\n ")
    # "Lopez, Mia" is one name, and "Ann Lee, Ben Ode, Mia Lopez" is three.
    parts = line.strip().removesuffix(",").split(", ")
    has_three = len(parts) > 2 and not all(map(cells.is_whole_name, parts))
    return has_three or any("," in part for part in parts)


def _as_one_cell(line: str) -> str:
    quoted = _QUOTED.fullmatch(line.strip())
    return quoted[1].replace('""', '"') if quoted else _GAP.sub(" ; ", line.strip())


def _refuse_shifted_rows(rows: list[Row]) -> None:
    """An unquoted comma in a name moves the rest of its row one column on."""
    header = headings.find_header(rows)
    if header is None:
        return
    for row in headings.rows_under(header, rows):
        if len(row.raw) == len(header.raw) + 1 and row.raw[-1].strip():
            raise BadRoster(
                phrase(
                    "Row {row} has more cells than there are headings. Put quotation marks "
                    "around a name that holds a comma.",
                    row=row.number,
                )
            )
