import pytest

from classroom.models import Teacher
from classroom.year_end.actions import Ending, end_year
from tests.support.room import words
from tests.support.staff import Desk
from tests.support.summaries import SetClass, answers

NAMES = ["Ada Byron", "Ben Okafor", "Cleo Marsh", "Dev Patel", "Eli Stone", "Fay Wong"]
SKILL = "crossing_ten"
STRONG, WEAK = answers(SKILL, 20), answers(SKILL, 2, 12)


@pytest.fixture
def coach(db):
    return Desk(Teacher.objects.create(username="coach", is_coach=True))


def taught(teacher, name, grade, *evidence):
    held = SetClass(teacher, NAMES, grade, name)
    held.hold("teams:sums:2", *evidence)
    return held.school_class


def cells(page):
    return [words(each) for each in page.select(f"[data-skill={SKILL}] td")]


def test_a_coach_sees_a_grades_classes_together_and_apart_but_no_child(coach, teacher, outsider):
    taught(teacher, "3A", 3, *[STRONG] * 5, WEAK)
    taught(outsider, "3B", 3, *[STRONG] * 2, *[WEAK] * 3)
    taught(outsider, "4A", 4, *[WEAK] * 6)
    page = coach.page("by-grade")
    assert cells(page) == [
        "7 of 11 secure, 4 need help",
        "5 of 6 secure, 1 needs help",
        "2 of 5 secure, 3 need help",
    ]
    assert page.select("table a") == []
    assert [name for name in NAMES if name.split()[0] in page.text] == []
    assert cells(coach.page("by-grade", grade=4)) == ["0 of 6 secure, 6 need help"]


def test_a_group_of_fewer_than_five_shows_neither_alone_nor_in_the_total(coach, teacher):
    taught(teacher, "3A", 3, *[STRONG] * 5)
    taught(teacher, "3B", 3, *[WEAK] * 4)
    assert cells(coach.page("by-grade")) == ["5 of 5 secure", "5 of 5 secure", ""]


def test_a_topic_narrows_the_skills_and_an_archived_class_is_left_out(coach, teacher):
    school_class = taught(teacher, "3A", 3, *[STRONG] * 5)
    assert cells(coach.page("by-grade", topic="sums")) != []
    assert cells(coach.page("by-grade", topic="unlike_denominators")) == []
    end_year(teacher, [Ending(school_class)])
    assert cells(coach.page("by-grade", grade="x")) == []
