"""A class with some weeks of simulated lessons behind it."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from analytics.tasks import review_backlog
from classroom.classes.actions.lists import create_class
from classroom.demo.simulated import hold_lesson
from classroom.roster.names import split_name
from games.simulation.children import Child, Habit
from tests.support.room import soup
from tests.support.school import logged_in

FIRST_DAY = datetime(2026, 9, 7, 9, tzinfo=UTC)
LESSONS = ("davinci:printed", "mystic:short", "davinci:printed")


class Term:
    """Ada is careful, Ben calls at random, Zoë ignores order, and the last student never comes."""

    def __init__(self, teacher, more_students=0, lessons=LESSONS):
        rng = Random(1)
        names = [
            "Ada Byron",
            "Ben Okafor",
            "Zoë Fox",
            *(f"Extra{n}" for n in range(more_students)),
            "=Absent One",
        ]
        self.school_class = create_class(teacher, "Room 12", [split_name(name) for name in names])
        self.students = list(self.school_class.students.order_by("pk"))
        children = [Child(1, 1, 1), Child(0, 1, 1), Child(1, 1, 0.5, Habit("order", [True] * 999))]
        children += [Child() for _ in range(more_students)]
        self.sessions = [
            hold_lesson(
                self.school_class,
                preset,
                dict(zip(self.students, children, strict=False)),
                FIRST_DAY + timedelta(weeks=week),
                rng,
                rounds=2,
            )
            for week, preset in enumerate(lessons)
        ]
        self.teacher = logged_in(teacher)
        self.url = f"/teach/classes/{self.school_class.pk}/progress/"

    def page(self, url=None, **query):
        response = self.teacher.get(url or self.url, query or None)
        assert response.status_code == 200
        return soup(response)

    def part(self, name, **query):
        return self.page(f"{self.url}{name}/", **query)

    def report_url(self, lesson):
        return f"/teach/sessions/{self.sessions[lesson].pk}/report/"

    def student_url(self, index):
        return f"/teach/students/{self.students[index].pk}/progress/"


@pytest.fixture
def term(teacher):
    played = Term(teacher)
    review_backlog()
    return played
