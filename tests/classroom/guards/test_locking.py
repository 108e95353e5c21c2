"""Every post takes the class's lock, and copes with what happened before it got it."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from classroom.common import locks
from classroom.models import SchoolClass, Student, UnmatchedMember
from classroom.privacy.actions.erasing import erase_class, erase_student
from tests.support.routes import ROUTES, School, undone

pytestmark = pytest.mark.slow
OF_NO_CLASS = re.compile(
    r"(django_session|classroom_(try|logintries|teacher|invitation|logentry|signinprovider"
    r'|platform|platforminvitation|deployment|toolkey))"'
)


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
        "add-to-class": {"student": ada.pk, "target": other_class.pk},
        "erase-student": {"understood": "on"},
        "class": {"names": "Zoe Quill"},
        "class-settings": {"name": "Room 13", "language": "es"},
        "switch-language": {"language": "es"},
        "start-groups": {"group": f"mystic:starter={ada.pk}"},
        "school-classes": {"classes": school.school_class.pk, "receiver": school.colleague.pk},
        "school-substitute": {"day": str(timezone.localdate())},
        "substitutes": {"day": str(timezone.localdate() + timedelta(days=1))},
        "year-end": {f"class-{other_class.pk}-choice": "archive"},
        "match-members": {f"member-{UnmatchedMember.objects.get().pk}": "new"},
        "choose-topic": {"grade": 5},
        "choose-game": {"preset": "printed"},
    }


@pytest.fixture
def school(db):
    school = School()
    school.forms |= forms_that_act(school)
    school.values["table_id"] = school.live_table.pk
    return school


def post(school, route):
    visitor = "owner" if school.url(route).startswith("/teach/") else "student"
    if school.url(route).startswith("/teach/school/"):
        visitor = "administrator"
    return school.visit(visitor, "post", route)


def test_no_post_writes_to_a_class_before_it_has_the_lock(school, monkeypatch):
    lock, locking_routes = locks._lock, set()
    for route in ROUTES:
        with undone() as writes:
            monkeypatch.setattr(locks, "_lock", lambda *rows: (writes.append("lock"), lock(*rows)))
            post(school, route)
        if of_a_class := [each for each in writes if not OF_NO_CLASS.search(each[:50])]:
            assert of_a_class[0] == "lock", route
            locking_routes.add(route)
    assert locking_routes >= {"swap", "remove", "end-table", "hint", "school-classes", "year-end"}


@pytest.mark.parametrize("erased", ["student", "class"])
def test_no_post_fails_when_its_subject_has_just_been_erased(school, erased):
    erase = {
        "student": lambda: erase_student(Student.objects.get(pk=school.students[0].pk)),
        "class": lambda: erase_class(SchoolClass.objects.get(pk=school.school_class.pk)),
    }[erased]
    interrupted = set()
    for route in ROUTES:
        interruption = BeforeTheLock(erase)
        with undone(), connection.execute_wrapper(interruption):
            answer = post(school, route)
            # What a commit would check.
            connection.check_constraints()
        if interruption.has_erased:
            assert answer.status_code < 500, route
            interrupted.add(route)
    assert interrupted >= {"remove", "hint", "swap", "student", "home", "move-students"}
