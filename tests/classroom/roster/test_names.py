import pytest

from classroom.roster.errors import BadRoster
from classroom.roster.names import Name, labels_for, split_name
from classroom.roster.reading import Answers, read_list, tables_in_text


def pasted(text):
    return [entry.name for entry in read_list(tables_in_text(text)[0], Answers()).entries]


@pytest.mark.parametrize(
    "line",
    [
        "Lopez, Mia",
        '"Lopez, Mia"',
        "12. Mia Lopez",
        "1\tMia Lopez",
        "Mia Lopez\tmia@school.example",
        "• Mia Lopez,",
        "\ufeffMia\0 Lopez",
    ],
)
def test_a_name_reads_the_same_wherever_it_was_copied_from(line):
    assert pasted(f"\r\n{line}\r\n") == [Name("Mia", "Lopez")]


@pytest.mark.parametrize(
    "line",
    ["Max", "Date", "Page Turner", "Mia 2", "Mia B", "J.R. Smith", "A.J.", "Student 1", "Nan"],
)
def test_a_name_is_not_mistaken_for_a_title(line):
    assert [name.full for name in pasted(f"Ann Lee\nBen Ode\n{line}")][2:] == [line]


def test_a_title_and_a_footer_are_not_students():
    text = "Elm Academy\n7B\nAutumn 2026\n\nAnn Lee\nBen Ode\n\nTotal: 2\nPage 1 of 1"
    assert pasted(text) == [Name("Ann", "Lee"), Name("Ben", "Ode")]


def test_the_comma_before_junior_does_not_turn_a_name_around():
    assert pasted("Leo King, Jr.\nKing, Jr., Leo\nAnn Lee")[:2] == [Name("Leo", "King Jr.")] * 2


@pytest.mark.parametrize(
    ("line", "reason"),
    [("Ann, Ben, Cleo", "several names"), ("x" * 101, "over 100"), ("mia@x.example", "email")],
)
def test_a_line_that_is_not_one_name_is_refused_by_its_number(line, reason):
    with pytest.raises(BadRoster, match=f"Row 2 .*{reason}"):
        pasted(f"Dev\n{line}")


def test_classmates_see_only_as_much_of_a_name_as_tells_it_apart():
    names = ["Ben Okafor", "Mia Lopez", "Mia Chen", "Mia Cole", "Sam Fox", "sam fox", "Mia"]
    labels = labels_for([split_name(name) for name in names], [0] * len(names))
    shown = [label.short for label in labels]
    assert shown == ["Ben", "Mia L.", "Mia Chen", "Mia Cole", "Sam Fox (1)", "sam fox (2)", "Mia"]


def test_namesakes_keep_their_numbers_when_another_arrives():
    labels = labels_for([Name("Sam", "Fox")] * 3, [0, 3, 1])
    assert [label.namesake for label in labels] == [4, 3, 1]
