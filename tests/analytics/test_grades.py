"""The gradebook, and checks before and after."""

import csv
import io
from random import Random

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from analytics.grades.checks import Change, Pair
from classroom.assignments.actions import enter_paper_scores, excuse
from classroom.classes.actions.lists import create_class
from classroom.roster.names import Name
from tests.support.assignments import Homework, set_check, set_homework, today
from tests.support.room import soup, words


@pytest.fixture
def download(room):
    """Ada got a third right and Ben none. Cleo is excused, Dev did not start, and Eli has no id."""
    ada, ben, cleo = room.students[:3]
    for number, student in enumerate(room.students[:4]):
        student.external_id = f"00{number}"
        student.save()
    homework = set_homework(ada.school_class, amount=3, scoring="accuracy", title="=Thirds")
    Homework(room.arrive([ada])[0], ada, homework).do(True, False, False)
    Homework(room.arrive([ben])[0], ben, homework).do(False)
    excuse(homework, [cleo.pk], is_excused=True)

    def get(layout, delimiter=","):
        response = room.teacher.get(reverse("grades-export", args=[ada.school_class_id, layout]))
        if layout == "excel":
            return list(load_workbook(io.BytesIO(response.content)).active.values)
        return list(
            csv.reader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=delimiter)
        )

    return get


def test_the_gradebook_has_a_score_column_in_which_absent_is_blank_and_zero_is_zero(download):
    assert download("csv") == [
        ["Last name", "First name", "School id", f"'=Thirds, {today()}"],
        ["Byron", "Ada", "000", "33.3"],
        ["Okafor", "Ben", "001", "0.0"],
        ["Marsh", "Cleo", "002", ""],
        ["Patel", "Dev", "003", ""],
        ["Stone", "Eli", "", ""],
    ]
    assert download("semicolons", ";")[1] == ["Byron", "Ada", "000", "33,3"]
    assert download("excel")[1] == ("Byron", "Ada", "000", 33.3)


def test_the_layout_for_canvas_has_its_five_columns_its_points_and_its_mark_for_excused(download):
    heading, points, ada, _ben, cleo, dev, _eli = download("canvas")
    assert heading[:5] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    assert points == ["Points Possible", "", "", "", "", "100"]
    assert ada == ["Byron, Ada", "", "000", "", "Room 12", "33.3"]
    assert (cleo[5], dev[5]) == ("EX", "")


def test_the_layout_for_moodle_has_only_students_that_it_can_identify(download):
    heading, *rows = download("moodle")
    assert heading[2] == "ID number"
    assert [row[2:] for row in rows] == [
        ["000", "33.3"],
        ["001", "0.0"],
        ["002", "-"],
        ["003", "-"],
    ]


def test_two_assignments_of_one_name_and_day_have_different_headings(room, download):
    for _ in range(2):
        set_check(room.session.school_class)
    assert len(set(download("canvas")[0])) == 8


def checked(teacher, name, before, after):
    school_class = create_class(teacher, name, [Name(f"Child{each}") for each in "ABCDEF"])
    ids = school_class.students.order_by("pk").values_list("pk", flat=True)
    for form, scores in (("A", before), ("B", after)):
        enter_paper_scores(set_check(school_class, form), dict(zip(ids, scores, strict=False)))
    return school_class


def results(client, school_class, **query):
    return soup(client.get(reverse("check-results", args=[school_class.pk]), query))


def table_of(page):
    return [
        [words(cell) for cell in row.select("th, td")] for row in page.select("#changes tbody tr")
    ]


def test_before_and_after_compares_only_those_who_took_both(teacher, teachers_client):
    page = results(teachers_client, checked(teacher, "5A", [2, 4, 4, 6, 4, 12], [7, 5, 9, 9, 5]))
    # Gains of 5, 1, 5, 3 and 1 have a deviation of 2, and t is 2.78.
    assert table_of(page) == [["5A", "5", "4.0", "7.0", "3.0", "0.5 to 5.5"]]
    assert "more of a rise than luck" in words(page.select_one("#finding"))
    assert "cannot show what caused" in words(page.select_one("#cause"))
    assert "1 student finished only one check" in words(page.article)


def test_several_classes_are_shown_apart_and_together(teacher, teachers_client, outsider):
    first = checked(teacher, "5A", [4, 4, 4], [8, 2, 4])
    others = [checked(each, "5B", [6, 6], [4, 7]).pk for each in (teacher, outsider)]
    page = results(teachers_client, first, **{"class": others})
    assert [row[:2] for row in table_of(page)] == [["5A", "3"], ["5B", "2"], ["Together", "5"]]
    assert table_of(page)[0][-1] == "too few students"
    assert "Luck alone could explain" in words(page.select_one("#finding"))


def test_one_check_alone_claims_no_change(teacher, teachers_client):
    page = results(teachers_client, checked(teacher, "5A", [3, 6], []))
    assert "4.5 right on average" in words(page.select_one("#finding"))
    assert table_of(page) == []


@pytest.mark.parametrize("students", [6, 28])
def test_classes_that_learn_nothing_are_seldom_said_to_have_changed(students):
    rng = Random(students)

    def pair():
        skill = rng.uniform(0.2, 0.9)
        return Pair(0, *(sum(rng.random() < skill for _ in range(12)) for _ in range(2)))

    classes = [Change(None, [pair() for _ in range(students)], []) for _ in range(400)]
    assert 0.02 < sum(bool(each.direction) for each in classes) / len(classes) < 0.075


def test_the_paper_has_the_forms_problems_and_only_its_key_has_answers(room):
    check = set_check(room.session.school_class, "B", "times_tables")
    page = soup(room.teacher.get(reverse("print-check", args=[check.pk])))
    assert len(page.select("#puzzles li")) == 12
    assert [words(page.select_one(f"#{part} li")) for part in ("puzzles", "key")] == [
        "5 × 7 =",
        "5 × 7 = 35",
    ]
