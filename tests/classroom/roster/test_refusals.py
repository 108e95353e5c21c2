from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.roster.errors import BadRoster
from tests.support.lists import EXPECTED, SAMPLES, read, workbook, zipped

MEGABYTE = 1024 * 1024
REFUSED = {
    "nothing": (b"", "empty"),
    "blank rows": (b"\r\n,,\r\n", "empty"),
    "only headings": (b"First name,Last name\n", "no students"),
    "a PDF": (b"%PDF-1.7 Ann Lee", "a PDF"),
    "a picture": (b"\x89PNG\r\n", "a picture"),
    "half an old workbook": (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged"),
    "a Word document": (zipped({"word/document.xml": "<a/>"}), "Word"),
    "a program": (bytes(range(256)) * 4, "not text"),
    "a login page": (b"<!doctype html>\n<title>Sign in</title>", "web page"),
    "JSON": (b'[{"name": "Ann Lee"}]', "JSON"),
    "a letter": (b"Dear parents\nThe trip is on Friday next week.\nBring a coat and hat", "names"),
    "a short note": (
        b"Dear parents,\nThe trip is on Friday.\nPlease bring a packed lunch.\nKind regards",
        "no column of names",
    ),
    "source code": (b"import os\nx = 1\nprint(x + 2)\ny = [x]", "no column of names"),
    "figures": (b"2026-01-01,3.5,7\n2026-01-02,4.5,9", "no column of names"),
    "times under a heading of names": (b"Name,Room\n9:00 AM,1\n9:45 AM,2", "no names under it"),
    "addresses": (b"a@s.example\nb@s.example", "no column of names"),
    "another zip": (zipped({"photo.jpg": "x"}), "no users.csv"),
    "half a workbook": (workbook({"7B": [["Ann"]]})[:900], "damaged"),
    "a hollow workbook": (zipped({"xl/workbook.xml": "<"}), "damaged"),
    "an open quote": (b'Name,Note\nAnn Lee,"shy\nBen Ode,', "Row 2 opens a quotation mark"),
    "a shifted row": (b"Name,ID\nAnn Lee,1\nOde, Ben,2", "Row 3 has more cells"),
    "a large file": (b"Ann Lee\n" * MEGABYTE, "5 MB"),
    "a zip that unpacks large": (zipped({"users.csv": " " * 21 * MEGABYTE}), "20 MB"),
    "many lines": (b"Ann Lee\n" * 5001, "5,000 rows"),
    "many rows": (b"Name,Quiz\n" + b"Ann Lee,1\n" * 5001, "5,000 rows"),
    "many rows beside a sheet of notes": (
        workbook({"Notes": [["Autumn"]], "All": [["Name"], *[["Ann Lee"]] * 5001]}),
        "5,000 rows",
    ),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_the_refusal_names_its_cause_for(kind):
    content, cause = REFUSED[kind]
    with pytest.raises(BadRoster, match=cause):
        read(content)


def test_a_list_right_at_the_limit_is_read():
    assert len(read("Class 7B\nName,Quiz\n" + "Ann Lee,1\n" * 5000)) == 5000


@given(st.sampled_from(sorted(EXPECTED)), st.integers(0, 6000), st.integers(0, 40), st.binary())
def test_a_damaged_file_is_read_or_refused_and_never_crashes(name, start, lost, noise):
    data = (SAMPLES / name).read_bytes()
    start %= len(data)
    with suppress(BadRoster):
        students = read(data[:start] + noise + data[start + lost :])
        assert all(first and "@" not in first + last for first, last, _ in students)
