"""Rows that are taken for students only if the teacher says so."""

import io

import openpyxl
import pytest

from classroom.roster.columns import Use
from classroom.roster.sources import tables_in
from classroom.roster.tables import Reason
from clients.spreadsheets import ods, ods_row
from tests.support.lists import SAMPLES, TODAY, read, unticked, workbook, zipped

ANN_AND_BEN = [("Ann", "Lee", ""), ("Ben", "Ode", "")]


@pytest.mark.parametrize(
    ("heading", "usual", "other", "reason"),
    [
        ("Role", "Student", "Teacher", Reason.STAFF),
        ("Role", "Student", "Lunch lady", Reason.UNKNOWN_ROLE),
        ("Role", "student", "", Reason.UNKNOWN_ROLE),
        ("Rol", "Alumno/a", "Conserje", Reason.UNKNOWN_ROLE),
        ("Type", "StudentEnrollment", "TaEnrollment", Reason.UNKNOWN_ROLE),
        ("Role", "Student", "Member", Reason.UNKNOWN_ROLE),
        ("Role", "Member", "Owner", Reason.STAFF),
        ("Type", "S", "T", Reason.UNKNOWN_ROLE),
        ("Is Teacher", "FALSE", "TRUE", Reason.UNKNOWN_ROLE),
        ("Who", "Pupil", "Volunteer", Reason.UNKNOWN_ROLE),
        ("Org Unit Path [Required]", "/Students/Year 5", "/Staff", Reason.STAFF),
        ("Status", "Active", "Graduated", Reason.ENDED),
        ("Status", "", "Home schooled", Reason.UNKNOWN_STATUS),
        ("Student Status", "Enrolled", "Pre-registered", Reason.UNKNOWN_STATUS),
        ("Enroll_Status", "0", "2", Reason.UNKNOWN_STATUS),
        ("Enrollment", "Active", "Withdrawn", Reason.UNKNOWN_STATUS),
        ("Notes", "", "Transferred", Reason.UNKNOWN_STATUS),
        ("Date Withdrawn", "", "2026-09-01", Reason.ENDED),
        ("Job Title", "", "Teacher", Reason.UNKNOWN_ROLE),
        ("Suspended", "FALSE", "TRUE", Reason.ENDED),
        ("Active", "Y", "N", Reason.ENDED),
        ("Exit Date", "06/30/2027", "06/30/2026", Reason.ENDED),
        ("Leaving date", "", "2026-09-13 00:00:00", Reason.ENDED),
        ("Fecha de baja", "", "01/12/2026", Reason.UNKNOWN_STATUS),
    ],
)
def test_only_known_roles_and_statuses_are_admitted(heading, usual, other, reason):
    text = f"Name,{heading}\nAnn Lee,{usual}\nIda Boss,{other}\nBen Ode,{usual}"
    assert read(text) == ANN_AND_BEN
    assert unticked(text) == [("Ida Boss", reason)]


def test_an_export_tells_whose_enrollments_have_all_ended():
    users = "sourcedId,givenName,familyName\na,Ann,Lee\nb,Ben,Ode\nc,Cleo,Marsh\nd,Dev,Roy"
    export = zipped(
        {
            "users.csv": users,
            "roles.csv": "userSourcedId,role\na,student\nb,student\nc,student",
            "enrollments.csv": "classSourcedId,userSourcedId,endDate\n"
            "x,a,2026-06-30\ny,a,2027-06-30\nx,b,2026-06-30",
        }
    )
    assert unticked(export) == [("Ben Ode", Reason.ENDED), ("Dev Roy", Reason.UNKNOWN_ROLE)]


def test_a_student_who_left_one_section_for_another_is_a_student():
    text = "Name,ID,Status\nAnn Lee,1,Dropped\nAnn Lee,1,Active\nBen Ode,2,Active"
    assert read(text) == [("Ann", "Lee", "1"), ("Ben", "Ode", "2")]


def test_a_row_that_an_xlsx_file_hides_is_asked_about():
    rows = [[], ["Name"], ["Ann Lee"], ["Ida Gone"], ["Ben Ode"]]
    book = openpyxl.load_workbook(io.BytesIO(workbook({"Notes": [["Autumn"]], "7B": rows})))
    book["7B"].row_dimensions[4].hidden = True
    book["Notes"].row_dimensions[3].hidden = True
    file = io.BytesIO()
    book.save(file)
    assert unticked(file.getvalue()) == [("Ida Gone", Reason.HIDDEN)]


@pytest.mark.parametrize(
    "content",
    [
        ods(
            ods_row("", rows=3)
            + ods_row("Ann Lee")
            + ods_row("Ida Gone", visibility="filter")
            + ods_row("Ben Ode")
        ),
        "<table><tr><td>Ann Lee<tr style='display: none'><td>Ida Gone<tr><td>Ben\nOde",
        "<table><tr><td>Ann Lee<tr hidden><td>Ida Gone<tr><td><p>Ben Ode</p>",
    ],
    ids=["ods", "html-style", "html-attribute"],
)
def test_a_row_that_another_format_hides_is_asked_about(content):
    assert read(content) == ANN_AND_BEN
    assert unticked(content) == [("Ida Gone", Reason.HIDDEN)]


def test_an_xls_file_keeps_its_zeros_and_tells_its_hidden_rows_and_last_days():
    data = (SAMPLES / "hidden-row.xls").read_bytes()
    assert read(data) == [("Zoë", "Peña", "0007"), ("Ben", "Ode", "0012")]
    assert unticked(data) == [("Ida Gone", Reason.HIDDEN), ("Eva Ruiz", Reason.ENDED)]


def test_merged_cells_of_a_web_page_move_no_column():
    page = """<table><tr><td><table>
    <tr><td colspan=3>Class list<tr><th>Team<th>First name<th>Last name
    <tr><td rowspan=2>Red<td><b>Ann</b><td>Lee&nbsp;<tr><td>Ben<td>Ode</table></table>"""
    assert read(page) == ANN_AND_BEN


@pytest.mark.parametrize(
    "content",
    [
        'Name,Quiz\n"Ann Lee\nFoster Care",3\nBen Ode,4',
        workbook({"7B": [["Name"], ["Ann Lee\nFoster Care"], ["Ben Ode"]]}),
        "<table><tr><th>Name<tr><td>Ann Lee<div>Foster Care</div><tr><td>Ben Ode",
    ],
    ids=["csv", "xlsx", "html"],
)
def test_a_second_line_in_a_cell_is_no_part_of_the_name(content):
    assert read(content) == ANN_AND_BEN[1:]
    assert [name for name, _ in unticked(content)] == ["Ann Lee", "Foster Care"]


@pytest.mark.parametrize(
    "text",
    [
        'First,Last\nAnn,"Lee\nFoster Care"\nBen,Ode',
        "First,Last\nAnn,Lee ELL\nBen,Ode",
        "First,Last,Preferred name\nAnn,Lee,N/A\nBen,Ode,None",
        "Name (parent),Name (student)\nIda Boss,Ann Lee\nEva Ruiz,Ben Ode",
    ],
)
def test_only_the_students_own_name_is_taken_from_a_row(text):
    assert read(text) == ANN_AND_BEN


def test_the_other_encodings_are_offered_when_the_likeliest_gives_no_names():
    names = ["Zoé Lefèvre", "François Müller", "Iñaki Muñoz", "Chloë Günther"]
    tables = tables_in("\r".join(names).encode("cp1252"), TODAY)
    windows = next(table for table in tables if table.encoding == "cp1252")
    assert [person.cells[0] for person in windows.people] == names


def test_blocks_side_by_side_are_read_one_after_the_other():
    text = "First,Last,ID,First,Last,ID\nAnn,Lee,1,Cleo,Marsh,3\nBen,Ode,2,,,"
    assert [student[::2] for student in read(text)] == [("Ann", "1"), ("Ben", "2"), ("Cleo", "3")]


def test_the_teacher_can_mark_two_columns_as_whole_names():
    text = "Ann Lee\tBen Ode\nCleo Marsh\tDev Roy"
    students = read(text, uses={"A": Use.FULL, "B": Use.FULL})
    assert [given for given, _, _ in students] == ["Ann", "Ben", "Cleo", "Dev"]
