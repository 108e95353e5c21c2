import pytest

from classroom.roster.errors import BadRoster
from classroom.roster.school.lists import MOST_CLASSES
from classroom.roster.school.reading import school_in
from tests.support.lists import workbook, zipped
from tests.support.school_lists import ONEROSTER, SPREADSHEET, oneroster_zip


def read(content):
    return school_in(content.encode() if isinstance(content, str) else content, "2026-09-14")


def classes_in(content):
    """Each class's name, its teachers' usernames and its students' first names."""
    school = read(content)
    return [
        (
            each.name,
            [name for at in each.teachers for name in school.teachers[at].usernames[:1]],
            [school.students[at].name.given for at in each.students],
        )
        for each in school.classes
    ]


def test_a_spreadsheet_gives_classes_teachers_and_each_child_once():
    assert classes_in(SPREADSHEET) == [
        ("Room 12", ["mrivera@school.example"], ["Ada", "Ben"]),
        ("Room 9", ["tchen@school.example"], ["Zoë"]),
        ("Math Club", ["tchen@school.example"], ["Ada"]),
    ]
    school = read(SPREADSHEET)
    assert [each.external_id for each in school.students] == ["1001", "1002", "1003"]
    assert [each.grade for each in school.classes] == [4, 5, 4]
    assert "2016" not in repr(school)


def test_a_oneroster_export_leaves_out_whoever_has_left_and_puts_the_primary_teacher_first():
    assert classes_in(oneroster_zip()) == [
        ("Room 12", ["mrivera", "tchen"], ["Ada", "Ben"]),
        ("Math Club", ["tchen"], ["Zoë", "Ada"]),
        ("Studio", ["mrivera"], ["Ben"]),
    ]
    school = read(oneroster_zip())
    assert [each.is_other_subject for each in school.classes] == [False, False, True]
    assert len(school.students) == 3
    assert "ada@" not in repr(school)


@pytest.mark.parametrize(
    ("cell", "grade"), [("04", 4), ("4.0", 4), ("4th", 4), ("Grade 4", 4), ("KG", 0), ("4-5", None)]
)
def test_a_grade_is_read_however_it_is_written(cell, grade):
    assert read(f"Name,Class,Grade\nAda Byron,Oak,{cell}").classes[0].grade == grade


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_it_reads_the_same_however_it_was_saved(encoding, separator):
    saved = f"Hill School\r\n\r\n{SPREADSHEET}".replace(",", separator).encode(encoding)
    assert classes_in(saved) == classes_in(SPREADSHEET)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(
            "Name,Period,Teacher\nAda Byron,1,Ms Rivera\nBen Okafor,1,Mr Chen",
            [("1", ["ms.rivera"], ["Ada"]), ("1", ["mr.chen"], ["Ben"])],
            id="one title with two teachers is two classes",
        ),
        pytest.param(
            "Id,Name,Class,Teacher\n71,Ada Byron,4A,Ms Rivera\n72,Ben Okafor,4A,Ms Rivera\n"
            "71,Ada Byron,4A,Mr Chen\n72,Ben Okafor,4A,Mr Chen",
            [("4A", ["ms.rivera", "mr.chen"], ["Ada", "Ben"])],
            id="the same students under two teachers are one class",
        ),
        pytest.param(
            'Name,Teacher\nAda Byron,"Rivera, Maria; Chen, Tom"',
            [("Rivera, Maria & Chen, Tom", ["maria.rivera", "tom.chen"], ["Ada"])],
            id="with no column of classes each teacher has one",
        ),
        pytest.param(
            "Name,Role,Class\nMaria Rivera,Teacher,4A\nAda Byron,Student,4A\nAnne Byron,Parent,4A",
            [("4A", ["maria.rivera"], ["Ada"])],
            id="a teacher has a row of their own",
        ),
        pytest.param(
            "Nombre,Apellidos,Curso,Grupo\nAna,Ruiz,4º,A\nLuis,Gil,5º,A",
            [("4º A", [], ["Ana"]), ("5º A", [], ["Luis"])],
            id="every grade has a group A",
        ),
        pytest.param(
            "First name,Last name,Course name,Section,Teacher first name,Teacher last name\n"
            "Ada,Byron,Math 6,02,Tom,Chen",
            [("Math 6 - 02", ["tom.chen"], ["Ada"])],
            id="a course has sections",
        ),
        pytest.param(
            "[01]Last_Name,[01]First_Name,[02]Course_Name,Section_Number,[05]LastFirst\n"
            'Byron,Ada,Algebra,1,"Chen, Tom"\nHart,Zoë,Algebra,2,"Chen, Tom"',
            [("Algebra 1", ["tom.chen"], ["Ada"]), ("Algebra 2", ["tom.chen"], ["Zoë"])],
            id="PowerSchool numbers its tables",
        ),
        pytest.param(
            "Students.First_Name,Students.Last_Name,Courses.Course_Name,Teachers.Last_Name\n"
            "Ada,Byron,Algebra,Chen",
            [("Algebra", ["chen"], ["Ada"])],
            id="or names them",
        ),
        pytest.param(
            "Name,Class,Section ID\nAda Byron,Algebra,4711\nBen Okafor,Algebra,4712",
            [("Algebra", [], ["Ada"]), ("Algebra (2)", [], ["Ben"])],
            id="only a section's id tells two classes apart",
        ),
    ],
)
def test_the_usual_layouts_are_understood(text, expected):
    assert classes_in(text) == expected


def test_a_workbook_with_a_sheet_for_each_class_names_the_sheet_that_it_cannot_read():
    headings = ["First name", "Last name"]
    sheets = {
        "4A": [headings, ["Ada", "Byron"]],
        "4B": [headings, ["Ben", "Okafor"]],
        "Notes": [["Printed in August"]],
    }
    assert classes_in(workbook(sheets)) == [("4A", [], ["Ada"]), ("4B", [], ["Ben"])]
    (note,) = read(workbook(sheets)).notes
    assert "Notes" in note


def test_lists_that_number_each_class_from_one_join_no_children():
    text = "Student no,Name,Class\n1,Ada Byron,4A\n2,Ben Okafor,4A\n1,Ada Hart,4B\n3,Eli Stone,4B"
    assert len(read(text).students) == 4
    assert "Different names have the same id, such as" in read(text).notes[0]


def test_one_long_id_is_one_child_even_if_a_row_has_their_nickname():
    text = "Id,Name,Class\n1001,Alexander Kim,4A\n1002,Ada Byron,4A\n1001,Alex Kim,Club"
    assert classes_in(text)[1] == ("Club", [], ["Alexander"])


def test_namesakes_without_ids_stay_apart_and_so_do_those_in_no_class_with_a_note_on_each():
    school = read("Name,Class\nSam Fox,4A\nSam Fox,4B\nEli Stone,")
    assert len(school.students) == 2
    assert ["no class" in school.notes[0], "no school id" in school.notes[1]] == [True, True]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("First name,Last name\nAda,Byron", "who is in which class"),
        (zipped({"users.csv": ONEROSTER["users.csv"]}), "who is in which class"),
        ("Ada Byron,4A\nBen Okafor,4A", "no headings"),
        (oneroster_zip(enrollments="classSourcedId,userSourcedId\nc-1,s-1001"), "no role column"),
        ("Id,Name,Class\n71,Ada Byron,4A\n71,Ben Okafor,4A\n72,Eli Stone,4A", "Rows 2 and 3"),
        ("Name,Class,Name,Class\nAda Byron,4A,Ben Okafor,4B", "side by side"),
        ("Name,Class\n" + "".join(f"Ada Byron,{n}\n" for n in range(MOST_CLASSES + 1)), "at most"),
        ("Last name,Class\nByron,4A\nOkafor,4A", "first names"),
        ("", "empty"),
    ],
    ids=lambda value: value if len(value) < 25 else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(content, reason):
    with pytest.raises(BadRoster, match=reason):
        read(content)
