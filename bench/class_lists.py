"""The time and memory that the largest and the most awkward class lists take to read or refuse."""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import psutil

from classroom.classes.importing.reader_process import read_tables
from classroom.roster import limits
from classroom.roster.errors import BadRoster
from clients.spreadsheets import far_corners, ods, ods_row, xlsx, xlsx_cell, zipped


def run() -> dict[str, Any]:
    figures: dict[str, Any] = {name: _measure(data) for name, data in _files()}
    worst = {key: max(each[key] for each in figures.values()) for key in ("cpu_s", "s", "mb")}
    return figures | {"worst": worst}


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
    yield "a zip of 200 MB", zipped({"users.csv": "Ann Lee\n" * 25_000_000})
    yield "a zip of 40,000 files", zipped({str(number): "" for number in range(40_000)})
    yield "a zip of 20 MB of commas", zipped({"users.csv": "Name" + "," * 20_000_000})
    yield "a million HTML cells", b"<table><tr>" + b"<td>a" * 1_000_000
    yield "one line of 5 MB", b"Ann Lee, " * 580_000
    yield "5 MB of blank lines", b"Ann Lee" + b"\n" * 5_000_000 + b"Ben Ode"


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
