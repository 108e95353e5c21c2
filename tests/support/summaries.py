"""A class whose students have shown just what a test says, without any game being played."""

from datetime import timedelta

from analytics.learning.catalog import PATTERNS, SKILLS
from analytics.learning.tracking import Tracker
from analytics.models import Summary
from classroom.classes.actions.lists import create_class
from classroom.demo.simulated import past_session
from classroom.lessons.actions.set_up import remember_grade
from classroom.lessons.presets import from_key
from classroom.roster.names import split_name
from tests.support.history import FIRST_DAY
from tests.support.room import soup
from tests.support.school import logged_in


def answers(skill, right, wrong=0, chance=0):
    results = [False] * wrong + [True] * right
    return [SKILLS[skill].test(passed=each, chance=chance) for each in results]


def mix_ups(pattern):
    return [PATTERNS[pattern].chance_to_show(is_slip=True, fits=True, by_accident=0.01)] * 3


class SetClass:
    def __init__(self, teacher, names, grade=None, name="Room 12"):
        self.school_class = create_class(teacher, name, [split_name(each) for each in names])
        if grade:
            remember_grade(self.school_class, grade)
        self.students = list(self.school_class.students.order_by("pk"))
        self.teacher = logged_in(teacher)
        self.url = f"/teach/classes/{self.school_class.pk}/progress/"
        self._trackers = {each: Tracker() for each in self.students}

    def hold(self, key, *evidence, **fields):
        """The next day's session. Each list of evidence is one student's, from the first on."""
        game, options = from_key(key)
        day = FIRST_DAY + timedelta(days=self.school_class.sessions.count())
        session = past_session(self.school_class, game.key, options, day)
        self.school_class.sessions.filter(pk=session.pk).update(**fields)
        for student, shown in zip(self.students, evidence, strict=False):
            if shown:
                result = self._trackers[student].take_lesson(shown)
                Summary.objects.create(
                    student=student,
                    class_session=session,
                    held_at=day,
                    tracker=self._trackers[student].as_json(),
                    **vars(result),
                )
        return session

    def page(self, path=""):
        response = self.teacher.get(path if path.startswith("/") else self.url + path)
        assert response.status_code == 200
        return soup(response)
