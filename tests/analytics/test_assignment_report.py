"""An assignment gives the diagnosis that a lesson does."""

import re

from django.urls import reverse

from analytics.tasks import review_backlog
from classroom.assignments.actions import enter_paper_scores
from tests.support.assignments import Homework, set_check
from tests.support.exercises import Practice
from tests.support.room import soup, words

ADDED_ACROSS = ["4/12", "6/15", "9/15", "6/4", "0/6", "1/9", "2/5", "4/9"]


def test_it_names_the_mistake_and_counts_nothing_else_of_that_day(room):
    ada, ben = room.students[:2]
    check = set_check(ada.school_class)
    adas, bens = (Homework(room.arrive([each])[0], each, check) for each in (ada, ben))
    for typed in ADDED_ACROSS:
        adas.open().send(typed)
    bens.do(True, True)
    puzzles = Practice(bens.device)
    puzzles.open(kind="typed")
    puzzles.answer(puzzles.solution())
    review_backlog()

    def page(url):
        return soup(room.teacher.get(url))

    report = page(reverse("assignment-report", args=[check.pk]))
    assert words(report.select_one("#top-need h3")) == "Adding tops and bottoms"
    case = report.select_one("#top-need .cases a")
    listed = page(case["href"]).select("[data-exercise]")
    assert words(case) == f"Ada {len(listed)} times"
    assert len(page(report.select_one("#so-far a")["href"]).select("[data-exercise]")) == 10
    assert "Ada" not in words(page(report.select_one("#project-slip")["href"]).main)


def test_a_child_who_knows_none_of_it_needs_help_and_their_letter_gives_the_score(room):
    ada = room.students[0]
    check = set_check(ada.school_class)
    adas = Homework(room.arrive([ada])[0], ada, check)
    for _ in range(12):
        fields = {"give_up": "", "problem": adas.open().problem.pk}
        adas.device.post(reverse("assigned-answer", args=[adas.work.pk]), fields)
    review_backlog()
    report = soup(room.teacher.get(reverse("assignment-report", args=[check.pk])))
    assert "Unlike denominators Ada" in words(report.select_one("#top-need"))
    assert report.select_one("#project-slip") is None
    letter = soup(room.teacher.get(reverse("student-letter", args=[ada.pk])))
    assert "0 of 12 right" in words(letter.select_one("[data-part=checks]"))


def test_a_letter_gives_the_last_two_checks_that_the_child_finished(room):
    ada, ben, *_ = room.students
    for scores in ({ada.pk: 3}, {ada.pk: 5, ben.pk: 1}, {ada.pk: 9}, {ben.pk: 2}):
        enter_paper_scores(set_check(ada.school_class), scores)
    page = soup(room.teacher.get(reverse("class-letters", args=[ada.school_class_id])))
    given = [re.findall(r"(\d+) of 12", words(each)) for each in page.select("[data-part=checks]")]
    assert given == [["5", "9"], ["1", "2"]]
