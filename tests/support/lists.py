"""Class lists, as files and as what is read from them."""

import io
import json
import zipfile
from pathlib import Path

import openpyxl

from classroom.roster import reading
from classroom.roster.sources import tables_in

SAMPLES = Path(__file__).parents[1] / "classroom" / "roster" / "samples"
EXPECTED = {
    (path.parent / name).relative_to(SAMPLES).as_posix(): students
    for path in sorted(SAMPLES.rglob("expected.json"))
    for name, students in json.loads(path.read_bytes()).items()
}
TODAY = "2026-09-14"


def class_list(content, sheet="", **answers):
    data = content.encode() if isinstance(content, str) else content
    table = reading.choose_table(tables_in(data, TODAY), sheet)
    return reading.read_list(table, reading.Answers(**answers))


def read(content, **answers):
    """Each student as (given, family, id)."""
    entries = class_list(content, **answers).students
    return [(entry.name.given, entry.name.family, entry.external_id) for entry in entries]


def unticked(content, **answers):
    """The name and the reason of each row that is not taken for a student."""
    entries = class_list(content, **answers).entries
    return [(entry.name.full, entry.reason) for entry in entries if entry.reason]


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def workbook(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()
