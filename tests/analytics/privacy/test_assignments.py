"""Assignments in exports, erasing and retention."""

import pytest

from classroom.assignments.actions import enter_paper_scores
from classroom.classes.actions.membership import move_students
from classroom.models import AssignedWork, Assignment, Unit
from classroom.privacy.actions import retention
from classroom.privacy.actions.erasing import erase_class, erase_student
from classroom.privacy.exports import class_files, student_file
from classroom.units.actions import follow
from tests.support.assignments import Homework, let_days_pass, set_check, set_homework


@pytest.fixture
def ada(room):
    ada = room.students[0]
    follow([ada.school_class], "sums", [{"activity": "teams", "level": 1}])
    Homework(room.arrive([ada])[0], ada, set_homework(ada.school_class)).do(True).open()
    return ada


def test_a_students_export_has_their_score_and_answers_but_not_an_open_problem(ada):
    exported = student_file(ada)
    (work,) = exported["assignments"]
    assert (work["status"], work["score"], work["right_answers"]) == ("started", 25, 1)
    done, still_open = exported["lessons"][0]["exercises"]
    assert (done["assignment"], done["is_right"]) == (work["assignment"]["id"], True)
    assert "shown" not in still_open


def test_a_class_keeps_the_scores_of_a_student_who_has_left_and_learns_no_new_ones(
    room, ada, outsider
):
    ben, annex = room.students[1], outsider.classes.create(name="Annex")
    enter_paper_scores(set_check(ada.school_class), {ben.pk: 6})
    move_students([ben], annex)
    set_homework(annex)
    files = dict(class_files(ada.school_class))
    assert [each["score"] for each in files[f"former-students/{ben.pk}.json"]["assignments"]] == [
        None,
        50,
    ]
    assert (len(files["class.json"]["assignments"]), len(files["class.json"]["units"])) == (2, 1)


def test_erasing_takes_a_students_scores_and_a_classs_assignments_and_units(ada):
    erase_student(ada)
    assert AssignedWork.objects.count() == 4
    erase_class(ada.school_class)
    assert (Assignment.objects.count(), Unit.objects.count()) == (0, 0)


def test_an_assignment_goes_when_its_first_day_is_past_the_retention_period(ada, settings):
    settings.RETENTION_DAYS = 30
    let_days_pass(28)
    retention.enforce()
    assert Assignment.objects.exists()
    let_days_pass(3)
    retention.enforce()
    assert not Assignment.objects.exists()
