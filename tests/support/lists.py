"""Class lists, as files and as what is read from them."""

import io
import json
import zipfile
from pathlib import Path

import openpyxl

from classroom.roster import reading

SAMPLES = Path(__file__).parents[1] / "classroom" / "roster" / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


def class_list(content, sheet="", **answers):
    data = content.encode() if isinstance(content, str) else content
    table = reading.choose_table(reading.tables_in_file(data), sheet)
    return reading.read_list(table, reading.Answers(**answers))


def read(content, **answers):
    """Each student as (given, family, id)."""
    entries = class_list(content, **answers).entries
    return [(entry.name.given, entry.name.family, entry.external_id) for entry in entries]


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
