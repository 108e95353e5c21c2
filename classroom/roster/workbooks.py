"""Spreadsheets and HTML tables, with each cell as the teacher sees it.

calamine gives the values of .xlsx and .ods files. It does not tell which rows are hidden, or which
numbers are shown with leading zeros, so those two things are looked up in the file's XML.
"""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import xlrd
from lxml import etree
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from classroom.roster.errors import BadRoster
from classroom.roster.limits import MOST_COLUMNS
from classroom.roster.sheets import Row, Sheet, filled_rows, letter_of
from games.engine.phrases import phrase

_ZEROS = re.compile(r"00+")
# A sheet's XML can have millions of elements, and a parser would visit every one.
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row(?=[^<>]* hidden="(?:1|true)")[^<>]* r="(\d+)"')
_STYLED_CELL = rb'<(?:\w+:)?c(?=[^<>]* s="(%b)")[^<>]* r="(\w+)"'
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@dataclass
class _Formats:
    hidden_rows: set[int] = field(default_factory=set)
    # How many digits a number is padded to, by its cell's name, such as "B4".
    digits: dict[str, int] = field(default_factory=dict)


def read_xlsx(data: bytes, members: Mapping[str, bytes]) -> list[Sheet]:
    with _refusing_damage():
        links = _elements(members["xl/_rels/workbook.xml.rels"], "Relationship")
        paths = {link.get("Id"): link.get("Target", "").lstrip("/") for link in links}
        padding = _padding_styles(members.get("xl/styles.xml", b"<none/>"))
        formats = {}
        for sheet in _elements(members["xl/workbook.xml"], "sheet"):
            path = next(paths[str(link)] for key, link in sheet.items() if str(key).endswith("}id"))
            xml = members.get(f"xl/{path.removeprefix('xl/')}", b"")
            formats[sheet.get("name", "")] = _xlsx_formats(xml, padding)
        return _visible_sheets(data, formats)


def read_ods(data: bytes, members: Mapping[str, bytes]) -> list[Sheet]:
    with _refusing_damage():
        tables = _elements(members["content.xml"], "table")
        formats = {table.get(f"{_ODS_TABLE}name", ""): _ods_formats(table) for table in tables}
        return _visible_sheets(data, formats)


def read_xls(data: bytes) -> list[Sheet]:
    with _refusing_damage():
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        return [_xls_sheet(book, sheet) for sheet in book.sheets() if not sheet.visibility]


def html_tables(text: str) -> list[list[Row]]:
    """The innermost tables, since the others only lay out the page."""
    with _refusing_damage():
        page = etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8"))
        etree.strip_elements(page, "script", "style", with_tail=False)
        for element in page.iter(etree.Element):
            # Line ends in a page's source are only spaces.
            element.text = (element.text or "").replace("\n", " ")
            element.tail = (element.tail or "").replace("\n", " ")
            if element.tag in ("br", "p", "div"):
                element.text, element.tail = f"\n{element.text}", f"\n{element.tail}"
        tables = [table for table in page.iter("table") if table.find(".//table") is None]
        return [_html_rows(list(table.iter("tr"))) for table in tables]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (BadRoster, MemoryError):
        raise
    except Exception as error:
        # A damaged file can make these libraries raise nearly anything.
        raise BadRoster(
            phrase(
                "The file is damaged, has a password or has far too many cells. "
                "Copy only the names into a new file, or paste them."
            )
        ) from error


def _visible_sheets(data: bytes, formats: Mapping[str, _Formats]) -> list[Sheet]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = []
    for each in book.sheets_metadata:
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible:
            values = book.get_sheet_by_name(each.name).to_python(skip_empty_area=False)
            sheets.append(_sheet(each.name, values, formats[each.name]))
    return sheets


def _sheet(name: str, values: Iterable[Sequence[object]], formats: _Formats) -> Sheet:
    def shown(value: object, row: int, column: int) -> str:
        if not isinstance(value, float) or not value.is_integer():
            return str(value)
        digits = formats.digits.get(f"{letter_of(column)}{row}", 0) if formats.digits else 0
        return str(int(value)).zfill(digits)

    records = (
        [shown(value, row, column) for column, value in enumerate(cells[:MOST_COLUMNS])]
        for row, cells in enumerate(values, start=1)
    )
    return Sheet(name, filled_rows(records, formats.hidden_rows))


def _elements(xml: bytes, name: str) -> list[etree._Element]:
    return list(etree.fromstring(xml, etree.XMLParser(resolve_entities=False)).iter(f"{{*}}{name}"))


def _padding_styles(styles: bytes) -> dict[bytes, int]:
    codes = {each.get("numFmtId"): each.get("formatCode") for each in _elements(styles, "numFmt")}
    in_order = [style for group in _elements(styles, "cellXfs") for style in group]
    formats = enumerate(codes.get(style.get("numFmtId")) or "" for style in in_order)
    return {b"%d" % number: len(code) for number, code in formats if _ZEROS.fullmatch(code)}


def _xlsx_formats(xml: bytes, padding: Mapping[bytes, int]) -> _Formats:
    padded = re.findall(_STYLED_CELL % b"|".join(padding), xml) if padding else []
    hidden = _HIDDEN_ROW.findall(xml) if b" hidden=" in xml else []
    return _Formats(set(map(int, hidden)), {cell.decode(): padding[s] for s, cell in padded})


def _ods_formats(table: etree._Element) -> _Formats:
    formats = _Formats()
    number = 1
    for row in table.iter(f"{_ODS_TABLE}table-row"):
        repeats = int(row.get(f"{_ODS_TABLE}number-rows-repeated", 1))
        if row.get(f"{_ODS_TABLE}visibility", "visible") != "visible" and _text(row):
            formats.hidden_rows.update(range(number, number + repeats))
        column = 0
        for cell in row:
            if (text := cell.findtext("{*}p", "")).startswith("0") and text.isdecimal():
                formats.digits[f"{letter_of(column)}{number}"] = len(text)
            column += int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
        number += repeats
    return formats


def _xls_sheet(book: xlrd.Book, sheet: xlrd.sheet.Sheet) -> Sheet:
    formats = _Formats({row + 1 for row, info in sheet.rowinfo_map.items() if info.hidden})
    values: list[list[object]] = []
    for row, cells in enumerate(sheet.get_rows(), start=1):
        values.append([])
        for column, cell in enumerate(cells):
            value: object = "" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value
            if cell.ctype == xlrd.XL_CELL_DATE:
                value = xlrd.xldate_as_datetime(float(cell.value), book.datemode)
            elif cell.ctype == xlrd.XL_CELL_NUMBER:
                code = book.format_map[book.xf_list[cell.xf_index or 0].format_key].format_str
                if _ZEROS.fullmatch(code or ""):
                    formats.digits[f"{letter_of(column)}{row}"] = len(code)
            values[-1].append(value)
    return _sheet(sheet.name, values, formats)


def _html_rows(rows: list[etree._Element]) -> list[Row]:
    records = []
    # The last row that a cell from above reaches, by column.
    covered: dict[int, int] = {}
    for number, row in enumerate(rows):
        record: list[str] = []
        for cell in row.iter("td", "th"):
            while covered.get(len(record), -1) >= number:
                record.append("")
            for text in [_text(cell), *[""] * (_span(cell, "colspan") - 1)]:
                covered[len(record)] = number + _span(cell, "rowspan") - 1
                record.append(text)
        records.append(record)
    return filled_rows(records, {at for at, row in enumerate(rows, start=1) if _is_hidden(row)})


def _is_hidden(row: etree._Element) -> bool:
    return "hidden" in row.attrib or "display:none" in row.get("style", "").replace(" ", "")


def _span(cell: etree._Element, name: str) -> int:
    span = cell.get(name, "")
    return min(int(span), MOST_COLUMNS) if span.isdecimal() else 1


def _text(element: etree._Element) -> str:
    return "".join(map(str, element.itertext())) if len(element) else element.text or ""
