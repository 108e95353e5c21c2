"""Spreadsheets built from raw XML, in shapes that no library would write."""

import io
import zipfile

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def xlsx(rows: str, shared_strings: str = "") -> bytes:
    """A workbook of one sheet, from the XML of its rows."""
    sheet = f'<sheet name="List" sheetId="1" r:id="s" xmlns:r="{_LINKS}"/>'
    link = f'<Relationship Id="s" Type="{_LINKS}/worksheet" Target="worksheets/sheet1.xml"/>'
    book = f'<Relationship Id="b" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>'
    cells = f"<worksheet {_MAIN}><sheetData>{rows}</sheetData></worksheet>"
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{book}</Relationships>",
            "xl/workbook.xml": f"<workbook {_MAIN}><sheets>{sheet}</sheets></workbook>",
            "xl/_rels/workbook.xml.rels": f"<Relationships>{link}</Relationships>",
            "xl/sharedStrings.xml": f"<sst {_MAIN}>{shared_strings}</sst>",
            "xl/worksheets/sheet1.xml": cells,
        }
    )


def xlsx_cell(text: str, place: str = "") -> str:
    return f'<c {f"r={place!r}" if place else ""} t="inlineStr"><is><t>{text}</t></is></c>'


def ods(rows: str) -> bytes:
    spaces = " ".join(f'xmlns:{name}="{_ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    table = f'<table:table table:name="List">{rows}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


def ods_row(text: str, rows: int = 1, columns: int = 1, visibility: str = "visible") -> str:
    content = f'office:value-type="string"><text:p>{text}</text:p>' if text else ">"
    return (
        f'<table:table-row table:number-rows-repeated="{rows}" table:visibility="{visibility}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" {content}</table:table-cell>'
        "</table:table-row>"
    )


def far_corners() -> bytes:
    last = xlsx_cell("Ben Ode", "XFD1048576")
    return xlsx(f'<row r="1">{xlsx_cell("Ann Lee", "A1")}</row><row r="1048576">{last}</row>')


def zipped(files: dict[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
