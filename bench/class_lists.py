"""The time and memory that the largest and the most awkward class lists take to read or refuse."""

import io
import threading
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import psutil

from classroom.reader_process import read_tables
from classroom.roster import limits
from classroom.roster.errors import BadRoster

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def run() -> dict[str, Any]:
    figures: dict[str, Any] = {name: _measure(data) for name, data in _files()}
    worst = {key: max(each[key] for each in figures.values()) for key in ("cpu_s", "s", "mb")}
    return figures | {"worst": worst}


def xlsx(rows: str, shared_strings: str = "") -> bytes:
    """A workbook of one sheet, from the XML of its rows."""
    sheet = f'<sheet name="List" sheetId="1" r:id="s" xmlns:r="{_LINKS}"/>'
    link = f'<Relationship Id="s" Type="{_LINKS}/worksheet" Target="worksheets/sheet1.xml"/>'
    book = f'<Relationship Id="b" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>'
    cells = f"<worksheet {_MAIN}><sheetData>{rows}</sheetData></worksheet>"
    return _zipped(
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
    return _zipped(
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


def _files() -> Iterator[tuple[str, bytes]]:
    school = [["Student ID", "First name", "Last name", *(f"Task {n}" for n in range(20))]]
    for number in range(limits.MOST_ROWS):
        letters = "".join(chr(ord("a") + int(digit)) for digit in str(number))
        school.append([f"{number:06}", f"Zoë{letters}", f"Peña{letters}", *["7"] * 20])
    text = "\n".join(map(",".join, school))
    ann = f"<row>{xlsx_cell('Ann Lee')}</row>"
    yield "a class of 30", "\n".join(text.splitlines()[:31]).encode()
    yield "5,000 rows of CSV", text.encode()
    yield "5,000 rows of Windows text", text.encode("cp1252")
    yield (
        "5,000 rows of xlsx",
        xlsx("".join(f"<row>{''.join(map(xlsx_cell, row))}</row>" for row in school)),
    )
    yield (
        "5,000 rows of HTML",
        ("<table>" + "".join("<tr><td>" + "<td>".join(row) for row in school)).encode(),
    )
    yield "5 MB of CSV", "\n".join(",".join(row + ["7"] * 470) for row in school).encode()
    yield "a row of 4.9 million empty cells", xlsx(f"{ann}<row>{'<c/>' * 4_900_000}</row>")
    yield "two cells at far corners", far_corners()
    yield "ods with a name repeated to the edges", ods(ods_row("Ann Lee", 1_048_576, 16_384))
    yield (
        "ods with blanks repeated to the edges",
        ods(ods_row("Ann Lee") + ods_row("", 1_048_575, 16_384)),
    )
    shared = '<row><c t="s"><v>0</v></c></row>' * 5000
    yield (
        "a shared string of 19 MB, 5,000 times",
        xlsx(shared, f"<si><t>{'a' * 19_000_000}</t></si>"),
    )
    yield "a million shared strings", xlsx(ann, "<si><t>a</t></si>" * 1_000_000)
    yield "a zip of 200 MB", _zipped({"users.csv": "Ann Lee\n" * 25_000_000})
    yield "a zip of 40,000 files", _zipped({str(number): "" for number in range(40_000)})
    yield "a zip of 20 MB of commas", _zipped({"users.csv": "Name" + "," * 20_000_000})
    yield "a million HTML cells", b"<table><tr>" + b"<td>a" * 1_000_000
    yield "one line of 5 MB", b"Ann Lee, " * 580_000
    yield "5 MB of blank lines", b"Ann Lee" + b"\n" * 5_000_000 + b"Ben Ode"


def _zipped(files: dict[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _measure(data: bytes) -> dict[str, Any]:
    me = psutil.Process()
    sizes, is_done = [0], threading.Event()

    def sample_memory() -> None:
        while not is_done.wait(0.002):
            with suppress(psutil.Error):
                # Until it has started its own program, a child counts as large as its parent.
                readers = [each for each in me.children() if "-P" in each.cmdline()]
                sizes.extend(reader.memory_info().rss for reader in readers)

    sampler = threading.Thread(target=sample_memory)
    sampler.start()
    before, start, own_start = sum(me.cpu_times()[2:4]), time.monotonic(), time.thread_time()
    try:
        outcome = f"{len(read_tables(data, '2026-09-14', 'en')[0].people)} rows"
    except BadRoster as refusal:
        outcome = str(refusal).partition(".")[0]
    seconds, own = time.monotonic() - start, time.thread_time() - own_start
    is_done.set()
    sampler.join()
    return {
        "kb": round(len(data) / 1024),
        "cpu_s": round(sum(me.cpu_times()[2:4]) - before + own, 2),
        "s": round(seconds, 2),
        "mb": round(max(sizes) / limits.MEGABYTE),
        "outcome": outcome,
    }
