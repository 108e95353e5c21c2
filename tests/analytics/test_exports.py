import csv
import io
from datetime import datetime

import pytest
from openpyxl import load_workbook

from clients.teacher import report_numbers
from tests.support.room import words


def csv_rows(term, url):
    content = term.teacher.get(url).content
    assert content.startswith("\ufeff".encode())
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def sheet_rows(term, url):
    headings, *rows = load_workbook(io.BytesIO(term.teacher.get(url).content)).active.rows
    return [
        {heading.value: cell for heading, cell in zip(headings, row, strict=True)} for row in rows
    ]


def test_the_summary_equals_the_heat_map(term):
    page = term.part("skills", game="davinci")
    rows = {row["Student"]: row for row in csv_rows(term, f"{term.url}summary.csv?game=davinci")}
    titles = [words(each) for each in page.select(".heat-map thead a")]
    for student in term.students[:3]:
        row = rows[student.full_label]
        for title, cell in zip(
            titles, page.select(f"[data-learner='{student.pk}'] td"), strict=True
        ):
            if cell.span:
                # The export has no status between these two.
                rating = cell.span["aria-label"].replace("probably secure", "nearly there")
                assert row[f"{title}: status"] == rating
                assert abs(int(row[f"{title}: estimate %"]) - int(words(cell)[2:-1])) <= 1
            else:
                assert bool(row[f"{title}: decisions"]) == bool(cell.a)


def test_how_hard_a_students_sums_were_is_a_number_in_the_export_and_words_on_the_page(term):
    shown = term.page(term.student_url(0)).select_one("[data-difficulty]")
    ada = sheet_rows(term, f"{term.url}summary.xlsx")[1]
    assert 0.75 < ada["Sums overall: difficulty"].value < 2
    assert words(shown) == "(middling)"


def test_a_sessions_summary_equals_its_counts(term):
    on_screen = report_numbers(term.page(term.report_url(0)))["Ben Okafor"]
    (row,) = (
        each
        for each in sheet_rows(term, f"{term.report_url(0)}summary.xlsx")
        if each["Student"].value == "Ben Okafor"
    )
    assert row["Tile guesses: ruled out"].value == on_screen["tile_guesses", "ruled_out"] > 0


def test_in_a_workbook_absent_is_blank_numbers_are_numbers_and_text_stays_text(term):
    term.school_class.students.filter(given="Zoë").update(external_id="0042")
    absent, _, _, zoe = sheet_rows(term, f"{term.url}summary.xlsx")
    assert (absent["Student"].value, absent["Student"].data_type) == ("=Absent One", "s")
    assert [cell.value for cell in absent.values()].count(None) == len(absent) - 3
    assert (zoe["School id"].value, zoe["Student"].value) == ("0042", "Zoë Fox")
    assert zoe["Deduction overall: decisions"].data_type == "n"
    assert zoe["Patterns to check"].value == "Ignoring order"


@pytest.mark.parametrize("content", ["summary", "decisions"])
def test_first_and_last_names_follow_the_columns_that_programs_already_read(term, content):
    rows = csv_rows(term, f"{term.url}{content}.csv")
    zoe = next(row for row in rows if row["Student"] == "Zoë Fox")
    assert list(zoe)[:2] == ["School id", "Student"]
    ending = [("First name", "Zoë"), ("Last name", "Fox")]
    ending += [("Where", "in class")] if content == "decisions" else []
    assert list(zoe.items())[-len(ending) :] == ending


def test_in_a_csv_file_no_name_can_be_a_formula(term):
    names = [row["Student"] for row in csv_rows(term, f"{term.url}summary.csv")]
    assert names == ["'=Absent One", "Ada Byron", "Ben Okafor", "Zoë Fox"]


def test_the_decisions_are_those_that_the_screen_lists(term):
    listed = term.page(f"{term.url}moves/", to="2026-09-07")
    rows = sheet_rows(term, f"{term.url}decisions.xlsx?to=2026-09-07")
    assert [row["Verdict"].value for row in rows] == [
        each.text for each in listed.select(".sentence")
    ]
    assert rows[0]["Date"].value == datetime(2026, 9, 7)
    assert len(csv_rows(term, f"{term.url}decisions.csv?to=2026-09-07")) == len(rows) > 20


@pytest.mark.parametrize("name", ["summary.pdf", "secrets.csv"])
def test_other_exports_do_not_exist(term, name):
    assert term.teacher.get(term.url + name).status_code == 404
