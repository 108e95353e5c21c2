"""What a teacher does with an assignment."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.urls import reverse

from classroom.assignments import actions
from classroom.classes.actions.lists import add_students, create_class
from classroom.classes.actions.membership import move_students
from classroom.models import Assignment, School, Teacher
from classroom.roster.names import Name
from tests.support.assignments import (
    TOPIC,
    Homework,
    let_days_pass,
    rows_of,
    set_check,
    set_homework,
    to_do,
    today,
)
from tests.support.room import soup, words


@pytest.fixture
def school_class(room):
    return room.session.school_class


@pytest.fixture
def submit(room, school_class):
    def post(**fields):
        usual = {
            "link_code": "CDFHJKMNPR",
            "task": "problems",
            "problems": 20,
            "game": "mystic",
            "level": f"{TOPIC}:2",
            "scoring": "completion",
            "starts_on": today(),
            "due_on": today() + timedelta(days=3),
        }
        url = reverse("new-assignment", args=[school_class.pk])
        return soup(room.teacher.post(url, usual | fields, follow=True))

    return post


def change_for(room, assignment, student, **fields):
    return room.post("change-assigned-work", assignment.pk, student=student.pk, **fields)


def test_one_form_sets_it_for_chosen_students_and_another_class_under_one_link(
    room, submit, teacher
):
    other = create_class(teacher, "Room 9", [Name("Zed"), Name("Yan")])
    page = submit(students=[room.students[1].pk], classes=[other.pk])
    assert words(page.h1) == "Fractions with unlike denominators: 20 problems"
    assert words(page.select_one("[data-part=link]")).endswith("/assignment/CDFHJKMNPR/")
    given = [sorted(rows_of(room.teacher, each)) for each in Assignment.objects.order_by("pk")]
    assert given == [["Ben"], ["Yan", "Zed"]]


def test_a_form_that_arrives_twice_sets_one_assignment(submit):
    submit()
    submit()
    assert Assignment.objects.count() == 1


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"problems": ""}, "Say how many"),
        ({"problems": 101}, "100"),
        ({"task": "minutes", "minutes": 2}, "3"),
        ({"due_on": "2020-01-01"}, "before it starts"),
        ({"due_on": "9999-12-31"}, "within a year"),
        ({"starts_on": "soon"}, "valid date"),
        ({"students": [999999]}, "no longer on the list"),
    ],
    ids=str,
)
def test_a_bad_form_says_why_and_keeps_what_was_typed(submit, fields, reason):
    page = submit(title="Fractions", **fields)
    assert reason in words(page.select_one("form [role=alert]"))
    assert page.select_one("[name=title]")["value"] == "Fractions"
    assert not Assignment.objects.exists()


def test_it_cannot_be_set_for_another_teachers_class(submit, outsider):
    submit(classes=[create_class(outsider, "Annex", [Name("Zed")]).pk])
    assert not Assignment.objects.exists()


def test_a_class_has_only_so_many(submit, school_class, monkeypatch):
    monkeypatch.setattr(actions, "MOST_ASSIGNMENTS", 1)
    set_homework(school_class)
    assert "at most 1" in words(submit().select_one("form [role=alert]"))


def test_the_teacher_sees_who_is_done_started_late_and_not_started(room, school_class):
    ada, ben, cleo = room.students[:3]
    homework = set_homework(school_class)
    adas, bens, cleos = (
        Homework(device, student, homework)
        for device, student in zip(room.arrive([ada, ben, cleo]), room.students, strict=False)
    )
    adas.do(True, False, True, True)
    bens.do(True)
    rows = rows_of(room.teacher, homework)
    assert [rows[name] for name in ("Ada", "Ben", "Cleo")] == [
        ["Done", "4 of 4", "100%"],
        ["Started", "1 of 4", "25%"],
        ["Not started", "", ""],
    ]
    let_days_pass(4)
    cleos.do(True, True, True, True)
    rows = rows_of(room.teacher, homework)
    assert [rows[name][0] for name in ("Ada", "Ben", "Cleo")] == ["Done", "Late", "Done late"]


def test_the_score_can_be_changed_to_first_tries(room, school_class):
    homework = set_homework(school_class)
    Homework(room.arrive(room.students[:1])[0], room.students[0], homework).do(True, False, True)
    room.post("assignment", homework.pk, scoring="accuracy", due_on=homework.due_on)
    assert rows_of(room.teacher, homework)["Ada"] == ["Started", "3 of 4", "50%"]


def test_an_extension_is_one_students_and_outlasts_a_smaller_one_for_the_class(room, school_class):
    homework = set_homework(school_class)
    let_days_pass(5)
    change_for(room, homework, room.students[0], extend="", due_on=today() + timedelta(days=2))
    room.post("assignment", homework.pk, scoring="completion", due_on=today() - timedelta(days=1))
    rows = rows_of(room.teacher, homework)
    assert rows["Ada"][0].startswith("Not started Due")
    assert rows["Ben"][0] == "Late"


def test_an_excused_student_has_nothing_to_do_and_no_score_until_that_is_undone(room, school_class):
    ada, homework = room.students[0], set_homework(school_class)
    (device,) = room.arrive([ada])
    Homework(device, ada, homework).do(True)
    change_for(room, homework, ada, excuse="")
    assert (to_do(device), rows_of(room.teacher, homework)["Ada"]) == (
        [],
        ["Excused", "1 of 4", ""],
    )
    change_for(room, homework, ada, expect="")
    assert rows_of(room.teacher, homework)["Ada"][2] == "25%"


def test_a_newcomer_gets_what_the_whole_class_has_not_yet_handed_in(room, school_class):
    past = set_homework(school_class)
    let_days_pass(4)
    current, for_ada = set_homework(school_class), set_homework(school_class, room.students[:1])
    add_students(school_class, [Name("Zed")])
    has_it = ["Zed" in rows_of(room.teacher, each) for each in (past, current, for_ada)]
    assert has_it == [False, True, False]


def test_a_student_who_moves_leaves_their_old_assignments_behind(room, school_class, outsider):
    homework = set_homework(school_class)
    move_students(room.students[:1], outsider.classes.create(name="Annex"))
    assert "Ada" not in rows_of(room.teacher, homework)
    assert room.try_card(room.students[0]).request["PATH_INFO"] == "/"


def test_a_student_who_moves_goes_on_with_shared_work_and_keeps_other_scores(room, submit, teacher):
    ada, other = room.students[0], create_class(teacher, "Room 9", [])
    submit(problems=4, classes=[other.pk])
    here, there = Assignment.objects.order_by("pk")
    Homework(room.arrive([ada])[0], ada, here).do(True).open()
    actions.enter_paper_scores(set_check(ada.school_class), {ada.pk: 6})
    move_students([ada], other)
    Homework(room.arrive([ada])[0], ada, there).do(True, True)
    assert rows_of(room.teacher, there)["Ada"][1] == "3 of 4"
    report = soup(room.teacher.get(reverse("student-progress", args=[ada.pk])))
    assert [words(row.select("td")[2]) for row in report.select("#assigned tbody tr")] == [
        "50%",
        "75%",
    ]


def test_an_extension_cannot_shorten_the_time(room, school_class):
    homework = set_homework(school_class)
    assert "no extension" in change_for(room, homework, room.students[0], extend="", due_on=today())


def test_deleting_it_keeps_the_answers_that_were_given(room, school_class):
    ada, homework = room.students[0], set_homework(school_class)
    (device,) = room.arrive([ada])
    adas = Homework(device, ada, homework).do(True).open()
    room.post("delete-assignment", homework.pk)
    assert "not open" in adas.send("1").json()["message"]
    assert list(ada.exercises.values_list("is_right", flat=True)) == [True]


def test_a_day_ends_at_the_schools_midnight_which_the_first_browser_tells(room, school_class):
    for zone in ("America/Los_Angeles", "Asia/Tokyo"):
        room.teacher.cookies["sumsleuth_zone"] = zone
        room.teacher.get(reverse("classes"))
    homework = set_homework(school_class, starts_on=date(2026, 9, 1), due_on=date(2026, 9, 3))
    thursday_evening = datetime(2026, 9, 4, 6, 30, tzinfo=UTC)
    homework.works.update(answers=4, last_answer_at=thursday_evening)
    assert rows_of(room.teacher, homework)["Ada"][0] == "Done"
    Teacher.objects.update(is_administrator=True)
    room.post("school-settings", time_zone="Europe/Madrid")
    assert School.current().time_zone == "Europe/Madrid"
    assert rows_of(room.teacher, homework)["Ada"][0] == "Done late"


def test_scores_from_paper_are_checked_and_never_replace_a_check_finished_on_a_screen(
    room, school_class
):
    ada, ben, cleo = room.students[:3]
    check = set_check(school_class)
    Homework(room.arrive([ada])[0], ada, check).do(True, *[False] * 11)
    Homework(room.arrive([ben])[0], ben, check).do(True, True)
    assert rows_of(room.teacher, check)["Ben"] == ["Started", "2 of 12", ""]
    url = reverse("paper-scores", args=[check.pk])
    assert "12" in words(soup(room.teacher.post(url, {ben.pk: 13})).select_one("form [role=alert]"))
    room.teacher.post(url, {ada.pk: 12, ben.pk: 9, cleo.pk: 0})
    rows = rows_of(room.teacher, check)
    assert [rows[name][::2] for name in ("Ada", "Ben", "Cleo", "Dev")] == [
        ["Done", "8%"],
        ["Done on paper", "75%"],
        ["Done on paper", "0%"],
        ["Not started", ""],
    ]
    room.teacher.post(url, {ben.pk: "", f"initial-{ben.pk}": 9})
    rows = rows_of(room.teacher, check)
    assert (rows["Ben"], rows["Cleo"][2]) == (["Started", "2 of 12", ""], "0%")


def test_the_teachers_home_shows_the_grade_and_what_is_due(room, school_class):
    room.post("class-settings", school_class.pk, grade=5)
    set_homework(school_class, title="Long over")
    let_days_pass(30)
    set_homework(school_class)
    let_days_pass(4)
    card = words(soup(room.teacher.get(reverse("classes"))).select_one(".class-card"))
    assert "Grade 5 · 5 students" in card
    assert "Fractions with unlike denominators: 4 problems" in card
    assert "0 of 5 done 5 late" in card
    assert "Long over" not in card
