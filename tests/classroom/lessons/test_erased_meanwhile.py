"""Somebody erases a student or a class between a request's reading and its writing."""

import pytest
from django.db import connection

from classroom.actions.erasing.classes import erase_class
from classroom.actions.erasing.students import erase_student
from classroom.models import SchoolClass, Student
from tests.support.routes import ROUTES, School, undone

pytestmark = pytest.mark.slow


class BeforeTheLock:
    """In a test, a request's first transaction begins with a savepoint."""

    def __init__(self, erase):
        self._erase = erase
        self.has_erased = False

    def __call__(self, execute, sql, *details):
        if sql.startswith("SAVEPOINT") and not self.has_erased:
            self.has_erased = True
            self._erase()
        return execute(sql, *details)


def forms_that_act(school):
    ada, _, _, dev, _ = school.students
    other_class = school.owner.classes.create(name="Room 9")
    return {
        "pair-up": {"partner": dev.pk},
        "add-partner": {"code": dev.login_code},
        "swap": {"student-1": ada.pk},
        "credit": {"student": ada.pk},
        "home": {"code": ada.login_code},
        "join": {"code": ada.login_code},
        "student": {"name": "Ada King", "given": "Ada", "family": "King", "extra_time": 200},
        "archive-students": {"student": ada.pk},
        "move-students": {"student": ada.pk, "target": other_class.pk},
        "erase-student": {"understood": "on"},
        "class": {"names": "Zoe Quill"},
        "class-settings": {"name": "Room 13", "language": "es"},
        "switch-language": {"language": "es"},
        "start-groups": {"group": f"mystic:starter={ada.pk}"},
        "choose-game": {"preset": "printed"},
    }


@pytest.mark.parametrize("erased", ["student", "class"])
def test_no_post_fails_when_its_subject_has_just_been_erased(db, erased):
    school = School()
    school.forms |= forms_that_act(school)
    school.values["table_id"] = school.live_table.pk
    erase = {
        "student": lambda: erase_student(Student.objects.get(pk=school.students[0].pk)),
        "class": lambda: erase_class(SchoolClass.objects.get(pk=school.school_class.pk)),
    }[erased]
    interrupted = set()
    for route in ROUTES:
        visitor = "owner" if school.url(route).startswith("/teach/") else "student"
        interruption = BeforeTheLock(erase)
        with undone(), connection.execute_wrapper(interruption):
            answer = school.visit(visitor, "post", route)
            # What a commit would check.
            connection.check_constraints()
        if interruption.has_erased:
            assert answer.status_code < 500, route
            interrupted.add(route)
    assert interrupted >= {"remove", "hint", *forms_that_act(school)}
