from pathlib import Path

import pytest

from classroom.roster.names import Name, labels_for, split_name
from classroom.roster.pasted import BadRoster, read_pasted


def test_a_messy_list_gives_clean_names_in_order():
    text = (Path(__file__).parent / "one-name-per-line.txt").read_text(encoding="utf-8")
    assert [(name.given, name.family) for name in read_pasted(text)] == [
        ("Zoë", "Quillfeather"),
        ("Tadhg", "O'Brannock"),
        ("In\u00e9s", "Pe\u00f1alvar"),
        ("Sam", "Tolliver"),
        ("Sam", "Tolliver"),
        ("林晓岚", ""),
        ("ليلى", "الوردان"),
        ("Bram", "van der Wijl"),
        ("Mary Jane", "Okonwe-Hart"),
        ("Kofi", "Adjemah"),
        ("Wulandri", ""),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Mia\tLopez",
        "Lopez,Mia",
        "12. Mia Lopez",
        "3\tMia Lopez",
        "• Mia Lopez,",
        "\ufeffMia\0 Lopez",
    ],
)
def test_a_name_reads_the_same_wherever_it_was_copied_from(line):
    assert read_pasted(f"\r\n{line}\r\n") == [Name("Mia", "Lopez")]


@pytest.mark.parametrize(
    ("line", "reason"),
    [("Ann, Ben, Cleo", "several names"), ("x" * 101, "over 100"), ("mia@x.example", "email")],
)
def test_a_line_that_is_not_one_name_is_refused_by_its_number(line, reason):
    with pytest.raises(BadRoster, match=f"Line 2 .*{reason}"):
        read_pasted(f"Dev\n{line}")


def test_classmates_see_only_as_much_of_a_name_as_tells_it_apart():
    names = ["Ben Okafor", "Mia Lopez", "Mia Chen", "Mia Cole", "Sam Fox", "sam fox", "Mia"]
    labels = [label.short for label in labels_for([split_name(name) for name in names])]
    assert labels == ["Ben", "Mia L.", "Mia Chen", "Mia Cole", "Sam Fox (1)", "sam fox (2)", "Mia"]
