"""Excel workbooks. With defusedxml installed, openpyxl refuses XML entities by itself."""

import io
import re
import warnings
from itertools import islice
from typing import Any

import openpyxl

from classroom.roster.errors import BadRoster
from classroom.roster.limits import MOST_COLUMNS
from classroom.roster.sheets import Sheet, filled_rows
from games.engine.phrases import phrase

_LAST_EXCEL_ROW = 1_048_576
_ZERO_PADDED = re.compile(r"0+")


def read_workbook(data: bytes) -> list[Sheet]:
    """The visible sheets, with each cell as Excel shows it."""
    try:
        # It warns of the styles and extensions that it passes over.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
            return [_read_sheet(each) for each in book.worksheets if each.sheet_state == "visible"]
    except BadRoster:
        raise
    except Exception as error:
        # openpyxl has no error of its own: a damaged workbook can raise nearly anything.
        raise BadRoster(
            phrase("The workbook is damaged. Save it again, as .xlsx or CSV.")
        ) from error


def _read_sheet(worksheet: Any) -> Sheet:
    # Some programs state a wrong size, which would cut the list short.
    worksheet.reset_dimensions()
    rows = islice(worksheet.iter_rows(), _LAST_EXCEL_ROW)
    records = ([_shown(cell) for cell in row[:MOST_COLUMNS]] for row in rows)
    return Sheet(worksheet.title, filled_rows(records))


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and _ZERO_PADDED.fullmatch(cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return str(value)
