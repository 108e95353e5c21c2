"""An assignment gives the diagnosis that a lesson does."""

from django.urls import reverse

from analytics.tasks import review_backlog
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
