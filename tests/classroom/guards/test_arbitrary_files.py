"""Whatever is given as a record or a class list is read, or refused with its cause."""

import json
import zipfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.roster import reading
from classroom.roster.errors import BadRoster
from classroom.roster.names import LONGEST_NAME, tidy
from classroom.roster.sources import tables_in
from games.engine.record import BadRecord, review_record
from games.record_files import read_record_file
from tests.support.arbitrary import spoiled
from tests.support.lists import SAMPLES, TODAY, zipped

CASES = Path(__file__).parents[2] / "games" / "cases"
RECORDS = [
    (record := json.loads(path.read_bytes())) | {"moves": record["moves"][:8]}
    for path in sorted(CASES.glob("*.json"))
    if ".review" not in path.name
]
CELLS = st.text(max_size=6) | st.sampled_from(
    ["Name", "First name", "Last name", "ID", "Role", "Class", "Ann", "Lee, Ann", "7", '"', ""]
)
LISTS = st.builds(
    lambda rows, gap: "\n".join(gap.join(row) for row in rows),
    st.lists(st.lists(CELLS, max_size=4), max_size=6),
    st.sampled_from(",;\t| "),
)


def check_record(path, content):
    path.write_bytes(content)
    try:
        outcome = json.dumps(review_record(read_record_file(path)[0]).as_json())
    except BadRecord as refusal:
        outcome = str(refusal)
    assert outcome.encode()
    assert outcome.isprintable()


def check_list(content):
    lists, reason = [], ""
    try:
        lists = [reading.read_list(table, reading.Answers()) for table in tables_in(content, TODAY)]
    except BadRoster as refusal:
        reason = str(refusal)
    assert lists or reason.encode()
    for entry in (entry for each in lists for entry in each.students):
        assert entry.name.given
        for text in (entry.name.given, entry.name.family, entry.external_id):
            assert text == tidy(text)
            assert len(text) <= LONGEST_NAME


@settings(max_examples=100)
@given(record=st.sampled_from(RECORDS).flatmap(spoiled))
def test_a_record_with_a_spoiled_part(tmp_path, record):
    check_record(tmp_path / "record.json", json.dumps(record).encode())


@given(content=st.binary())
def test_any_bytes_as_a_record_or_a_list(tmp_path, content):
    check_record(tmp_path / "record.json", content)
    check_list(content)


@given(LISTS, st.sampled_from(["utf-8", "utf-16", "cp1252"]))
def test_any_cells_pasted_or_in_a_file(text, encoding):
    check_list(text)
    check_list(text.encode(encoding, errors="replace"))


@settings(max_examples=40)
@given(st.sampled_from(["teacher-markbook.xlsx", "oneroster-1.2-users-roles.zip"]), st.data())
def test_a_sound_zip_with_a_damaged_file_in_it(name, data):
    with zipfile.ZipFile(SAMPLES / name) as archive:
        files = {each: archive.read(each) for each in archive.namelist()}
    damaged = data.draw(st.sampled_from(sorted(files)))
    content = files[damaged]
    start, lost = data.draw(st.integers(0, len(content))), data.draw(st.integers(0, 20))
    files[damaged] = content[:start] + data.draw(CELLS).encode() + content[start + lost :]
    check_list(zipped(files))
