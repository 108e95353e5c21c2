"""Writing rows so that a spreadsheet reads them as they are meant."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date

from django.http import HttpResponse
from django.utils.text import slugify

from classroom.pages.downloads import as_download

# None is a blank cell.
Cell = str | int | float | date | None
Row = Sequence[Cell]

_CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# One of these would make the whole workbook unreadable.
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def download(content: bytes, class_name: str, name: str, extension: str) -> HttpResponse:
    response = HttpResponse(content, content_type=_CONTENT_TYPES[extension])
    owner = slugify(class_name, allow_unicode=True) or "class"
    return as_download(response, f"{owner}-{name}.{extension}")


def as_csv_with_semicolons(rows: Iterable[Row]) -> bytes:
    """As Excel expects it where the decimal mark is a comma."""
    return as_csv(([_with_comma(cell) for cell in row] for row in rows), delimiter=";")


def _with_comma(cell: Cell) -> Cell:
    return str(cell).replace(".", ",") if isinstance(cell, float) else cell


def as_csv(rows: Iterable[Row], delimiter: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_defused, row) for row in rows)
    # Without the byte order mark, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(rows: Iterable[Row]) -> bytes:
    # Imported late because it is slow to load, and most days nobody asks for a workbook.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Report")
    sheet.freeze_panes = "C2"
    for column, width in {"A": 12, "B": 24, "C": 12}.items():
        sheet.column_dimensions[column].width = width
    for row in rows:
        cells = [WriteOnlyCell(sheet, _fit_for_xml(value)) for value in row]  # type: ignore[arg-type]
        for cell, value in zip(cells, row, strict=True):
            if isinstance(value, str):
                # Or else a leading "=" would make it a formula.
                cell.data_type = "s"
        sheet.append(cells)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fit_for_xml(cell: object) -> object:
    return _NOT_IN_XML.sub("", cell) if isinstance(cell, str) else cell


def _defused(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) and cell != "-"
    return f"'{cell}" if is_formula else cell
