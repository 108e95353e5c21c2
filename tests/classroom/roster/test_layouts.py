"""Lists as school systems lay them out. The names are invented."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.roster.columns import Use
from classroom.roster.errors import Unclear
from classroom.roster.reading import choose_table
from classroom.roster.sources import tables_in
from classroom.roster.tables import OLD_ENCODINGS
from tests.support.lists import EXPECTED, SAMPLES, TODAY, class_list, read, workbook, zipped

WITH_IDS = [("Zoë", "Peña", "007"), ("Ben", "Okafor", "012")]
WITHOUT_IDS = [("Zoë", "Peña", ""), ("Ben", "Okafor", "")]
LAYOUTS_WITH_IDS = {
    "like Moodle": """\
"First name","Last name","ID number",Institution,"Email address","Course total (Real)"
Zoë,Peña,007,,z@s.example,-
Ben,Okafor,012,,b@s.example,12.00""",
    "like Moodle in Spanish": """\
Nombre,Apellido(s),"Número de ID","Dirección de correo"
Zoë,Peña,007,z@s.example
Ben,Okafor,012,b@s.example""",
    "like Schoology": """\
First Name,Last Name,Unique User ID,Username,Role
Ida,Boss,900,iboss,Teacher
Zoë,Peña,007,zpena,Student
Ben,Okafor,012,bokafor,Student""",
    "like PowerSchool": """\
ID\tLastFirst\tStudent_Number\tGrade_Level
51\tPeña, Zoë\t007\t7
52\tOkafor, Ben\t012\t7""",
    "like Infinite Campus": """\
student.lastName,student.firstName,student.studentNumber,contact.firstName
Peña,Zoë,007,Rosa
Okafor,Ben,012,Chidi""",
    "like Arbor": """\
Student,Legal First Name,Preferred First Name,Legal Last Name,Arbor Student ID
Peña Zoë,Zoë,,Peña,007
Okafor Ben,Benjamin,Ben,Okafor,012""",
    "like Clever": """\
School_id,Student_id,State_id,Last_name,Middle_name,First_name,Contact_name
1,007,88,Peña,,Zoë,Rosa Peña
1,012,89,Okafor,Obi,Ben,Chidi Okafor""",
    "like Untis": """\
name\tlongName\tforeName\tgender\tklasse.name\tid\texternKey
PenaZoe\tPeña\tZoë\tw\t7b\t31\t007
OkafoBen\tOkafor\tBen\tm\t7b\t32\t012""",
    "like Séneca": """\
"Alumno/a","Estado Matrícula","Nº Id. Escolar","Nombre Primer tutor","Unidad"
"Peña, Zoë","","007","Rosa","1º A"
"Ruiz, Eva","Anulada","009","Juan","1º A"
"Okafor, Ben","","012","Chidi","1º A"
""",
    "German, where Name is the last name": """\
Klassenliste 7b;;;
Nr.;Name;Vorname;Schüler-ID
1;Peña;Zoë;007
2;Okafor;Ben;012
;Durchschnitt;;""",
    "details above the headings": """\
Name,7B Maths
Teacher,Ida Boss

Surname,Forename,Adno
Peña,Zoë,007
Okafor,Ben,012""",
    "group names above the headings": """\
Student,,,Scores
Last,First,ID,Quiz
Peña,Zoë,007,3
Okafor,Ben,012,4""",
    "a row of points in another language": """\
Last name,First name,ID,Quiz
Punti possibili,,,20
Peña,Zoë,007,3
Okafor,Ben,012,4""",
    "printed pages": """\
Name,Adno
"Peña, Zoë",007
Page 1 of 2,
Name,Adno
"Okafor, Ben",012

Thistledown Academy,""",
    "ids guarded from Excel": 'sep=|\nStudent name|ID\nZoë Peña|="007"\nBen Okafor|\'012',
    "a number sign": "Student,Student #\nZoë Peña,007\nBen Okafor,012",
    "in two sections": "Name,ID,Section\nZoë Peña,007,A\nBen Okafor,012,A\nZoë Peña,007,B",
}
LAYOUTS_WITHOUT_IDS = {
    "French, where Nom is the last name": "Nom;Prénom;Né(e) le\nPeña;Zoë;1/2/14\nOkafor;Ben;3/4/14",
    "one heading": "Students\nPeña, Zoë\nOkafor, Ben",
    "a title that is a heading": "Students\n\nName\tScore\nZoë Peña\t3\nBen Okafor\t4",
    "both names in one heading": "Name, Vorname;Note\nPeña, Zoë;2\nOkafor, Ben;1",
    "last name first": "Apellidos y nombre\nPeña Zoë\nOkafor Ben",
    "a whole name beside a first name": "Name,First name\nZoë Peña,Zoë\nBen Okafor,Ben",
    "as many sums as students": "First,Last\nZoë,Peña\nBen,Okafor\nBoys,1\nGirls,1",
    "formulas that failed": "Name,ID\nZoë Peña,#DIV/0!\nBen Okafor,#N/A\n#REF!,#REF!",
    "row numbers": "No.,Name\n1,Zoë Peña\n2,Ben Okafor",
    "addresses as ids": "Name,ID\nZoë Peña,z@s.example\nBen Okafor,b@s.example",
    "a student who rejoined": """\
Full Name,Email,Duration
Zoë Peña (Guest),z@s.example,3m
Ben Okafor,b@s.example,9m
Ben Okafor,b@s.example,30m""",
}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_its_students_in_order(name):
    expected = [(s["given"], s["family"], s["external_id"] or "") for s in EXPECTED[name]]
    assert read((SAMPLES / name).read_bytes()) == expected


@pytest.mark.parametrize("layout", LAYOUTS_WITH_IDS)
def test_names_and_ids_are_found_in_a_layout(layout):
    assert read(LAYOUTS_WITH_IDS[layout]) == WITH_IDS


@pytest.mark.parametrize("layout", LAYOUTS_WITHOUT_IDS)
def test_names_and_nothing_else_are_found_in_a_layout(layout):
    assert read(LAYOUTS_WITHOUT_IDS[layout]) == WITHOUT_IDS


def test_two_last_names_are_joined_in_their_order():
    text = "Segundo apellido;Nombre;Primer apellido\nOrtuño;Ana Lucía;Gálvez\n;Ben;Okafor"
    assert read(text) == [("Ana Lucía", "Gálvez Ortuño", ""), ("Ben", "Okafor", "")]


def test_last_names_in_capitals_come_first_and_the_teacher_is_told():
    text = "Élève;Classe\nLE GALL Anne Marie;6A\nDUPRÉ Léo;6A"
    assert read(text) == [("Anne Marie", "LE GALL", ""), ("Léo", "DUPRÉ", "")]
    assert "last name first" in class_list(text).notes[0]


def test_a_student_with_one_name_and_no_id_is_kept():
    assert read("Last,First,ID\nPeña,Zoë,007\nOkafor,Ben,012\n,Wulandri,")[2][0] == "Wulandri"


def test_max_is_a_student_among_first_names_and_a_sum_among_whole_names():
    assert read("Name,Quiz\nAnn,3\nBen,4\nMax,4")[-1][0] == "Max"
    assert read("Name,Quiz\nAnn Lee,3\nBen Ode,4\nMax,4")[-1][0] == "Ben"


@pytest.mark.parametrize(
    "text", ["Peña,Zoë\nOkafor,Ben", "Peña\tZoë\tStudent\nOkafor\tBen\tStudent"]
)
def test_columns_without_headings_are_asked_about(text):
    with pytest.raises(Unclear, match="No heading"):
        read(text)
    assert read(text, uses={"A": Use.FAMILY, "B": Use.GIVEN}) == WITHOUT_IDS


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Name,Cognome\nZoë,Peña\nBen,Okafor", "Column B .Cognome. may hold names"),
        ("Surname,Quiz\nPeña,3\nOkafor,4", "first names"),
        ("First name,First name\nZoë,Rosa\nBen,Chidi", "same thing"),
        ("Name,ID\nZoë Peña,7\nBen Okafor,7\nAnn Lee,8", "Rows 2 and 3"),
        ("Name,ID\nZoë Peña,7\nBen Okafor,1.23E+11", "rounded the id in row 3"),
    ],
)
def test_what_could_be_read_two_ways_is_asked_about(text, question):
    with pytest.raises(Unclear, match=question):
        read(text)


def test_a_workbook_with_several_classes_asks_which_and_passes_over_notes():
    sheets = {"Notes": [["Bring rulers"]], "7A": [["Name"], ["Ann Lee"]]}
    assert read(workbook(sheets)) == [("Ann", "Lee", "")]
    assert class_list(workbook(sheets)).notes == ["Only the sheet “7A” is read."]
    both = workbook(sheets | {"7B": [["Name", "ID"], ["Ben Ode", 12.0]]})
    with pytest.raises(Unclear, match="“7A”, “7B”"):
        read(both)
    assert read(both, sheet="7B") == [("Ben", "Ode", "12")]


def test_one_class_can_be_picked_from_a_whole_schools_export():
    export = zipped(
        {
            "x/users.csv": "sourcedId,role,givenName,familyName\na,student,A,Lee\nb,student,B,Ode",
            "x/classes.csv": "sourcedId,title\nc1,Math\nc2,Art",
            "x/enrollments.csv": "classSourcedId,userSourcedId,status\n"
            "c1,a,\nc2,a,\nc2,b,\nc1,b,tobedeleted",
        }
    )
    assert "2 classes" in class_list(export).notes[0]
    assert read(export, group="Math (c1)") == [("A", "Lee", "a")]


def test_users_without_their_roles_come_with_a_warning():
    notes = class_list("sourcedId,givenName,familyName\na,Ann,Lee").notes
    assert "does not say who is a student" in notes[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_is_read_with_no_question(encoding):
    (table,) = tables_in("Ann Lee\r\nChloé Ode\r\n".encode(encoding), TODAY)
    assert (table.encoding, table.accented_example) == ("", "Chloé Ode")


@pytest.mark.parametrize("encoding", OLD_ENCODINGS)
@pytest.mark.parametrize("name", ["Chloé", "Jörg", "María", "Iñaki", "Jürgen", "Émile", "Ramón"])
def test_the_right_old_encoding_is_always_among_those_offered(name, encoding):
    tables = tables_in(f"Ann Lee\r\nBen Ode\r\n{name} Ode\r\n".encode(encoding), TODAY)
    assert choose_table(tables, encoding=encoding).accented_example == f"{name} Ode"


@pytest.mark.parametrize("headings", ["", "Name\n", "First name,Last name\n"])
def test_students_who_go_by_numbers_are_all_read(headings):
    lines = [f"Student{number}, Number {number}" for number in range(1990, 2110)]
    assert len(read(headings + "\n".join(lines))) == 120


HEADINGS = [
    ("First name", "Last name", "Student ID"),
    ("Nombre", "Apellidos", "Nº Id. Escolar"),
    ("Prénom", "Nom", "Numéro d'élève"),
    ("Vorname", "Name", "Schülernummer"),
]
STUDENTS = st.lists(
    st.tuples(
        st.sampled_from(["Zoë", "Mary Jane", "Nan", "Max", "José", "De'Shawn", "April"]),
        st.sampled_from(["Date", "Null", "King, Jr.", "van der Wijl", "Müller", "Page", "Mean"]),
        st.from_regex(r"0[0-9]{4}", fullmatch=True),
    ),
    min_size=1,
    max_size=8,
    unique_by=lambda student: student[2],
)


@given(
    students=STUDENTS,
    headings=st.sampled_from(HEADINGS),
    case=st.sampled_from([str, str.upper, str.lower]),
    order=st.permutations(range(4)),
    separator=st.sampled_from(",;\t|"),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    above=st.sampled_from([[], [["Class list: 7B, autumn"], []], [[], ["Teacher", "Ida Boss"]]]),
    below=st.sampled_from([[], [[], ["Total: 6"]], [["", "", "", ""], ["Thistledown Academy"]]]),
)
def test_how_a_table_is_saved_never_changes_its_students(
    students, headings, case, order, separator, line_end, encoding, above, below
):
    table = [[*map(case, headings), "Quiz"], *([*student, "7,5"] for student in students)]
    rows = [[row[column] for column in order] for row in table]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(above + rows + below)
    assert read(text.getvalue().encode(encoding)) == students
